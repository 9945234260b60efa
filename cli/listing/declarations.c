#include "cli/listing/listing.h"
#include "cli/trace/tracer.h"
#include "vm/base/number.h"
#include "vm/geometry/mesh.h"

#include <inttypes.h>

static void heading(mm_buffer *out, size_t index, const char *title) {
    if (index == 0) {
        mm_buffer_printf(out, "\n%s\n", title);
    }
    mm_buffer_printf(out, "%7zu  ", index);
}

static void list_track(const mm_track *track, mm_buffer *out) {
    static const char *const curves[] = {"linear", "step", "smooth"};
    mm_buffer_printf(out, "track %s%s, %zu %s from time %s to %s", curves[track->curve],
                     track->loops ? " loop" : "", track->key_count,
                     track->key_count == 1 ? "key" : "keys",
                     mm_number_short(mm_track_key_time(track, 0)).text,
                     mm_number_short(mm_track_key_time(track, track->key_count - 1)).text);
}

static void list_variable(const mm_variable *variable, mm_buffer *out) {
    mm_buffer_printf(out, "%s: ", variable->name);
    switch (variable->form) {
    case MM_VARIABLE_FORMULA:
        mm_buffer_append_text(out, "var");
        break;
    case MM_VARIABLE_SUPPLIED:
        mm_buffer_append_text(out, "var, from the host or --set");
        break;
    case MM_VARIABLE_PARAM:
        mm_buffer_printf(out, "param %s, from %s to %s", mm_number_short(variable->initial).text,
                         mm_number_short(variable->low).text, mm_number_short(variable->high).text);
        break;
    case MM_VARIABLE_TRACK:
        list_track(&variable->track, out);
        break;
    }
    mm_buffer_append_char(out, '\n');
}

static void list_kind(const mm_program *program, const mm_actor_kind *kind, mm_buffer *out) {
    mm_buffer_append_text(out, kind->name);
    for (uint32_t slot = 0; slot < kind->field_count; slot++) {
        mm_buffer_printf(out, "%s%s", slot == 0 ? ": " : ", ",
                         mm_program_field_name(program, kind->fields[slot]));
    }
    mm_buffer_append_char(out, '\n');
}

static void list_corner(const char *label, const float corner[3], mm_buffer *out) {
    mm_buffer_printf(out, "%s (%s, %s, %s)", label, mm_number_short(corner[0]).text,
                     mm_number_short(corner[1]).text, mm_number_short(corner[2]).text);
}

static void list_loose(const mm_mesh *mesh, mm_primitive primitive, const char *noun,
                       mm_buffer *out) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        count +=
            part->primitive == primitive ? part->index_count / mm_primitive_corners(primitive) : 0;
    }
    if (count > 0) {
        mm_buffer_printf(out, " %zu %s%s,", count, noun, count == 1 ? "" : "s");
    }
}

static void start_rig_line(const char *noun, size_t number, const char *name, mm_buffer *out) {
    mm_buffer_printf(out, "%9s%s %zu ", "", noun, number);
    cli_append_quoted(out, name);
}

/* Bones come depth first, so that each follows its parent. */
static void list_rig(const mm_rig *rig, mm_buffer *out) {
    for (size_t i = 0; i < rig->bones.count; i++) {
        const mm_bone *bone = &rig->bones.items[rig->order[i]];
        start_rig_line("bone", rig->order[i], bone->name, out);
        if (bone->parent != MM_NO_INDEX) {
            mm_buffer_append_text(out, " in ");
            cli_append_quoted(out, rig->bones.items[bone->parent].name);
        }
        mm_buffer_append_char(out, '\n');
    }
    for (size_t i = 0; i < rig->clips.count; i++) {
        start_rig_line("clip", i, rig->clips.items[i].name, out);
        mm_buffer_printf(out, ", %s s\n", mm_number_short(rig->clips.items[i].seconds).text);
    }
    for (size_t i = 0; i < rig->morphs.count; i++) {
        start_rig_line("morph", i, rig->morphs.items[i].name, out);
        mm_buffer_printf(out, ", at %s\n",
                         mm_number_short(rig->rest.channels[MM_CHANNEL_WEIGHT][i]).text);
    }
}

static void list_mesh(const mm_mesh *mesh, mm_buffer *out) {
    const size_t cells = mesh->terrain.cells;
    const size_t triangles = mm_mesh_triangle_count(mesh);
    mm_buffer_printf(out, "%s: %s%zu %s, %zu vertices, %zu %s,", mesh->name,
                     cells > 0 ? "terrain, " : "", triangles,
                     triangles == 1 ? "triangle" : "triangles", mesh->vertices.count,
                     mesh->parts.count, mesh->parts.count == 1 ? "part" : "parts");
    list_loose(mesh, MM_LINES, "line", out);
    list_loose(mesh, MM_POINTS, "point", out);
    mm_buffer_append_text(out, mesh->culled ? " culled," : "");
    list_corner(" bounds", mesh->low, out);
    list_corner(" to", mesh->high, out);
    mm_buffer_append_char(out, '\n');
    if (mesh->rig) {
        list_rig(mesh->rig, out);
    }
}

void cli_list_declarations(const mm_program *program, mm_buffer *out) {
    mm_buffer_printf(out, "duration %s\n", mm_number_short(program->duration).text);
    for (size_t i = 0; i < program->variables.count; i++) {
        heading(out, i, "variables");
        list_variable(&program->variables.items[i], out);
    }
    for (size_t i = 0; i < program->states.count; i++) {
        heading(out, i, "state");
        mm_buffer_printf(out, "%s\n", program->states.items[i]);
    }
    for (size_t i = 0; i < program->kinds.count; i++) {
        heading(out, i, "actors");
        list_kind(program, &program->kinds.items[i], out);
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        const mm_texture *texture = &program->textures.items[i];
        heading(out, i, "textures");
        mm_buffer_printf(out, "%s: %" PRIu32 "x%" PRIu32 "\n", texture->name, texture->width,
                         texture->height);
    }
    for (size_t i = 0; i < program->meshes.count; i++) {
        heading(out, i, "meshes");
        list_mesh(&program->meshes.items[i], out);
    }
}

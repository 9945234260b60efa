/* Finding a lane's pose, and the bones, clips and morph targets that a program asks for. */
#include "vm/base/number.h"
#include "vm/base/spelling.h"
#include "vm/base/text.h"
#include "vm/interpreter/rigs.h"

enum {
    MOST_LISTED = 8
};

static const char *const nouns[] = {"bone", "clip", "morph target"};

const mm_rig *mm_rig_of(const mm_mesh *mesh) {
    static const mm_rig empty = {.rest.rig = &empty};
    return mesh->rig ? mesh->rig : &empty;
}

const mm_posed_mesh *mm_lane_pose(mm_interpreter *vm, size_t lane) {
    const mm_posed_mesh *posed = (const mm_posed_mesh *)vm->stack.top->links->poses[lane];
    if (posed && !posed->is_locked) {
        return posed;
    }
    mm_interpreter_fail(vm,
                        posed ? "'%s' cannot run inside 'moveBone'; put it after the 'end'"
                              : "'%s' needs a rig, so 'useRig' must come first",
                        mm_opcode_describe((mm_opcode)vm->running->opcode)->name);
    return NULL;
}

static bool contains_in_any_case(const char *text, const char *part) {
    const size_t size = strlen(part);
    for (size_t left = strlen(text); left >= size && size > 0; left--, text++) {
        if (mm_text_is_word(text, size, part)) {
            return true;
        }
    }
    return false;
}

/* As a program would write it: a declared clip has no quotes. */
static void append_name(mm_rig_part part, const char *name, mm_buffer *out) {
    const char *declared = part == MM_RIG_CLIP ? mm_clip_declared_name(name) : NULL;
    mm_buffer_printf(out, declared ? "%s" : "\"%s\"", declared ? declared : name);
}

/* Lists those that contain `wanted`, or all for NULL. It gives how many there are. */
static size_t list_names(const mm_rig *rig, mm_rig_part part, const char *wanted, mm_buffer *out) {
    size_t count = 0;
    for (size_t i = 0; i < mm_rig_part_count(rig, part); i++) {
        const char *name = mm_rig_part_name(rig, part, i);
        if ((!wanted || contains_in_any_case(name, wanted)) && count++ < MOST_LISTED) {
            mm_buffer_append_text(out, count > 1 ? ", " : "");
            append_name(part, name, out);
        }
    }
    mm_buffer_append_text(out, count > MOST_LISTED ? " and more, which `mm dis` lists" : "");
    return count;
}

/* The mesh that a declared clip was fitted to; NULL for any other name. */
static const mm_mesh *owner_of_clip(const mm_program *program, const char *name) {
    for (size_t i = 0; mm_clip_declared_name(name) && i < program->meshes.count; i++) {
        const mm_mesh *mesh = &program->meshes.items[i];
        if (mm_names_find(&mm_rig_of(mesh)->numbers[MM_RIG_CLIP], name, strlen(name)) !=
            MM_NO_INDEX) {
            return mesh;
        }
    }
    return NULL;
}

static bool fail_for_name(mm_interpreter *vm, const mm_mesh *mesh, mm_rig_part part,
                          const char *name) {
    const mm_mesh *owner = owner_of_clip(vm->program, name);
    if (owner && part == MM_RIG_CLIP) {
        return mm_interpreter_fail(
            vm, "the clip '%s' is fitted to the mesh '%s', so '%s' needs a 'clip' line of its own",
            mm_clip_declared_name(name), owner->name, mesh->name);
    }
    if (owner) {
        return mm_interpreter_fail(vm, "'%s' is a clip, and a %s is needed here",
                                   mm_clip_declared_name(name), nouns[part]);
    }
    const mm_rig *rig = mm_rig_of(mesh);
    mm_spelling spelling = mm_spelling_of(name, strlen(name));
    for (size_t i = 0; i < mm_rig_part_count(rig, part); i++) {
        mm_spelling_consider(&spelling, mm_rig_part_name(rig, part, i));
    }
    mm_buffer *names = &vm->text;
    mm_buffer_clear(names);
    if (spelling.nearest) {
        append_name(part, spelling.nearest, names);
    }
    const bool is_near = spelling.nearest || list_names(rig, part, name, names) > 0;
    if (!is_near && list_names(rig, part, NULL, names) == 0) {
        mm_buffer_append_text(names, "none");
    }
    return mm_interpreter_fail(vm, "the mesh '%s' has no %s \"%s\"; %s %s%s", mesh->name,
                               nouns[part], name, is_near ? "did you mean" : "it has",
                               mm_buffer_text(names), is_near ? "?" : "");
}

static bool find_name(mm_interpreter *vm, mm_rig_finder *finder, const char *name) {
    const mm_rig *rig = mm_rig_of(finder->mesh);
    const size_t size = strlen(name);
    finder->index = mm_names_find(&rig->numbers[finder->part], name, size);
    return finder->index != MM_NO_INDEX ? mm_interpreter_spend(vm, size / 8)
                                        : fail_for_name(vm, finder->mesh, finder->part, name);
}

bool mm_rig_find(mm_interpreter *vm, mm_rig_finder *finder, const mm_mesh *mesh, mm_value asked) {
    if (finder->mesh == mesh && finder->asked.kind == asked.kind &&
        finder->asked.number == asked.number) {
        return true;
    }
    finder->mesh = mesh;
    finder->asked = asked;
    if (asked.kind == MM_STRING) {
        return find_name(vm, finder, vm->program->strings.items[mm_handle_index(asked)]);
    }
    const size_t count = mm_rig_part_count(mm_rig_of(mesh), finder->part);
    if (!(asked.number >= 0 && asked.number < (double)count &&
          asked.number == floor(asked.number))) {
        return mm_interpreter_fail(
            vm, "the mesh '%s' has no %s number %s; it has %zu, counted from 0", mesh->name,
            nouns[finder->part], mm_number_short(asked.number).text, count);
    }
    finder->index = (uint32_t)asked.number;
    return true;
}

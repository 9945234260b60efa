/* A model is declared as it is, so importing one only shows how. */
#include "cli/importing/importing.h"

#include "vm/program/program.h"

#include <motionmachine/assemble.h>

static bool is_printable(const char *name) {
    for (const char *character = name; *character != '\0'; character++) {
        if ((unsigned char)*character < ' ' || *character == '\x7f') {
            return false;
        }
    }
    return *name != '\0';
}

/* Whether its name gives that clip or morph target, and not an earlier one. */
static bool is_first_named(const mm_rig *rig, mm_rig_part part, const char *name, size_t number) {
    return mm_names_find(&rig->numbers[part], name, strlen(name)) == number;
}

static void write_clip(const mm_rig *rig, size_t number, mm_buffer *out) {
    const char *name = rig->clips.items[number].name;
    if (is_printable(name) && is_first_named(rig, MM_RIG_CLIP, name, number)) {
        mm_write_string(out, name, strlen(name));
    } else {
        mm_buffer_printf(out, "%zu", number);
    }
}

/* The first clip plays. The other clips and the morph targets are there as comments. */
static void write_pose(const mm_rig *rig, const char *prefix, mm_buffer *out) {
    if (rig->clips.count > 0 && rig->clips.items[0].seconds > 0) {
        mm_buffer_printf(out, "duration seconds(%smodel, ", prefix);
        write_clip(rig, 0, out);
        mm_buffer_append_text(out, ")\n");
    }
    mm_buffer_printf(out, "useRig %smodel\n", prefix);
    for (size_t i = 0; i < rig->clips.count; i++) {
        mm_buffer_append_text(out, i == 0 ? "play " : "# play ");
        write_clip(rig, i, out);
        mm_buffer_append_text(out, ", t\n");
    }
    for (size_t i = 0; i < rig->morphs.count; i++) {
        const char *name = rig->morphs.items[i].name;
        if (!is_printable(name)) {
            mm_buffer_printf(out, "# morph %zu, 1\n", i);
        } else if (is_first_named(rig, MM_RIG_MORPH, name, i)) { /* its namesakes move with it */
            mm_buffer_append_text(out, "# morph ");
            mm_write_string(out, name, strlen(name));
            mm_buffer_append_text(out, ", 1\n");
        }
    }
}

/* The assembler keeps a mesh's clips only for a program that poses it. */
static mm_program *load(const mm_buffer *declaration, const char *prefix, const char *place,
                        const mm_limits *limits, mm_report *report) {
    mm_buffer source = {0};
    mm_buffer_printf(&source, "%suseRig %smodel\n", mm_buffer_text(declaration), prefix);
    mm_program *program = NULL;
    if (source.failed || declaration->failed) {
        mm_report_no_memory(report);
    } else {
        program = mm_assemble(source.bytes, source.size, place, limits, report);
    }
    mm_buffer_free(&source);
    return program;
}

bool cli_write_model_program(const char *path, const char *output, const mm_program_style *style,
                             const mm_limits *limits, mm_buffer *out, mm_report *report) {
    const char *prefix = mm_style_prefix(style);
    const char *place = output ? output : "mm import";
    mm_buffer_printf(out, "mesh %smodel = ", prefix);
    mm_write_path(out, place, path);
    mm_buffer_append_char(out, '\n');
    mm_program *program = load(out, prefix, place, limits, report);
    if (!program) {
        return false;
    }
    const mm_rig *rig = program->meshes.items[0].rig;
    if (!style->only_declares) {
        mm_buffer_append_char(out, '\n');
        if (rig && rig->clips.count + rig->morphs.count > 0) {
            write_pose(rig, prefix, out);
        }
        mm_buffer_printf(out, "texturedModel %smodel\n", prefix);
    }
    mm_program_free(program);
    return !out->failed || mm_report_no_memory(report);
}

#include "cli/common/command.h"
#include "cli/common/console.h"
#include "cli/common/files.h"
#include "cli/importing/importing.h"
#include "formats/files/file.h"
#include "formats/files/output.h"
#include "formats/files/stamp.h"
#include "formats/import/bvh.h"
#include "formats/import/urdf/urdf.h"
#include "vm/base/text.h"

#include <string.h>

enum {
    LONGEST_PREFIX = 64,
    MOST_PACKAGES = 64
};

typedef enum file_type {
    CAPTURE,
    ROBOT,
    MODEL
} file_type;

typedef struct package_list {
    const char *pairs[MOST_PACKAGES];
    size_t count;
} package_list;

typedef struct import_options {
    const char *output;
    char prefix[LONGEST_PREFIX + sizeof "_"];
    bool no_call;
    mm_bvh_options capture;
    package_list packages;
} import_options;

static const char *read_name(const char *text, void *place) {
    const size_t size = strlen(text);
    const bool fits = size > 0 && size <= LONGEST_PREFIX;
    if (fits) {
        memcpy(place, text, size + 1);
        memcpy((char *)place + size, "_", sizeof "_");
    }
    return fits && cli_is_free_name(place)
               ? NULL
               : "a short name of letters, digits and _, which does not start with a digit";
}

static const char *read_package(const char *text, void *place) {
    package_list *packages = place;
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !mm_path_exists(equals + 1)) {
        return "a package's name and a folder that exists, such as arm=../arm_description";
    }
    if (packages->count == MOST_PACKAGES) {
        return "at most 64 packages";
    }
    packages->pairs[packages->count++] = text;
    return NULL;
}

static const char *read_scale(const char *text, void *place) {
    double *scale = place;
    const bool fits = cli_parse_number(text, strlen(text), scale) && *scale >= MM_BVH_LEAST_SCALE &&
                      *scale <= MM_BVH_MOST_SCALE;
    return fits ? NULL : "a number from 1e-9 to 1e9";
}

static const char *read_up(const char *text, void *place) {
    bool *z_is_up = place;
    *z_is_up = mm_text_is_word(text, strlen(text), "z");
    return *z_is_up || mm_text_is_word(text, strlen(text), "y") ? NULL : "y or z";
}

static const cli_option options[] = {
    {"--output", "-o", "OUT.mm", cli_read_path, offsetof(import_options, output),
     "the program to write"},
    {"--name", NULL, "NAME", read_name, offsetof(import_options, prefix),
     "start each name that it declares with NAME_"},
    {"--no-call", NULL, NULL, cli_read_flag, offsetof(import_options, no_call),
     "only declare, for a program that includes it"},
    {"--package", NULL, "NAME=DIR", read_package, offsetof(import_options, packages),
     "URDF: where package://NAME is; may be repeated"},
    {"--scale", NULL, "S", read_scale, offsetof(import_options, capture.scale),
     "BVH: multiply every length; 0.01 turns cm to metres"},
    {"--up", NULL, "y|z", read_up, offsetof(import_options, capture.z_is_up),
     "BVH: the axis that is up in the file (default: y)"},
    {"--add-offsets", NULL, NULL, cli_read_flag, offsetof(import_options, capture.add_offsets),
     "BVH: position channels add to a joint's OFFSET"},
    {0}};

/* An imported program is there to be edited, so an earlier file that may have been is copied to a
 * numbered name before it is replaced. */
static bool keep_earlier(const char *path, const mm_limits *limits, mm_report *report) {
    if (!mm_same_file(path, path)) { /* it is absent, or a pipe or device */
        return true;
    }
    mm_buffer earlier = {0};
    mm_buffer copy = {0};
    bool kept = cli_read_file(path, limits, MM_LIMIT_ASSETS, &earlier, report);
    if (kept && !mm_stamp_holds(&earlier) && earlier.size > 0) {
        kept = (mm_path_find_free(path, &copy) || mm_report_no_memory(report)) &&
               mm_output_save(copy.bytes, earlier.bytes, earlier.size, report);
        if (kept) {
            mm_report_warning(report, path,
                              "the earlier file may hold your edits, so it is kept as '%s'",
                              copy.bytes);
        }
    }
    mm_buffer_free(&earlier);
    mm_buffer_free(&copy);
    return kept;
}

static file_type type_of(const char *path) {
    static const char *const models[] = {".glb", ".gltf", ".fbx", ".dae", ".obj", ".stl", ".ply"};
    for (size_t i = 0; i < MM_COUNT_OF(models); i++) {
        if (cli_has_extension(path, models[i])) {
            return MODEL;
        }
    }
    return cli_has_extension(path, ".urdf") || cli_has_extension(path, ".xacro") ||
                   cli_has_extension(path, ".xml")
               ? ROBOT
               : CAPTURE;
}

static bool convert(const cli_call *call, mm_buffer *program, mm_report *report) {
    const import_options *chosen = call->options;
    const char *path = call->files[0];
    const mm_limits *limits = &call->settings.limits;
    const mm_program_style style = {chosen->prefix, chosen->no_call};
    const file_type type = type_of(path);
    if (type == MODEL) {
        return cli_write_model_program(path, chosen->output, &style, limits, program, report);
    }
    const mm_urdf_options robot = {style, chosen->output, chosen->packages.pairs,
                                   chosen->packages.count, cli_is_free_name};
    mm_bvh_options capture = chosen->capture;
    capture.style = style;
    mm_buffer file = {0};
    const bool converted =
        cli_read_file(path, limits, MM_LIMIT_SOURCE, &file, report) &&
        (type == ROBOT ? mm_urdf_convert(file.bytes, file.size, path, &robot, program, report)
                       : mm_bvh_convert(file.bytes, file.size, path, &capture, program, report));
    mm_buffer_free(&file);
    return converted;
}

static bool save(const cli_call *call, mm_buffer *program, mm_report *report) {
    const char *output = ((const import_options *)call->options)->output;
    cli_paths inputs = {0};
    mm_stamp(program);
    cli_catch_interrupts();
    const bool saved = ((!program->failed && cli_paths_add(&inputs, call->files[0])) ||
                        mm_report_no_memory(report)) &&
                       cli_check_output(output, &inputs, report) &&
                       keep_earlier(output, &call->settings.limits, report) &&
                       mm_output_save(output, program->bytes, program->size, report);
    cli_paths_free(&inputs);
    return saved;
}

/* What is wrong with these options for that type of file, or NULL. */
static const char *objection_to(const import_options *chosen, file_type type) {
    const mm_bvh_options *capture = &chosen->capture;
    if (chosen->output ? cli_has_extension(chosen->output, ".mmb") : type != MODEL) {
        return "name the program to write, with -o OUT.mm";
    }
    if (type != CAPTURE && (capture->scale > 0 || capture->z_is_up || capture->add_offsets)) {
        return "--scale, --up and --add-offsets are for a BVH; put a scale or a rotate in the "
               "program instead";
    }
    return type != ROBOT && chosen->packages.count > 0 ? "--package is for a URDF" : NULL;
}

static cli_status run(const cli_call *call) {
    const import_options *chosen = call->options;
    const file_type type = type_of(call->files[0]);
    const char *objection = objection_to(chosen, type);
    if (objection) {
        return cli_wrong_call(call, "%s", objection);
    }
    mm_report report = {0};
    mm_buffer program = {0};
    const bool imported = convert(call, &program, &report) &&
                          (type != MODEL || cli_write(program.bytes, program.size)) &&
                          (!chosen->output || save(call, &program, &report));
    cli_print_report(&report);
    mm_buffer_free(&report.text);
    mm_buffer_free(&program);
    return imported ? CLI_OK : CLI_FAULT;
}

static const import_options defaults = {0};

const cli_command cli_import_command = {
    .name = "mm import",
    .operands = "FILE -o OUT.mm",
    .summary = "turn motion capture or a robot into a program",
    .details = "FILE is a .bvh or a .urdf. A model needs no importing, so for one it shows the\n"
               "lines that play it.\n\nExamples:\n"
               "  mm import walk.bvh -o walk.mm --scale 0.01\n"
               "  mm import arm.urdf -o arm.mm --name left --no-call\n"
               "  mm import fox.glb\n",
    .shared = CLI_SHARES_LIMITS,
    .options = options,
    .defaults = &defaults,
    .defaults_size = sizeof defaults,
    .run = run,
};

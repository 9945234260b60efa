#include "formats/export/exporter.h"

#include "vm/base/number.h"
#include "vm/maths/maths.h"
#include "vm/maths/srgb.h"

#include <math.h>
#include <string.h>

#define FARTHEST_POINT 1e36

enum {
    WORDS_AT_ONCE = 256
};

static const char *const format_names[MM_EXPORT_FORMAT_COUNT] = {"glTF", "OBJ", "STL"};

/* Each follows the format's name. */
static const char *const loss_texts[MM_LOSS_COUNT] = {
    [MM_LOSS_SKY] = "cannot hold a sky, so it is left out",
    [MM_LOSS_FOG] = "cannot hold fog, so it is left out",
    [MM_LOSS_TEXT] = "cannot hold text on the screen, so it is left out",
    [MM_LOSS_RECT] = "cannot hold a drawRect on the screen, so it is left out",
    [MM_LOSS_LABEL] = "cannot hold a label, so it is left out",
    [MM_LOSS_DRAWN_LINE] = "cannot hold a drawLine, whose width is on the screen, so it is left "
                           "out; a drawRod or a curve would be kept",
    [MM_LOSS_AMBIENT] = "cannot hold ambient light, so it is left out",
    [MM_LOSS_UNLIT] = "cannot hold unlit paint, so the shape is lit",
    [MM_LOSS_CAMERA] = "cannot hold a camera, so it is left out",
    [MM_LOSS_LIGHT] = "cannot hold lights, so they are left out",
    [MM_LOSS_SPRITE] = "cannot hold sprites, so they are left out",
    [MM_LOSS_SPRITE_TURNS] = "cannot turn sprites to the viewer, so they face the scene's camera",
    [MM_LOSS_PAINT_CHANGES] = "cannot animate a colour, a material or a projected texture, so each "
                              "shape like this one keeps its first, most solid paint",
    [MM_LOSS_FOV_CHANGES] =
        "cannot animate a camera's field of view or height, so it keeps its first",
    [MM_LOSS_LIGHT_CHANGES] = "cannot switch a light or change its colour, range or angle, so each "
                              "stays on, as it first is",
    [MM_LOSS_FAST_TURN] = "turns the short way between samples, and this turns too fast for that "
                          "to be the right way; raise --fps",
    [MM_LOSS_LINES] = "cannot hold lines or points, so they are left out",
    [MM_LOSS_MATERIAL] =
        "cannot hold all of this model's materials: it keeps their colour, emissive and normal "
        "maps, where those repeat and lie as the colour does. A .glb keeps the rest",
    [MM_LOSS_TWO_GLOWS] =
        "cannot add a glow to a model's own emissive map, so the glow is left out",
    [MM_LOSS_FADED_MASK] = "cannot both cut out and fade a material, so this one only blends",
    [MM_LOSS_SHEARED_MAP] = "cannot shear a texture, so a map of this model lies a little askew",
};

static mm_location locate(const mm_exporter *exporter, uint32_t pc) {
    mm_location at = {0};
    at.file = mm_program_source(exporter->program, pc, &at.line, &at.column, &at.line_text);
    return at.file ? at : (mm_location){.file = exporter->options->path};
}

void mm_exporter_lose(mm_exporter *exporter, mm_loss loss, uint32_t pc) {
    if (!exporter->lost[loss]) {
        exporter->lost[loss] = true;
        mm_report_at(exporter->report, MM_SEVERITY_WARNING, locate(exporter, pc), "%s %s",
                     format_names[exporter->options->format], loss_texts[loss]);
    }
}

void mm_exporter_lose_scenery(mm_exporter *exporter, const mm_frame *frame) {
    enum {
        GLB = 1 << MM_EXPORT_GLB,
        OBJ = 1 << MM_EXPORT_OBJ,
        STL = 1 << MM_EXPORT_STL /* no one expects it to hold more than shapes */
    };
    static const struct {
        const char *op;
        mm_loss loss;
        unsigned formats; /* those that warn of it */
    } kinds[] = {
        {"sky", MM_LOSS_SKY, GLB | OBJ},         {"fog", MM_LOSS_FOG, GLB | OBJ},
        {"text", MM_LOSS_TEXT, GLB | OBJ},       {"drawRect", MM_LOSS_RECT, GLB | OBJ},
        {"label", MM_LOSS_LABEL, GLB | OBJ},     {"drawLine", MM_LOSS_DRAWN_LINE, GLB | OBJ | STL},
        {"ambient", MM_LOSS_AMBIENT, GLB | OBJ}, {"camera", MM_LOSS_CAMERA, OBJ},
        {"orthoCamera", MM_LOSS_CAMERA, OBJ},    {"light", MM_LOSS_LIGHT, OBJ},
        {"pointLight", MM_LOSS_LIGHT, OBJ},      {"spotLight", MM_LOSS_LIGHT, OBJ},
    };
    uint32_t last = MM_NO_INDEX;
    for (size_t i = 0; i < mm_frame_scenery_count(frame); i++) {
        const uint32_t pc = mm_frame_scenery_address(frame, i);
        for (size_t kind = 0; pc != last && kind < MM_COUNT_OF(kinds); kind++) {
            if ((kinds[kind].formats >> exporter->options->format & 1) &&
                strcmp(mm_program_op(exporter->program, pc), kinds[kind].op) == 0) {
                mm_exporter_lose(exporter, kinds[kind].loss, pc);
            }
        }
        last = pc;
    }
}

bool mm_exporter_check_size(const mm_exporter *exporter, const mm_affine *matrix, double radius,
                            uint32_t pc) {
    double reach = 0;
    for (int row = 0; row < 3; row++) {
        const float *at = matrix->row[row];
        reach += (fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2])) * fmax(radius, 1) + fabsf(at[3]);
    }
    return reach < FARTHEST_POINT ||
           mm_report_at(exporter->report, MM_SEVERITY_ERROR, locate(exporter, pc),
                        "this is too large or too far away to export");
}

bool mm_exporter_mesh(const mm_exporter *exporter, mm_mesh_key key, mm_export_mesh *mesh) {
    mesh->source = mm_shape_mesh(exporter->shape, key, MM_DETAIL_FULL);
    if (!mesh->source) {
        return false;
    }
    mesh->vertex_count = mm_mesh_vertex_count(mesh->source);
    mesh->vertices = key.kind == MM_PROGRAM_MESH
                         ? mm_close_cracks(&exporter->closed[key.number], mesh->source)
                         : mm_mesh_vertices(mesh->source);
    return mesh->vertices || mesh->vertex_count == 0;
}

bool mm_exporter_may_write(const mm_exporter *exporter, const char *path) {
    const mm_export_options *options = exporter->options;
    return !options->guard || options->guard(path, options->user, exporter->report);
}

bool mm_exporter_open(const mm_exporter *exporter, const char *path, mm_output *output) {
    return mm_exporter_may_write(exporter, path) && mm_output_open(output, path, exporter->report);
}

bool mm_exporter_check_bytes(const mm_exporter *exporter, uint64_t bytes) {
    const mm_limits limits = mm_limits_or_defaults(exporter->options->limits);
    const bool is_large = bytes >= 1000000000;
    const double shown = is_large ? rint((double)bytes / 1e8) / 10 : (double)bytes;
    return bytes <= limits.most[MM_LIMIT_OUTPUT] ||
           mm_report_error(exporter->report, exporter->options->path,
                           "the file would take about %s %s: %s", mm_number_exact(shown).text,
                           is_large ? "GB" : "bytes",
                           mm_limit_message(&limits, MM_LIMIT_OUTPUT).text);
}

float mm_linear_from_srgb(double value) {
    return (float)mm_srgb_decode(value);
}

float mm_srgb_from_linear(double value) {
    return (float)mm_srgb_encode(value);
}

void mm_write_words(mm_output *output, const void *words, size_t count) {
    uint8_t bytes[4 * WORDS_AT_ONCE];
    for (size_t done = 0; done < count; done += WORDS_AT_ONCE) {
        const size_t batch = count - done < WORDS_AT_ONCE ? count - done : WORDS_AT_ONCE;
        for (size_t i = 0; i < batch; i++) {
            uint32_t word = 0;
            memcpy(&word, (const char *)words + 4 * (done + i), sizeof word);
            for (size_t byte = 0; byte < 4; byte++) {
                bytes[4 * i + byte] = (uint8_t)(word >> (8 * byte));
            }
        }
        mm_output_write(output, bytes, 4 * batch);
    }
}

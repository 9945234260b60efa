/* What the writers of the formats share. */
#ifndef MM_FORMATS_EXPORT_EXPORTER_H
#define MM_FORMATS_EXPORT_EXPORTER_H

#include "formats/export/cracks.h"
#include "formats/export/export.h"
#include "formats/files/output.h"
#include "vm/base/arena.h"
#include "vm/base/array.h"
#include "vm/base/compiler.h"
#include "vm/base/limits.h"
#include "vm/base/names.h"
#include "vm/view/view.h"

#include <motionmachine/shape.h>

#define MM_EXPORT_ASPECT (16.0 / 9) /* of the screen that the scene is framed for */

/* What a format may be unable to hold. */
typedef enum mm_loss {
    MM_LOSS_SKY,
    MM_LOSS_FOG,
    MM_LOSS_TEXT,
    MM_LOSS_RECT,
    MM_LOSS_LABEL,
    MM_LOSS_DRAWN_LINE,
    MM_LOSS_AMBIENT,
    MM_LOSS_UNLIT,
    MM_LOSS_CAMERA,
    MM_LOSS_LIGHT,
    MM_LOSS_SPRITE,
    MM_LOSS_SPRITE_TURNS,
    MM_LOSS_PAINT_CHANGES,
    MM_LOSS_FOV_CHANGES,
    MM_LOSS_LIGHT_CHANGES,
    MM_LOSS_FAST_TURN,
    MM_LOSS_LINES,
    MM_LOSS_MATERIAL,
    MM_LOSS_TWO_GLOWS,
    MM_LOSS_FADED_MASK,
    MM_LOSS_SHEARED_MAP,
    MM_LOSS_COUNT
} mm_loss;

typedef struct mm_exporter {
    mm_world *world;
    const mm_program *program;
    mm_shape *shape;
    mm_closed_mesh *closed; /* one for each of the program's meshes */
    const mm_export_options *options;
    mm_orbit orbit; /* the view where no `camera` runs */
    bool lost[MM_LOSS_COUNT];
    mm_report *report;
} mm_exporter;

/* In this folder a `pc` is the address of an instruction, as mm_program_op() takes it. */

/* Warns of each kind of loss once, at the instruction where it is first met, or MM_NO_INDEX. */
void mm_exporter_lose(mm_exporter *exporter, mm_loss loss, uint32_t pc);

/* Warns of whatever the format lacks among the frame's scenery. */
void mm_exporter_lose_scenery(mm_exporter *exporter, const mm_frame *frame);

/* False, with an error at the instruction, if something of that radius would overflow a float. */
bool mm_exporter_check_size(const mm_exporter *exporter, const mm_affine *matrix, double radius,
                            uint32_t pc);

/* For a long loop, with its counter: false if the work has been cancelled. */
static inline bool mm_exporter_goes_on(const mm_exporter *exporter, size_t round) {
    return round % 4096 != 4095 || mm_progress_step(&exporter->options->progress, 0, 0);
}

/* False, with an error, if a file of that size would pass the `output` limit. */
bool mm_exporter_check_bytes(const mm_exporter *exporter, uint64_t bytes);

/* A mesh, and the vertices that are written in place of its own. */
typedef struct mm_export_mesh {
    const mm_mesh *source;
    const mm_vertex *vertices;
    size_t vertex_count;
} mm_export_mesh;

/* In full detail, and a model with any cracks closed: see cracks.h. It lasts as that of
 * mm_shape_mesh() does. False when memory runs out. */
bool mm_exporter_mesh(const mm_exporter *exporter, mm_mesh_key key, mm_export_mesh *mesh);

/* Asks the guard; and mm_output_open(), if it allows that. */
bool mm_exporter_may_write(const mm_exporter *exporter, const char *path);
bool mm_exporter_open(const mm_exporter *exporter, const char *path, mm_output *output);

/* glTF's colours are linear, but for those in textures. MTL's are sRGB. */
float mm_linear_from_srgb(double value);
float mm_srgb_from_linear(double value);

/* Writes floats or integers of four bytes each, little-endian. */
void mm_write_words(mm_output *output, const void *words, size_t count);

#endif

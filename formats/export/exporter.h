/* What the writers of the formats share. */
#ifndef MM_FORMATS_EXPORT_EXPORTER_H
#define MM_FORMATS_EXPORT_EXPORTER_H

#include "formats/export/export.h"
#include "formats/files/output.h"
#include "vm/geometry/geometry.h"
#include "vm/view/view.h"

/* What a format may be unable to hold. */
typedef enum mm_loss {
    MM_LOSS_SKY,
    MM_LOSS_FOG,
    MM_LOSS_TEXT,
    MM_LOSS_RECT,
    MM_LOSS_CAMERA,
    MM_LOSS_LIGHT,
    MM_LOSS_SPRITE,
    MM_LOSS_SPRITE_TURNS,
    MM_LOSS_PAINT_CHANGES,
    MM_LOSS_FOV_CHANGES,
    MM_LOSS_LIGHT_CHANGES,
    MM_LOSS_FAST_TURN,
    MM_LOSS_COUNT
} mm_loss;

typedef struct mm_exporter {
    mm_world *world;
    const mm_program *program;
    mm_geometry *geometry;
    const mm_export_options *options;
    mm_orbit orbit; /* the view where no `camera` runs */
    bool lost[MM_LOSS_COUNT];
    mm_report *report;
} mm_exporter;

/* Warns of each kind of loss once, at the instruction where it is first met, or MM_NO_INDEX. */
void mm_exporter_lose(mm_exporter *exporter, mm_loss loss, uint32_t pc);

/* Warns of whatever the format lacks among the frame's marks. */
void mm_exporter_lose_commands(mm_exporter *exporter, const mm_frame *frame);

/* False, with an error at the instruction, if something of that radius would overflow a float. */
bool mm_exporter_check_size(const mm_exporter *exporter, const mm_affine *matrix, double radius,
                            uint32_t pc);

/* mm_output_open(), if the guard allows it. */
bool mm_exporter_open(const mm_exporter *exporter, const char *path, mm_output *output);

/* Writes floats or integers of four bytes each, little-endian. */
void mm_write_words(mm_output *output, const void *words, size_t count);

#endif

/* What the timeline shows over its span: the variables that are plotted, and the keys of tracks. */
#ifndef MM_RENDER_STUDIO_CURVES_H
#define MM_RENDER_STUDIO_CURVES_H

#include "render/studio/session.h"
#include "render/studio/timeline.h"

enum {
    MM_MOST_CURVES = 6,
    MM_CURVE_SAMPLES = 601,
    MM_KEY_MARKS = 512 /* keys closer together than the span over this share one mark */
};

typedef struct mm_plot {
    mm_buffer name; /* which outlasts a reload; empty for a slot that is free */
    uint32_t var_id;
    double values[MM_CURVE_SAMPLES]; /* evenly from the span's start to its end; NaN for a gap */
} mm_plot;

/* A zeroed one plots nothing. */
typedef struct mm_curves {
    mm_plot plots[MM_MOST_CURVES];
    size_t next_to_go; /* when all the slots are taken */
    double low;        /* of all their values; below `high` */
    double high;
    /* The time of the first key in each part of the span, or NaN. They are those of the plotted
     * tracks if there are any, and otherwise of all. */
    double keys[MM_KEY_MARKS];

    mm_time_span span;
    uint64_t revision;
} mm_curves;

static inline bool mm_plot_is_used(const mm_plot *plot) {
    return plot->name.size > 0;
}

bool mm_curves_any(const mm_curves *curves);

/* The slot of a variable, or MM_MOST_CURVES if it is not plotted. */
size_t mm_curves_slot(const mm_curves *curves, uint32_t var_id);

void mm_curves_toggle(mm_curves *curves, const mm_program *program, uint32_t var_id);

/* Samples again if the span, the program or a slider has changed, or it was interrupted. */
void mm_curves_update(mm_curves *curves, mm_session *session, mm_time_span span);

void mm_curves_free(mm_curves *curves);

#endif

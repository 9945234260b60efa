/* The sliders of a program's params. session.h reads and sets their values. */
#ifndef MM_RENDER_STUDIO_SLIDERS_H
#define MM_RENDER_STUDIO_SLIDERS_H

#include "render/studio/session.h"

/* Rounds a dragged value to a few decimals within the param's range, so that it reads well. */
double mm_slider_round(const mm_variable *param, double value);

/* Appends "--set NAME=VALUE" for each param, as it is at the time shown. */
void mm_sliders_write_options(const mm_session *session, mm_buffer *out);

#endif

/* The panels. Each shows a part of the studio's state, and changes it as the user asks. */
#ifndef MM_VIEWER_PANELS_H
#define MM_VIEWER_PANELS_H

#include "render/viewer/desktop/desktop.h"

/* All that is due, between mm_gui_begin() and mm_gui_end(). */
void mm_panels_show(mm_desktop *desktop);

/* Each of these fills the open container. */
void mm_panel_variables(mm_studio *studio, mm_window *window);
void mm_panel_stack(mm_studio *studio);
void mm_panel_pipeline(const mm_studio *studio);
void mm_panel_values(const mm_studio *studio);
void mm_panel_source(mm_studio *studio);
void mm_panel_scene(mm_studio *studio);
void mm_panel_timeline(mm_studio *studio);
void mm_panel_gizmos(const mm_studio *studio, mm_rect scene);
void mm_panel_help(const mm_studio *studio);
void mm_panel_frame_times(const mm_studio *studio, const mm_renderer *renderer);

#endif

/* The studio's face in a browser. It follows the steps at the head of render/studio/studio.h. */
#ifndef MM_WEB_STUDIO_H
#define MM_WEB_STUDIO_H

#include "render/studio/studio.h"
#include "web/c/canvas.h"

/* Shows a .mmb, with what names.h kept of it, that was made from the project's file `main`.
 * Unless it `is_fresh`, or the first, it
 * takes over from the last one, and `time` and `paused` are not used. False, with messages, if it
 * is damaged or its first frame has an error; the last one then stays. */
WEB_EXPORT bool web_run(const void *bytes, size_t size, const char *names, size_t names_size,
                        const char *main, bool is_fresh, double time, bool paused);

/* The rest need a run that has succeeded. */

mm_studio *web_studio(void);

/* One of the commands of web/src/engine/protocol.ts, with the operands that it has. */
WEB_EXPORT void web_command(const char *name, const char *text, double a, double b);

WEB_EXPORT void web_resize(int width, int height, float em);

/* True if another frame is due even if nothing is asked for. */
WEB_EXPORT bool web_advance(double seconds);

/* Draws into the context's own framebuffer, if the picture has changed or `is_lost`. */
WEB_EXPORT web_drawn web_draw_picture(bool is_lost);

/* In seconds, as in mm_cost. */
WEB_EXPORT void web_add_cost(double world, double picture, double interval);

/* Replies with a part of the page's StudioState, by its name there, or with "gizmos". */
WEB_EXPORT void web_state(const char *part);

/* Each replies with what has happened since it was last called, or with null. */
WEB_EXPORT void web_take_notice(void);
WEB_EXPORT void web_take_picked(void);

/* Reply with the text of one of the program's files, or null; and with the page's Scene. */
WEB_EXPORT void web_source(const char *path);
WEB_EXPORT void web_describe_scene(void);

/* A source's path in the project, and back. MM_NO_INDEX if the program has no such file. */
const char *web_source_path(const mm_program *program, uint32_t source);
uint32_t web_find_source(const mm_program *program, const char *path);

/* As the page's Line; null for line 0. */
void web_write_line(mm_buffer *out, const char *key, mm_place place);

/* The names that the page knows them by. */
extern const char *const WEB_PANELS[MM_PANEL_SCENE + 1];
extern const char *const WEB_PAGES[MM_PAGE_VALUES + 1];
extern const char *const WEB_PHASES[MM_PHASE_COUNT];
extern const char *const WEB_OVERLAYS[MM_OVERLAY_TIMES];
extern const char *const WEB_QUALITIES[MM_QUALITY_COUNT];

#endif

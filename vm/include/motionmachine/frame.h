/* A frame: what a program or a machine drew at one time.
 *
 * Its world or machine owns it, and every string in it, until that next draws or is freed. Draws
 * and joints count from 0 in program order. For an index past the count, a call gives NULL, -1, 0
 * or false, and writes nothing. The first read works out that order, so even reading serves one
 * thread at a time. */
#ifndef MOTIONMACHINE_FRAME_H
#define MOTIONMACHINE_FRAME_H

#include <motionmachine/program.h>

typedef struct mm_frame mm_frame;
typedef struct mm_draw_run mm_draw_run;

MM_API double mm_frame_time(const mm_frame *frame);

/* NULL for a machine's frame. */
MM_API const mm_program *mm_frame_program(const mm_frame *frame);

MM_API size_t mm_frame_draw_count(const mm_frame *frame);

/* The instruction's name, such as "drawBox". */
MM_API const char *mm_frame_draw_op(const mm_frame *frame, size_t draw);

/* The top of the stack, without the shape's own size. */
MM_API bool mm_frame_draw_matrix(const mm_frame *frame, size_t draw, float out[16]);

/* sRGB and alpha. */
MM_API bool mm_frame_draw_color(const mm_frame *frame, size_t draw, float out[4]);

/* Writes up to `capacity` operands, defaults filled in, and returns how many the instruction has.
 * A texture or mesh is its number in `mm dis`, or -1 for none. */
MM_API size_t mm_frame_draw_operands(const mm_frame *frame, size_t draw, float *out,
                                     size_t capacity);

/* The actor's id, or 0 for the top level. */
MM_API uint64_t mm_frame_draw_actor(const mm_frame *frame, size_t draw);

MM_API size_t mm_frame_joint_count(const mm_frame *frame);
MM_API const char *mm_frame_joint_name(const mm_frame *frame, size_t joint);
MM_API bool mm_frame_joint_matrix(const mm_frame *frame, size_t joint, float out[16]);
MM_API uint64_t mm_frame_joint_actor(const mm_frame *frame, size_t joint);

/* The index of the joint that was current when this one was named, or -1. */
MM_API ptrdiff_t mm_frame_joint_parent(const mm_frame *frame, size_t joint);

/* Of the instruction that named it: see mm_program_op(). MM_NO_INDEX for an index past the count.
 */
MM_API uint32_t mm_frame_joint_address(const mm_frame *frame, size_t joint);

/* The index of the first joint of that name which that actor drew, or with an actor of 0 the top
 * level; or -1. */
MM_API ptrdiff_t mm_frame_find_joint(const mm_frame *frame, uint64_t actor, const char *name);

/* All joints at once, as they lie and so not in program order. Each array
 * that is not NULL must have room for mm_frame_joint_count() joints; a matrix is 16 floats. */
MM_API void mm_frame_read_joints(const mm_frame *frame, float *matrices, uint64_t *actors,
                                 const char **names);

/* The camera's matrix, free of scale; its inverse, the view matrix; and its vertical field of
 * view. Any of the three may be NULL. False if no `camera` ran. */
MM_API bool mm_frame_camera(const mm_frame *frame, float matrix[16], float view[16], double *fov);

/* With `orthoCamera`, that field of view is 0, and this is how much of the scene the screen's
 * height spans. Otherwise this is 0. */
MM_API double mm_frame_camera_height(const mm_frame *frame);

/* Scenery. Colours are sRGB, as the program gave them, and any array may be NULL. A texture is its
 * number in `mm dis`, or -1 for none. */

/* The `light`s, in program order. Each shines along the -z of its matrix, which is free of scale.
 */
MM_API size_t mm_frame_light_count(const mm_frame *frame);
MM_API bool mm_frame_light(const mm_frame *frame, size_t light, float matrix[16], float color[3]);

/* The `pointLight`s and `spotLight`s, in program order, each at its matrix's origin. `reach` is the
 * range, and then a spot light's whole angle or 0. */
MM_API size_t mm_frame_local_light_count(const mm_frame *frame);
MM_API bool mm_frame_local_light(const mm_frame *frame, size_t light, float matrix[16],
                                 float color[3], float reach[2]);

/* The last `ambient`. False if none ran. */
MM_API bool mm_frame_ambient(const mm_frame *frame, float color[3]);

/* The last `sky`. False if none ran. */
MM_API bool mm_frame_sky(const mm_frame *frame, float zenith[3], float horizon[3]);
MM_API ptrdiff_t mm_frame_sky_texture(const mm_frame *frame);

/* The distance of the last `fog`, or 0 if none ran. */
MM_API double mm_frame_fog(const mm_frame *frame, float color[3]);

/* The HUD's items are what `text` and `drawRect` put on the screen, in program order. A place is
 * PX, PY, W and H; text has a W of 0, and its SIZE for H. A rectangle's text is NULL. */
MM_API size_t mm_frame_hud_count(const mm_frame *frame);
MM_API bool mm_frame_hud_item(const mm_frame *frame, size_t item, double place[4], float color[4]);
MM_API const char *mm_frame_hud_text(const mm_frame *frame, size_t item);
MM_API ptrdiff_t mm_frame_hud_texture(const mm_frame *frame, size_t item);

/* The point of the item that lands on its place, from (0, 0) at its top left to (1, 1). */
MM_API bool mm_frame_hud_align(const mm_frame *frame, size_t item, double align[2]);

/* The `label`s, in program order. This gives the text, and writes the position in the world, the
 * colour, and a layout: SIZE, and then the point of the label that lands there. */
MM_API size_t mm_frame_label_count(const mm_frame *frame);
MM_API const char *mm_frame_label(const mm_frame *frame, size_t label, float position[3],
                                  float color[4], double layout[3]);

/* The `drawLine`s, in program order. This gives the width, as a share of the screen's height, and
 * writes both ends in the world. */
MM_API size_t mm_frame_line_count(const mm_frame *frame);
MM_API double mm_frame_line(const mm_frame *frame, size_t line, float ends[6], float color[4]);

/* Every instruction that ran for the camera or the scenery above, and every `print`, in program
 * order, by its address: see mm_program_op(). MM_NO_INDEX for an index past the count. */
MM_API size_t mm_frame_scenery_count(const mm_frame *frame);
MM_API uint32_t mm_frame_scenery_address(const mm_frame *frame, size_t index);

/* Draws in bulk; shape.h gives their triangles. A run is the draws that one instruction made for
 * several rounds of a loop, or several actors, at once. Together the runs hold each draw once,
 * though not in program order. Nothing is sorted or copied to read them, so several threads may do
 * it at once. */

MM_API size_t mm_frame_run_count(const mm_frame *frame);
MM_API const mm_draw_run *mm_frame_run(const mm_frame *frame, size_t run);

MM_API const char *mm_run_op(const mm_draw_run *run);
MM_API size_t mm_run_draw_count(const mm_draw_run *run);

/* Of that instruction: see mm_program_op(). MM_NO_INDEX in a machine's frame. */
MM_API uint32_t mm_run_address(const mm_draw_run *run);

/* Twelve floats for each draw. Unlike the other matrices of these headers, they are the top three
 * rows, one row after another, as a vertex shader takes an instance. */
MM_API const float *mm_run_matrices(const mm_draw_run *run);

/* True if its draws are known to differ only in their matrices. */
MM_API bool mm_run_is_uniform(const mm_draw_run *run);

/* Between runs and program order. Like the first calls above, these serve one thread at a time. */

/* The run that holds a draw. It writes which of that run's draws it is. */
MM_API const mm_draw_run *mm_frame_draw_run(const mm_frame *frame, size_t draw, size_t *in_run);

/* Puts the draws of only some runs in program order, such as those that are see-through, so that
 * the rest cost nothing. `runs` are their indexes, rising. `ranks` has room for every draw of the
 * frame, run after run; each draw of those runs gets its place among them, from 0. False if the
 * indexes are not as said, or memory runs out. */
MM_API bool mm_frame_rank_draws(const mm_frame *frame, const size_t *runs, size_t run_count,
                                uint32_t *ranks);

#endif

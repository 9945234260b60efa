/* A frame: what a program or a machine drew at one time.
 *
 * Its world or machine owns it, and every string in it, until that next draws or is freed. Draws
 * and joints count from 0 in program order. For an index past the count, a call gives NULL, -1, 0
 * or false, and writes nothing. The first read works out that order, so even reading serves one
 * thread at a time. */
#ifndef MOTIONMACHINE_FRAME_H
#define MOTIONMACHINE_FRAME_H

#include <motionmachine/api.h>

typedef struct mm_frame mm_frame;

MM_API double mm_frame_time(const mm_frame *frame);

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

/* The camera's matrix, free of scale; its inverse, the view matrix; and its vertical field of
 * view. Any of the three may be NULL. False if no `camera` ran. */
MM_API bool mm_frame_camera(const mm_frame *frame, float matrix[16], float view[16], double *fov);

#endif

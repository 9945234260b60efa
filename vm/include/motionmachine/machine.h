/* The matrix machine, called one instruction at a time, on the code that bytecode runs on.
 *
 * Each transform multiplies the top matrix on the right, so transforms add up in local
 * coordinates. A call with a faulty operand changes nothing, and leaves its cause in mm_error(). */
#ifndef MOTIONMACHINE_MACHINE_H
#define MOTIONMACHINE_MACHINE_H

#include <motionmachine/frame.h>

typedef struct mm_machine mm_machine;

/* `stack_capacity` counts matrices, the bottom one included. The machine starts in a frame at time
 * 0. The caller owns it. NULL if the capacity is below 1 or memory runs out. */
MM_API mm_machine *mm_machine_new(int stack_capacity);
MM_API void mm_machine_free(mm_machine *m);

/* Sets the source of variables, or removes it with NULL. The caller keeps `user` alive. */
MM_API void mm_set_eval(mm_machine *m, mm_eval_function *eval, void *user);

/* Starts a frame: one identity matrix, nothing drawn, no fault. */
MM_API void mm_begin_frame(mm_machine *m, double time);

/* False on overflow, or underflow; nothing changes. */
MM_API bool mm_push(mm_machine *m);
MM_API bool mm_pop(mm_machine *m);

/* `axis` is 0, 1 or 2. The amount is the variable at the frame's time, or `constant` if `var_id`
 * is negative. */
MM_API void mm_rotate(mm_machine *m, int axis, int var_id, double constant);
MM_API void mm_translate(mm_machine *m, int axis, int var_id, double constant);
MM_API void mm_scale(mm_machine *m, int axis, int var_id, double constant);

/* These do as the language's `rotate AX,AY,AZ, A`, `transform`, `lookAt`, `aim` and `identity`.
 * `rows` are the top three of a matrix, one after another. */
MM_API void mm_rotate_about(mm_machine *m, double ax, double ay, double az, double angle);
MM_API void mm_multiply(mm_machine *m, const double rows[12]);
MM_API void mm_look_at(mm_machine *m, double x, double y, double z);
MM_API void mm_aim(mm_machine *m, double ax, double ay, double az, double x, double y, double z,
                   double weight);
MM_API void mm_identity(mm_machine *m);

/* Paints the shapes that follow, until the next mm_pop(): sRGB and alpha, from 0 to 1. */
MM_API void mm_color(mm_machine *m, double red, double green, double blue, double alpha);

/* The shapes take the operands of the language's instructions of the same names. */
MM_API void mm_draw_box(mm_machine *m, double xlo, double ylo, double zlo, double xhi, double yhi,
                        double zhi);
MM_API void mm_draw_sphere(mm_machine *m, double radius);
MM_API void mm_draw_cylinder(mm_machine *m, double radius, double height);
MM_API void mm_draw_cone(mm_machine *m, double radius, double height);
MM_API void mm_draw_rod(mm_machine *m, double dx, double dy, double dz, double radius);
MM_API void mm_draw_plane(mm_machine *m, double width, double depth);

/* The callback's value. With no callback, or one that declines, it is 0, and that is a fault. */
MM_API double mm_eval(mm_machine *m, int var_id, double time);

MM_API void mm_top_matrix(const mm_machine *m, float out[16]);

/* This frame's first fault, or NULL. The machine owns the text until the next frame begins. */
MM_API const char *mm_error(const mm_machine *m);

/* What this frame has drawn so far. The machine owns it, and it lasts until the next instruction.
 * NULL when memory runs out. */
MM_API const mm_frame *mm_machine_frame(mm_machine *m);

#endif

/* A world: one run of a program, with its actors, state and input. The same program, seed and
 * input always give the same run. */
#ifndef MOTIONMACHINE_WORLD_H
#define MOTIONMACHINE_WORLD_H

#include <motionmachine/frame.h>
#include <motionmachine/program.h>

typedef struct mm_world mm_world;

/* Takes one line of `print`, without a line end. The text lasts for the call. */
typedef void mm_print_function(const char *line, void *user);

/* Nothing runs until the first seek or draw. `program` must outlive the world, which the caller
 * owns. NULL when memory runs out. */
MM_API mm_world *mm_world_new(const mm_program *program, uint64_t seed, const mm_limits *limits);
MM_API void mm_world_free(mm_world *world);

/* Fixes a variable, as --set does, or releases it with NaN. This outranks the eval callback, which
 * outranks the program. Once ticks have run, the past stays as it was: the value holds from the
 * time of the last seek on, as a `set` event would. False for an unknown id, an infinite value, or
 * when memory runs out. */
MM_API bool mm_world_set_variable(mm_world *world, int var_id, double value);

/* Either callback may be NULL. The caller keeps `user` alive. Another eval callback makes another
 * run, so the next seek starts again. A tick that is only replayed does not print again. */
MM_API void mm_world_set_eval(mm_world *world, mm_eval_function *eval, void *user);
MM_API void mm_world_set_print(mm_world *world, mm_print_function *print, void *user);

/* How many threads may share a frame, the caller's among them: 1 at first, and 0 or less for one a
 * processor. The result is the same for any count. */
MM_API void mm_world_set_threads(mm_world *world, int count);

/* Input, as in an input file. An event acts from the first tick at or after its time; if that tick
 * has run, the next seek replays it. False for an unknown key, a number that is not finite, or when
 * memory runs out. */
MM_API bool mm_world_input_key(mm_world *world, double time, const char *key, bool down);
MM_API bool mm_world_input_mouse(mm_world *world, double time, double dx, double dy);
MM_API bool mm_world_input_pointer(mm_world *world, double time, double x, double y);

/* The width of the view over its height, which `atPointer` needs: 16/9 at first. Also false unless
 * it is above 0. */
MM_API bool mm_world_input_aspect(mm_world *world, double time, double aspect);

/* Adds the events of an input file, all or none. `name` stands for it in messages. False, with the
 * line and cause in `report`, if one is faulty or memory runs out. */
MM_API bool mm_world_input_text(mm_world *world, const void *text, size_t size, const char *name,
                                mm_report *report);

/* Runs the ticks that come before the frame at `time`. Going back replays the input. False, with
 * the cause in `report`, on a run-time error; earlier times can still be reached. Each spawn inside
 * another takes about 1 KB of the caller's stack: on a thread with a small one, lower "spawns". */
MM_API bool mm_world_seek(mm_world *world, double time, mm_report *report);

/* Seeks to `time` and draws it. The world owns the frame. NULL, with the cause in `report`, on a
 * run-time error. */
MM_API const mm_frame *mm_world_draw(mm_world *world, double time, mm_report *report);

/* How far behind the latest time reached a seek may go; further is an error. It is without end at
 * first, so all input is kept, and from the first seek backwards, up to 64 MB of snapshots. With
 * a limit, older input is forgotten, and an event that is dated before then acts from then. With
 * 0, memory stays flat however long the world runs, but it cannot go on after a run-time error. */
MM_API void mm_world_set_history(mm_world *world, double seconds);

/* Changes that a host makes. Each acts at once, after the ticks of the last seek, and becomes part
 * of the input: a seek that comes back over that time makes it again. One that is made after going
 * back replaces the host's later changes. They give false or 0, with the cause in `report`, for an
 * unknown name or actor, a number that is not finite, a run-time error, or when memory runs out. */

/* As `spawn`, at `matrix` or, if that is NULL, at the origin. It gives the actor's id. */
MM_API uint64_t mm_world_spawn(mm_world *world, const char *kind, const float matrix[16],
                               const double *operands, size_t operand_count, mm_report *report);
MM_API bool mm_world_despawn(mm_world *world, uint64_t id, mm_report *report);

/* One of its own fields, or "x", "y", "z", "vx", "vy" or "vz". */
MM_API bool mm_world_set_actor_field(mm_world *world, uint64_t id, const char *name, double value,
                                     mm_report *report);
MM_API bool mm_world_set_state(mm_world *world, const char *name, double value, mm_report *report);

/* The rest read the world as the last seek or draw left it. A value is a number, an actor's id, or
 * 0 for none; it is NaN for an unknown name or actor, and for any other handle. */

/* An element of an array is named as in "best[2]", here and when it is set. */
MM_API double mm_world_state(const mm_world *world, const char *name);

/* The live actors, counted from 0 in spawn order. The id is 0 for an index past the count. */
MM_API size_t mm_world_actor_count(const mm_world *world);
MM_API uint64_t mm_world_actor_id(const mm_world *world, size_t index);

/* The name of its kind, which the program owns. NULL unless the actor is alive. */
MM_API const char *mm_world_actor_kind(const mm_world *world, uint64_t id);

/* Its pose. False, writing nothing, unless the actor is alive. */
MM_API bool mm_world_actor_matrix(const mm_world *world, uint64_t id, float out[16]);

/* One of its own fields, or "x", "y", "z", "vx", "vy", "vz" or "age". */
MM_API double mm_world_actor_field(const mm_world *world, uint64_t id, const char *name);

#endif

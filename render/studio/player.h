/* Live input on its way to a world.
 *
 * After a step back in time, or under --input, the world has events still to come, and replays
 * them. A press takes over: it forgets that future, and play goes on from the present. */
#ifndef MM_RENDER_STUDIO_PLAYER_H
#define MM_RENDER_STUDIO_PLAYER_H

#include "vm/world/inspect.h"

/* A zeroed one reads nothing. */
typedef struct mm_player {
    mm_reads reads;
    mm_keys held;
    double aspect;   /* that the world was last told of, or 0 */
    bool has_played; /* some of the world's input is live */
} mm_player;

/* Whether the key or button belongs to the program. It accepts MM_KEY_COUNT. */
bool mm_player_reads(const mm_player *player, mm_key key);
bool mm_player_holds(const mm_player *player, mm_key key);

bool mm_player_is_replaying(const mm_world *world);

/* These give true if they changed what happens next. */
bool mm_player_key(mm_player *player, mm_world *world, mm_key key, bool down);
bool mm_player_motion(mm_player *player, mm_world *world, double dx, double dy);

/* `aspect` is the shape of the picture that it points into. */
bool mm_player_pointer(mm_player *player, mm_world *world, double x, double y, double aspect);

#endif

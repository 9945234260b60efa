#include "render/studio/player.h"

static bool has_key(mm_keys keys, mm_key key) {
    return key != MM_KEY_COUNT && (keys & mm_key_bit(key)) != 0;
}

bool mm_player_reads(const mm_player *player, mm_key key) {
    return has_key(player->reads.keys, key);
}

bool mm_player_holds(const mm_player *player, mm_key key) {
    return has_key(player->held, key);
}

bool mm_player_is_replaying(const mm_world *world) {
    return mm_world_input_end(world) > mm_world_live_time(world);
}

static void take_over(mm_player *player, mm_world *world) {
    const double now = mm_world_live_time(world);
    mm_world_drop_input(world, now);
    player->aspect = 0; /* its event may have been dropped */
    mm_world_release_keys(world, now);
    for (mm_key key = 0; key < MM_KEY_COUNT; key++) {
        if (mm_player_holds(player, key)) {
            mm_world_input_key(world, now, mm_key_name(key), true);
        }
    }
}

bool mm_player_key(mm_player *player, mm_world *world, mm_key key, bool down) {
    if (down == mm_player_holds(player, key)) {
        return false;
    }
    player->held ^= mm_key_bit(key);
    player->has_played = true;
    if (!mm_player_is_replaying(world)) {
        return mm_world_input_key(world, mm_world_live_time(world), mm_key_name(key), down);
    }
    /* A modifier may be meant for the viewer or the desktop, and must not cost the user a game. */
    if (down && key != MM_KEY_SHIFT && key != MM_KEY_CTRL && key != MM_KEY_ALT) {
        take_over(player, world);
        return true;
    }
    /* The replay then ends with the keys as they really are. */
    mm_world_input_key(world, mm_world_input_end(world), mm_key_name(key), down);
    return false;
}

bool mm_player_motion(mm_player *player, mm_world *world, double dx, double dy) {
    if (!player->reads.motion || mm_player_is_replaying(world)) {
        return false;
    }
    player->has_played = true;
    return mm_world_input_mouse(world, mm_world_live_time(world), dx, dy);
}

bool mm_player_pointer(mm_player *player, mm_world *world, double x, double y, double aspect) {
    if (!player->reads.pointer || mm_player_is_replaying(world)) {
        return false;
    }
    player->has_played = true;
    if (player->reads.aspect && aspect != player->aspect &&
        mm_world_input_aspect(world, mm_world_live_time(world), aspect)) {
        player->aspect = aspect;
    }
    return mm_world_input_pointer(world, mm_world_live_time(world), x, y);
}

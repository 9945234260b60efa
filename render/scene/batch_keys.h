/* What instances must share to be drawn in one call, and what is known of each such kind. */
#ifndef MM_RENDER_SCENE_BATCH_KEYS_H
#define MM_RENDER_SCENE_BATCH_KEYS_H

#include "render/scene/boxes.h"
#include "vm/base/arena.h"
#include "vm/base/array.h"
#include "vm/base/names.h"

#include <motionmachine/shape.h>

typedef enum mm_trait {
    MM_TRAIT_PROJECTED = 1 << 0,
    MM_TRAIT_SHINY = 1 << 1,
    MM_TRAIT_SOLID = 1 << 2,       /* some of it may be opaque */
    MM_TRAIT_SEE_THROUGH = 1 << 3, /* some of it may not be */
    MM_TRAIT_TILED = 1 << 4,       /* its texture is laid more than once */
    MM_TRAIT_UNLIT = 1 << 5,
    MM_TRAIT_POSED = 1 << 6
} mm_trait;

/* It has no padding, and so can be compared as bytes. */
typedef struct mm_batch_key {
    mm_mesh_key mesh;
    uint32_t part;
    uint32_t texture;
    uint32_t traits;
    uint32_t maps; /* these two are as in mm_surface */
    const mm_material *material;
} mm_batch_key;

/* Which faces may be left out when they turn away from the eye. */
typedef enum mm_sides {
    MM_SIDES_BOTH,    /* none */
    MM_SIDES_CLOSED,  /* all, unless the eye is inside the shape */
    MM_SIDES_TERRAIN, /* all, if the eye is over the ground */
    MM_SIDES_FRONT    /* all: the model asks for it */
} mm_sides;

typedef struct mm_batch_key_info {
    mm_local_box box;
    mm_batch_key key;
    const mm_mesh *model; /* NULL for a built-in shape */
    uint32_t moving;      /* which of the frame's own meshes that is, or MM_NO_INDEX */
    float alpha_cutoff;
    float middle[3]; /* of its own part, by which it is ordered if it is see-through */
    mm_primitive primitive;
    mm_sides sides;
    bool is_round;
    bool is_terrain;
    bool is_plain_box;    /* solid and untextured */
    bool casts;           /* a shadow */
    uint32_t first_batch; /* among a draw list's solids; or MM_NO_INDEX */
} mm_batch_key_info;

/* A zeroed list is empty. */
typedef struct mm_batch_keys {
    MM_ARRAY(mm_batch_key_info *) list;
    mm_names numbers;
    mm_arena arena;
    mm_batch_key_info *last_found;
} mm_batch_keys;

/* For a part of the draw that `shape` has read. It lasts as long as the list. NULL when memory runs
 * out. */
mm_batch_key_info *mm_batch_keys_find(mm_batch_keys *keys, mm_shape *shape, const mm_part *part);

/* The same for a part whose mesh is the frame's own, which is never seen again. */
mm_batch_key_info mm_batch_key_of_moving(mm_shape *shape, const mm_part *part, uint32_t number);

void mm_batch_keys_free(mm_batch_keys *keys);

#endif

/* A model's bones, morph targets and clips, and how its vertices follow them. */
#ifndef MM_PROGRAM_RIG_H
#define MM_PROGRAM_RIG_H

#include "vm/base/arena.h"
#include "vm/base/array.h"
#include "vm/base/names.h"
#include "vm/maths/affine.h"

#include <motionmachine/mesh.h>

/* The numbers of these two enums are stored in .mmb files. */

/* What a clip can move. A bone has the first three, inside its parent; a morph target, the last. */
typedef enum mm_pose_channel {
    MM_CHANNEL_TRANSLATION,
    MM_CHANNEL_ROTATION, /* a unit quaternion: x, y, z, w */
    MM_CHANNEL_SCALE,
    MM_CHANNEL_WEIGHT,
    MM_CHANNEL_COUNT
} mm_pose_channel;

typedef enum mm_interpolation {
    MM_INTERPOLATE_LINEAR,
    MM_INTERPOLATE_STEP,
    MM_INTERPOLATE_CUBIC
} mm_interpolation;

enum {
    MM_BONES_PER_VERTEX = 4, /* as in mm_rig_vertex */
    MM_MOST_BINDINGS = UINT16_MAX,
    MM_RIG_OVERHEAD = 20 << 10 /* the bytes that even an empty rig counts for, with its arena */
};

/* How many numbers a channel has. */
static inline uint32_t mm_channel_width(mm_pose_channel channel) {
    return channel == MM_CHANNEL_WEIGHT ? 1 : channel == MM_CHANNEL_ROTATION ? 4 : 3;
}

/* Every node of a model is a bone, and keeps its number. */
typedef struct mm_bone {
    const char *name;
    uint32_t parent; /* or MM_NO_INDEX */
    bool is_joint;   /* of a skin */
    uint32_t first;  /* derived: it and the bones below it are order[first] up to order[end] */
    uint32_t end;
} mm_bone;

/* One of the matrices that vertices name: its bone's matrix in the model, times `inverse_bind`. A
 * skin has one for each joint, and a rigid node one for each copy of its mesh. */
typedef struct mm_bone_binding {
    uint32_t bone;
    mm_affine inverse_bind;
    float low[3]; /* derived: the box of the vertices that follow it; low > high if none do */
    float high[3];
} mm_bone_binding;

/* Parts of a model that move together, such as lips and teeth, have targets of one name. */
typedef struct mm_morph {
    const char *name;
    uint32_t bone;                /* whose mesh it is part of */
    const mm_morph_delta *deltas; /* of the vertices that it moves, in rising order */
    size_t delta_count;
    float reach;       /* derived: the most that it adds to any coordinate */
    uint32_t namesake; /* derived: the next target of its name, or MM_NO_INDEX */
} mm_morph;

/* One channel of some bones, or morph targets, that have their keys at the same times. Number N of
 * target I at key K is values[(K * width + N) * target_count + I], so that one step of arithmetic
 * serves several targets. A cubic key is three such: the slope before, the value, the slope after.
 */
typedef struct mm_clip_track {
    mm_pose_channel channel;
    mm_interpolation interpolation;
    uint32_t key_count; /* these two are 1 or more */
    uint32_t target_count;
    const float *times; /* in seconds, from 0 or later; they never fall */
    const uint32_t *targets;
    const float *values;
} mm_clip_track;

typedef struct mm_rig_clip {
    const char *name;
    const mm_clip_track *tracks;
    size_t track_count;
    float seconds;     /* derived: the time of its last key */
    unsigned channels; /* derived: bit 1 << channel for each that it moves */
    uint64_t size;     /* derived: its tracks' targets, all told */
} mm_rig_clip;

/* What a program can ask for by name. */
typedef enum mm_rig_part {
    MM_RIG_BONE,
    MM_RIG_CLIP,
    MM_RIG_MORPH,
    MM_RIG_PART_COUNT
} mm_rig_part;

/* A pose never changes once it is made, so poses share the channels in which they agree. */
typedef struct mm_pose {
    const struct mm_rig *rig;
    const float *channels[MM_CHANNEL_COUNT]; /* the numbers of each bone, or target, in turn */
} mm_pose;

/* Its names and lists are in its arena, but for the arrays, which come from malloc. */
typedef struct mm_rig {
    mm_arena arena;
    MM_ARRAY(mm_bone) bones;
    MM_ARRAY(mm_morph) morphs;
    MM_ARRAY(mm_rig_clip) clips;
    mm_pose rest; /* in which the mesh's own vertices stand */

    /* These, and the morphs' deltas, are empty in a program that never poses a mesh. */
    MM_ARRAY(mm_bone_binding) bindings;
    MM_ARRAY(mm_rig_vertex) vertices; /* one for each of the mesh's */

    uint32_t *order; /* derived: the bones, depth first */
    /* Derived. Of several with one name: a skin's joint, and then the first. */
    mm_names numbers[MM_RIG_PART_COUNT];
} mm_rig;

/* With nothing in it. NULL when memory runs out. */
mm_rig *mm_rig_new(void);
void mm_rig_free(mm_rig *rig);

size_t mm_rig_part_count(const mm_rig *rig, mm_rig_part part);
const char *mm_rig_part_name(const mm_rig *rig, mm_rig_part part, size_t index);

/* The declaration `clip walk = ...` adds a clip called "clip walk" to its mesh, so that it cannot
 * hide one of the mesh's own. That string is also the value of `walk`. */
#define MM_DECLARED_CLIP_PREFIX "clip "

/* "walk" for that clip; NULL for one that came with its mesh. */
const char *mm_clip_declared_name(const char *name);

/* How many bones, or morph targets, have that channel. */
static inline size_t mm_rig_target_count(const mm_rig *rig, mm_pose_channel channel) {
    return channel == MM_CHANNEL_WEIGHT ? rig->morphs.count : rig->bones.count;
}

/* How many numbers a pose has in that channel. */
static inline size_t mm_pose_size(const mm_rig *rig, mm_pose_channel channel) {
    return mm_rig_target_count(rig, channel) * mm_channel_width(channel);
}

static inline uint64_t mm_track_value_count(const mm_clip_track *track) {
    return (uint64_t)track->key_count * track->target_count * mm_channel_width(track->channel) *
           (track->interpolation == MM_INTERPOLATE_CUBIC ? 3 : 1);
}

typedef enum mm_rig_state {
    MM_RIG_READY,
    MM_RIG_HAS_CYCLE,
    MM_RIG_NO_MEMORY
} mm_rig_state;

/* Fills in what is derived, again after any change. Every index in the rig must be in range. */
mm_rig_state mm_rig_prepare(mm_rig *rig);

#endif

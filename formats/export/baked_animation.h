/* A stretch of a program's time, sampled into a tree of nodes.
 *
 * Actors and joints are rigid nodes, so that no shear is ever inherited. Solids are the leaves, and
 * hold whatever scale, mirror or shear is left. */
#ifndef MM_FORMATS_EXPORT_BAKED_ANIMATION_H
#define MM_FORMATS_EXPORT_BAKED_ANIMATION_H

#include "formats/export/deformation.h"
#include "formats/export/motion.h"
#include "formats/export/variants.h"

typedef enum mm_baked_node_kind {
    MM_BAKED_NODE_SCENE, /* the first node, and the only one with no parent */
    MM_BAKED_NODE_CAMERA,
    MM_BAKED_NODE_LIGHT,
    MM_BAKED_NODE_ACTOR,
    MM_BAKED_NODE_JOINT,
    MM_BAKED_NODE_SOLID
} mm_baked_node_kind;

/* A light has a colour, a range and an angle; a camera has a field of view and a height. */
enum {
    MM_SETTING_FOV = 0,
    MM_SETTING_HEIGHT = 1,
    MM_SETTING_RANGE = 3,
    MM_SETTING_ANGLE = 4,
    MM_SETTING_COUNT = 5
};

typedef struct mm_baked_node {
    mm_baked_node_kind kind;
    uint32_t parent;  /* an earlier node */
    uint32_t pc;      /* of the instruction that made it, or MM_NO_INDEX */
    const char *name; /* of a joint, or an actor's kind */
    uint64_t actor;
    double setting[MM_SETTING_COUNT]; /* of a light or a camera */
    uint32_t appearances;             /* how many samples have that camera or light */
    mm_motion motion;
    mm_variants variants; /* of a solid */
} mm_baked_node;

typedef struct mm_baked_animation {
    MM_ARRAY(mm_baked_node) nodes;
    MM_ARRAY(mm_deformation *) deformations; /* of its variants */
    uint32_t sample_count;
    double nearest; /* the least distance from the camera to a solid's origin, or infinity */
    mm_arena arena; /* holds the names */
} mm_baked_animation;

/* Samples are 1 / fps apart from 0, and the last is at the duration. */
double mm_sample_time(const mm_export_options *options, uint32_t sample);

/* Fills a zeroed animation, which the caller frees either way. False, with the cause reported
 * unless it was cancelled. */
bool mm_bake_animation(mm_baked_animation *baked, mm_exporter *exporter);

void mm_baked_animation_free(mm_baked_animation *baked);

#endif

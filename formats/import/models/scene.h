/* The nodes, skins, morph targets and clips of a model, in glTF's terms. All of it lies in the
 * model's arena. A reader checks that each index among these lists is in range; what the arrays of
 * numbers hold is checked when it is used. */
#ifndef MM_FORMATS_IMPORT_MODELS_SCENE_H
#define MM_FORMATS_IMPORT_MODELS_SCENE_H

#include "formats/import/models/material.h"
#include "vm/rig/pose.h"

enum {
    MM_MOST_UV_SETS = 8,
    MM_MOST_JOINT_SETS = 4 /* each of four joints to a vertex */
};

/* `width` numbers for each of `count` items. A zeroed one is absent. */
typedef struct mm_attribute {
    const float *values;
    uint32_t count;
    uint32_t width;
} mm_attribute;

/* The first three numbers of an item; zero if the attribute is absent. */
static inline mm_vector mm_attribute_vector(const mm_attribute *attribute, uint32_t index) {
    const float *at =
        attribute->values ? attribute->values + (size_t)index * attribute->width : NULL;
    return at ? (mm_vector){at[0], at[1], at[2]} : (mm_vector){0, 0, 0};
}

/* The numbers are glTF's. */
typedef enum mm_topology {
    MM_POINT_LIST,
    MM_LINE_LIST,
    MM_LINE_LOOP,
    MM_LINE_STRIP,
    MM_TRIANGLE_LIST,
    MM_TRIANGLE_STRIP,
    MM_TRIANGLE_FAN
} mm_topology;

/* What is added to each vertex at a weight of 1. */
typedef struct mm_morph_target {
    const char *name; /* may be empty, as may any name here */
    mm_attribute positions;
    mm_attribute normals;
    mm_attribute tangents;
} mm_morph_target;

/* Each attribute that it has is at least as long as `positions`. */
typedef struct mm_model_primitive {
    mm_topology topology;
    uint32_t material;
    mm_attribute positions;
    mm_attribute normals;
    mm_attribute tangents;
    mm_attribute colors; /* of 3 or 4 channels */
    mm_attribute uvs[MM_MOST_UV_SETS];
    mm_attribute joints[MM_MOST_JOINT_SETS];
    mm_attribute weights[MM_MOST_JOINT_SETS];
    const uint32_t *indices; /* NULL takes the vertices in order */
    uint32_t index_count;
    mm_morph_target *targets;
    size_t target_count;
} mm_model_primitive;

typedef struct mm_model_node {
    const char *name;
    uint32_t parent;        /* or MM_NO_INDEX */
    mm_affine matrix;       /* inside its parent, it is at this times `transform` */
    mm_transform transform; /* what a clip replaces */
    bool is_shown;          /* if so, so is all below it */

    const mm_model_primitive *primitives;
    size_t primitive_count;
    uint32_t skin; /* or MM_NO_INDEX */
    const double *morph_weights;
    size_t morph_weight_count;
    const mm_affine *instances; /* where its copies stand inside it; NULL for just one */
    size_t instance_count;

    mm_affine world; /* at rest; mm_model_add_scene() works it out */
} mm_model_node;

typedef struct mm_skin {
    const uint32_t *joints; /* nodes */
    const mm_affine *inverse_binds;
    size_t count;
} mm_skin;

typedef struct mm_clip_channel {
    uint32_t node;
    mm_pose_channel path;
    mm_interpolation interpolation;
    mm_attribute times; /* in seconds */
    mm_attribute values;
} mm_clip_channel;

typedef struct mm_model_clip {
    const char *name;
    mm_clip_channel *channels;
    size_t channel_count;
} mm_model_clip;

typedef struct mm_model_scene {
    mm_model_node *nodes;
    size_t node_count;
    mm_skin *skins;
    size_t skin_count;
    mm_model_clip *clips;
    size_t clip_count;
    bool follows_gltf; /* its vertices' colours are linear, and v runs down */
} mm_model_scene;

/* With no parent, transform or mesh, and not shown. */
mm_model_node mm_model_plain_node(void);

/* Adds the faces of every shown node, at rest. A cycle of nodes is an error. */
bool mm_model_add_scene(mm_model *model);

/* ---- One primitive of it ---- */

/* Where a primitive stands. */
typedef struct mm_placement {
    const mm_model_node *node;
    mm_affine matrix;
    const mm_affine *joints; /* from the bind pose to the world; they replace `matrix`. Or NULL */
    size_t joint_count;
    uint32_t first_source; /* the `source` of its vertex 0; or 0 if the mesh is not to be posed */
} mm_placement;

typedef struct mm_placed_primitive {
    const mm_model_primitive *primitive;
    uint32_t node;
    uint32_t copy; /* among that node's instances */
    uint32_t first_source;
} mm_placed_primitive;

static inline bool mm_primitive_is_skinned(const mm_model_primitive *primitive,
                                           const mm_model_node *node) {
    return node->skin != MM_NO_INDEX && primitive->joints[0].values && primitive->weights[0].values;
}

typedef struct mm_influence {
    float joint;  /* as the file has it, unchecked */
    float weight; /* above 0 and finite */
} mm_influence;

/* The joints of a skinned vertex, heaviest first, and how many. With no weight at all, it follows
 * its first joint. */
size_t mm_primitive_influences(const mm_model_primitive *primitive, uint32_t index,
                               mm_influence found[4 * MM_MOST_JOINT_SETS]);

/* How many indices it adds to the mesh. */
uint64_t mm_primitive_index_count(const mm_model_primitive *primitive);

/* `welded` is scratch, with an item for each vertex, all MM_NO_INDEX before and after. */
bool mm_model_add_primitive(mm_model *model, const mm_model_primitive *primitive,
                            const mm_placement *placement, uint32_t *welded);

#endif

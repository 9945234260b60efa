/* The inside of a frame.
 *
 * Lanes draw many figures at once, so draws arrive in runs: one instruction's shapes, for all the
 * lanes that ran it. A renderer takes the runs as they are. mm_frame_draw() and mm_frame_joint()
 * give program order, which is worked out the first time that it is asked for. */
#ifndef MM_FRAME_FRAME_H
#define MM_FRAME_FRAME_H

#include "vm/base/mask.h"
#include "vm/frame/command.h"

#include <motionmachine/frame.h>

/* Colours and materials are as the program gave them, and may lie outside 0 to 1. */
typedef struct mm_paint {
    float color[4]; /* sRGB and alpha; white at first */
    float metallic;
    float roughness;
    float glow;
    uint32_t texture; /* or MM_NO_INDEX */
    float repeat;     /* multiplies a shape's own texture coordinates */
    /* If `projected`, these rows take a world position to u and v instead. */
    float projection[2][4];
    bool projected;
    bool has_material; /* `material` has run, and outranks a mesh's own */
    bool unlit;        /* `unlit` has run since the last `material` */
    mm_text_align text_align;
} mm_paint;

/* What a `surface`, a `curve` or an unnamed `mesh` built for one draw, in the space of the draw's
 * matrix. All of it lies in the frame's arena, and is never given to mm_mesh_free(). */
typedef struct mm_moving_mesh {
    /* Plain triangles, with its bounds set, and a part for each texture. Vertices carry the
     * colours, so the draw's paint is white. Draws of one frame may share their indices and parts.
     */
    mm_mesh mesh;
    bool has_clear_vertex;
    const float *points[3]; /* the x, y and z of the places that a trace lists, in the world */
    size_t point_count;
} mm_moving_mesh;

/* The pose in which a model is drawn, in the frame's arena. The mesh's rig gives the counts. */
typedef struct mm_skinning {
    /* One for each of the matrices that the rig's vertices name. It takes such a vertex, once
     * morphed, into the space of the draw's matrix. */
    const mm_affine *matrices;
    const float *morph_weights; /* one for each target */
    const struct mm_pose *pose; /* what they were made from */
} mm_skinning;

/* Where a run's items belong in program order. See order.c. */
typedef struct mm_origin {
    struct mm_batch *batch; /* NULL outside lanes */
    mm_mask lanes;          /* one for each item */
} mm_origin;

/* Draw i has matrices[i], operands[i * operand_step] and paints[i * paint_step]. A step is 0 where
 * the whole run shares one, and otherwise 1. */
struct mm_draw_run {
    const mm_affine *matrices;
    const mm_operands *operands;
    const mm_paint *paints;
    uint32_t pc; /* MM_NO_INDEX from a machine, which has no program */
    uint8_t op;  /* an mm_opcode with MM_EFFECT_SHAPE */
    uint8_t count;
    uint8_t operand_step;
    uint8_t paint_step;
    mm_origin origin;
    const mm_moving_mesh *meshes; /* NULL, or one for each draw; its operands are then zeros */
    const mm_skinning *skinnings; /* NULL, or one for each draw of a `texturedModel` in a pose */
};

typedef struct mm_draw {
    mm_opcode op;
    uint32_t pc;
    uint64_t actor; /* 0 for the top level */
    const mm_draw_run *run;
    const mm_affine *matrix;
    const mm_operands *operands;
    const mm_paint *paint;
    const mm_moving_mesh *mesh;  /* or NULL */
    const mm_skinning *skinning; /* or NULL */
} mm_draw;

typedef struct mm_joint {
    mm_affine matrix;
    const char *name;
    const struct mm_joint *parent; /* or NULL */
    uint64_t actor;
    uint32_t pc;
    uint32_t index; /* in program order; set once mm_frame_joint() has been called */
} mm_joint;

struct mm_frame {
    const mm_program *program; /* NULL from a machine */
    double time;

    const mm_draw_run *runs; /* in the same order for any count of threads */
    size_t run_count;
    size_t draw_count;
    size_t joint_count;

    mm_scene_command_list commands; /* in program order */
    /* These pick out some of them. */
    mm_scene_command_list lights;       /* directional */
    mm_scene_command_list local_lights; /* point and spot */
    mm_scene_command_list lines;
    mm_scene_command_list labels;
    mm_scene_command_list hud;
    const mm_scene_command *camera; /* the last of each, or NULL */
    const double *ambient;
    const mm_sky *sky;
    const mm_fog *fog;

    struct mm_recording *recording; /* owns all of the above */
};

/* NULL when memory runs out. */
mm_frame *mm_frame_new(void);
void mm_frame_free(mm_frame *frame);

/* In program order. The index must be below the count. */
mm_draw mm_frame_draw(const mm_frame *frame, size_t index);
const mm_joint *mm_frame_joint(const mm_frame *frame, size_t index);

/* A texture or mesh operand as an index, or MM_NO_INDEX. */
static inline uint32_t mm_operand_index(float operand) {
    return operand < 0 ? MM_NO_INDEX : (uint32_t)operand;
}

/* An index as the public headers give it: -1 for none. */
static inline ptrdiff_t mm_public_index(uint32_t index) {
    return index == MM_NO_INDEX ? -1 : (ptrdiff_t)index;
}

#endif

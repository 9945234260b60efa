/* A frame laid out for one view: each part of each piece of each shape is an item, with its bounds
 * and its look. Positions are measured from the eye, along the world's axes, so that floats are
 * finest where the picture is. Nothing in this folder calls OpenGL. */
#ifndef MM_RENDER_SCENE_DRAW_LIST_H
#define MM_RENDER_SCENE_DRAW_LIST_H

#include "render/scene/batch_keys.h"
#include "render/scene/options.h"
#include "render/scene/view_box.h"

/* How an item is shaded, as shape.vert takes it. */
typedef struct mm_instance_material {
    float color[4];
    float metallic;
    float roughness;
    float glow;
    float repeat;
    float projection[2][4];
} mm_instance_material;

typedef struct mm_item {
    mm_affine matrix;
    mm_view_box box;
    uint32_t material;
    uint32_t batch_key;
    uint8_t detail; /* an mm_detail */
    bool mirrored;
    bool seen; /* its box reaches into the view */
} mm_item;

/* A zeroed draw list is empty. It keeps its memory from one frame to the next. */
typedef struct mm_draw_list {
    mm_batch_keys batch_keys;
    MM_ARRAY(mm_item) items;
    MM_ARRAY(mm_instance_material) materials;
    size_t shapes_seen;
    uint32_t traits; /* all that any item has */
} mm_draw_list;

/* The view, measured from the eye. */
typedef struct mm_eye {
    mm_vector position; /* in the world */
    mm_vector right;
    mm_vector up;
    mm_vector ahead;
    double half_width; /* of the picture, one unit ahead */
    double half_height;
} mm_eye;

mm_eye mm_eye_of(const mm_render_options *options);

/* Round shapes are cut to suit a picture of `rows` pixels. False when memory runs out. */
bool mm_draw_list_set(mm_draw_list *draw_list, mm_geometry *geometry, const mm_frame *frame,
                      const mm_render_options *options, float rows);
void mm_draw_list_free(mm_draw_list *draw_list);

#endif

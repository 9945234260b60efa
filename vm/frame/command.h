/* What a frame holds besides shapes and joints: the camera, lights, sky, fog, and what is laid over
 * the screen. Colours are as the program gave them, and may lie outside 0 to 1. */
#ifndef MM_FRAME_COMMAND_H
#define MM_FRAME_COMMAND_H

#include "vm/maths/projection.h"
#include "vm/program/program.h"

typedef struct mm_light {
    mm_affine matrix; /* rigid; it shines along -z */
    double color[3];
    double range; /* of a point or spot light: above 0 */
    double angle; /* of a spot light: its whole cone, above 0 and at most pi. Otherwise 0 */
} mm_light;

typedef struct mm_sky {
    double zenith[3];
    double horizon[3];
    uint32_t texture; /* or MM_NO_INDEX */
} mm_sky;

typedef struct mm_fog {
    double color[3];
    double distance; /* above 0 */
} mm_fog;

/* The point of a text or label that lands on its place: (0, 0) is its top left. */
typedef struct mm_text_align {
    float x;
    float y;
    bool is_set; /* if not, a label is centred, and a text takes its place's own x and y */
} mm_text_align;

/* Text that faces the viewer, in front of all. */
typedef struct mm_label {
    float position[3]; /* in the world */
    float color[4];
    double size; /* as of `text` */
} mm_label;

typedef struct mm_world_line {
    float from[3]; /* in the world */
    float to[3];
    float color[4];
    double width; /* a share of the screen's height */
} mm_world_line;

/* Text or a rectangle on the screen. */
typedef struct mm_hud_item {
    /* From (0, 0) at the screen's top left to (1, 1); the same point of the item lands there. */
    double x;
    double y;
    double width;  /* of a rectangle. Both are shares of the screen's height */
    double height; /* of a rectangle, or of a line of text */
    float color[4];
    uint32_t texture; /* of a rectangle; or MM_NO_INDEX */
} mm_hud_item;

/* What one such instruction, or a `print`, leaves. Its `op` says which member holds it. */
typedef struct mm_scene_command {
    mm_opcode op;
    uint32_t pc;
    const char *text;    /* of `text`, `label` or `print`, its values filled in; otherwise NULL */
    mm_text_align align; /* of `text` or `label` */
    union {
        mm_view view; /* of a camera */
        mm_light light;
        double ambient[3];
        mm_sky sky;
        mm_fog fog;
        mm_hud_item hud_item;
        mm_label label;
        mm_world_line line;
    };
} mm_scene_command;

typedef struct mm_scene_command_list {
    const mm_scene_command **items;
    size_t count;
} mm_scene_command_list;

/* Any command in one form, for code that writes them all out alike. */
typedef struct mm_command_listing {
    double numbers[7];  /* its instruction's, in order, with defaults filled in; then 0 */
    uint32_t texture;   /* or MM_NO_INDEX */
    const float *color; /* of a HUD item, a label or a line, whose ends are in the world; or NULL */
    const mm_affine *matrix; /* of a camera or a light; or NULL */
} mm_command_listing;

mm_command_listing mm_scene_command_listing(const mm_scene_command *command);

#endif

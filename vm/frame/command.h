/* What a frame holds besides shapes and joints: the camera, lights, sky, fog, and what is laid over
 * the screen. Colours are as the program gave them, and may lie outside 0 to 1. */
#ifndef MM_FRAME_COMMAND_H
#define MM_FRAME_COMMAND_H

#include "vm/maths/affine.h"
#include "vm/program/program.h"

/* How a view spreads out from the eye. Code that needs to know asks mm_projection_height(). */
typedef struct mm_projection {
    double fov; /* the angle from the top of the screen to its bottom */
} mm_projection;

typedef struct mm_view {
    mm_affine matrix; /* rigid; it looks along -z */
    union {
        mm_projection projection;
        double fov;
    };
} mm_view;

typedef struct mm_light {
    mm_affine matrix; /* rigid; it shines along -z */
    double color[3];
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

/* What one `camera`, `light`, `sky`, `fog`, `text`, `drawRect` or `print` leaves. */
typedef struct mm_scene_command {
    mm_opcode op;
    uint32_t pc;
    const char *text; /* of `text` or `print`, its values filled in; otherwise NULL */
    union {
        mm_view view; /* of a camera */
        mm_light light;
        mm_sky sky;
        mm_fog fog;
        mm_hud_item hud_item;
    };
    /* Going: these repeat the above. */
    mm_affine matrix;
    double operands[6];
    uint32_t texture;
    float color[4];
} mm_scene_command;

typedef MM_ARRAY(const mm_scene_command *) mm_scene_command_list;

/* How much of the scene the screen's height spans, that far ahead of the eye. */
double mm_projection_height(mm_projection projection, double depth);

/* Any command in one form, for code that writes them all out alike. */
typedef struct mm_command_listing {
    double numbers[6];       /* its instruction's, in order, with defaults filled in; then 0 */
    uint32_t texture;        /* or MM_NO_INDEX */
    const float *color;      /* of a HUD item; or NULL */
    const mm_affine *matrix; /* of a camera or a light; or NULL */
} mm_command_listing;

mm_command_listing mm_scene_command_listing(const mm_scene_command *command);

#endif

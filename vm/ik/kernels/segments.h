/* A chain as the solver holds it. Each segment has a frame whose z axis is its hinge's, and is
 * placed in the frame of the segment before it, so scale and shear between hinges need no special
 * care. Lengths are in units of the chain's own. */
#ifndef MM_IK_KERNELS_SEGMENTS_H
#define MM_IK_KERNELS_SEGMENTS_H

#include "vm/ik/kernels/arithmetic.h"

static const float FLATTEST = 1e-6F; /* volume of a frame that can still be undone */
static const float FURTHEST = 1e4F;

typedef struct __attribute__((may_alias)) segment {
    basis axes;    /* in the frame before, when it is not turned */
    triple offset; /* of the next hinge or the tip, in its own frame */
    reals least;
    reals most;
    reals turn;
    reals best_turn;

    /* At the present turns: */
    reals cosine;
    reals sine;
    triple tip;      /* in its own frame */
    triple velocity; /* of the tip in the world, as it turns: a column of the Jacobian */
    triple factor;   /* see find_step() */
    reals step;
} segment;

_Static_assert(sizeof(segment) <= sizeof((mm_ik_hinge *)0)->scratch,
               "a segment must fit in a hinge");

/* The chains of one vector of lanes. */
typedef struct chains {
    mm_ik_hinge *const *hinges;
    size_t count;
    triple goal; /* from the first hinge */
} chains;

MM_INLINE segment *segment_at(const chains *self, size_t index) {
    return (segment *)self->hinges[index]->scratch;
}

MM_INLINE reals *lanes_at(const mm_ik_numbers *numbers, size_t lane) {
    return (reals *)&numbers->lanes[lane];
}

MM_INLINE triple point_at(const mm_ik_numbers *numbers, size_t lane) {
    return (triple){*lanes_at(&numbers[0], lane), *lanes_at(&numbers[1], lane),
                    *lanes_at(&numbers[2], lane)};
}

MM_INLINE triple column_of(const mm_ik_hinge *hinge, size_t column, size_t lane) {
    return (triple){*(const reals *)MM_CELL(&hinge->frame, false, 0, column, lane),
                    *(const reals *)MM_CELL(&hinge->frame, false, 1, column, lane),
                    *(const reals *)MM_CELL(&hinge->frame, false, 2, column, lane)};
}

MM_INLINE basis turned_about_z(const basis *frame, reals cosine, reals sine) {
    return (basis){plus(times(frame->x, cosine), times(frame->y, sine)),
                   minus(times(frame->y, cosine), times(frame->x, sine)), frame->z};
}

/* Just after the hinge, and scaled so that its axes are about 1 long. */
MM_INLINE basis frame_of(const mm_ik_hinge *hinge, size_t lane) {
    const triple x = column_of(hinge, (hinge->axis + 1) % 3, lane);
    const triple y = column_of(hinge, (hinge->axis + 2) % 3, lane);
    const reals scale = 1 / square_root(0.5F * (dot(x, x) + dot(y, y)));
    const basis before = {x, y, times(column_of(hinge, hinge->axis, lane), scale)};
    reals cosine;
    reals sine;
    cosine_and_sine(*lanes_at(&hinge->angle, lane), &cosine, &sine);
    return turned_about_z(&before, cosine * scale, sine * scale);
}

/* Fills in the segments from `lane` on, and gives the lanes whose chains can be solved. */
MM_INLINE flags measure(chains *self, const mm_ik_chain *chain, size_t lane) {
    *self = (chains){.hinges = chain->hinges, .count = chain->count};
    flags is_sound = ~(flags){0};
    reals length = {0};
    basis undo = {0}; /* the rows of the inverse of the frame before */
    for (size_t i = 0; i < chain->count; i++) {
        const mm_ik_hinge *hinge = chain->hinges[i];
        segment *own = segment_at(self, i);
        const basis frame = frame_of(hinge, lane);
        own->axes =
            i == 0 ? frame
                   : (basis){apply_transposed(&undo, frame.x), apply_transposed(&undo, frame.y),
                             apply_transposed(&undo, frame.z)};
        const reals volume = dot(frame.x, cross(frame.y, frame.z));
        const reals inverse = 1 / volume;
        is_sound &= magnitude(volume) > FLATTEST;
        undo = (basis){times(cross(frame.y, frame.z), inverse),
                       times(cross(frame.z, frame.x), inverse),
                       times(cross(frame.x, frame.y), inverse)};
        const triple next = i + 1 < chain->count ? column_of(chain->hinges[i + 1], 3, lane)
                                                 : point_at(chain->tip, lane);
        const triple bone = minus(next, column_of(hinge, 3, lane));
        length += square_root(dot(bone, bone));
        own->offset = apply_transposed(&undo, bone);
        own->least = *lanes_at(&hinge->least, lane);
        own->most = *lanes_at(&hinge->most, lane);
        own->turn = own->best_turn = all(0);
    }
    const reals unit = 1 / length;
    for (size_t i = 0; i < chain->count; i++) {
        segment_at(self, i)->offset = times(segment_at(self, i)->offset, unit);
    }
    /* A very distant goal is brought nearer, so that its square is finite. */
    const triple goal = minus(point_at(chain->goal, lane), column_of(chain->hinges[0], 3, lane));
    const reals extent = greater(greater(magnitude(goal.x), magnitude(goal.y)), magnitude(goal.z));
    self->goal = times(goal, lesser(FURTHEST / extent, unit));
    return is_sound & (unit > 0) & (unit < INFINITY) & (dot(self->goal, self->goal) < INFINITY);
}

/* From the tip to the goal, at the present turns. It also tells each segment where the tip is. */
MM_INLINE triple find_miss(const chains *self) {
    triple tip = {0};
    for (size_t i = self->count; i-- > 0;) {
        segment *own = segment_at(self, i);
        cosine_and_sine(own->turn, &own->cosine, &own->sine);
        tip = own->tip = plus(tip, own->offset);
        tip = apply(&own->axes, (triple){own->cosine * tip.x - own->sine * tip.y,
                                         own->sine * tip.x + own->cosine * tip.y, tip.z});
    }
    return minus(self->goal, tip);
}

/* Takes a frame in the world from the segment before to this one. */
MM_INLINE basis enter_segment(const basis *before, const segment *own, bool is_first) {
    const basis axes = is_first ? own->axes
                                : (basis){apply(before, own->axes.x), apply(before, own->axes.y),
                                          apply(before, own->axes.z)};
    return turned_about_z(&axes, own->cosine, own->sine);
}

#endif

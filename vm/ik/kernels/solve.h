/* The solver, which is compiled once for each instruction set under the name SOLVER.
 *
 * It makes the squared distance from the tip to the goal least, by damped Newton steps. Nothing is
 * kept between frames, so a figure moves smoothly only if the answer changes smoothly with the
 * goal. That is why no step is ever tried and rejected: each is a continuous function of the pose.
 *
 * The first steps are Levenberg-Marquardt's, which take the tip to move in straight lines. They
 * meet most goals, with little turning. Later steps also count how the tip's path curves, without
 * which a chain that is stretched towards a goal out of reach would never come to rest. */
#include "vm/ik/kernels/segments.h"

enum {
    STRAIGHT_STEPS = 10,
    MOST_STEPS = 50,
    RESTARTS = 6
};

/* Distances are in lengths of the chain, and turns in radians. */
static const float MET = 3e-5F;
static const float NEARLY_MET = 9e-5F;
static const float CLEARLY_NEARER = 1e-3F;
static const float AT_REST = 1e-4F;
static const float LONGEST_STEP = 0.6F;
static const float NUDGE = 0.2F;

/* Damping is the distance times a caution, which shrinks while steps go well. */
static const float FIRST_CAUTION = 0.15F;
static const float LEAST_CAUTION = 0.03F;
static const float LEAST_DAMPING = 2e-6F;

/* Sets each segment's `step` to the x of (H + D) x = g. For segments i <= j with velocities v,
 *
 *   g[i] = v[i] . miss,    H[i][j] = (v[i] - miss x axis[i]) . v[j],
 *
 * where the cross product is left out unless it `curves`. D is the damping, which grows without end
 * for a hinge that is pulled against its limit. Since each entry of H is a product of two triples,
 * Cholesky's L D L' takes one pass with a 3 by 3 sum: L[j][i] is v[j] . factor[i]. It gives how far
 * to trust the step, which falls from 1 to 0 as a pivot shows that the distance has no least along
 * it. */
MM_INLINE reals find_step(const chains *self, triple miss, reals damping, bool curves) {
    basis frame = {0};
    basis sum = {0};
    triple carried = {0};
    reals least_pivot = damping;
    for (size_t i = 0; i < self->count; i++) {
        segment *own = segment_at(self, i);
        frame = enter_segment(&frame, own, i == 0);
        const triple velocity = minus(times(frame.y, own->tip.x), times(frame.x, own->tip.y));
        triple row = i == 0 ? velocity : minus(velocity, apply(&sum, velocity));
        if (curves) {
            row = minus(
                row, minus(times(frame.x, dot(frame.y, miss)), times(frame.y, dot(frame.x, miss))));
        }
        const reals pull = dot(velocity, miss);
        const reals room = choose(pull > 0, own->most - own->turn, own->turn - own->least);
        const reals pivot =
            dot(row, velocity) + damping + magnitude(pull) / greater(room, all(1e-7F));
        const reals inverse = 1 / greater(pivot, 0.1F * damping);
        const triple factor = times(row, inverse);
        const reals rest = pull - dot(velocity, carried);
        least_pivot = lesser(least_pivot, pivot);
        sum = (basis){plus(sum.x, times(row, factor.x)), plus(sum.y, times(row, factor.y)),
                      plus(sum.z, times(row, factor.z))};
        carried = plus(carried, times(factor, rest));
        own->velocity = velocity;
        own->factor = factor;
        own->step = rest * inverse;
    }
    triple moved = {0};
    for (size_t i = self->count; i-- > 0;) {
        segment *own = segment_at(self, i);
        own->step -= dot(own->factor, moved);
        moved = plus(moved, times(own->velocity, own->step));
    }
    return lesser(greater((least_pivot / damping - 0.1F) / 0.6F, all(0)), all(1));
}

MM_INLINE reals longest_step(const chains *self) {
    reals longest = all(1e-20F);
    for (size_t i = 0; i < self->count; i++) {
        longest = greater(magnitude(segment_at(self, i)->step), longest);
    }
    return longest;
}

MM_INLINE void take_step(const chains *self, flags where, reals share) {
    for (size_t i = 0; i < self->count; i++) {
        segment *own = segment_at(self, i);
        const reals turn = lesser(greater(own->turn + share * own->step, own->least), own->most);
        own->turn = choose(where & (share > 0), turn, own->turn);
    }
}

/* Steps the lanes that are `going` until each meets its goal or rests. It gives the distances. */
MM_INLINE reals descend(const chains *self, flags going, uint64_t *steps) {
    reals caution = all(FIRST_CAUTION);
    for (int step = 0;; step++) {
        const triple miss = find_miss(self);
        const reals distance = square_root(dot(miss, miss));
        going &= distance > MET;
        const int count = count_of(going);
        if (count == 0 || step == MOST_STEPS) {
            return distance;
        }
        *steps += (uint64_t)count;
        /* Straight steps towards a distant goal would overshoot, so they are damped more. */
        const bool curves = step >= STRAIGHT_STEPS;
        const reals damping = caution * distance * (1 + distance * (float)!curves) + LEAST_DAMPING;
        const reals trust = find_step(self, miss, damping, curves);
        const reals longest = longest_step(self);
        const reals share = trust * lesser(LONGEST_STEP / longest, all(1));
        take_step(self, going, share);
        if (curves) {
            /* A whole step halves the caution, and none triples it. */
            caution = greater(caution * (3 - 2.5F * share), all(LEAST_CAUTION));
            going &= (longest > AT_REST) | (distance < CLEARLY_NEARER);
        }
    }
}

/* From 0 to 1, with no pattern, and the same every time. */
static float scatter(int attempt, size_t index) {
    uint32_t bits = (uint32_t)attempt * 0x9e3779b9U + (uint32_t)index * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return (float)((bits ^ bits >> 13) & 0xffffU) / 0x10000;
}

/* A straight arm has no reason to bend one way or the other, so the first restart is a nudge. A
 * chain that is still stuck, as against its limits, starts again anywhere within them: each hinge
 * once in each part of its range, and in an order of its own. */
MM_INLINE void restart(const chains *self, int attempt) {
    const size_t parts = RESTARTS - 1; /* a prime, so that every stride visits them all */
    for (size_t i = 0; i < self->count; i++) {
        segment *own = segment_at(self, i);
        const size_t part = ((size_t)attempt * (1 + i % (parts - 1)) + i) % parts;
        float share = scatter(attempt, i);
        reals low = own->best_turn - NUDGE;
        reals high = own->best_turn + NUDGE;
        if (attempt > 1) {
            share = ((float)part + share) / (float)parts;
            low = lesser(own->most, all((float)MM_PI)) - 2 * (float)MM_PI;
            high = greater(own->least, low) + 2 * (float)MM_PI;
        }
        low = greater(own->least, low);
        own->turn = low + (lesser(own->most, high) - low) * share;
    }
}

/* A later pose must be clearly nearer, so that two that are as good do not take turns. */
MM_INLINE void search(const chains *self, flags wanted, uint64_t *steps) {
    const reals beyond_reach = square_root(dot(self->goal, self->goal)) - 1;
    const reals enough = choose(beyond_reach > 0, beyond_reach + CLEARLY_NEARER, all(NEARLY_MET));
    reals best = all(INFINITY);
    for (int attempt = 0; attempt <= RESTARTS && count_of(wanted) > 0; attempt++) {
        if (attempt > 0) {
            restart(self, attempt);
        }
        const reals distance = descend(self, wanted, steps);
        const flags is_better = wanted & ((distance <= MET) | (distance < best - CLEARLY_NEARER));
        for (size_t i = 0; i < self->count; i++) {
            segment *own = segment_at(self, i);
            own->best_turn = choose(is_better, own->turn, own->best_turn);
        }
        best = choose(is_better, distance, best);
        wanted &= best > enough;
    }
}

uint64_t SOLVER(const mm_ik_chain *chain) {
    uint64_t steps = 0;
    for (size_t lane = 0; lane < mm_mask_span(chain->lanes); lane += WIDTH) {
        flags wanted;
        for (size_t i = 0; i < WIDTH; i++) {
            wanted[i] = -(int32_t)(chain->lanes >> (lane + i) & 1);
        }
        if (count_of(wanted) == 0) {
            continue;
        }
        chains self;
        search(&self, wanted & measure(&self, chain, lane), &steps);
        for (size_t i = 0; i < chain->count; i++) {
            reals *turn = lanes_at(&chain->hinges[i]->turn, lane);
            *turn = choose(wanted, segment_at(&self, i)->best_turn, *turn);
        }
    }
    return steps;
}

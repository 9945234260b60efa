#include "formats/export/decompose.h"

#include <math.h>

enum {
    MOST_SWEEPS = 30
};

static double square(mm_vector a) {
    return mm_vector_dot(a, a);
}

static mm_vector blend(mm_vector a, double of_a, mm_vector b, double of_b) {
    return mm_vector_add(mm_vector_scale(a, of_a), mm_vector_scale(b, of_b));
}

static void turn_pair(mm_basis *basis, int i, int j, double cosine, double sine) {
    const mm_vector first = basis->axes[i];
    basis->axes[i] = blend(first, cosine, basis->axes[j], -sine);
    basis->axes[j] = blend(first, sine, basis->axes[j], cosine);
}

/* One step of Jacobi's method: the least turn that puts two axes at right angles, applied to
 * `undone` too. False if they are so already, to within a move of `tolerance`. */
static bool square_pair(mm_basis *matrix, mm_basis *undone, int i, int j, double tolerance) {
    const double first = square(matrix->axes[i]);
    const double second = square(matrix->axes[j]);
    const double overlap = mm_vector_dot(matrix->axes[i], matrix->axes[j]);
    if (fabs(overlap) <= tolerance * sqrt(fmax(first, second))) {
        return false;
    }
    const double ratio = (second - first) / (2 * overlap);
    const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
    const double cosine = 1 / sqrt(1 + tangent * tangent);
    turn_pair(matrix, i, j, cosine, cosine * tangent);
    turn_pair(undone, i, j, cosine, cosine * tangent);
    return true;
}

static void square_axes(mm_basis *matrix, mm_basis *undone, double tolerance) {
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int i = 0; i < 3; i++) {
            changed |= square_pair(matrix, undone, i, (i + 1) % 3, tolerance);
        }
    }
}

/* The part of `vector` at right angles to the unit `axis`, if enough is left to give a direction.
 */
static bool find_across(mm_vector vector, mm_vector axis, double least, mm_vector *across) {
    *across = blend(vector, 1, axis, -mm_vector_dot(vector, axis));
    return square(*across) > least * least && mm_vector_normalise(across);
}

/* A rotation whose axes lie along the matrix's, each one way or the other. The longest are trusted
 * most, and one of no length stays near where it was. */
static mm_basis directions_of(const mm_basis *matrix, const mm_basis *before, double tolerance) {
    int longest = 0;
    for (int i = 1; i < 3; i++) {
        longest = square(matrix->axes[i]) > square(matrix->axes[longest]) ? i : longest;
    }
    const int next = (longest + 1) % 3;
    const int last = (longest + 2) % 3;
    const int second = square(matrix->axes[next]) >= square(matrix->axes[last]) ? next : last;
    const int third = next + last - second;

    mm_basis rotation = *matrix;
    mm_vector *axes = rotation.axes;
    if (!mm_vector_normalise(&axes[longest])) {
        return *before;
    }
    if (!find_across(matrix->axes[second], axes[longest], tolerance, &axes[second]) &&
        !find_across(before->axes[second], axes[longest], 0.1, &axes[second])) {
        find_across(before->axes[third], axes[longest], 0, &axes[second]);
    }
    axes[third] = mm_vector_cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
    return rotation;
}

/* Any two axes of a rotation may be reversed, along with their scales. A scale that changes sign
 * passes through zero on the way, so as few as possible do; among equals, the least turn wins. */
static void choose_signs(mm_basis *rotation, double scale[3], const mm_basis *turn_before,
                         const double scale_before[3], double tolerance) {
    static const double choices[4][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    static const double penalties[4] = {0, 0, 8, 0}; /* one or three changes make a mirror */
    const double *best = choices[0];
    double best_score = -INFINITY;
    for (int choice = 0; choice < 4; choice++) {
        double score = 0;
        int changes = 0;
        for (int i = 0; i < 3; i++) {
            const double sign = choices[choice][i];
            score += sign * mm_vector_dot(rotation->axes[i], turn_before->axes[i]);
            changes += fabs(scale[i]) > tolerance && sign * scale[i] * scale_before[i] < 0;
        }
        score -= penalties[changes];
        if (score > best_score) {
            best_score = score;
            best = choices[choice];
        }
    }
    for (int i = 0; i < 3; i++) {
        rotation->axes[i] = mm_vector_scale(rotation->axes[i], best[i]);
        scale[i] *= best[i];
    }
}

mm_decomposition mm_decompose(const mm_basis *matrix, const mm_decomposition *before,
                              double slack) {
    mm_basis undone = mm_quaternion_basis(mm_quaternion_inverse(before->inner_turn));
    mm_basis outer;
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        const mm_vector weights = undone.axes[i];
        outer.axes[i] = blend(blend(matrix->axes[0], weights.x, matrix->axes[1], weights.y), 1,
                              matrix->axes[2], weights.z);
        longest = fmax(longest, square(outer.axes[i]));
    }
    const double tolerance = slack * sqrt(longest);
    square_axes(&outer, &undone, tolerance);

    const mm_basis turn_before = mm_quaternion_basis(before->turn);
    mm_basis rotation = directions_of(&outer, &turn_before, tolerance / 8);
    mm_decomposition decomposition;
    for (int i = 0; i < 3; i++) {
        decomposition.scale[i] = mm_vector_dot(outer.axes[i], rotation.axes[i]);
    }
    choose_signs(&rotation, decomposition.scale, &turn_before, before->scale, tolerance);
    decomposition.turn = mm_quaternion_beside(mm_quaternion_of(&rotation), before->turn);
    decomposition.inner_turn =
        mm_quaternion_beside(mm_quaternion_inverse(mm_quaternion_of(&undone)), before->inner_turn);
    return decomposition;
}

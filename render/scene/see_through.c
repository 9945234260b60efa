#include "render/scene/see_through.h"

/* Sorting a model's triangles takes a draw call and an upload for each instance, so only the
 * nearest get it. */
enum {
    MOST_SORTED_MODELS = 128,
    MOST_SORTED_TRIANGLES = 100000
};

typedef struct mm_waiting_instance {
    mm_instance instance;
    const mm_batch_key_info *info;
    unsigned variant;
    float coverage;
    bool sorts_triangles;
} mm_waiting_instance;

typedef struct mm_depth_key {
    float depth;
    uint32_t rank;
    uint32_t waiting;
} mm_depth_key;

void mm_see_through_empty(mm_see_through *list) {
    list->batches.count = list->triangles.indices.count = 0;
    list->waiting.count = list->keys.count = list->runs.count = 0;
}

/* Roughly how much nearer than its centre the surface of a closed shape is. */
static double depth_to_surface(const mm_eye *eye, const mm_batch_key_info *info,
                               const mm_affine *matrix, mm_vector centre) {
    mm_affine inverse;
    if (!mm_affine_invert(matrix, &inverse)) {
        return 0;
    }
    const mm_vector viewer = mm_eye_seeing(eye, centre, &inverse);
    double offset[3]; /* of the eye, in halves of the box */
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] =
            fabs((mm_vector_part(viewer, axis) - info->box.centre[axis]) / info->box.half[axis]);
    }
    const double around = offset[0] * offset[0] + offset[2] * offset[2];
    const double length = info->key.mesh.kind == MM_UNIT_SPHERE
                              ? sqrt(around + offset[1] * offset[1])
                          : info->is_round ? fmax(sqrt(around), offset[1])
                                           : fmax(fmax(offset[0], offset[2]), offset[1]);
    const mm_vector way = mm_vector_subtract(centre, mm_affine_point(matrix, viewer));
    return mm_vector_dot(way, eye->ahead) / (length > 1 ? length : 1);
}

/* What shows of a closed shape is its near side, which hides whatever is inside it; or from within,
 * its far side. Centres alone could not tell a ball from the ball around it. */
static double depth_of(const mm_eye *eye, const mm_affine *matrix, const mm_batch_key_info *info,
                       unsigned variant) {
    const mm_vector middle = mm_vector_of(info->middle);
    const mm_vector centre = mm_affine_point(matrix, middle);
    const double depth = mm_vector_dot(centre, eye->ahead);
    if (info->sides != MM_SIDES_CLOSED || info->key.mesh.kind == MM_UNIT_SPRITE) {
        return depth;
    }
    if (!(variant & MM_VARIANT_TWO_SIDED)) {
        return depth - depth_to_surface(eye, info, matrix, centre);
    }
    double reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach +=
            info->box.half[axis] * fabs(mm_vector_dot(mm_affine_column(matrix, axis), eye->ahead));
    }
    return depth + reach;
}

bool mm_see_through_add(mm_see_through *list, const mm_eye *eye, const mm_instance *instance,
                        const mm_batch_key_info *info, unsigned variant, size_t draw,
                        float coverage) {
    const mm_depth_key key = {(float)depth_of(eye, &instance->matrix, info, variant),
                              (uint32_t)draw, (uint32_t)list->waiting.count};
    return list->waiting.count < MM_NO_INDEX &&
           mm_array_push(&list->waiting,
                         (mm_waiting_instance){*instance, info, variant, coverage, false}) &&
           mm_array_push(&list->keys, key);
}

static bool rank_in_program_order(mm_see_through *list, const mm_frame *frame) {
    if (!mm_array_reserve(&list->ranks, mm_frame_draw_count(frame)) ||
        !mm_frame_rank_draws(frame, list->runs.items, list->runs.count, list->ranks.items)) {
        return false;
    }
    for (size_t i = 0; i < list->keys.count; i++) {
        list->keys.items[i].rank = list->ranks.items[list->keys.items[i].rank];
    }
    return true;
}

static int deeper_first(const void *a, const void *b) {
    const mm_depth_key *left = a;
    const mm_depth_key *right = b;
    if (left->depth != right->depth) {
        return left->depth > right->depth ? -1 : 1;
    }
    if (left->rank != right->rank) {
        return left->rank < right->rank ? -1 : 1;
    }
    return left->waiting < right->waiting ? -1 : 1;
}

static void choose_models_to_sort(mm_see_through *list) {
    size_t models = 0;
    size_t triangles = 0;
    for (size_t i = list->keys.count; i-- > 0 && models < MOST_SORTED_MODELS;) {
        mm_waiting_instance *waiting = &list->waiting.items[list->keys.items[i].waiting];
        const mm_mesh *mesh = waiting->info->model;
        const size_t count =
            mesh && !waiting->info->is_terrain && !(waiting->info->key.traits & MM_TRAIT_POSED)
                ? mm_mesh_part_triangle_count(mesh, waiting->info->key.part)
                : 0;
        if (count > 2 && triangles + count <= MOST_SORTED_TRIANGLES) {
            waiting->sorts_triangles = true;
            triangles += count;
            models++;
        }
    }
}

/* To the last batch if it will serve, or else to a new one. */
static bool append(mm_see_through *list, const mm_eye *eye, const mm_waiting_instance *waiting,
                   mm_arena *arena) {
    mm_instance_batch *batch =
        list->batches.count > 0 ? &list->batches.items[list->batches.count - 1] : NULL;
    if (!batch || batch->info != waiting->info || batch->variant != waiting->variant ||
        batch->sorted_indices != MM_NO_INDEX || waiting->sorts_triangles) {
        batch = mm_batch_list_add(&list->batches, waiting->info, waiting->variant);
    }
    if (!batch || !mm_instance_batch_add(batch, arena, &waiting->instance, 1, 0)) {
        return false;
    }
    batch->coverage += waiting->coverage;
    mm_affine inverse;
    if (!waiting->sorts_triangles || !mm_affine_invert(&waiting->instance.matrix, &inverse)) {
        return true;
    }
    batch->sorted_indices = (uint32_t)list->triangles.indices.count;
    return mm_triangle_order_add(
        &list->triangles, waiting->info->model, waiting->info->key.part,
        mm_eye_seeing(eye, mm_affine_origin(&waiting->instance.matrix), &inverse));
}

bool mm_see_through_finish(mm_see_through *list, const mm_frame *frame, const mm_eye *eye,
                           mm_arena *arena) {
    if (list->keys.count > 1) {
        if (list->runs.count > 0 && !rank_in_program_order(list, frame)) {
            return false;
        }
        qsort(list->keys.items, list->keys.count, sizeof *list->keys.items, deeper_first);
    }
    choose_models_to_sort(list);
    bool ok = true;
    for (size_t i = 0; ok && i < list->keys.count; i++) {
        ok = append(list, eye, &list->waiting.items[list->keys.items[i].waiting], arena);
    }
    return ok;
}

void mm_see_through_free(mm_see_through *list) {
    mm_triangle_order_free(&list->triangles);
    free(list->batches.items);
    free(list->waiting.items);
    free(list->keys.items);
    free(list->runs.items);
    free(list->ranks.items);
    *list = (mm_see_through){0};
}

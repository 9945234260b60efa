#include "render/scene/clusters.h"

static const float BRIGHTEST_GLOW = 5e4F;
static const float GHOST_ALPHA = 0.16F;
static const float HIGHLIGHT[3] = {1, 0.62F, 0.1F};

typedef enum emphasis {
    AS_DRAWN,
    GHOST,
    HIGHLIGHTED,
    TINTED /* gently, so that its own colour can still be judged */
} emphasis;

/* A part of a shape, as an instance whose matrix is still the part's own. */
typedef struct mm_ready_part {
    mm_instance instance;
    mm_batch_key_info *info;
} mm_ready_part;

/* A frame being read. */
typedef struct reader {
    mm_culler culler;
    mm_draw_list *list;
    mm_shape *shape;
    mm_float4 eye[3]; /* its x, y and z, each in the last of four */
    size_t draws;     /* read so far */
    uint32_t traits;  /* all that any part has had since this was cleared */
} reader;

static void emphasise(mm_surface *surface, emphasis how) {
    if (how == GHOST) {
        surface->color[3] *= GHOST_ALPHA;
        surface->see_through = true;
    } else {
        const float share = how == HIGHLIGHTED ? 0.75F : 0.25F;
        for (int i = 0; i < 3; i++) {
            surface->color[i] += share * (HIGHLIGHT[i] - surface->color[i]);
        }
        surface->metallic = how == HIGHLIGHTED ? 0 : surface->metallic;
        surface->glow = how == HIGHLIGHTED ? 0.35F : surface->glow + 0.15F;
    }
}

static uint16_t to_16_bits(float share) {
    return (uint16_t)(share * UINT16_MAX +
                      0.5F); /* NOLINT(bugprone-incorrect-roundings): 0 or more */
}

static mm_instance_paint pack(const mm_surface *surface) {
    const float *color = surface->color;
    const float bounded = surface->glow < BRIGHTEST_GLOW ? surface->glow : BRIGHTEST_GLOW;
    const uint16_t glow = to_16_bits(bounded / (1 + bounded));
    return (mm_instance_paint){.color = {to_16_bits(color[0]), to_16_bits(color[1]),
                                         to_16_bits(color[2]), to_16_bits(color[3])},
                               .metallic = (uint8_t)(to_16_bits(surface->metallic) >> 8),
                               .roughness = (uint8_t)(to_16_bits(surface->roughness) >> 8),
                               .glow = {(uint8_t)(glow >> 8), (uint8_t)glow},
                               .repeat = surface->repeat};
}

static void project_from_eye(const mm_eye *eye, const mm_surface *surface, float projection[2][4]) {
    for (int i = 0; i < 2; i++) {
        const float *row = surface->projection[i];
        const double at_eye = mm_vector_dot(mm_vector_of(row), eye->position) + row[3];
        memcpy(projection[i], row, 3 * sizeof *row);
        projection[i][3] = (float)(at_eye - floor(at_eye)); /* textures repeat */
    }
}

static mm_batch_key_info *find_info(reader *in, const mm_part *part) {
    mm_draw_list *list = in->list;
    if (part->mesh.kind != MM_FRAME_MESH) {
        return mm_batch_keys_find(&list->keys, in->shape, part);
    }
    list->moving_count += part->number == 0;
    mm_batch_key_info *info = mm_arena_take(&list->arena, sizeof *info);
    if (info) {
        *info = mm_batch_key_of_moving(in->shape, part, list->moving_count - 1);
    }
    return info;
}

/* All of the draw's parts share one pose. */
static bool add_pose(mm_draw_list *list, const mm_model_pose *pose) {
    mm_local_box box = {0};
    for (int axis = 0; axis < 3; axis++) {
        box.half[axis] = pose->high[axis] / 2 - pose->low[axis] / 2;
        box.centre[axis] = pose->low[axis] + box.half[axis];
    }
    float place = 0;
    if (list->parts.count > 0 &&
        !mm_texels_add_pose(&list->poses, list->parts.items->info->model, pose, &place)) {
        return false;
    }
    for (size_t i = 0; i < list->parts.count; i++) {
        list->parts.items[i].instance.pose = place;
        list->parts.items[i].instance.posed_box = box;
    }
    return true;
}

static bool make_ready(reader *in, const mm_part *part, emphasis how, mm_ready_part *ready) {
    mm_part emphasised;
    if (how != AS_DRAWN) {
        emphasised = *part;
        emphasise(&emphasised.surface, how);
        part = &emphasised;
    }
    ready->info = find_info(in, part);
    if (!ready->info) {
        return false;
    }
    in->traits |= ready->info->key.traits;
    memcpy(ready->instance.matrix.row, part->matrix, sizeof part->matrix);
    ready->instance.paint = pack(&part->surface);
    if (part->surface.projected) {
        project_from_eye(in->culler.eye, &part->surface, ready->instance.projection);
    }
    return true;
}

/* Fills the list's `parts` with all that does not depend on a draw's matrix. */
static bool find_parts(reader *in, const mm_draw_run *run, size_t draw, emphasis how) {
    mm_draw_list *list = in->list;
    bool ok = mm_shape_read(in->shape, run, draw);
    const size_t count = mm_shape_part_count(in->shape);
    ok = ok && mm_array_reserve(&list->parts, count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = make_ready(in, mm_shape_part(in->shape, i), how, &list->parts.items[i]);
    }
    list->parts.count = ok ? count : 0;
    const mm_model_pose *pose = mm_shape_pose(in->shape);
    return ok && (!pose || add_pose(list, pose));
}

/* `matrix` times `local`, measured from the eye. */
MM_INLINE void place(const reader *in, const mm_affine *matrix, const mm_affine *local,
                     mm_affine *out) {
    const mm_float4 rows[3] = {mm_load4(local->row[0]), mm_load4(local->row[1]),
                               mm_load4(local->row[2])};
    for (int i = 0; i < 3; i++) {
        const mm_float4 row = mm_load4(matrix->row[i]);
        const mm_float4 origin = mm_select4((mm_int4){0, 0, 0, -1}, row, 0) - in->eye[i];
        mm_store4(out->row[i], row[0] * rows[0] + row[1] * rows[1] + row[2] * rows[2] + origin);
    }
}

MM_INLINE void enqueue(const reader *in, mm_queued_instance *queued, const mm_ready_part *part,
                       const mm_affine *matrix, size_t draw) {
    place(in, matrix, &part->instance.matrix, &queued->instance.matrix);
    queued->instance.paint = part->instance.paint;
    queued->info = part->info;
    queued->box = &part->info->box;
    queued->drawn_with = matrix;
    queued->draw = draw;
}

/* What only some parts need. */
static void finish_queued(const reader *in, mm_queued_instance *queued, const mm_ready_part *part) {
    if (part->info->key.traits & MM_EXTENDED_TRAITS) {
        memcpy((char *)&queued->instance + MM_PLAIN_INSTANCE,
               (const char *)&part->instance + MM_PLAIN_INSTANCE,
               sizeof(mm_instance) - MM_PLAIN_INSTANCE);
        queued->box = mm_instance_box(&queued->instance, part->info);
    }
    if (part->info->key.mesh.kind == MM_UNIT_SPRITE) {
        mm_view_turn_sprite(&in->culler.eye->view, &queued->instance.matrix);
    }
}

/* Queues some of the list's `parts` once for each matrix. They must fit in the queue. */
static void queue_draws(reader *in, const mm_ready_part *parts, size_t part_count,
                        const mm_affine *matrices, size_t count) {
    mm_queued_instance *first = in->culler.queue + in->culler.count;
    const size_t first_draw = in->draws;
    for (size_t i = 0; i < part_count; i++) {
        const mm_ready_part *restrict part = &parts[i];
        for (size_t k = 0; k < count; k++) {
            enqueue(in, first + k * part_count + i, part, &matrices[k], first_draw + k);
        }
        const bool is_special = (part->info->key.traits & MM_EXTENDED_TRAITS) ||
                                part->info->key.mesh.kind == MM_UNIT_SPRITE;
        for (size_t k = 0; is_special && k < count; k++) {
            finish_queued(in, first + k * part_count + i, part);
        }
    }
    in->culler.count += count * part_count;
}

/* Draws go in whole where they can; a model of very many parts goes a queueful at a time. */
static bool add_draws(reader *in, const mm_affine *matrices, size_t count) {
    const size_t all = in->list->parts.count;
    for (size_t done = 0, part = 0; done < count && all > 0;) {
        const size_t parts = all - part < MM_CULLER_QUEUE ? all - part : MM_CULLER_QUEUE;
        const size_t wanted = parts == all ? count - done : 1;
        if (in->culler.count + wanted * parts > MM_CULLER_QUEUE && !mm_culler_flush(&in->culler)) {
            return false;
        }
        const size_t draws = wanted * parts <= MM_CULLER_QUEUE ? wanted : MM_CULLER_QUEUE / parts;
        queue_draws(in, in->list->parts.items + part, parts, matrices + done, draws);
        part = part + parts < all ? part + parts : 0;
        done += part == 0 ? draws : 0;
        in->draws += part == 0 ? draws : 0;
    }
    in->draws += all == 0 ? count : 0;
    return true;
}

/* The same, but as one cluster where that serves. */
static bool add_alike(reader *in, const mm_affine *matrices, size_t count) {
    const mm_ready_part *part = in->list->parts.items;
    bool taken = false;
    if (count > 1 && in->list->parts.count == 1 &&
        !mm_cull_as_cluster(&in->culler, part->info, &part->instance, matrices, count, &taken)) {
        return false;
    }
    in->draws += taken ? count : 0;
    return taken || add_draws(in, matrices, count);
}

static bool read_run(reader *in, const mm_frame *frame, size_t index) {
    const mm_draw_run *run = mm_frame_run(frame, index);
    const mm_affine *matrices = (const mm_affine *)mm_run_matrices(run);
    const size_t count = mm_run_draw_count(run);
    const size_t alike = mm_run_is_uniform(run) ? count : 1;
    in->traits = 0;
    for (size_t i = 0; i < count; i += alike) {
        if (!find_parts(in, run, i, AS_DRAWN) || !add_alike(in, matrices + i, alike)) {
            return false;
        }
    }
    return !(in->traits & MM_TRAIT_SEE_THROUGH) ||
           mm_array_push(&in->list->see_through.runs, index);
}

static bool read_runs(reader *in, const mm_frame *frame) {
    const size_t count = mm_frame_run_count(frame);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_run(in, frame, i);
    }
    return ok;
}

static emphasis emphasis_of(const mm_render_options *options, size_t draw) {
    if (options->highlights && draw == options->highlight) {
        return HIGHLIGHTED;
    }
    if (options->highlighted && options->highlighted[draw]) {
        return TINTED;
    }
    return options->ghosts && draw >= options->first_ghost ? GHOST : AS_DRAWN;
}

/* The debugger and the editor pick draws out by their place in program order. */
static bool read_in_program_order(reader *in, const mm_frame *frame,
                                  const mm_render_options *options) {
    bool ok = true;
    for (size_t i = 0; ok && i < mm_frame_draw_count(frame); i++) {
        size_t draw = 0;
        const mm_draw_run *run = mm_frame_draw_run(frame, i, &draw);
        ok = find_parts(in, run, draw, emphasis_of(options, i)) &&
             add_draws(in, (const mm_affine *)mm_run_matrices(run) + draw, 1);
    }
    return ok;
}

static int smaller_first(const void *a, const void *b) {
    const mm_instance_batch *left = a;
    const mm_instance_batch *right = b;
    if (left->largest != right->largest) {
        return left->largest < right->largest ? -1 : 1;
    }
    return left->serial < right->serial ? -1 : 1;
}

static void empty(mm_draw_list *list) {
    for (size_t i = 0; i < list->keys.list.count; i++) {
        list->keys.list.items[i]->first_batch = MM_NO_INDEX;
    }
    mm_arena_reset(&list->arena);
    mm_see_through_empty(&list->see_through);
    list->solids.count = 0;
    list->shapes_seen = 0;
    list->moving_count = 0;
    list->poses.count = 0;
}

bool mm_draw_list_set(mm_draw_list *list, mm_shape *shape, const mm_frame *frame,
                      const mm_render_options *options, const mm_eye *eye, double detail) {
    reader in = {.list = list, .shape = shape};
    for (int axis = 0; axis < 3; axis++) {
        in.eye[axis][3] = (float)mm_vector_part(eye->position, axis);
    }
    empty(list);
    mm_culler_start(&in.culler, list, eye, detail);
    const bool read = options->ghosts || options->highlights || options->highlighted
                          ? read_in_program_order(&in, frame, options)
                          : read_runs(&in, frame);
    if (!read || !mm_culler_finish(&in.culler)) {
        return false;
    }
    if (list->solids.count > 1) {
        qsort(list->solids.items, list->solids.count, sizeof *list->solids.items, smaller_first);
    }
    return mm_see_through_finish(&list->see_through, frame, eye, &list->arena);
}

void mm_draw_list_free(mm_draw_list *list) {
    mm_batch_keys_free(&list->keys);
    mm_arena_free(&list->arena);
    mm_see_through_free(&list->see_through);
    free(list->solids.items);
    free(list->parts.items);
    free(list->poses.items);
    *list = (mm_draw_list){0};
}

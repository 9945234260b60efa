#include "formats/export/baked_animation.h"

#include "vm/world/control.h"

#include <float.h>
#include <math.h>
#include <motionmachine/tracker.h>
#include <string.h>

/* Between samples, a subsample is drawn to catch what turns too fast. At the golden section, no
 * whole number of turns can hide. */
#define SUBSAMPLE_SHARE 0.618

enum {
    SCENE = 0,
    MOST_SAMPLES = 1 << 21,
    DRAWS_PER_SKIPPED_SUBSAMPLE = 5000
};

typedef struct recorder {
    mm_exporter *exporter;
    mm_baked_animation *baked;
    mm_tracker *tracker;
    mm_solids solids;
    mm_names known; /* from keys, which the animation's arena holds, to nodes */
    mm_buffer key;
    MM_ARRAY(uint32_t) joint_nodes; /* for each joint of the frame */
    uint64_t last_actor;            /* an actor's draws and joints come together */
    uint32_t last_actor_node;
    uint32_t sample;
    bool is_subsample; /* between samples: no node is made, and so one may be MM_NO_INDEX */
    uint64_t key_bytes;
} recorder;

/* What tells a node from every other. */
typedef struct identity {
    mm_baked_node_kind kind;
    uint32_t parent;
    uint32_t pc;
    uint64_t number;  /* an actor's id, a light's place in its frame, or a solid's in its draw */
    uint64_t id;      /* from the tracker, or 0 */
    const char *name; /* or NULL */
} identity;

static bool no_memory(const recorder *in) {
    return mm_report_no_memory(in->exporter->report);
}

static bool is_op(const recorder *in, uint32_t pc, const char *name) {
    return strcmp(mm_program_op(in->exporter->program, pc), name) == 0;
}

/* ---- Nodes ---- */

static bool write_key(recorder *in, const identity *who) {
    const uint64_t numbers[] = {(uint64_t)who->kind << 32 | who->parent, who->number, who->id};
    mm_buffer_clear(&in->key);
    mm_buffer_append(&in->key, numbers, sizeof numbers);
    if (who->name) {
        mm_buffer_append_text(&in->key, who->name);
    }
    return !in->key.failed;
}

static bool add_node(recorder *in, const identity *who, uint32_t *index) {
    mm_baked_animation *baked = in->baked;
    const char *key = mm_arena_copy(&baked->arena, in->key.bytes, in->key.size);
    if (!key) {
        return false;
    }
    const mm_baked_node node = {.kind = who->kind,
                                .parent = who->parent,
                                .pc = who->pc,
                                .name = who->name ? key + in->key.size - strlen(who->name) : NULL,
                                .actor = who->kind == MM_BAKED_NODE_ACTOR ? who->number : 0};
    *index = (uint32_t)baked->nodes.count;
    return mm_array_push(&baked->nodes, node) &&
           mm_names_put(&in->known, key, in->key.size, *index);
}

/* Finds or makes a node, and records where it is. `radius` is as in mm_placing. */
static bool place(recorder *in, const identity *who, const mm_affine *matrix, double radius,
                  uint32_t *index) {
    if (!write_key(in, who)) {
        return no_memory(in);
    }
    *index = mm_names_find(&in->known, in->key.bytes, in->key.size);
    if (*index == MM_NO_INDEX && in->is_subsample) {
        return true;
    }
    if (*index == MM_NO_INDEX && !add_node(in, who, index)) {
        return no_memory(in);
    }
    mm_baked_node *nodes = in->baked->nodes.items;
    mm_motion *motion = &nodes[*index].motion;
    const mm_placing placing = {&nodes[who->parent].motion.world, matrix, radius};
    if (in->is_subsample) {
        mm_motion_subsample(motion, &placing);
    } else if (!mm_motion_add(motion, in->sample, in->baked->sample_count, &placing,
                              &in->key_bytes)) {
        return no_memory(in);
    }
    if (motion->strays) {
        mm_exporter_lose(in->exporter, MM_LOSS_FAST_TURN, who->pc);
    }
    return true;
}

static bool place_rigid(recorder *in, const identity *who, const mm_affine *matrix,
                        uint32_t *index) {
    if (!mm_exporter_check_size(in->exporter, matrix, 0, who->pc)) {
        return false;
    }
    const mm_affine rigid = mm_affine_rigid(matrix);
    return place(in, who, &rigid, 0, index);
}

static bool place_actor(recorder *in, uint64_t id, uint32_t pc) {
    const mm_world *world = in->exporter->world;
    float columns[16] = {0};
    mm_world_actor_matrix(world, id, columns);
    const mm_affine pose = mm_affine_of_columns(columns);
    const identity who = {MM_BAKED_NODE_ACTOR, SCENE, pc, id, 0, mm_world_actor_kind(world, id)};
    in->last_actor = id;
    return place_rigid(in, &who, &pose, &in->last_actor_node);
}

/* The node of the joint that something is drawn in; failing that, of its actor, or the scene. */
static bool find_parent(recorder *in, ptrdiff_t joint, uint64_t actor, identity *who) {
    if (joint >= 0) {
        who->parent = in->joint_nodes.items[joint];
        return true;
    }
    const bool found = actor == 0 || actor == in->last_actor || place_actor(in, actor, who->pc);
    who->parent = actor == 0 ? SCENE : in->last_actor_node;
    return found;
}

/* ---- One frame ---- */

static bool place_joints(recorder *in, const mm_frame *frame) {
    const size_t count = mm_frame_joint_count(frame);
    bool placed = mm_array_reserve(&in->joint_nodes, count) || no_memory(in);
    for (size_t i = 0; placed && i < count; i++) {
        identity who = {.kind = MM_BAKED_NODE_JOINT,
                        .pc = mm_frame_joint_address(frame, i),
                        .id = mm_tracker_joint_id(in->tracker, i),
                        .name = mm_frame_joint_name(frame, i)};
        if (is_op(in, who.pc, "texturedModel")) {
            continue; /* a bone, which comes with its model */
        }
        float columns[16];
        mm_frame_joint_matrix(frame, i, columns);
        const mm_affine matrix = mm_affine_of_columns(columns);
        placed = find_parent(in, mm_frame_joint_parent(frame, i), mm_frame_joint_actor(frame, i),
                             &who) &&
                 place_rigid(in, &who, &matrix, &in->joint_nodes.items[i]);
    }
    return placed;
}

static mm_deformation *find_deformation(recorder *in, const mm_variants *variants,
                                        const mm_solid *solid) {
    for (uint32_t i = variants->variant_count; i-- > 0;) {
        mm_deformation *known = variants->items[i].appearance.deformation;
        if (known && mm_deformation_fits(known, solid)) {
            return known;
        }
    }
    mm_baked_animation *baked = in->baked;
    if (!mm_array_reserve(&baked->deformations, baked->deformations.count + 1)) {
        return NULL;
    }
    mm_deformation *made =
        mm_deformation_new(in->exporter, solid, (uint32_t)baked->deformations.count);
    baked->deformations.items[baked->deformations.count] = made;
    baked->deformations.count += made != NULL;
    return made;
}

/* Records how its vertices lie, and points the appearance at that record instead of the frame. */
static bool deform(recorder *in, const mm_variants *variants, const mm_solid *solid,
                   mm_appearance *appearance) {
    mm_deformation *deformation = find_deformation(in, variants, solid);
    if (!deformation || !mm_deformation_add(deformation, in->sample, solid, &in->key_bytes)) {
        return false;
    }
    if (deformation->loses_paint) {
        mm_exporter_lose(in->exporter, MM_LOSS_PAINT_CHANGES, solid->pc);
    }
    appearance->deformation = deformation;
    appearance->moving = deformation->first;
    return true;
}

static bool place_solid(recorder *in, const identity *who, const mm_solid *solid) {
    uint32_t index = 0;
    if (!place(in, who, &solid->matrix, solid->radius > 0 ? solid->radius : 1, &index)) {
        return false;
    }
    if (in->is_subsample) {
        return true;
    }
    mm_variants *variants = &in->baked->nodes.items[index].variants;
    mm_appearance appearance = solid->appearance;
    const bool deforms = appearance.moving || solid->pose;
    if ((deforms && !deform(in, variants, solid, &appearance)) ||
        !mm_variants_add(variants, in->sample, &appearance)) {
        return no_memory(in);
    }
    if (variants->holds_paint) {
        mm_exporter_lose(in->exporter, MM_LOSS_PAINT_CHANGES, who->pc);
    }
    return true;
}

static bool place_draw(recorder *in, const mm_frame *frame, size_t draw, const mm_view *view) {
    bool placed = mm_solids_read(&in->solids, in->exporter, frame, draw, view);
    const mm_solid *solids = in->solids.list.items;
    if (!placed || in->solids.list.count == 0) {
        return placed;
    }
    identity who = {
        .kind = MM_BAKED_NODE_SOLID, .pc = solids->pc, .id = mm_tracker_draw_id(in->tracker, draw)};
    if (solids->appearance.mesh.kind == MM_UNIT_SPRITE) {
        mm_exporter_lose(in->exporter, MM_LOSS_SPRITE_TURNS, who.pc);
    }
    if (solids->appearance.moving) { /* its vertices are in the world already */
        return place_solid(in, &who, solids);
    }
    placed = find_parent(in, mm_tracker_draw_joint(in->tracker, draw),
                         mm_frame_draw_actor(frame, draw), &who);
    for (; placed && who.number < in->solids.list.count; who.number++) {
        const mm_solid *solid = &solids[who.number];
        const mm_vector offset =
            mm_vector_subtract(mm_affine_origin(&solid->matrix), mm_affine_origin(&view->matrix));
        in->baked->nearest = fmin(in->baked->nearest, sqrt(mm_vector_dot(offset, offset)));
        placed = place_solid(in, &who, solid);
    }
    return placed;
}

/* A camera or a light, which keeps the first setting that it has. */
static bool place_fixture(recorder *in, const identity *who, const mm_affine *matrix,
                          const double setting[MM_SETTING_COUNT], mm_loss if_changed) {
    uint32_t index = 0;
    if (!place_rigid(in, who, matrix, &index)) {
        return false;
    }
    if (in->is_subsample) {
        return true;
    }
    mm_baked_node *node = &in->baked->nodes.items[index];
    node->appearances++;
    for (int i = 0; i < MM_SETTING_COUNT; i++) {
        if (node->appearances == 1) {
            node->setting[i] = setting[i];
        } else if (node->setting[i] != setting[i]) {
            mm_exporter_lose(in->exporter, if_changed, who->pc);
        }
    }
    return true;
}

/* Directional lights are told apart by their order among themselves, and so are the others. */
static bool place_light(recorder *in, const mm_frame *frame, uint32_t pc, bool is_local,
                        size_t index) {
    float columns[16];
    float color[3];
    float reach[2] = {0};
    if (is_local) {
        mm_frame_local_light(frame, index, columns, color, reach);
    } else {
        mm_frame_light(frame, index, columns, color);
    }
    const mm_affine matrix = mm_affine_of_columns(columns);
    const identity who = {.kind = MM_BAKED_NODE_LIGHT, .pc = pc, .number = 2 * index + is_local};
    const double setting[] = {color[0], color[1], color[2], reach[0], reach[1]};
    return place_fixture(in, &who, &matrix, setting, MM_LOSS_LIGHT_CHANGES);
}

static bool place_fixtures(recorder *in, const mm_frame *frame, const mm_view *view) {
    const size_t count = mm_frame_scenery_count(frame);
    identity camera = {.kind = MM_BAKED_NODE_CAMERA, .pc = MM_NO_INDEX};
    for (size_t i = 0; i < count; i++) {
        const uint32_t pc = mm_frame_scenery_address(frame, i);
        camera.pc = is_op(in, pc, "camera") || is_op(in, pc, "orthoCamera") ? pc : camera.pc;
    }
    const double setting[MM_SETTING_COUNT] = {view->projection.fov, view->projection.height};
    bool placed = place_fixture(in, &camera, &view->matrix, setting, MM_LOSS_FOV_CHANGES);
    size_t lights[2] = {0};
    for (size_t i = 0; placed && i < count; i++) {
        const uint32_t pc = mm_frame_scenery_address(frame, i);
        const bool is_local = is_op(in, pc, "pointLight") || is_op(in, pc, "spotLight");
        if (is_local || is_op(in, pc, "light")) {
            placed = place_light(in, frame, pc, is_local, lights[is_local]++);
        }
    }
    return placed;
}

static bool place_frame(recorder *in, const mm_frame *frame) {
    const mm_view view = mm_view_of_frame(frame, &in->exporter->orbit);
    in->last_actor = 0;
    mm_exporter_lose_scenery(in->exporter, frame);
    bool placed = place_fixtures(in, frame, &view) && place_joints(in, frame);
    for (size_t i = 0; placed && i < mm_frame_draw_count(frame); i++) {
        placed = place_draw(in, frame, i, &view) && mm_exporter_goes_on(in->exporter, i);
    }
    return placed;
}

/* ---- The timeline ---- */

/* A sample just short of the duration gives way to it, so that a float can tell all times apart. */
static double last_sample(const mm_export_options *options) {
    const double steps = options->duration * options->fps;
    return fmax(0, ceil(steps - fmax(1e-3, 2 * FLT_EPSILON * steps)));
}

double mm_sample_time(const mm_export_options *options, uint32_t sample) {
    return sample > 0 && sample == last_sample(options) ? options->duration : sample / options->fps;
}

static const mm_frame *draw(recorder *in, double time, mm_report *report) {
    const mm_exporter *exporter = in->exporter;
    return mm_tracker_draw(in->tracker, exporter->world, exporter->options->time + time, report);
}

/* Large scenes get fewer subsamples. A run-time error in one is no fault of the samples. */
static bool subsample(recorder *in, size_t draw_count) {
    const mm_export_options *options = in->exporter->options;
    if (in->sample % (1 + draw_count / DRAWS_PER_SKIPPED_SUBSAMPLE) != 0) {
        return true;
    }
    const double time = (1 - SUBSAMPLE_SHARE) * mm_sample_time(options, in->sample) +
                        SUBSAMPLE_SHARE * mm_sample_time(options, in->sample + 1);
    if (!mm_world_seek(in->exporter->world, options->time + time, in->exporter->report)) {
        return false;
    }
    mm_world_mute(in->exporter->world, true);
    const mm_frame *frame = draw(in, time, NULL);
    mm_world_mute(in->exporter->world, false);
    in->is_subsample = true;
    const bool placed = !frame || place_frame(in, frame);
    in->is_subsample = false;
    return placed;
}

static bool too_long(const mm_exporter *exporter) {
    return mm_report_error(exporter->report, exporter->options->path,
                           "the animation is more than a .glb can hold; lower --fps or --duration");
}

static bool record_samples(recorder *in) {
    mm_exporter *exporter = in->exporter;
    const uint32_t count = in->baked->sample_count;
    for (; in->sample < count; in->sample++) {
        const mm_frame *frame =
            draw(in, mm_sample_time(exporter->options, in->sample), exporter->report);
        if (!frame || !place_frame(in, frame) ||
            (in->sample + 1 < count && !subsample(in, mm_frame_draw_count(frame))) ||
            !mm_progress_step(&exporter->options->progress, in->sample + 1, count)) {
            return false;
        }
        if (in->key_bytes > UINT32_MAX) {
            return too_long(exporter);
        }
    }
    return true;
}

static bool finish_nodes(recorder *in) {
    const uint32_t count = in->baked->sample_count;
    for (size_t i = 0; i < in->baked->nodes.count; i++) {
        mm_baked_node *node = &in->baked->nodes.items[i];
        if (node->kind == MM_BAKED_NODE_SOLID && !mm_variants_skip_to(&node->variants, count)) {
            return no_memory(in);
        }
        if (node->kind == MM_BAKED_NODE_LIGHT && node->appearances < count) {
            mm_exporter_lose(in->exporter, MM_LOSS_LIGHT_CHANGES, node->pc);
        }
    }
    return true;
}

bool mm_bake_animation(mm_baked_animation *baked, mm_exporter *exporter) {
    if (exporter->options->duration * exporter->options->fps >= MOST_SAMPLES) {
        return too_long(exporter);
    }
    baked->sample_count = (uint32_t)last_sample(exporter->options) + 1;
    const mm_limits limits = mm_limits_or_defaults(exporter->options->limits);
    if (baked->sample_count > limits.most[MM_LIMIT_FRAMES]) {
        return mm_report_error(exporter->report, exporter->options->path, "the animation has %s",
                               mm_limit_message(&limits, MM_LIMIT_FRAMES).text);
    }
    baked->nearest = INFINITY;
    recorder in = {.exporter = exporter, .baked = baked, .tracker = mm_tracker_new()};
    const mm_baked_node scene = {.kind = MM_BAKED_NODE_SCENE, .motion.world.turn.w = 1};
    const bool recorded = ((in.tracker && mm_array_push(&baked->nodes, scene)) || no_memory(&in)) &&
                          record_samples(&in) && finish_nodes(&in);
    mm_tracker_free(in.tracker);
    mm_solids_free(&in.solids);
    mm_names_free(&in.known);
    mm_buffer_free(&in.key);
    free(in.joint_nodes.items);
    return recorded;
}

void mm_baked_animation_free(mm_baked_animation *baked) {
    for (size_t i = 0; i < baked->nodes.count; i++) {
        mm_motion_free(&baked->nodes.items[i].motion);
        mm_variants_free(&baked->nodes.items[i].variants);
    }
    for (size_t i = 0; i < baked->deformations.count; i++) {
        mm_deformation_free(baked->deformations.items[i]);
    }
    free(baked->deformations.items);
    free(baked->nodes.items);
    mm_arena_free(&baked->arena);
}

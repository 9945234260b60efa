/* A baked animation as glTF's nodes and channels. Each of its nodes becomes up to three levels: its
 * own; one inside that for a shear; and inside that, if it comes and goes or changes, one for each
 * variant. */
#include "formats/export/gltf_parts.h"

#include <inttypes.h>
#include <math.h>

typedef struct node_links {
    uint32_t index;       /* in the document */
    uint32_t first_child; /* in the baked animation, as is the sibling; 0 for none */
    uint32_t next_sibling;
} node_links;

typedef struct node_writer {
    mm_gltf *gltf;
    const mm_baked_animation *baked;
    const mm_exporter *exporter;
    node_links *links;
    float *times;          /* of every sample; NULL until a channel needs them */
    uint64_t times_offset; /* in the buffer view that holds all keys */
} node_writer;

/* ---- Animation ---- */

static bool list_times(node_writer *to) {
    const uint32_t count = to->baked->sample_count;
    to->times = mm_gltf_keep(to->gltf, count, sizeof(float));
    for (uint32_t i = 0; to->times && i < count; i++) {
        to->times[i] = (float)mm_sample_time(to->exporter->options, i);
    }
    to->times_offset = mm_gltf_append(to->gltf, (mm_gltf_span){to->times, 4 * (size_t)count, true});
    return to->times != NULL;
}

static uint32_t input_for(node_writer *to, const mm_motion *motion) {
    const uint32_t first = motion->first_sample;
    const uint32_t key[] = {MM_SHARED_TIMES, first, motion->sample_count};
    const uint32_t known = mm_gltf_recall(to->gltf, key, sizeof key);
    if (known != MM_NO_INDEX || !(to->times || list_times(to))) {
        return known;
    }
    const mm_gltf_accessor times = {.offset = to->times_offset + 4 * (uint64_t)first,
                                    .count = motion->sample_count,
                                    .width = 1,
                                    .low = &to->times[first],
                                    .high = &to->times[first + motion->sample_count - 1]};
    const uint32_t input = mm_gltf_add_accessor(to->gltf, times);
    return mm_gltf_remember(to->gltf, key, sizeof key, input);
}

static void put_property(node_writer *to, cJSON *node, const mm_motion *motion,
                         mm_property property) {
    const mm_key_list *channel = &motion->channels[property];
    const size_t width = mm_property_width(property);
    if (!mm_motion_is_plain(motion, property)) {
        mm_gltf_put_floats(to->gltf, node, mm_property_name(property), channel->first, width);
    }
    if (channel->keys.count > 0) {
        const uint32_t input = input_for(to, motion);
        const uint32_t output =
            mm_gltf_add_values(to->gltf, channel->keys.items, motion->sample_count, width);
        mm_gltf_add_channel(to->gltf, mm_property_name(property), input, output, "LINEAR");
    }
}

/* Rounded down, so that a switch has happened by its sample's true time. */
static float switch_time(const node_writer *to, uint32_t sample) {
    const double time = mm_sample_time(to->exporter->options, sample);
    return (float)time > time ? nextafterf((float)time, 0) : (float)time;
}

/* A scale of 0 or 1 hides or shows a variant. A last key gives the animation its full length. */
static void add_switches(node_writer *to, const mm_variants *variants, uint32_t variant) {
    const mm_change *changes = variants->changes.items;
    size_t room = 2;
    for (size_t i = 0; i < variants->changes.count; i++) {
        room += changes[i].variant == variant ? 2 : 0;
    }
    float *times = mm_gltf_keep(to->gltf, room, 4 * sizeof(float));
    if (!times) {
        return;
    }
    float *scales = times + room;
    size_t count = 0;
    for (size_t i = 0; i <= variants->changes.count; i++) {
        const bool is_end = i == variants->changes.count;
        const mm_change change =
            is_end ? (mm_change){to->baked->sample_count - 1, changes[i - 1].variant} : changes[i];
        const float time = switch_time(to, change.sample);
        const float scale = change.variant == variant ? 1 : 0;
        if (count == 0 || (is_end ? time > times[count - 1] : scale != scales[3 * count - 1])) {
            scales[3 * count] = scales[3 * count + 1] = scales[3 * count + 2] = scale;
            times[count++] = time;
        }
    }
    const uint32_t input = mm_gltf_add_times(to->gltf, times, count);
    const uint32_t output = mm_gltf_add_values(to->gltf, scales, count, 3);
    mm_gltf_add_channel(to->gltf, "scale", input, output, "STEP");
}

/* ---- What nodes hold ---- */

static void put_name(node_writer *to, cJSON *object, const mm_baked_node *node) {
    const mm_program *program = to->exporter->program;
    mm_buffer name = {0};
    if (node->kind == MM_BAKED_NODE_SOLID) {
        size_t line = 0;
        size_t column = 0;
        mm_program_source(program, node->pc, &line, &column, NULL);
        mm_buffer_printf(&name, "%s (line %zu)", mm_program_op(program, node->pc), line);
    } else if (node->kind == MM_BAKED_NODE_ACTOR) {
        mm_buffer_printf(&name, "%s %" PRIu64, node->name, node->actor);
    } else if (node->kind == MM_BAKED_NODE_JOINT) {
        mm_buffer_append_text(&name, node->name);
    } else {
        mm_buffer_append_text(&name, node->kind == MM_BAKED_NODE_CAMERA ? "camera" : "light");
    }
    to->gltf->failed |= name.failed;
    mm_gltf_put_text(to->gltf, object, "name", mm_buffer_text(&name));
    mm_buffer_free(&name);
}

/* The model of a variant that is in a pose, and has something to draw; or NULL. */
static const mm_mesh *posed_model(const mm_variant *variant) {
    const mm_deformation *deformation = variant->appearance.deformation;
    return deformation && variant->gltf_mesh != MM_NO_INDEX ? deformation->model : NULL;
}

/* For the node that will be added next. A skinned mesh goes wherever its bones do, so for that it
 * holds the bones instead. */
static void put_mesh(node_writer *to, cJSON *object, const mm_variant *variant) {
    const mm_mesh *model = posed_model(variant);
    if (model) {
        cJSON *roots = mm_gltf_put(to->gltf, object, "children", cJSON_CreateArray());
        uint32_t parent = 0;
        for (size_t bone = 0; mm_mesh_bone(model, bone, &parent); bone++) {
            if (parent == MM_NO_INDEX) {
                mm_gltf_put_whole(to->gltf, roots, NULL, variant->gltf_bones + bone);
            }
        }
    } else if (variant->gltf_mesh != MM_NO_INDEX) {
        mm_gltf_put_whole(to->gltf, object, "mesh", variant->gltf_mesh);
        if (variant->appearance.deformation) {
            mm_gltf_animate_targets(to->gltf, to->exporter, variant->appearance.deformation);
        }
    }
}

/* ---- The tree ---- */

static bool is_sheared(const mm_baked_node *node) {
    return !mm_motion_is_plain(&node->motion, MM_INNER_ROTATION);
}

static uint32_t switched_variants(const mm_baked_node *node) {
    return node->variants.changes.count > 1 ? node->variants.variant_count : 0;
}

/* Adds a node whose children are the `count` that will be added after it. */
static void add_with_followers(mm_gltf *gltf, cJSON *object, uint32_t count) {
    cJSON *children = mm_gltf_put(gltf, object, "children", cJSON_CreateArray());
    for (uint32_t i = 1; i <= count; i++) {
        mm_gltf_put_whole(gltf, children, NULL, gltf->counts[MM_GLTF_NODES] + i);
    }
    mm_gltf_add(gltf, MM_GLTF_NODES, object);
}

static void add_solid(node_writer *to, cJSON *object, const mm_baked_node *node) {
    mm_gltf *gltf = to->gltf;
    const mm_variants *variants = &node->variants;
    if (is_sheared(node)) {
        add_with_followers(gltf, object, 1);
        object = cJSON_CreateObject();
        put_property(to, object, &node->motion, MM_INNER_ROTATION);
    }
    if (switched_variants(node) == 0) {
        put_mesh(to, object, &variants->items[0]);
        mm_gltf_add(gltf, MM_GLTF_NODES, object);
        return;
    }
    add_with_followers(gltf, object, variants->variant_count);
    for (uint32_t i = 0; i < variants->variant_count; i++) {
        object = cJSON_CreateObject();
        put_mesh(to, object, &variants->items[i]);
        if (variants->changes.items[0].variant != i) {
            mm_gltf_put_floats(gltf, object, "scale", (float[3]){0}, 3);
        }
        add_switches(to, variants, i);
        mm_gltf_add(gltf, MM_GLTF_NODES, object);
    }
}

static void put_children(node_writer *to, cJSON *object, const char *key, size_t parent) {
    uint32_t child = to->links[parent].first_child;
    cJSON *children = child == 0 ? NULL : mm_gltf_put(to->gltf, object, key, cJSON_CreateArray());
    for (; child != 0; child = to->links[child].next_sibling) {
        mm_gltf_put_whole(to->gltf, children, NULL, to->links[child].index);
    }
}

static void add_node(node_writer *to, size_t index) {
    const mm_baked_node *node = &to->baked->nodes.items[index];
    cJSON *object = cJSON_CreateObject();
    put_name(to, object, node);
    for (mm_property property = 0; property < MM_INNER_ROTATION; property++) {
        put_property(to, object, &node->motion, property);
    }
    if (node->kind == MM_BAKED_NODE_SOLID) {
        add_solid(to, object, node);
        return;
    }
    if (node->kind == MM_BAKED_NODE_CAMERA) {
        mm_gltf_put_camera(to->gltf, object, node, to->exporter->orbit.distance,
                           to->baked->nearest);
    } else if (node->kind == MM_BAKED_NODE_LIGHT) {
        mm_gltf_put_light(to->gltf, object, node);
    }
    put_children(to, object, "children", index);
    mm_gltf_add(to->gltf, MM_GLTF_NODES, object);
}

/* The nodes of rigs come after all others. */
static void link_nodes(mm_baked_animation *baked, node_links *links) {
    uint32_t next = 0;
    for (size_t i = 1; i < baked->nodes.count; i++) {
        links[i].index = next;
        next += 1U + is_sheared(&baked->nodes.items[i]) + switched_variants(&baked->nodes.items[i]);
    }
    for (size_t i = 1; i < baked->nodes.count; i++) {
        const mm_variants *variants = &baked->nodes.items[i].variants;
        for (uint32_t j = 0; j < variants->variant_count; j++) {
            const mm_mesh *model = posed_model(&variants->items[j]);
            variants->items[j].gltf_bones = next;
            next += model ? mm_gltf_rig_node_count(model) : 0;
        }
    }
    for (uint32_t i = (uint32_t)baked->nodes.count - 1; i > 0; i--) {
        node_links *parent = &links[baked->nodes.items[i].parent];
        links[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
}

static void add_rigs(node_writer *to, cJSON *scene_nodes) {
    for (size_t i = 1; i < to->baked->nodes.count && !to->gltf->failed; i++) {
        const mm_variants *variants = &to->baked->nodes.items[i].variants;
        for (uint32_t j = 0; j < variants->variant_count; j++) {
            if (posed_model(&variants->items[j])) {
                mm_gltf_add_rig(to->gltf, to->exporter, &variants->items[j]);
                mm_gltf_put_whole(to->gltf, scene_nodes, NULL, to->gltf->counts[MM_GLTF_NODES] - 1);
            }
        }
    }
}

cJSON *mm_gltf_add_nodes(mm_gltf *gltf, mm_baked_animation *baked, const mm_exporter *exporter) {
    node_writer to = {.gltf = gltf, .baked = baked, .exporter = exporter};
    to.links = mm_gltf_keep(gltf, baked->nodes.count, sizeof *to.links);
    if (!to.links) {
        return NULL;
    }
    link_nodes(baked, to.links);
    for (size_t i = 1; i < baked->nodes.count && !gltf->failed; i++) {
        add_node(&to, i);
        mm_gltf_step(gltf, exporter, i, baked->nodes.count);
    }
    cJSON *scene = cJSON_CreateObject();
    put_children(&to, scene, "nodes", 0);
    add_rigs(&to, cJSON_GetObjectItem(scene, "nodes"));
    mm_gltf_end_view(gltf, MM_GLTF_NO_TARGET);
    return scene;
}

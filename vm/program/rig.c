#include "vm/program/rig.h"

#include <math.h>

mm_rig *mm_rig_new(void) {
    mm_rig *rig = calloc(1, sizeof *rig);
    if (rig) {
        rig->rest.rig = rig;
    }
    return rig;
}

static void forget_names(mm_rig *rig) {
    for (size_t part = 0; part < MM_RIG_PART_COUNT; part++) {
        mm_names_free(&rig->numbers[part]);
    }
}

void mm_rig_free(mm_rig *rig) {
    if (!rig) {
        return;
    }
    mm_arena_free(&rig->arena);
    free(rig->bones.items);
    free(rig->morphs.items);
    free(rig->clips.items);
    free(rig->bindings.items);
    free(rig->vertices.items);
    free(rig->order);
    forget_names(rig);
    free(rig);
}

size_t mm_rig_part_count(const mm_rig *rig, mm_rig_part part) {
    return part == MM_RIG_BONE   ? rig->bones.count
           : part == MM_RIG_CLIP ? rig->clips.count
                                 : rig->morphs.count;
}

const char *mm_rig_part_name(const mm_rig *rig, mm_rig_part part, size_t index) {
    return part == MM_RIG_BONE   ? rig->bones.items[index].name
           : part == MM_RIG_CLIP ? rig->clips.items[index].name
                                 : rig->morphs.items[index].name;
}

/* A clip that has no name in its file is called "clip 0" or the like. */
const char *mm_clip_declared_name(const char *name) {
    const size_t size = strlen(MM_DECLARED_CLIP_PREFIX);
    const bool is_declared =
        strncmp(name, MM_DECLARED_CLIP_PREFIX, size) == 0 && (name[size] < '0' || name[size] > '9');
    return is_declared ? name + size : NULL;
}

/* A walk that needs no stack, since the tree may be very deep. Bones in a cycle are never reached.
 */
static size_t walk_bones(mm_rig *rig, uint32_t root, const uint32_t *children,
                         const uint32_t *siblings) {
    mm_bone *bones = rig->bones.items;
    uint32_t count = 0;
    for (uint32_t at = root; at != MM_NO_INDEX;) {
        bones[at].first = count;
        rig->order[count++] = at;
        uint32_t next = children[at];
        for (; next == MM_NO_INDEX && at != MM_NO_INDEX; at = bones[at].parent) {
            bones[at].end = count;
            next = siblings[at];
        }
        at = next;
    }
    return count;
}

/* If memory runs out, the old order stays: the assembler goes on to fit other clips. */
static mm_rig_state order_bones(mm_rig *rig) {
    const size_t count = rig->bones.count;
    uint32_t *order = calloc(count + 1, sizeof *rig->order);
    uint32_t *children = malloc((2 * count + 1) * sizeof *children); /* the first of each bone's */
    if (!order || !children) {
        free(order);
        free(children);
        return MM_RIG_NO_MEMORY;
    }
    free(rig->order);
    rig->order = order;
    uint32_t *siblings = children + count + 1; /* the roots are the children of one more bone */
    memset(children, 0xff, (count + 1) * sizeof *children);
    for (uint32_t bone = (uint32_t)count; bone-- > 0;) {
        const uint32_t parent = rig->bones.items[bone].parent;
        uint32_t *first = &children[parent == MM_NO_INDEX ? count : parent];
        siblings[bone] = *first;
        *first = bone;
    }
    const size_t reached = walk_bones(rig, children[count], children, siblings);
    free(children);
    return reached == count ? MM_RIG_READY : MM_RIG_HAS_CYCLE;
}

/* A name that is put later replaces one that was put earlier. */
static bool index_names(mm_rig *rig) {
    forget_names(rig);
    bool indexed = true;
    for (int joints = 0; joints < 2; joints++) {
        for (uint32_t i = (uint32_t)rig->bones.count; indexed && i-- > 0;) {
            const mm_bone *bone = &rig->bones.items[i];
            indexed = bone->is_joint != joints ||
                      mm_names_put(&rig->numbers[MM_RIG_BONE], bone->name, strlen(bone->name), i);
        }
    }
    for (uint32_t i = (uint32_t)rig->clips.count; indexed && i-- > 0;) {
        const char *name = rig->clips.items[i].name;
        indexed = mm_names_put(&rig->numbers[MM_RIG_CLIP], name, strlen(name), i);
    }
    for (uint32_t i = (uint32_t)rig->morphs.count; indexed && i-- > 0;) {
        mm_morph *morph = &rig->morphs.items[i];
        morph->namesake =
            mm_names_find(&rig->numbers[MM_RIG_MORPH], morph->name, strlen(morph->name));
        indexed = mm_names_put(&rig->numbers[MM_RIG_MORPH], morph->name, strlen(morph->name), i);
    }
    return indexed;
}

static void measure_clip(mm_rig_clip *clip) {
    *clip =
        (mm_rig_clip){.name = clip->name, .tracks = clip->tracks, .track_count = clip->track_count};
    for (size_t i = 0; i < clip->track_count; i++) {
        const mm_clip_track *track = &clip->tracks[i];
        clip->seconds = fmaxf(clip->seconds, track->times[track->key_count - 1]);
        clip->channels |= 1U << track->channel;
        clip->size += track->target_count;
    }
}

static void measure_morph(mm_morph *morph) {
    morph->reach = 0;
    for (size_t i = 0; i < 3 * morph->delta_count; i++) {
        morph->reach = fmaxf(morph->reach, fabsf(morph->deltas[i / 3].position[i % 3]));
    }
}

static void measure_bindings(mm_rig *rig) {
    for (size_t i = 0; i < 3 * rig->bindings.count; i++) {
        rig->bindings.items[i / 3].low[i % 3] = INFINITY;
        rig->bindings.items[i / 3].high[i % 3] = -INFINITY;
    }
    for (size_t i = 0; i < MM_BONES_PER_VERTEX * rig->vertices.count; i++) {
        const mm_rig_vertex *vertex = &rig->vertices.items[i / MM_BONES_PER_VERTEX];
        mm_bone_binding *binding = &rig->bindings.items[vertex->bindings[i % MM_BONES_PER_VERTEX]];
        for (size_t axis = 0; axis < 3 && vertex->weights[i % MM_BONES_PER_VERTEX] > 0; axis++) {
            binding->low[axis] = fminf(binding->low[axis], vertex->position[axis]);
            binding->high[axis] = fmaxf(binding->high[axis], vertex->position[axis]);
        }
    }
}

mm_rig_state mm_rig_prepare(mm_rig *rig) {
    for (size_t i = 0; i < rig->clips.count; i++) {
        measure_clip(&rig->clips.items[i]);
    }
    for (size_t i = 0; i < rig->morphs.count; i++) {
        measure_morph(&rig->morphs.items[i]);
    }
    measure_bindings(rig);
    return index_names(rig) ? order_bones(rig) : MM_RIG_NO_MEMORY;
}

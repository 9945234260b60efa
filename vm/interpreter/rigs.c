#include "vm/interpreter/rigs.h"

#include "vm/geometry/mesh.h"
#include "vm/interpreter/bodies.h"

/* In instructions. A pose also costs one for each of its numbers, which bounds a frame's memory. */
enum {
    POSE_COST = 16,
    BONE_COST = 8,
    USUAL_LIMB = 2
};

#define ALL_OF_A_BONE                                                                              \
    (1U << MM_CHANNEL_TRANSLATION | 1U << MM_CHANNEL_ROTATION | 1U << MM_CHANNEL_SCALE)

static const mm_mesh *mesh_in_lane(const mm_interpreter *vm, const mm_slot *slot, size_t lane) {
    return &vm->program->meshes.items[mm_handle_index(mm_slot_value(slot, lane))];
}

/* Gives a lane a copy of a pose, whose `channels`, a bit for each, `edit` may then change. */
static mm_posed_mesh *copy_pose(mm_interpreter *vm, size_t lane, const mm_posed_mesh *from,
                                unsigned channels, mm_pose_edit *edit) {
    size_t counts[MM_CHANNEL_COUNT];
    size_t total = 0;
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel < MM_CHANNEL_COUNT; channel++) {
        counts[channel] = (channels >> channel & 1) * mm_pose_size(from->pose.rig, channel);
        total += counts[channel];
    }
    mm_posed_mesh *copy = mm_interpreter_spend(vm, POSE_COST + total)
                              ? mm_scratch(vm, sizeof *copy + total * sizeof(float))
                              : NULL;
    if (!copy) {
        return NULL;
    }
    *copy = *from;
    *edit = (mm_pose_edit){{NULL}};
    float *next = (float *)(copy + 1);
    for (size_t channel = 0; channel < MM_CHANNEL_COUNT; next += counts[channel++]) {
        if (counts[channel] > 0) {
            memcpy(next, from->pose.channels[channel], counts[channel] * sizeof *next);
            copy->pose.channels[channel] = edit->channels[channel] = next;
        }
    }
    mm_stack_own_links(&vm->stack)->poses[lane] = &copy->pose;
    return copy;
}

bool mm_do_use_rig(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands) {
        return false;
    }
    const mm_posed_mesh *rest = NULL;
    MM_EACH_LANE (lane, vm->active.mask) {
        if (vm->stack.top->links->poses[lane] && !mm_lane_pose(vm, lane)) {
            return false;
        }
        const mm_mesh *mesh = mesh_in_lane(vm, operands, lane);
        if (rest && rest->mesh == mesh) {
            mm_stack_own_links(&vm->stack)->poses[lane] = &rest->pose;
            continue;
        }
        mm_pose_edit edit;
        rest = copy_pose(vm, lane, &(mm_posed_mesh){mm_rig_of(mesh)->rest, mesh, false}, 0, &edit);
        if (!rest) {
            return false;
        }
    }
    return true;
}

static float weight_in_lane(const mm_op *op, const mm_slot *operands, size_t index, size_t lane) {
    return index < op->count ? mm_within_unit(mm_slot_number(&operands[index], lane)) : 1;
}

bool mm_do_play(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    mm_rig_finder clip = {.part = MM_RIG_CLIP};
    mm_rig_finder bone = {.part = MM_RIG_BONE, .index = MM_NO_INDEX};
    MM_EACH_LANE (lane, operands ? vm->active.mask : 0) {
        const mm_posed_mesh *posed = mm_lane_pose(vm, lane);
        if (!posed || !mm_rig_find(vm, &clip, posed->mesh, mm_slot_value(&operands[0], lane)) ||
            (op->count > 3 &&
             !mm_rig_find(vm, &bone, posed->mesh, mm_slot_value(&operands[3], lane)))) {
            return false;
        }
        const mm_playing playing = {&posed->pose.rig->clips.items[clip.index],
                                    mm_slot_number(&operands[1], lane),
                                    weight_in_lane(op, operands, 2, lane), bone.index};
        mm_pose_edit edit;
        if (playing.weight == 0) {
            continue;
        }
        if (!mm_interpreter_spend(vm, playing.clip->size + BONE_COST * playing.clip->track_count) ||
            !copy_pose(vm, lane, posed, playing.clip->channels, &edit)) {
            return false;
        }
        mm_play(posed->pose.rig, &playing, &edit);
    }
    return operands != NULL;
}

bool mm_do_seconds(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands) {
        return false;
    }
    mm_rig_finder clip = {.part = MM_RIG_CLIP};
    const mm_mask lanes = mm_lanes_for(vm, mm_slots_tags(operands, 2));
    MM_EACH_LANE (lane, lanes) {
        const mm_mesh *mesh = mesh_in_lane(vm, operands, lane);
        if (!mm_rig_find(vm, &clip, mesh, mm_slot_value(&operands[1], lane))) {
            return false;
        }
        mm_lanes_set(vm->results, lane,
                     mm_number_value(mesh->rig->clips.items[clip.index].seconds));
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}

bool mm_do_morph(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    mm_rig_finder target = {.part = MM_RIG_MORPH};
    MM_EACH_LANE (lane, operands ? vm->active.mask : 0) {
        const mm_posed_mesh *posed = mm_lane_pose(vm, lane);
        const mm_value asked = mm_slot_value(&operands[0], lane);
        mm_pose_edit edit;
        if (!posed || !mm_rig_find(vm, &target, posed->mesh, asked) ||
            !copy_pose(vm, lane, posed, 1U << MM_CHANNEL_WEIGHT, &edit)) {
            return false;
        }
        for (uint32_t i = target.index; i != MM_NO_INDEX;
             i = asked.kind == MM_STRING ? posed->pose.rig->morphs.items[i].namesake
                                         : MM_NO_INDEX) {
            edit.channels[MM_CHANNEL_WEIGHT][i] = (float)mm_slot_number(&operands[1], lane);
        }
    }
    return operands != NULL;
}

/* ---- Bones ---- */

/* The pose of a lane whose first operand names one of its bones. */
static const mm_posed_mesh *find_bone(mm_interpreter *vm, const mm_slot *operands, size_t lane,
                                      mm_rig_finder *bone) {
    const mm_posed_mesh *posed = mm_lane_pose(vm, lane);
    return posed && mm_rig_find(vm, bone, posed->mesh, mm_slot_value(operands, lane)) ? posed
                                                                                      : NULL;
}

/* Where a bone of the rig stands, with the rig at the current matrix. */
static bool bone_in_world(mm_interpreter *vm, size_t lane, const mm_pose *pose, uint32_t bone,
                          mm_affine *matrix) {
    size_t depth = 0;
    const mm_affine top = mm_stack_matrix(&vm->stack, &vm->active, lane);
    const mm_affine inside = mm_pose_matrix(pose, bone, &depth);
    *matrix = mm_affine_multiply(&top, &inside);
    return mm_interpreter_spend(vm, BONE_COST * depth);
}

static bool go_to_bone(mm_interpreter *vm, size_t lane, const mm_pose *pose, uint32_t bone) {
    mm_affine matrix;
    if (!bone_in_world(vm, lane, pose, bone, &matrix)) {
        return false;
    }
    mm_stack_set_matrix(&vm->stack, &vm->active, lane, &matrix);
    return true;
}

bool mm_do_at_bone(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    mm_rig_finder bone = {.part = MM_RIG_BONE};
    MM_EACH_LANE (lane, operands ? vm->active.mask : 0) {
        const mm_posed_mesh *posed = find_bone(vm, operands, lane, &bone);
        if (!posed || !go_to_bone(vm, lane, &posed->pose, bone.index)) {
            return false;
        }
    }
    return operands != NULL;
}

/* A bone whose parent is scaled to nothing has no place to move in, and stays. */
static bool put_bone(mm_interpreter *vm, size_t lane, uint32_t bone, const mm_affine *place) {
    const mm_posed_mesh *posed = mm_lane_pose(vm, lane);
    mm_affine parent;
    mm_affine inverse;
    mm_pose_edit edit;
    if (!mm_affine_is_finite(place)) {
        return mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
    }
    if (!posed ||
        !bone_in_world(vm, lane, &posed->pose, posed->pose.rig->bones.items[bone].parent,
                       &parent) ||
        !copy_pose(vm, lane, posed, ALL_OF_A_BONE, &edit)) {
        return false;
    }
    if (mm_affine_invert(&parent, &inverse)) {
        /* The origins cancel first, so that a figure far out in the world keeps its digits. */
        mm_affine local = mm_affine_multiply(&inverse, place);
        const mm_vector offset =
            mm_vector_subtract(mm_affine_origin(place), mm_affine_origin(&parent));
        mm_affine_set_column(&local, 3, mm_affine_direction(&inverse, offset));
        const mm_transform transform = mm_transform_of(&local);
        mm_pose_set_transform(&edit, bone, &transform);
    }
    return true;
}

/* The body runs on a level of its own, with a pose that refuses every other change. */
bool mm_do_move_bone(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands || !(mm_stack_push(&vm->stack, &vm->active) || mm_fail_no_memory(vm))) {
        return false;
    }
    uint32_t bones[MM_MOST_LANES];
    mm_rig_finder bone = {.part = MM_RIG_BONE};
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_posed_mesh *posed = find_bone(vm, operands, lane, &bone);
        mm_pose_edit edit;
        mm_posed_mesh *locked = posed ? copy_pose(vm, lane, posed, 0, &edit) : NULL;
        if (!locked || !go_to_bone(vm, lane, &posed->pose, bone.index)) {
            return false;
        }
        locked->is_locked = true;
        bones[lane] = bone.index;
    }
    vm->deepest++;
    const bool ran = mm_run_body(vm, op, NULL);
    vm->deepest--;
    if (!ran) {
        return false;
    }
    const mm_level *body = vm->stack.top;
    mm_stack_cut(&vm->stack, vm->stack.depth - 1);
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_affine place = mm_matrices_get(&body->matrices, vm->active.is_alone, lane);
        if (!put_bone(vm, lane, bones[lane], &place)) {
            return false;
        }
    }
    return true;
}

static bool check_limb(mm_interpreter *vm, const mm_rig *rig, uint32_t tip, double count) {
    if (!(count >= 1 && count <= MM_LONGEST_LIMB && count == floor(count))) {
        return mm_interpreter_fail(vm, "'reachBone' turns a whole number of bones, from 1 to %d",
                                   MM_LONGEST_LIMB);
    }
    uint32_t bone = tip;
    for (size_t above = 0; (double)above < count; above++) {
        bone = rig->bones.items[bone].parent;
        if (bone == MM_NO_INDEX) {
            return mm_interpreter_fail(
                vm, "'reachBone' cannot turn %d %s above \"%s\", which has %zu", (int)count,
                count == 1 ? "bone" : "bones", rig->bones.items[tip].name, above);
        }
    }
    return true;
}

bool mm_do_reach_bone(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    mm_rig_finder bone = {.part = MM_RIG_BONE};
    MM_EACH_LANE (lane, operands ? vm->active.mask : 0) {
        const mm_posed_mesh *posed = find_bone(vm, operands, lane, &bone);
        const double count = op->count > 5 ? mm_slot_number(&operands[5], lane) : USUAL_LIMB;
        if (!posed || !check_limb(vm, posed->pose.rig, bone.index, count)) {
            return false;
        }
        const mm_affine top = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const float weight = weight_in_lane(op, operands, 4, lane);
        mm_affine inverse;
        if (weight == 0 || !mm_affine_invert(&top, &inverse)) {
            continue;
        }
        const mm_vector goal = {mm_slot_number(&operands[1], lane),
                                mm_slot_number(&operands[2], lane),
                                mm_slot_number(&operands[3], lane)};
        const mm_vector inside =
            mm_affine_direction(&inverse, mm_vector_subtract(goal, mm_affine_origin(&top)));
        mm_pose_edit edit;
        if (!copy_pose(vm, lane, posed, 1U << MM_CHANNEL_ROTATION, &edit) ||
            !mm_interpreter_spend(
                vm, BONE_COST * mm_reach_bone(&posed->pose, bone.index, (size_t)count, inside,
                                              weight, edit.channels[MM_CHANNEL_ROTATION]))) {
            return false;
        }
    }
    return operands != NULL;
}

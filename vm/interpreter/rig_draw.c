/* `texturedModel`, in a pose if the mesh is the rig's. Its bones become joints of the frame. */
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/rigs.h"

enum {
    MATRIX_COST = 12 /* in instructions: one for each number */
};

/* The lanes that draw one mesh in a pose. */
typedef struct posed_draw {
    const mm_rig *rig;
    mm_affine *bones;       /* scratch: one lane's, in the model */
    mm_joint **joints;      /* for each bone, those of all the lanes; NULL while muted */
    mm_skinning *skinnings; /* NULL while muted, or if no vertex follows a bone */
} posed_draw;

static bool make_room(mm_interpreter *vm, posed_draw *draw) {
    const mm_rig *rig = draw->rig;
    const size_t count = rig->bones.count;
    if (!mm_interpreter_spend(vm, (uint64_t)MATRIX_COST * vm->active.count *
                                      (2 * count + rig->bindings.count)) ||
        !(draw->bones = mm_scratch(vm, count * (sizeof *draw->bones + sizeof(mm_joint *))))) {
        return false;
    }
    if (vm->is_muted) {
        return true;
    }
    draw->joints = (mm_joint **)(draw->bones + count);
    for (size_t i = 0; i < count; i++) {
        if (!(draw->joints[rig->order[i]] = mm_add_joints(vm))) {
            return false;
        }
    }
    return rig->vertices.count == 0 ||
           (draw->skinnings = mm_scratch(vm, vm->active.count * sizeof *draw->skinnings)) != NULL;
}

/* `slot` is the lane's place among the active ones. */
static bool record_lane(mm_interpreter *vm, const posed_draw *draw, size_t lane, size_t slot) {
    const mm_rig *rig = draw->rig;
    const mm_affine top = mm_stack_matrix(&vm->stack, &vm->active, lane);
    const mm_joint *outer = vm->stack.top->links->joints[lane];
    const uint64_t actor = mm_self(vm, lane);
    const uint32_t pc = vm->running->pc;
    mm_row check = {0}; /* zero times a number is zero, unless that is infinite or NaN */
    for (size_t i = 0; i < rig->bones.count; i++) {
        const mm_bone *bone = &rig->bones.items[i];
        mm_joint *joint = &draw->joints[i][slot];
        __builtin_prefetch(joint + 2, 1); /* the next lane's */
        check += 0 * mm_affine_product(&joint->matrix, &top, &draw->bones[i]);
        joint->name = bone->name;
        joint->parent = bone->parent != MM_NO_INDEX ? &draw->joints[bone->parent][slot] : outer;
        joint->actor = actor;
        joint->pc = pc;
    }
    if (draw->skinnings) {
        const mm_pose *pose = vm->stack.top->links->poses[lane];
        mm_affine *matrices = mm_scratch(vm, rig->bindings.count * sizeof *matrices);
        if (!matrices) {
            return false;
        }
        for (size_t i = 0; i < rig->bindings.count; i++) {
            const mm_bone_binding *binding = &rig->bindings.items[i];
            check += 0 * mm_affine_product(&matrices[i], &draw->bones[binding->bone],
                                           &binding->inverse_bind);
        }
        draw->skinnings[slot] = (mm_skinning){
            .matrices = matrices, .morph_weights = pose->channels[MM_CHANNEL_WEIGHT], .pose = pose};
    }
    return check[0] + check[1] + check[2] + check[3] == 0 ||
           mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
}

/* A `curve` or a `reach` can follow a bone as it would any joint. */
static bool tell_listener(mm_interpreter *vm, const posed_draw *draw, size_t lane) {
    const mm_affine top = mm_stack_matrix(&vm->stack, &vm->active, lane);
    bool told = true;
    for (size_t i = 0; told && i < draw->rig->bones.count; i++) {
        const uint32_t bone = draw->rig->order[i];
        mm_affine matrix;
        mm_affine_product(&matrix, &top, &draw->bones[bone]);
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, &matrix);
        told = vm->listener->joint(vm, vm->listener, lane, draw->rig->bones.items[bone].name);
    }
    mm_stack_set_matrix(&vm->stack, &vm->active, lane, &top);
    return told;
}

static bool draw_posed(mm_interpreter *vm, const mm_op *op, const mm_rig *rig) {
    const bool is_heard = vm->listener && vm->listener->joint;
    posed_draw draw = {.rig = rig};
    if (vm->is_muted && !is_heard) {
        return mm_do_textured_shape(vm, op);
    }
    if (!make_room(vm, &draw)) {
        return false;
    }
    size_t slot = 0;
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_posed_mesh *posed = mm_lane_pose(vm, lane);
        if (!posed) {
            return false;
        }
        mm_pose_matrices(&posed->pose, draw.bones);
        if ((is_heard && !tell_listener(vm, &draw, lane)) ||
            (draw.joints && !record_lane(vm, &draw, lane, slot++))) {
            return false;
        }
    }
    if (!mm_do_textured_shape(vm, op)) {
        return false;
    }
    if (draw.skinnings) {
        vm->recorder->runs.items[vm->recorder->runs.count - 1].skinnings = draw.skinnings;
    }
    return true;
}

/* The rig that a lane draws in a pose, or NULL. */
static const mm_rig *posed_rig(const mm_interpreter *vm, const mm_op *op, size_t lane) {
    const mm_posed_mesh *posed = (const mm_posed_mesh *)vm->stack.top->links->poses[lane];
    if (!posed) {
        return NULL;
    }
    const mm_value drawn = mm_slot_value(mm_input_of(vm, op, 0), lane);
    return drawn.kind == MM_MESH &&
                   &vm->program->meshes.items[mm_handle_index(drawn)] == posed->mesh
               ? posed->mesh->rig
               : NULL;
}

bool mm_do_model(mm_interpreter *vm, const mm_op *op) {
    const mm_mask all = vm->active.mask;
    bool drawn = true;
    for (mm_mask left = all; drawn && left != 0;) {
        const mm_rig *rig = posed_rig(vm, op, mm_mask_lowest(left));
        mm_mask alike = 0;
        MM_EACH_LANE (lane, left) {
            alike |= posed_rig(vm, op, lane) == rig ? mm_mask_of_lane(lane) : 0;
        }
        mm_set_mask(vm, alike);
        drawn = rig ? draw_posed(vm, op, rig) : mm_do_textured_shape(vm, op);
        left &= ~alike;
    }
    mm_set_mask(vm, all);
    return drawn;
}

/* A `reach` measures its chain once, with each hinge at its own angle. A move that depends on where
 * the chain is in the world, such as `aim`, then changes as the hinges turn, and the joint may miss
 * its goal. This follows each body as it would run, through defs too, and warns of such moves.
 * It also warns of a hinge that reaches the joint only through a rig's pose, and so is not solved.
 */
#include "grammar/check/check.h"

enum {
    MOST_NODES_FOLLOWED = 10000, /* for one `reach` */
    DEEPEST_FOLLOWED = 200
};

/* What has led to the top matrix. */
typedef struct chain {
    bool has_hinge;
    const mm_node *culprit;    /* the first that has read the world since */
    const mm_node *bone_hinge; /* one inside a `moveBone` that has shaped the pose */
    bool follows_pose;         /* an `atBone` has come since that */
} chain;

typedef struct follower {
    mm_assembly *assembly;
    const mm_node *reach;
    size_t nodes_left;
    size_t depth;
    chain now;
    chain saved[DEEPEST_FOLLOWED]; /* by each open push */
    size_t pushes;
    const mm_node *last_hinge;
    const mm_node *drawn_hinge; /* the `bone_hinge` of a rig that has been drawn */
} follower;

static bool reads_world(mm_opcode op) {
    return op == MM_OP_AIM_AXIS || op == MM_OP_AIM || op == MM_OP_LOOK_AT || op == MM_OP_HERE ||
           op == MM_OP_AHEAD || op == MM_OP_RIGHT || op == MM_OP_UP || op == MM_OP_NEAREST;
}

static void warn_of_bone_hinge(follower *f, const mm_node *hinge) {
    mm_warning_at(f->assembly, hinge->place,
                  "the 'reach' of line %u cannot turn a 'hinge' inside 'moveBone'; "
                  "to bring a bone to a place, use 'reachBone'",
                  f->reach->place.line);
    f->nodes_left = 0;
}

/* A name that is only known when running may be the one. */
static void meet_joint(follower *f, const mm_node *joint) {
    const mm_node *name = joint->operands;
    const mm_node *goal = f->reach->operands;
    const bool is_known = name->type == MM_NODE_VALUE && !name->next && goal->type == MM_NODE_VALUE;
    if (is_known && name->value.number != goal->value.number) {
        return;
    }
    if (f->now.follows_pose) {
        warn_of_bone_hinge(f, f->now.bone_hinge);
    } else if (f->now.culprit) {
        mm_warning_at(
            f->assembly, f->now.culprit->place,
            "'%s' comes after a hinge of the 'reach' of line %u, so that may miss its goal; "
            "move it before the first hinge, or after the joint",
            mm_opcode_describe(f->now.culprit->op)->name, f->reach->place.line);
    }
    f->nodes_left = is_known || f->now.culprit ? 0 : f->nodes_left;
}

static void follow(follower *f, const mm_node *node);

static void follow_all(follower *f, const mm_node *first) {
    for (; first && f->nodes_left > 0; first = first->next) {
        follow(f, first);
    }
}

static void follow_operation(follower *f, const mm_node *node) {
    const mm_opcode_info *info = mm_opcode_describe(node->op);
    if (info->form != MM_FORM_INSTRUCTION || (info->effects & MM_EFFECT_MOVES)) {
        follow_all(f, node->operands); /* those of a shape or a colour move nothing */
    }
    if (node->op == MM_OP_PUSH && f->pushes == DEEPEST_FOLLOWED) {
        f->nodes_left = 0;
    } else if (node->op == MM_OP_PUSH) {
        f->saved[f->pushes++] = f->now;
    } else if (node->op == MM_OP_POP && f->pushes > 0) {
        f->now = f->saved[--f->pushes];
    } else if (node->op == MM_OP_IDENTITY || node->op == MM_OP_AT) {
        f->now = (chain){.bone_hinge = f->now.bone_hinge};
    } else if (node->op == MM_OP_HINGE_AXIS || node->op == MM_OP_HINGE) {
        f->now.has_hinge = true;
        f->last_hinge = node;
    } else if (node->op == MM_OP_USE_RIG) {
        f->now.bone_hinge = f->now.follows_pose ? f->now.bone_hinge : NULL;
    } else if (node->op == MM_OP_AT_BONE) {
        f->now.follows_pose = f->now.bone_hinge != NULL;
    } else if (node->op == MM_OP_TEXTURED_MODEL && f->now.bone_hinge) {
        f->drawn_hinge = f->now.bone_hinge;
    } else if (node->op == MM_OP_JOINT) {
        meet_joint(f, node);
    } else if (reads_world(node->op) && f->now.has_hinge && !f->now.culprit) {
        f->now.culprit = node;
    }
}

/* Only the pose outlasts the body. */
static void follow_move_bone(follower *f, const mm_node *node) {
    const chain before = f->now;
    f->last_hinge = NULL;
    follow_all(f, node->operands);
    f->now = before;
    f->now.bone_hinge = before.bone_hinge ? before.bone_hinge : f->last_hinge;
}

static void follow(follower *f, const mm_node *node) {
    f->nodes_left--;
    if (node->type == MM_NODE_VALUE || f->depth == DEEPEST_FOLLOWED ||
        (node->type == MM_NODE_BLOCK_OPERATION && node->op != MM_OP_REACH &&
         node->op != MM_OP_MOVE_BONE)) {
        return;
    }
    f->depth++;
    if (node->type == MM_NODE_OPERATION) {
        follow_operation(f, node);
    } else if (node->type == MM_NODE_BLOCK_OPERATION && node->op == MM_OP_MOVE_BONE) {
        follow_move_bone(f, node);
    } else {
        follow_all(f, node->operands);
    }
    if (node->type == MM_NODE_CALL) {
        follow_all(f, node->symbol->code);
    } else if (node->type == MM_NODE_REPEAT) { /* a round comes after the hinges of the last */
        follow_all(f, node->operands->next);
    }
    f->depth--;
}

void mm_check_reaches(mm_assembly *assembly) {
    for (size_t i = 0; i < assembly->reaches.count && !mm_has_errors(assembly); i++) {
        follower f = {assembly, assembly->reaches.items[i], MOST_NODES_FOLLOWED, .depth = 0};
        follow(&f, mm_node_last(f.reach->operands));
        if (f.drawn_hinge && f.nodes_left > 0) { /* no `joint` has the goal's name, so a bone has */
            warn_of_bone_hinge(&f, f.drawn_hinge);
        }
    }
}

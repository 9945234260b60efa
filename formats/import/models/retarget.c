/* Each matched bone turns, in the model's space, as far from its rest as its match does. Three
 * things are measured first, from the two rest poses: which way each skeleton stands, how large it
 * is, and how their limbs differ, as a T and an A do. */
#include "formats/import/models/retarget.h"

#include "formats/import/models/retarget_sole.h"
#include "formats/import/models/rig.h"
#include "vm/maths/maths.h"

#include <math.h>

enum {
    LEAST_KEYS_A_SECOND = 30
};

/* A matched bone. These come parents first, by the tree that the motion comes from. */
typedef struct pair {
    uint32_t from;
    uint32_t to;
    mm_body_part part;
    struct pair *parent; /* or NULL */
    struct pair *child;  /* if it has just one */
    size_t child_count;
    mm_quaternion posture; /* turns the mesh's bone to lie, at rest, as its match does */
    bool is_placed;        /* it gets keys of position too */
    mm_sole sole;          /* of a foot that follows a capture */
} pair;

typedef struct fitter {
    const mm_retargeting *job;
    pair *pairs;
    size_t count;
    mm_affine *from_rest; /* each bone's matrix in its model */
    mm_affine *to_rest;
    mm_affine *from_now;
    mm_quaternion stance; /* from the one model's axes to the other's */
    double size;          /* the mesh's, over the other's */
    mm_vector shift;      /* is added to the roots' positions */
    mm_pose from_pose, to_pose;
    mm_pose_edit from_edit, to_edit;
} fitter;

static mm_vector from_place(const fitter *fit, const pair *bone) {
    return mm_affine_origin(&fit->from_rest[bone->from]);
}

static mm_vector to_place(const fitter *fit, const pair *bone) {
    return mm_affine_origin(&fit->to_rest[bone->to]);
}

/* ---- The rest poses ---- */

static bool is_below(const mm_rig *rig, uint32_t bone, uint32_t top) {
    const mm_bone *bones = rig->bones.items;
    return bones[bone].first > bones[top].first && bones[bone].first < bones[top].end;
}

/* `above` is scratch, for the nearest pair at or above each bone. */
static void list_pairs(fitter *fit, pair **above) {
    const mm_rig *from = fit->job->from;
    for (size_t i = 0; i < from->bones.count; i++) {
        const uint32_t bone = from->order[i];
        const uint32_t parent = from->bones.items[bone].parent;
        const mm_bone_match match = fit->job->matches[bone];
        above[bone] = parent != MM_NO_INDEX ? above[parent] : NULL;
        if (match.bone != MM_NO_INDEX) {
            pair *own = &fit->pairs[fit->count++];
            *own =
                (pair){.from = bone, .to = match.bone, .part = match.part, .parent = above[bone]};
            if (own->parent) {
                own->parent->child = own->parent->child_count++ == 0 ? own : NULL;
            }
            above[bone] = own;
        }
    }
}

/* Where the legs hang beside the hips, from a bone above both, it is that bone that carries the
 * body. */
static void find_true_hips(const fitter *fit) {
    const mm_bone *bones = fit->job->to->bones.items;
    for (size_t i = 0; i < fit->count; i++) {
        const pair *leg = &fit->pairs[i];
        if (leg->part == MM_BODY_UPPER_LEG && leg->parent && !leg->parent->parent &&
            bones[leg->to].parent != MM_NO_INDEX &&
            bones[leg->to].parent == bones[leg->parent->to].parent) {
            leg->parent->to = bones[leg->to].parent;
        }
    }
}

/* Models stand along an axis and face along another, so the 24 such turns are tried. */
static void find_stance(fitter *fit) {
    double best = -INFINITY;
    for (int i = 0; i < 24; i++) {
        const int tilt = i / 4;
        const mm_quaternion tilted =
            tilt < 4 ? mm_quaternion_about((mm_vector){1, 0, 0}, tilt * MM_PI / 2)
                     : mm_quaternion_about((mm_vector){0, 0, 1}, (tilt - 4.5) * MM_PI);
        const mm_quaternion turn = mm_quaternion_multiply(
            mm_quaternion_about((mm_vector){0, 1, 0}, i % 4 * MM_PI / 2), tilted);
        double score = 0;
        for (size_t n = 1; n < fit->count; n++) {
            const mm_vector from =
                mm_vector_subtract(from_place(fit, &fit->pairs[n]), from_place(fit, fit->pairs));
            const mm_vector to =
                mm_vector_subtract(to_place(fit, &fit->pairs[n]), to_place(fit, fit->pairs));
            score += mm_vector_dot(mm_quaternion_apply(turn, from), to);
        }
        if (i == 0 || score > best + 1e-6 * fabs(best)) {
            best = score;
            fit->stance = turn;
        }
    }
}

/* By the legs, so that the feet do not slide; or with none, by all the bones. */
static void find_size(fitter *fit) {
    double lengths[2][2] = {{0}};
    for (size_t i = 0; i < fit->count; i++) {
        const pair *bone = &fit->pairs[i];
        if (bone->parent) {
            const bool is_leg =
                bone->parent->part == MM_BODY_UPPER_LEG || bone->parent->part == MM_BODY_LOWER_LEG;
            lengths[is_leg][0] += mm_vector_length(
                mm_vector_subtract(from_place(fit, bone), from_place(fit, bone->parent)));
            lengths[is_leg][1] += mm_vector_length(
                mm_vector_subtract(to_place(fit, bone), to_place(fit, bone->parent)));
        }
    }
    const double *chosen = lengths[lengths[1][0] > 0];
    fit->size = chosen[0] > 0 ? chosen[1] / chosen[0] : 1;
}

static mm_quaternion turn_between(mm_vector from, mm_vector to) {
    mm_vector axis = mm_vector_cross(from, to);
    const double angle = mm_atan2(mm_vector_length(axis), mm_vector_dot(from, to));
    return mm_vector_normalise(&axis) ? mm_quaternion_about(axis, angle) : (mm_quaternion){.w = 1};
}

/* Limbs point as their matches do. A back, neck or foot keeps its own build, and goes with its
 * parent. */
static void find_postures(const fitter *fit) {
    for (size_t i = 0; i < fit->count; i++) {
        pair *bone = &fit->pairs[i];
        bone->posture = bone->parent ? bone->parent->posture : (mm_quaternion){.w = 1};
        bone->is_placed = !bone->parent || !is_below(fit->job->to, bone->to, bone->parent->to) ||
                          (!fit->job->is_capture && bone->part == MM_BODY_HIPS);
        if (bone->child && bone->parent &&
            (mm_body_part_is_limb(bone->part) || bone->part == MM_BODY_UNKNOWN)) {
            const mm_vector own =
                mm_vector_subtract(to_place(fit, bone->child), to_place(fit, bone));
            const mm_vector wanted =
                mm_vector_subtract(from_place(fit, bone->child), from_place(fit, bone));
            bone->posture =
                mm_quaternion_multiply(turn_between(mm_quaternion_apply(bone->posture, own),
                                                    mm_quaternion_apply(fit->stance, wanted)),
                                       bone->posture);
        }
    }
}

static void find_soles(const fitter *fit) {
    for (size_t i = 0; fit->job->is_capture && i < fit->count; i++) {
        pair *bone = &fit->pairs[i];
        if (bone->part == MM_BODY_FOOT) {
            bone->sole = mm_find_sole(fit->job->to, fit->to_rest, bone->to, bone->child_count == 0);
        }
    }
}

/* ---- One moment ---- */

/* Where a bone should be in the model, if its own parent does not put it there. */
static mm_vector wanted_place(const fitter *fit, const pair *bone) {
    const mm_vector rest = to_place(fit, bone);
    mm_affine unrest;
    size_t depth = 0;
    if (bone->parent && bone->part != MM_BODY_HIPS &&
        mm_affine_invert(&fit->to_rest[bone->parent->to], &unrest)) {
        const mm_affine limb = mm_pose_matrix(&fit->to_pose, bone->parent->to, &depth);
        return mm_affine_point(&limb, mm_affine_point(&unrest, rest));
    }
    const mm_vector moved =
        mm_vector_subtract(mm_affine_origin(&fit->from_now[bone->from]), from_place(fit, bone));
    return mm_vector_add(mm_vector_add(rest, fit->shift),
                         mm_vector_scale(mm_quaternion_apply(fit->stance, moved), fit->size));
}

/* How far a bone turns from its rest, in the model's axes. */
static mm_quaternion wanted_turn(const fitter *fit, const pair *bone) {
    const mm_quaternion factors[] = {
        mm_affine_rotation(&fit->from_now[bone->from]),
        mm_quaternion_inverse(mm_affine_rotation(&fit->from_rest[bone->from])),
        mm_quaternion_inverse(fit->stance), bone->posture};
    mm_quaternion turn = fit->stance;
    for (size_t i = 0; i < MM_COUNT_OF(factors); i++) {
        turn = mm_quaternion_multiply(turn, factors[i]);
    }
    return turn;
}

static void pose_bone(const fitter *fit, const pair *bone) {
    size_t depth = 0;
    const mm_affine parent =
        mm_pose_matrix(&fit->to_pose, fit->job->to->bones.items[bone->to].parent, &depth);
    mm_transform local = mm_pose_transform(&fit->to_pose, bone->to);
    mm_affine inverse;
    if (bone->is_placed && mm_affine_invert(&parent, &inverse)) {
        local.translation = mm_affine_point(&inverse, wanted_place(fit, bone));
    }
    const double height = mm_affine_point(&parent, local.translation).y;
    const mm_quaternion turn = mm_level_foot(&bone->sole, wanted_turn(fit, bone), height);
    local.rotation = mm_quaternion_multiply(
        mm_quaternion_inverse(mm_affine_rotation(&parent)),
        mm_quaternion_multiply(turn, mm_affine_rotation(&fit->to_rest[bone->to])));
    mm_pose_set_transform(&fit->to_edit, bone->to, &local);
}

static void pose_both(const fitter *fit, double time) {
    const mm_playing playing = {fit->job->clip, time, 1, MM_NO_INDEX};
    mm_play(fit->job->from, &playing, &fit->from_edit);
    mm_pose_matrices(&fit->from_pose, fit->from_now);
    for (size_t i = 0; i < fit->count; i++) {
        pose_bone(fit, &fit->pairs[i]);
    }
}

/* ---- The whole clip ---- */

/* How far the lower foot is above where it rests; infinite if there are no feet. */
static double foot_height(const fitter *fit) {
    double lowest = INFINITY;
    for (size_t i = 0; i < fit->count; i++) {
        size_t depth = 0;
        if (fit->pairs[i].part == MM_BODY_FOOT) {
            const mm_affine foot = mm_pose_matrix(&fit->to_pose, fit->pairs[i].to, &depth);
            lowest = fmin(lowest, mm_affine_origin(&foot).y - to_place(fit, &fit->pairs[i]).y);
        }
    }
    return lowest;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A capture starts where the mesh rests. Its floor is the height that the lower foot is at or below
 * for a quarter of the time, which a jump or one bad frame does not change. */
static bool find_shift(mm_model *model, fitter *fit, const float *times, size_t count) {
    double *heights = mm_model_room(model, count, sizeof *heights);
    if (!heights) {
        return false;
    }
    pose_both(fit, 0);
    fit->shift = mm_vector_subtract(to_place(fit, fit->pairs), wanted_place(fit, fit->pairs));
    for (size_t key = 0; key < count; key++) {
        pose_both(fit, times[key]);
        heights[key] = foot_height(fit);
    }
    qsort(heights, count, sizeof *heights, compare_numbers);
    fit->shift.y -= isfinite(heights[count / 4]) ? heights[count / 4] : 0;
    return true;
}

static bool start_pose(mm_model *model, const mm_rig *rig, mm_pose *pose, mm_pose_edit *edit,
                       mm_affine **rest) {
    pose->rig = rig;
    for (mm_pose_channel channel = MM_CHANNEL_TRANSLATION; channel < MM_CHANNEL_COUNT; channel++) {
        const size_t count = mm_pose_size(rig, channel);
        pose->channels[channel] = edit->channels[channel] =
            mm_model_room(model, count, sizeof(float));
        if (!edit->channels[channel]) {
            return false;
        }
        memcpy(edit->channels[channel], rig->rest.channels[channel], count * sizeof(float));
    }
    *rest = mm_model_room(model, rig->bones.count, sizeof **rest);
    if (*rest) {
        mm_pose_matrices(pose, *rest);
    }
    return *rest != NULL;
}

/* Evenly spaced, and as many as the densest track has. NULL after an error. */
static const float *choose_times(const mm_asset *asset, const mm_retargeting *job,
                                 uint32_t *count) {
    const double seconds = job->clip->seconds;
    double most =
        job->is_capture ? 1 : fmin(ceil(LEAST_KEYS_A_SECOND * seconds - 1e-3) + 1, INT32_MAX);
    for (size_t i = 0; i < job->clip->track_count; i++) {
        most = fmax(most, job->clip->tracks[i].key_count);
    }
    *count = (uint32_t)most;
    float *times = mm_rig_room(asset, job->to, *count, sizeof *times);
    for (uint32_t key = 1; times && key < *count; key++) {
        times[key] = (float)(seconds * key / (*count - 1));
    }
    return times;
}

/* The track of rotations, or of translations. NULL after an error; otherwise room for its values.
 */
static float *start_track(const mm_asset *asset, const fitter *fit, mm_clip_track *track) {
    uint32_t *targets = mm_rig_room(asset, fit->job->to, fit->count, sizeof *targets);
    for (size_t i = 0; targets && i < fit->count; i++) {
        if (track->channel == MM_CHANNEL_ROTATION || fit->pairs[i].is_placed) {
            targets[track->target_count++] = fit->pairs[i].to;
        }
    }
    float *values =
        targets ? mm_rig_room(asset, fit->job->to, mm_track_value_count(track), sizeof *values)
                : NULL;
    track->targets = targets;
    track->values = values;
    return values;
}

/* False if a number is not finite. */
static bool write_key(const fitter *fit, const mm_clip_track *track, size_t key, float *values) {
    const size_t width = mm_channel_width(track->channel);
    bool finite = true;
    for (size_t i = 0; i < width * track->target_count; i++) {
        const size_t target = track->targets[i % track->target_count];
        const float value =
            fit->to_pose.channels[track->channel][width * target + i / track->target_count];
        values[key * width * track->target_count + i] = value;
        finite = finite && isfinite(value);
    }
    return finite;
}

static bool write_tracks(mm_model *model, fitter *fit, mm_rig_clip *fitted) {
    const mm_asset *asset = &model->asset;
    uint32_t count = 0;
    const float *times = choose_times(asset, fit->job, &count);
    mm_clip_track *tracks = times ? mm_rig_room(asset, fit->job->to, 2, sizeof *tracks) : NULL;
    float *values[2] = {NULL};
    for (size_t i = 0; tracks && i < 2; i++) {
        tracks[i] =
            (mm_clip_track){.channel = i == 0 ? MM_CHANNEL_TRANSLATION : MM_CHANNEL_ROTATION,
                            .key_count = count,
                            .times = times};
        if (!(values[i] = start_track(asset, fit, &tracks[i]))) {
            return false;
        }
    }
    if (!tracks || (fit->job->is_capture && !find_shift(model, fit, times, count))) {
        return false;
    }
    for (size_t key = 0; key < count; key++) {
        pose_both(fit, times[key]);
        if (!write_key(fit, &tracks[0], key, values[0]) ||
            !write_key(fit, &tracks[1], key, values[1])) {
            return mm_asset_fail(asset, "its motion is too large to fit to the mesh");
        }
        if (!mm_progress_step(&asset->importer->progress, 0, 0)) {
            return false;
        }
    }
    fitted->tracks = tracks;
    fitted->track_count = 2;
    return true;
}

bool mm_retarget(mm_model *model, const mm_retargeting *job, mm_rig_clip *fitted) {
    const size_t count = job->from->bones.count;
    fitter fit = {.job = job};
    pair **above = mm_model_room(model, count, sizeof(pair *));
    if (!above || !(fit.pairs = mm_model_room(model, count, sizeof *fit.pairs)) ||
        !(fit.from_now = mm_model_room(model, count, sizeof *fit.from_now)) ||
        !start_pose(model, job->from, &fit.from_pose, &fit.from_edit, &fit.from_rest) ||
        !start_pose(model, job->to, &fit.to_pose, &fit.to_edit, &fit.to_rest)) {
        return false;
    }
    list_pairs(&fit, above);
    find_stance(&fit);
    find_size(&fit);
    find_true_hips(&fit);
    find_postures(&fit);
    find_soles(&fit);
    return write_tracks(model, &fit, fitted);
}

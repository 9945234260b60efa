/* A model's clips. Channels that have their keys at the same times become one track. */
#include "formats/import/models/rig.h"

#include <math.h>

typedef struct clip_maker {
    mm_model *model;
    mm_rig *rig;
    const uint32_t *first_morphs;
} clip_maker;

/* 0 for channels that can share a track. */
static int compare_timing(const mm_clip_channel *a, const mm_clip_channel *b) {
    const uint32_t keys[][2] = {
        {a->path, b->path}, {a->interpolation, b->interpolation}, {a->times.count, b->times.count}};
    for (size_t i = 0; i < MM_COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    for (size_t i = 0; a->times.values != b->times.values && i < a->times.count; i++) {
        if (a->times.values[i] != b->times.values[i]) {
            return a->times.values[i] < b->times.values[i] ? -1 : 1;
        }
    }
    return 0;
}

/* The addresses settle ties, so that every qsort() gives the same order. */
static int compare_channels(const void *left, const void *right) {
    const mm_clip_channel *a = *(const mm_clip_channel *const *)left;
    const mm_clip_channel *b = *(const mm_clip_channel *const *)right;
    const int order = compare_timing(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

/* One bone, or all the morph targets of its mesh. */
static uint32_t target_count(const clip_maker *maker, const mm_clip_channel *channel) {
    return channel->path == MM_CHANNEL_WEIGHT
               ? maker->first_morphs[channel->node + 1] - maker->first_morphs[channel->node]
               : 1;
}

static size_t row_count(const mm_clip_channel *channel) {
    return (size_t)channel->times.count * (channel->interpolation == MM_INTERPOLATE_CUBIC ? 3 : 1);
}

/* NULL if there is none. */
static const char *find_fault(const clip_maker *maker, const mm_clip_channel *channel) {
    const float *times = channel->times.values;
    for (size_t i = 0; i < channel->times.count; i++) {
        if (!isfinite(times[i]) || (i > 0 && times[i] < times[i - 1])) {
            return "keys out of order";
        }
    }
    if (channel->values.count < (uint64_t)row_count(channel) * target_count(maker, channel)) {
        return "too few values for its keys";
    }
    for (size_t i = 0; i < (size_t)channel->values.count * channel->values.width; i++) {
        if (!isfinite(channel->values.values[i])) {
            return "a value that is not a finite number";
        }
    }
    return NULL;
}

/* Copies a channel's values to the track's targets from `first` on. */
static void copy_values(const mm_clip_channel *channel, uint32_t count, const mm_clip_track *track,
                        size_t first, float *values) {
    const size_t width = mm_channel_width(track->channel);
    const bool is_cubic = track->interpolation == MM_INTERPOLATE_CUBIC;
    for (size_t i = 0; i < row_count(channel) * count; i++) {
        const size_t row = i / count;
        const float *given = channel->values.values + i * width;
        double length = 1;
        if (track->channel == MM_CHANNEL_ROTATION && (!is_cubic || row % 3 == 1)) {
            const mm_quaternion turn = {{given[0], given[1], given[2]}, given[3]};
            length = sqrt(mm_quaternion_dot(turn, turn));
        }
        for (size_t n = 0; n < width; n++) {
            values[(row * width + n) * track->target_count + first + i % count] =
                (float)(length > 0 ? given[n] / length : n == 3);
        }
    }
}

static bool make_track(const clip_maker *maker, const mm_clip_channel *const *channels,
                       size_t count, mm_clip_track *track) {
    const mm_asset *asset = &maker->model->asset;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += target_count(maker, channels[i]);
    }
    *track = (mm_clip_track){.channel = channels[0]->path,
                             .interpolation = channels[0]->interpolation,
                             .key_count = channels[0]->times.count,
                             .target_count = (uint32_t)total};
    uint32_t *targets = mm_rig_room(asset, maker->rig, total, sizeof *targets);
    float *times = targets ? mm_rig_room(asset, maker->rig, track->key_count, sizeof *times) : NULL;
    float *values =
        times ? mm_rig_room(asset, maker->rig, mm_track_value_count(track), sizeof *values) : NULL;
    if (!values) {
        return false;
    }
    for (size_t i = 0; i < track->key_count; i++) {
        times[i] = channels[0]->times.values[i] > 0 ? channels[0]->times.values[i] : 0;
    }
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = channels[i]->node;
        const uint32_t own = target_count(maker, channels[i]);
        copy_values(channels[i], own, track, next, values);
        for (uint32_t n = 0; n < own; n++) {
            targets[next++] =
                track->channel == MM_CHANNEL_WEIGHT ? maker->first_morphs[node] + n : node;
        }
    }
    track->times = times;
    track->targets = targets;
    track->values = values;
    return true;
}

/* A damaged clip does not spoil a model that is only drawn at rest. */
static bool choose_channels(const clip_maker *maker, const mm_model_clip *from, const char *name,
                            const mm_clip_channel **chosen, size_t *count) {
    const int shown = mm_span_shown_size(mm_span_of_text(name));
    for (size_t i = 0; i < from->channel_count; i++) {
        const char *fault = find_fault(maker, &from->channels[i]);
        if (fault && maker->model->asset.importer->poses_meshes) {
            return mm_asset_fail(&maker->model->asset, "its clip \"%.*s\" has %s", shown, name,
                                 fault);
        }
        if (fault && !mm_model_omit(maker->model, "some of the clip \"%.*s\", which has %s", shown,
                                    name, fault)) {
            return false;
        }
        if (!fault && target_count(maker, &from->channels[i]) > 0) {
            chosen[(*count)++] = &from->channels[i];
        }
    }
    return true;
}

static bool make_clip(const clip_maker *maker, const mm_model_clip *from, mm_rig_clip *clip) {
    const mm_clip_channel **channels =
        mm_model_room(maker->model, from->channel_count, sizeof(mm_clip_channel *));
    size_t count = 0;
    if (!channels || !choose_channels(maker, from, clip->name, channels, &count)) {
        return false;
    }
    qsort(channels, count, sizeof(mm_clip_channel *), compare_channels);
    mm_clip_track *tracks = mm_rig_room(&maker->model->asset, maker->rig, count, sizeof *tracks);
    clip->tracks = tracks;
    for (size_t first = 0, end = 1; tracks && first < count; first = end++) {
        while (end < count && compare_timing(channels[first], channels[end]) == 0) {
            end++;
        }
        if (!make_track(maker, channels + first, end - first, &tracks[clip->track_count++])) {
            return false;
        }
    }
    return tracks != NULL;
}

bool mm_rig_add_clips(mm_model *model, mm_rig *rig, const uint32_t *first_morphs) {
    const clip_maker maker = {model, rig, first_morphs};
    for (size_t i = 0; i < model->scene.clip_count; i++) {
        const mm_model_clip *from = &model->scene.clips[i];
        mm_rig_clip clip = {.name = mm_rig_name(&model->asset, rig, from->name, "clip", i)};
        if (!clip.name || !make_clip(&maker, from, &clip) ||
            !(mm_array_push(&rig->clips, clip) || mm_asset_no_memory(&model->asset))) {
            return false;
        }
    }
    return true;
}

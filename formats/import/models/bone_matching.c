#include "formats/import/models/bone_matching.h"

#include "vm/base/spelling.h"

#include <stdio.h>

enum {
    SIDES = 2,
    MOST_LISTED = 6
};

/* Each part's names, best first, in lower case and with only letters and digits. docs/characters.md
 * lists them. A program's motion depends on them, so they never change. */
static const char *const usual_names[MM_BODY_PART_COUNT][6] = {
    [MM_BODY_UPPER_LEG] = {"upleg", "upperleg", "upperleg01", "thigh", "hip"},
    [MM_BODY_LOWER_LEG] = {"lowerleg", "lowerleg01", "calf", "shin", "knee", "leg"},
    [MM_BODY_UPPER_ARM] = {"upperarm", "upperarm01", "uparm", "arm", "shldr", "shoulder"},
    [MM_BODY_LOWER_ARM] = {"forearm", "lowerarm", "lowerarm01", "elbow"},
    [MM_BODY_FOOT] = {"foot", "ankle"},
    [MM_BODY_TOES] = {"toebase", "toes", "toe", "ball"},
    [MM_BODY_HAND] = {"hand", "wrist"},
    [MM_BODY_COLLAR] = {"clavicle", "collar", "shoulder"},
    [MM_BODY_HIPS] = {"hips", "pelvis", "hip"},
    [MM_BODY_SPINE] = {"spine", "abdomen", "spine01", "lowerback"},
    [MM_BODY_CHEST] = {"spine2", "chest", "spine1", "spine02", "torso"},
    [MM_BODY_NECK] = {"neck", "neck01"},
    [MM_BODY_HEAD] = {"head"}};

typedef struct skeleton {
    const mm_rig *rig;
    const char **keys; /* each bone's name, made plain */
    mm_names by_key;   /* only a skin's joints, if there are any */
    uint32_t bones[MM_BODY_PART_COUNT][SIDES];
    mm_body_part *parts; /* of each bone */
    bool *is_matched;
} skeleton;

/* Without a prefix such as "mixamorig:", letter case, or anything but letters and digits. */
static const char *plain_name(mm_model *model, const char *name) {
    char *key = mm_model_room(model, strlen(name) + 1, 1);
    for (size_t size = 0; key && *name != '\0'; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        if (letter == ':' || letter == '|') {
            size = 0;
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                   (letter & 0x80)) {
            key[size++] = letter;
        }
        key[size] = '\0';
    }
    return key;
}

static uint32_t find_key(const skeleton *own, const char *key) {
    return mm_names_find(&own->by_key, key, strlen(key));
}

/* A side is written as "left" or "l", before or after the name. */
static uint32_t find_part(const skeleton *own, mm_body_part part, size_t side) {
    static const char *const sides[SIDES][2] = {{"left", "l"}, {"right", "r"}};
    for (size_t i = 0; i < 4 * MM_COUNT_OF(usual_names[0]) && usual_names[part][i / 4]; i++) {
        const char *mark = part < MM_BODY_HIPS ? sides[side][i % 2] : "";
        const bool is_before = i % 4 < 2;
        char key[32];
        snprintf(key, sizeof key, "%s%s%s", is_before ? mark : "", usual_names[part][i / 4],
                 is_before ? "" : mark);
        const uint32_t bone = find_key(own, key);
        if (bone != MM_NO_INDEX && own->parts[bone] == MM_BODY_UNKNOWN) {
            return bone;
        }
    }
    return MM_NO_INDEX;
}

static bool study(mm_model *model, skeleton *own) {
    const mm_bone *bones = own->rig->bones.items;
    const size_t count = own->rig->bones.count;
    if (!(own->keys = mm_model_room(model, count, sizeof(char *))) ||
        !(own->parts = mm_model_room(model, count, sizeof *own->parts)) ||
        !(own->is_matched = mm_model_room(model, count, sizeof *own->is_matched))) {
        return false;
    }
    bool has_joints = false;
    for (size_t i = 0; i < count; i++) {
        has_joints = has_joints || bones[i].is_joint;
    }
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        const char *key = own->keys[i] = plain_name(model, bones[i].name);
        if (!key) {
            return false;
        }
        const bool is_unnamed = strncmp(bones[i].name, "node ", 5) == 0;
        if (bones[i].is_joint == has_joints && !is_unnamed &&
            !mm_names_put(&own->by_key, key, strlen(key), i)) {
            return mm_asset_no_memory(&model->asset);
        }
    }
    for (mm_body_part part = MM_BODY_UPPER_LEG; part < MM_BODY_PART_COUNT; part++) {
        for (size_t side = 0; side < SIDES; side++) {
            const uint32_t bone =
                side == 0 || part < MM_BODY_HIPS ? find_part(own, part, side) : MM_NO_INDEX;
            own->bones[part][side] = bone;
            if (bone != MM_NO_INDEX) {
                own->parts[bone] = part;
            }
        }
    }
    return true;
}

typedef struct matcher {
    mm_model *model;
    skeleton from;
    skeleton to;
    mm_bone_match *matches;
} matcher;

/* False if either is none, or is matched already. */
static bool match(const matcher *work, uint32_t from, uint32_t to) {
    if (from == MM_NO_INDEX || to == MM_NO_INDEX || work->from.is_matched[from] ||
        work->to.is_matched[to]) {
        return false;
    }
    work->from.is_matched[from] = work->to.is_matched[to] = true;
    const mm_body_part part = work->from.parts[from];
    work->matches[from] = (mm_bone_match){to, part != MM_BODY_UNKNOWN ? part : work->to.parts[to]};
    return true;
}

static uint32_t find_named(mm_model *model, const skeleton *own, mm_span name, const char *owner) {
    uint32_t bone = mm_names_find(&own->rig->numbers[MM_RIG_BONE], name.at, name.size);
    const char *text = mm_model_copy_text(model, name);
    const char *key = text ? plain_name(model, text) : NULL;
    if (!key || bone != MM_NO_INDEX || (bone = find_key(own, key)) != MM_NO_INDEX) {
        return key ? bone : MM_NO_INDEX;
    }
    mm_spelling spelling = mm_spelling_of(name.at, name.size);
    for (size_t i = 0; i < own->rig->bones.count; i++) {
        mm_spelling_consider(&spelling, own->rig->bones.items[i].name);
    }
    const bool is_near = spelling.nearest != NULL;
    mm_asset_fail(&model->asset, "%s has no bone \"%s\"; %s%s%s", owner, text,
                  is_near ? "did you mean \"" : "a pair is the file's bone, =, and the mesh's",
                  is_near ? spelling.nearest : "", is_near ? "\"?" : "");
    return MM_NO_INDEX;
}

static bool match_pair(const matcher *work, const char *pair) {
    const char *sign = strchr(pair, '=');
    const uint32_t from = find_named(work->model, &work->from,
                                     mm_span_trim((mm_span){pair, (size_t)(sign - pair)}), "it");
    const uint32_t to = from == MM_NO_INDEX
                            ? MM_NO_INDEX
                            : find_named(work->model, &work->to,
                                         mm_span_trim(mm_span_of_text(sign + 1)), "the mesh");
    return to != MM_NO_INDEX &&
           (match(work, from, to) ||
            mm_asset_fail(&work->model->asset,
                          "the pair \"%s\" has a bone that an earlier pair has", pair));
}

static void match_names(const matcher *work) {
    for (uint32_t from = 0; from < work->from.rig->bones.count; from++) {
        const uint32_t to = find_key(&work->to, work->from.keys[from]);
        /* One skeleton's "shoulder" is its collar bone, and another's its upper arm. */
        if (to != MM_NO_INDEX && find_key(&work->from, work->from.keys[from]) == from &&
            mm_body_part_is_limb(work->from.parts[from]) ==
                mm_body_part_is_limb(work->to.parts[to])) {
            match(work, from, to);
        }
    }
    for (mm_body_part part = MM_BODY_UPPER_LEG; part < MM_BODY_PART_COUNT; part++) {
        for (size_t side = 0; side < SIDES; side++) {
            match(work, work->from.bones[part][side], work->to.bones[part][side]);
        }
    }
}

/* It gives how many there are. */
static size_t list_left_over(const skeleton *own, mm_buffer *out) {
    size_t count = 0;
    for (uint32_t i = 0; i < own->rig->bones.count; i++) {
        const char *name = own->rig->bones.items[i].name;
        if (!own->is_matched[i] && find_key(own, own->keys[i]) == i && count++ < MOST_LISTED) {
            mm_buffer_printf(out, "%s\"%.*s\"", count > 1 ? ", " : "",
                             mm_span_shown_size(mm_span_of_text(name)), name);
        }
    }
    if (count > MOST_LISTED) {
        mm_buffer_printf(out, " and %zu more", count - MOST_LISTED);
    }
    mm_buffer_append_text(out, count == 0 ? "none" : "");
    return count;
}

static bool report_left_over(const matcher *work) {
    const mm_asset *asset = &work->model->asset;
    mm_buffer lists = {0};
    mm_buffer_append_text(&lists, "in that file, ");
    const size_t unused = list_left_over(&work->from, &lists);
    mm_buffer_append_text(&lists, "; in the mesh, ");
    list_left_over(&work->to, &lists);
    bool has_match = false;
    for (size_t i = 0; i < work->from.rig->bones.count; i++) {
        has_match = has_match || work->from.is_matched[i];
    }
    if (lists.failed) {
        has_match = mm_asset_no_memory(asset);
    } else if (!has_match) {
        mm_asset_fail(
            asset,
            "no bone of it matches one of the mesh's; give pairs as \"FROM=TO\". The bones are: %s",
            lists.bytes);
    } else if (unused > 0) {
        mm_asset_warn(asset,
                      "some motion of '%s' is not used, as these bones have no match: %s. To match "
                      "two, add \"FROM=TO\" to this line",
                      asset->path, lists.bytes);
    }
    mm_buffer_free(&lists);
    return has_match;
}

mm_bone_match *mm_match_bones(mm_model *model, const mm_rig *from, const mm_rig *to,
                              const char *const *pairs, size_t pair_count) {
    matcher work = {model,
                    {.rig = from},
                    {.rig = to},
                    mm_model_room(model, from->bones.count, sizeof(mm_bone_match))};
    bool matched = work.matches && study(model, &work.from) && study(model, &work.to);
    for (size_t i = 0; matched && i < from->bones.count; i++) {
        work.matches[i].bone = MM_NO_INDEX;
    }
    for (size_t i = 0; matched && i < pair_count; i++) {
        matched = match_pair(&work, pairs[i]);
    }
    if (matched) {
        match_names(&work);
        matched = report_left_over(&work);
    }
    mm_names_free(&work.from.by_key);
    mm_names_free(&work.to.by_key);
    return matched ? work.matches : NULL;
}

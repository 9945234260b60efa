#include "render/scene/rig_texels.h"

enum {
    MOST_TEXELS = 1 << 24 /* their places are floats, which count exactly so far */
};

static mm_texel *extend(mm_texels *texels, size_t more) {
    if (texels->count + more > MOST_TEXELS ||
        !mm_array_reserve(texels, mm_texel_rows(texels->count + more) * MM_TEXELS_PER_ROW)) {
        return NULL;
    }
    texels->count += more;
    return texels->items + texels->count - more;
}

bool mm_texels_add_pose(mm_texels *texels, const mm_rig *rig, const mm_skinning *skinning,
                        float *place) {
    mm_texel *next = extend(texels, rig->morphs.count + 3 * rig->bindings.count);
    if (!next) {
        return false;
    }
    for (size_t i = rig->morphs.count; i-- > 0;) {
        *next++ = (mm_texel){{skinning->morph_weights[i]}};
    }
    *place = (float)(next - texels->items);
    memcpy(next, skinning->matrices, rig->bindings.count * sizeof(mm_affine));
    return true;
}

/* A counting sort of the deltas, by their vertices. */
bool mm_texels_of_morphs(mm_texels *texels, const mm_rig *rig) {
    const mm_morph *end = rig->morphs.items + rig->morphs.count;
    size_t size = 1 + rig->vertices.count;
    for (const mm_morph *morph = rig->morphs.items; morph < end; morph++) {
        size += 2 * morph->delta_count;
    }
    mm_texel *all = extend(texels, size);
    if (!all) {
        return false;
    }
    memset(all, 0, size * sizeof *all);
    all[0].at[0] = (float)rig->vertices.count;
    mm_texel *spans = all + 1;
    for (const mm_morph *morph = rig->morphs.items; morph < end; morph++) {
        for (size_t i = 0; i < morph->delta_count; i++) {
            spans[morph->deltas[i].vertex].at[1] += 2;
        }
    }
    size_t start = 1 + rig->vertices.count;
    for (size_t i = 0; i < rig->vertices.count; i++) {
        const size_t length = (size_t)spans[i].at[1];
        spans[i] = (mm_texel){{(float)start, (float)start}};
        start += length;
    }
    for (const mm_morph *morph = rig->morphs.items; morph < end; morph++) {
        for (const mm_morph_delta *delta = morph->deltas;
             delta < morph->deltas + morph->delta_count; delta++) {
            float *next = &spans[delta->vertex].at[1];
            const float *move = delta->position;
            all[(size_t)*next] =
                (mm_texel){{move[0], move[1], move[2], (float)(morph - rig->morphs.items)}};
            memcpy(all[(size_t)*next + 1].at, delta->normal, sizeof delta->normal);
            *next += 2;
        }
    }
    return true;
}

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

bool mm_texels_add_pose(mm_texels *texels, const mm_mesh *mesh, const mm_model_pose *pose,
                        float *place) {
    const size_t morphs = mm_mesh_morph_count(mesh);
    const size_t rows = 3 * mm_mesh_binding_count(mesh);
    mm_texel *next = extend(texels, morphs + rows);
    if (!next) {
        return false;
    }
    for (size_t i = morphs; i-- > 0;) {
        *next++ = (mm_texel){{pose->morph_weights[i]}};
    }
    *place = (float)(next - texels->items);
    memcpy(next, pose->matrices, rows * sizeof *next);
    return true;
}

/* A counting sort of the deltas, by their vertices. */
bool mm_texels_of_morphs(mm_texels *texels, const mm_mesh *mesh) {
    const size_t morphs = mm_mesh_morph_count(mesh);
    const size_t vertices = mm_mesh_vertex_count(mesh);
    size_t size = 1 + vertices;
    size_t count = 0;
    for (size_t morph = 0; morph < morphs; morph++) {
        mm_mesh_morph_deltas(mesh, morph, &count);
        size += 2 * count;
    }
    mm_texel *all = extend(texels, size);
    if (!all) {
        return false;
    }
    memset(all, 0, size * sizeof *all);
    all[0].at[0] = (float)vertices;
    mm_texel *spans = all + 1;
    for (size_t morph = 0; morph < morphs; morph++) {
        const mm_morph_delta *deltas = mm_mesh_morph_deltas(mesh, morph, &count);
        for (size_t i = 0; i < count; i++) {
            spans[deltas[i].vertex].at[1] += 2;
        }
    }
    size_t start = 1 + vertices;
    for (size_t i = 0; i < vertices; i++) {
        const size_t length = (size_t)spans[i].at[1];
        spans[i] = (mm_texel){{(float)start, (float)start}};
        start += length;
    }
    for (size_t morph = 0; morph < morphs; morph++) {
        const mm_morph_delta *deltas = mm_mesh_morph_deltas(mesh, morph, &count);
        for (size_t i = 0; i < count; i++) {
            float *next = &spans[deltas[i].vertex].at[1];
            const float *move = deltas[i].position;
            all[(size_t)*next] = (mm_texel){{move[0], move[1], move[2], (float)morph}};
            memcpy(all[(size_t)*next + 1].at, deltas[i].normal, sizeof deltas[i].normal);
            *next += 2;
        }
    }
    return true;
}

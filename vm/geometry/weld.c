#include "vm/geometry/weld.h"

#include "vm/base/compiler.h"
#include "vm/maths/maths.h"

enum {
    FEWEST_SLOTS = 64
};

mm_corner mm_mesh_corner(const mm_mesh *mesh, uint32_t vertex) {
    mm_corner corner = {.vertex = mesh->vertices.items[vertex]};
    if (mesh->second_uvs.count > 0) {
        corner.second_uv = mesh->second_uvs.items[vertex];
    }
    if (mesh->tangents.count > 0) {
        corner.tangent = mesh->tangents.items[vertex];
    }
    if (mesh->sources.count > 0) {
        corner.source = mesh->sources.items[vertex];
    }
    return corner;
}

bool mm_mesh_add_corner(mm_mesh *mesh, const mm_corner *corner) {
    const size_t last = mesh->vertices.count;
    const bool has_uv = corner->second_uv.at[0] != 0 || corner->second_uv.at[1] != 0;
    if (has_uv || mesh->second_uvs.count > 0) {
        if (!mm_array_pad(&mesh->second_uvs, last + 1)) {
            return false;
        }
        mesh->second_uvs.items[last] = corner->second_uv;
    }
    if (corner->tangent.sign != 0 || mesh->tangents.count > 0) {
        if (!mm_array_pad(&mesh->tangents, last + 1)) {
            return false;
        }
        mesh->tangents.items[last] = corner->tangent;
    }
    if (corner->source != 0 && !mm_array_push(&mesh->sources, corner->source)) {
        return false;
    }
    return mm_array_push(&mesh->vertices, corner->vertex);
}

/* A corner is compared and hashed as whole words, which is quicker than as floats. */
typedef struct corner_bits {
    uint32_t words[sizeof(mm_corner) / sizeof(uint32_t)];
} corner_bits;

static corner_bits bits_of(mm_corner corner) {
    corner_bits bits;
    memcpy(&bits, &corner, sizeof bits);
    return bits;
}

static size_t first_slot(const mm_welder *welder, const corner_bits *bits) {
    uint64_t hash = 0;
    for (size_t i = 0; i < MM_COUNT_OF(bits->words); i++) {
        hash = hash * 0x9e3779b97f4a7c15U + bits->words[i]; /* 2^64 over the golden ratio */
    }
    return (size_t)mm_stir(hash) & (welder->capacity - 1);
}

/* The old table goes first, since the vertices say all that it did. */
static bool grow(mm_welder *welder, const mm_mesh *mesh) {
    const size_t capacity = welder->capacity > 0 ? 2 * welder->capacity : FEWEST_SLOTS;
    free(welder->slots);
    welder->slots = calloc(capacity, sizeof *welder->slots);
    welder->capacity = welder->slots ? capacity : 0;
    for (uint32_t vertex = 0; welder->slots && vertex < mesh->vertices.count; vertex++) {
        const corner_bits bits = bits_of(mm_mesh_corner(mesh, vertex));
        size_t slot = first_slot(welder, &bits);
        while (welder->slots[slot] != 0) {
            slot = (slot + 1) & (capacity - 1);
        }
        welder->slots[slot] = vertex + 1;
    }
    return welder->slots != NULL;
}

uint32_t mm_weld_corner(mm_welder *welder, mm_mesh *mesh, const mm_corner *corner) {
    if (mesh->vertices.count >= welder->capacity / 2 && !grow(welder, mesh)) {
        return MM_NO_INDEX;
    }
    const corner_bits bits = bits_of(*corner);
    size_t slot = first_slot(welder, &bits);
    for (; welder->slots[slot] != 0; slot = (slot + 1) & (welder->capacity - 1)) {
        const corner_bits known = bits_of(mm_mesh_corner(mesh, welder->slots[slot] - 1));
        if (memcmp(&known, &bits, sizeof bits) == 0) {
            return welder->slots[slot] - 1;
        }
    }
    if (!mm_mesh_add_corner(mesh, corner)) {
        return MM_NO_INDEX;
    }
    welder->slots[slot] = (uint32_t)mesh->vertices.count;
    return welder->slots[slot] - 1;
}

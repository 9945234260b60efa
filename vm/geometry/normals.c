#include "vm/geometry/normals.h"

#include "vm/geometry/polygon.h"
#include "vm/maths/maths.h"

/* Faces that meet at more than 40 degrees keep their edge. */
#define CREASE_COSINE 0.766

enum {
    MOST_BLENDED = 128 /* where more faces than this meet, as at a cone's tip, each stays flat */
};

/* What a corner gives to the normals at its position. */
typedef struct share {
    mm_vector normal; /* of its face */
    double angle;     /* its weight, so that it does not matter how a surface was cut into faces */
    uint32_t next;    /* in a ring of the corners at this position */
} share;

static bool lacks_normal(const mm_vertex *corner) {
    return corner->normal[0] == 0 && corner->normal[1] == 0 && corner->normal[2] == 0;
}

static void set_normal(mm_vertex *corner, mm_vector normal) {
    for (int axis = 0; axis < 3; axis++) {
        corner->normal[axis] = (float)mm_vector_part(normal, axis) + 0.0F;
    }
}

static void fill_flat(mm_mesh_builder *builder) {
    for (size_t i = 0; i < builder->faces.count; i++) {
        const mm_face *face = &builder->faces.items[i];
        mm_vertex *corners = builder->corners.items + face->first;
        const mm_vector normal = mm_polygon_normal(corners, face->count);
        for (uint32_t corner = 0; corner < face->count; corner++) {
            if (lacks_normal(&corners[corner])) {
                set_normal(&corners[corner], normal);
            }
        }
    }
}

static void measure_face(const mm_vertex *corners, uint32_t count, share *shares) {
    const mm_vector normal = mm_polygon_normal(corners, count);
    for (uint32_t i = 0; i < count; i++) {
        const mm_vector at = mm_vertex_position(&corners[i]);
        const mm_vector a = mm_vector_subtract(mm_vertex_position(&corners[(i + 1) % count]), at);
        const mm_vector b =
            mm_vector_subtract(mm_vertex_position(&corners[i == 0 ? count - 1 : i - 1]), at);
        const double sine = mm_vector_length(mm_vector_cross(a, b));
        shares[i].normal = normal;
        shares[i].angle = sine > 0 ? mm_atan2(sine, mm_vector_dot(a, b)) : 0;
    }
}

static bool link_by_position(const mm_mesh_builder *builder, share *shares) {
    mm_names firsts = {0};
    bool linked = true;
    for (uint32_t i = 0; linked && i < builder->corners.count; i++) {
        const float *position = builder->corners.items[i].position;
        const uint32_t first = mm_names_find(&firsts, position, 3 * sizeof *position);
        if (first == MM_NO_INDEX) {
            shares[i].next = i;
            linked = mm_names_put(&firsts, position, 3 * sizeof *position, i);
        } else {
            shares[i].next = shares[first].next;
            shares[first].next = i;
        }
    }
    mm_names_free(&firsts);
    return linked;
}

static mm_vector blended_normal(const share *shares, uint32_t corner) {
    const mm_vector own = shares[corner].normal;
    /* Every corner of a ring adds it up from the same one, so that those that blend the same faces
     * get the same bits, and can be one vertex. */
    uint32_t first = corner;
    uint32_t met = 1;
    for (uint32_t other = shares[corner].next; other != corner; other = shares[other].next) {
        first = other < first ? other : first;
        if (++met > MOST_BLENDED) {
            return own;
        }
    }
    mm_vector sum = {0, 0, 0};
    for (uint32_t other = first; met > 0; other = shares[other].next, met--) {
        if (mm_vector_dot(own, shares[other].normal) >= CREASE_COSINE) {
            sum = mm_vector_add(sum, mm_vector_scale(shares[other].normal, shares[other].angle));
        }
    }
    return mm_vector_normalise(&sum) ? sum : own;
}

static bool fill_smooth(mm_mesh_builder *builder) {
    share *shares = calloc(builder->corners.count, sizeof *shares);
    if (!shares || !link_by_position(builder, shares)) {
        free(shares);
        return false;
    }
    for (size_t i = 0; i < builder->faces.count; i++) {
        const mm_face *face = &builder->faces.items[i];
        measure_face(builder->corners.items + face->first, face->count, shares + face->first);
    }
    for (uint32_t i = 0; i < builder->corners.count; i++) {
        if (lacks_normal(&builder->corners.items[i])) {
            set_normal(&builder->corners.items[i], blended_normal(shares, i));
        }
    }
    free(shares);
    return true;
}

bool mm_builder_fill_normals(mm_mesh_builder *builder) {
    if (!builder->smooth) {
        fill_flat(builder);
        return true;
    }
    for (size_t i = 0; i < builder->corners.count; i++) {
        if (lacks_normal(&builder->corners.items[i])) {
            return fill_smooth(builder);
        }
    }
    return true;
}

/* Many small triangles go by the distance of their centres. That would shuffle a few large ones,
 * such as two panes seen at a slant, so those go by which side of each other's planes they lie on:
 * the order of a BSP tree, though with none kept and no triangle cut. */
#include "render/scene/triangle_order.h"

enum {
    MOST_TO_PARTITION = 128 /* it may take the square of this many steps */
};

typedef struct mm_sorted_triangle {
    const uint32_t *corners;
    float centre[3]; /* from the eye, times three */
    float distance;  /* squared */
} mm_sorted_triangle;

static mm_vector centre_of(const mm_sorted_triangle *triangle) {
    return mm_vector_of(triangle->centre);
}

/* Twice its area long. */
static mm_vector normal_of(const mm_vertex *vertices, const mm_sorted_triangle *triangle) {
    const mm_vector first = mm_vector_of(vertices[triangle->corners[0]].position);
    return mm_vector_cross(
        mm_vector_subtract(mm_vector_of(vertices[triangle->corners[1]].position), first),
        mm_vector_subtract(mm_vector_of(vertices[triangle->corners[2]].position), first));
}

static void swap(mm_sorted_triangle *a, mm_sorted_triangle *b) {
    const mm_sorted_triangle kept = *a;
    *a = *b;
    *b = kept;
}

/* The largest makes the best divider, since the plane of a small one may cut through it. */
static size_t largest_of(const mm_vertex *vertices, const mm_sorted_triangle *triangles,
                         size_t count) {
    size_t largest = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const mm_vector normal = normal_of(vertices, &triangles[i]);
        const double size = mm_vector_dot(normal, normal);
        largest = size > most ? i : largest;
        most = size > most ? size : most;
    }
    return largest;
}

/* As in a quicksort: those beyond one's plane, then it and those in its plane, then the rest. */
static void partition(const mm_vertex *vertices, mm_sorted_triangle *triangles, size_t count) {
    if (count < 2) {
        return;
    }
    const mm_sorted_triangle *divider = &triangles[largest_of(vertices, triangles, count)];
    const mm_vector normal = normal_of(vertices, divider);
    const double plane = mm_vector_dot(normal, centre_of(divider));
    size_t beyond = 0;
    size_t nearer = count;
    for (size_t i = 0; i < nearer;) {
        const double side = mm_vector_dot(normal, centre_of(&triangles[i])) / plane; /* 1 in it */
        if (side > 1 + 1e-6) {
            swap(&triangles[beyond++], &triangles[i++]);
        } else if (side < 1 - 1e-6) {
            swap(&triangles[--nearer], &triangles[i]);
        } else {
            i++;
        }
    }
    partition(vertices, triangles, beyond);
    partition(vertices, triangles + nearer, count - nearer);
}

static int further_first(const void *a, const void *b) {
    const mm_sorted_triangle *left = a;
    const mm_sorted_triangle *right = b;
    if (left->distance != right->distance) {
        return left->distance > right->distance ? -1 : 1;
    }
    return left->corners < right->corners ? -1 : 1;
}

bool mm_triangle_order_add(mm_triangle_order *order, const mm_mesh *mesh, size_t part,
                           mm_vector eye) {
    size_t first = 0;
    size_t count = 0;
    const mm_vertex *vertices = mm_mesh_vertices(mesh);
    const uint32_t *indices = mm_mesh_indices(mesh, &count);
    mm_mesh_part_indices(mesh, part, &first, &count);
    count /= 3;
    if (!mm_array_reserve(&order->triangles, count) ||
        !mm_array_reserve(&order->indices, order->indices.count + 3 * count)) {
        return false;
    }
    mm_sorted_triangle *triangles = order->triangles.items;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = &indices[first + 3 * i];
        mm_vector sum = mm_vector_scale(eye, -3);
        for (size_t k = 0; k < 3; k++) {
            sum = mm_vector_add(sum, mm_vector_of(vertices[corners[k]].position));
        }
        triangles[i] = (mm_sorted_triangle){
            corners, {(float)sum.x, (float)sum.y, (float)sum.z}, (float)mm_vector_dot(sum, sum)};
    }
    if (count <= MOST_TO_PARTITION) {
        partition(vertices, triangles, count);
    } else {
        qsort(triangles, count, sizeof *triangles, further_first);
    }
    for (size_t i = 0; i < count; i++, order->indices.count += 3) {
        memcpy(order->indices.items + order->indices.count, triangles[i].corners,
               3 * sizeof(uint32_t));
    }
    return true;
}

void mm_triangle_order_free(mm_triangle_order *order) {
    free(order->indices.items);
    free(order->triangles.items);
    *order = (mm_triangle_order){0};
}

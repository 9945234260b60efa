/* A glTF's accessors, which say how to read numbers from a buffer view. */
#include "formats/import/models/draco.h"
#include "formats/import/models/gltf.h"

/* glTF's component types. */
enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT
};

/* Items that are known to lie inside their view. */
typedef struct item_list {
    const char *first;
    size_t stride;
    int type;
} item_list;

static bool is_damaged(const mm_gltf_reader *gltf, uint32_t accessor, const char *cause) {
    return mm_asset_fail(&gltf->model->asset, "the file is damaged or cut short: accessor %u %s",
                         (unsigned)accessor, cause);
}

/* 0 for an unknown type. */
static size_t size_of(int type) {
    return type == BYTE || type == UNSIGNED_BYTE     ? 1
           : type == SHORT || type == UNSIGNED_SHORT ? 2
           : type == UNSIGNED_INT || type == FLOAT   ? 4
                                                     : 0;
}

static bool is_unsigned(int type) {
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

static bool find_items(mm_gltf_reader *gltf, uint32_t accessor, mm_gltf_source source,
                       uint64_t count, uint32_t width, item_list *items) {
    mm_span bytes;
    if (!mm_gltf_view_bytes(gltf, source.view, &bytes)) {
        return false;
    }
    const uint64_t size = (uint64_t)size_of(source.component_type) * width;
    const uint64_t given = gltf->document->views.items[source.view].range.stride;
    const uint64_t stride = given > 0 ? given : size;
    if (source.offset > bytes.size ||
        (count > 0 && (count - 1) * stride + size > bytes.size - source.offset)) {
        return is_damaged(gltf, accessor, "runs past the end of its buffer view");
    }
    *items = (item_list){bytes.at + source.offset, (size_t)stride, source.component_type};
    return true;
}

static double number_at(const item_list *items, size_t item, size_t component) {
    const size_t size = size_of(items->type);
    const mm_span bytes = {items->first + item * items->stride + component * size, size};
    return items->type == FLOAT       ? mm_span_real(bytes, MM_LITTLE_ENDIAN)
           : is_unsigned(items->type) ? (double)mm_span_whole(bytes, MM_LITTLE_ENDIAN)
                                      : (double)mm_span_signed(bytes, MM_LITTLE_ENDIAN);
}

/* Where an accessor's numbers go. One of the two is NULL. */
typedef struct destination {
    float *floats;
    uint32_t *indices;
} destination;

static void copy_item(const item_list *items, size_t from, size_t width, destination into,
                      size_t to) {
    for (size_t i = 0; i < width; i++) {
        const double number = number_at(items, from, i);
        if (into.floats) {
            into.floats[to * width + i] = (float)number;
        } else if (into.indices) {
            into.indices[to * width + i] = (uint32_t)number;
        }
    }
}

/* Without a view the items are zero. Then a sparse accessor replaces some of them. */
static bool copy_items(mm_gltf_reader *gltf, uint32_t index, destination into) {
    const mm_gltf_accessor_entry *accessor = &gltf->document->accessors.items[index];
    item_list items = {0};
    if (accessor->source.view != MM_GLTF_NONE) {
        if (!find_items(gltf, index, accessor->source, accessor->count, accessor->width, &items)) {
            return false;
        }
        for (size_t i = 0; i < accessor->count; i++) {
            copy_item(&items, i, accessor->width, into, i);
        }
    }
    const uint64_t count = accessor->sparse_count;
    if (count > accessor->count ||
        (count > 0 && !is_unsigned(accessor->sparse_indices.component_type))) {
        return is_damaged(gltf, index, "has unsound sparse indices");
    }
    item_list places = {0};
    if (count > 0 &&
        (!find_items(gltf, index, accessor->sparse_indices, count, 1, &places) ||
         !find_items(gltf, index, accessor->sparse_values, count, accessor->width, &items))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const double place = number_at(&places, i, 0);
        if (place >= (double)accessor->count) {
            return is_damaged(gltf, index, "has a sparse index past its count");
        }
        copy_item(&items, i, accessor->width, into, (size_t)place);
    }
    return true;
}

/* NULL unless it is one of the document's, of a fit shape, and all in its view. */
static const mm_gltf_accessor_entry *check_accessor(mm_gltf_reader *gltf, uint32_t index,
                                                    uint32_t narrowest, uint32_t widest) {
    if (!mm_gltf_has(gltf, "accessor", index, gltf->document->accessors.count)) {
        return NULL;
    }
    const mm_gltf_accessor_entry *accessor = &gltf->document->accessors.items[index];
    const mm_asset *asset = &gltf->model->asset;
    item_list items;
    if (size_of(accessor->source.component_type) == 0 || accessor->width < narrowest ||
        accessor->width > widest) {
        is_damaged(gltf, index, "has the wrong type for its use");
    } else if (accessor->count >= UINT32_MAX ||
               accessor->count * accessor->width * 4 >
                   asset->importer->budget->limits->most[MM_LIMIT_ASSETS]) {
        mm_asset_pass_limit(asset, MM_LIMIT_ASSETS);
    } else if (accessor->source.view == MM_GLTF_NONE ||
               find_items(gltf, index, accessor->source, accessor->count, accessor->width,
                          &items)) {
        return accessor;
    }
    return NULL;
}

/* Makes whole numbers run from 0 or -1 to 1, if the accessor asks for that. */
static void normalize(const mm_gltf_accessor_entry *accessor, float *values, size_t count) {
    const int type = accessor->source.component_type;
    const size_t bits = 8 * size_of(type) - !is_unsigned(type);
    const double largest = (double)((UINT64_C(1) << bits) - 1);
    for (size_t i = 0; accessor->normalized && type != FLOAT && i < count; i++) {
        values[i] = values[i] < -largest ? -1 : (float)(values[i] / largest);
    }
}

bool mm_gltf_read_floats(mm_gltf_reader *gltf, uint32_t index, uint32_t narrowest, uint32_t widest,
                         mm_attribute *attribute) {
    *attribute = (mm_attribute){0};
    if (index == MM_GLTF_NONE) {
        return true;
    }
    const mm_gltf_accessor_entry *accessor = check_accessor(gltf, index, narrowest, widest);
    if (!accessor) {
        return false;
    }
    if (!gltf->attributes[index].values) {
        const uint64_t count = accessor->count * accessor->width;
        float *values = mm_model_room(gltf->model, count, sizeof *values);
        if (!values || !copy_items(gltf, index, (destination){.floats = values})) {
            return false;
        }
        normalize(accessor, values, (size_t)count);
        gltf->attributes[index] =
            (mm_attribute){values, (uint32_t)accessor->count, accessor->width};
    }
    *attribute = gltf->attributes[index];
    return true;
}

bool mm_gltf_read_indices(mm_gltf_reader *gltf, uint32_t index, mm_model_primitive *primitive) {
    const mm_gltf_accessor_entry *accessor = check_accessor(gltf, index, 1, 1);
    if (accessor && !is_unsigned(accessor->source.component_type)) {
        return is_damaged(gltf, index, "has the wrong type for indices");
    }
    uint32_t *indices =
        accessor ? mm_model_room(gltf->model, accessor->count, sizeof *indices) : NULL;
    if (!indices) {
        return false;
    }
    primitive->indices = indices;
    primitive->index_count = (uint32_t)accessor->count;
    return copy_items(gltf, index, (destination){.indices = indices});
}

/* ---- Draco ---- */

#ifdef MM_WITH_DRACO

static bool has_damaged_draco(const mm_gltf_reader *gltf, uint32_t view) {
    return mm_asset_fail(&gltf->model->asset,
                         "the KHR_draco_mesh_compression data of buffer view %u is damaged",
                         (unsigned)view);
}

static bool read_draco_attributes(mm_gltf_reader *gltf, const mm_gltf_primitive *from,
                                  const mm_draco_mesh *mesh, uint32_t count) {
    for (size_t i = 0; i < from->draco_attributes.count; i++) {
        const mm_gltf_attribute packed = from->draco_attributes.items[i];
        const uint32_t index = mm_gltf_find_attribute(from->attributes, packed.name);
        if (index == MM_GLTF_NONE) {
            continue;
        }
        const mm_gltf_accessor_entry *accessor = check_accessor(gltf, index, 1, 16);
        float *values =
            accessor ? mm_model_room(gltf->model, count, accessor->width * sizeof *values) : NULL;
        if (!values) {
            return false;
        }
        if (!mm_draco_read_attribute(mesh, packed.index, accessor->width, values)) {
            return has_damaged_draco(gltf, from->draco_view);
        }
        normalize(accessor, values, (size_t)count * accessor->width);
        gltf->attributes[index] = (mm_attribute){values, count, accessor->width};
    }
    return true;
}

bool mm_gltf_read_draco(mm_gltf_reader *gltf, const mm_gltf_primitive *from,
                        mm_model_primitive *primitive) {
    mm_span bytes;
    if (!mm_gltf_view_bytes(gltf, from->draco_view, &bytes)) {
        return false;
    }
    uint32_t vertex_count = 0;
    uint32_t triangle_count = 0;
    mm_draco_mesh *mesh = mm_draco_decode(bytes.at, bytes.size, &vertex_count, &triangle_count);
    if (!mesh) {
        return has_damaged_draco(gltf, from->draco_view);
    }
    uint32_t *indices = mm_model_room(gltf->model, triangle_count, 3 * sizeof *indices);
    if (indices) {
        mm_draco_read_indices(mesh, indices);
        primitive->topology = MM_TRIANGLE_LIST;
        primitive->indices = indices;
        primitive->index_count = 3 * triangle_count;
    }
    const bool read = indices && read_draco_attributes(gltf, from, mesh, vertex_count);
    mm_draco_free(mesh);
    return read;
}

#else

/* A file that does not require Draco has the same mesh in its accessors. */
bool mm_gltf_read_draco(mm_gltf_reader *gltf, const mm_gltf_primitive *from,
                        mm_model_primitive *primitive) {
    return from->indices == MM_GLTF_NONE || mm_gltf_read_indices(gltf, from->indices, primitive);
}

#endif

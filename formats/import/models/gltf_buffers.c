/* A glTF's buffers, and the views into them. */
#include "formats/import/models/gltf.h"

#ifdef MM_WITH_MESHOPT
#include <meshoptimizer.h>
#endif

const char *mm_gltf_find_uri(mm_model *model, const char *uri) {
    char *name = mm_model_room(model, strlen(uri), 1);
    size_t size = 0;
    while (name && *uri != '\0') {
        if (*uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2) {
            const char digits[] = {uri[1], uri[2], '\0'};
            name[size++] = (char)strtol(digits, NULL, 16);
            uri += 3;
        } else {
            name[size++] = *uri++;
        }
    }
    return name ? mm_asset_find(&model->asset, (mm_span){name, size}, &model->arena) : NULL;
}

/* Many buffers could name one large file, so together they are held to the limit. */
static bool load_file(mm_gltf_reader *gltf, const char *uri, mm_buffer *bytes) {
    mm_asset file = gltf->model->asset;
    file.path = mm_gltf_find_uri(gltf->model, uri);
    if (!file.path || !mm_asset_read(&file, bytes)) {
        return false;
    }
    gltf->file_bytes += bytes->size;
    return gltf->file_bytes <= file.importer->budget->limits->most[MM_LIMIT_ASSETS] ||
           mm_asset_pass_limit(&file, MM_LIMIT_ASSETS);
}

static bool buffer_bytes(mm_gltf_reader *gltf, uint32_t index, mm_span *bytes) {
    if (!mm_gltf_has(gltf, "buffer", index, gltf->document->buffers.count)) {
        return false;
    }
    const mm_gltf_resource *buffer = &gltf->document->buffers.items[index];
    mm_buffer *file = &gltf->files[index];
    if (buffer->uri && file->size == 0 && !load_file(gltf, buffer->uri, file)) {
        return false;
    }
    *bytes = buffer->uri          ? mm_span_of(file)
             : buffer->data.items ? (mm_span){(const char *)buffer->data.items, buffer->data.count}
             : index == 0         ? gltf->binary
                                  : (mm_span){0};
    if (!bytes->at) {
        return mm_asset_fail(&gltf->model->asset,
                             "the file is damaged or cut short: buffer %u has no data",
                             (unsigned)index);
    }
    return bytes->size >= buffer->length ||
           mm_asset_fail(&gltf->model->asset,
                         "buffer %u is cut short: it has %zu of its %llu bytes", (unsigned)index,
                         bytes->size, (unsigned long long)buffer->length);
}

static bool range_bytes(mm_gltf_reader *gltf, uint32_t view, mm_gltf_range range, mm_span *bytes) {
    mm_span whole;
    if (!buffer_bytes(gltf, range.buffer, &whole)) {
        return false;
    }
    if (range.offset > whole.size || range.length > whole.size - range.offset) {
        return mm_asset_fail(&gltf->model->asset,
                             "the file is damaged or cut short: buffer view %u runs past the end "
                             "of its buffer",
                             (unsigned)view);
    }
    *bytes = (mm_span){whole.at + range.offset, (size_t)range.length};
    return true;
}

#ifdef MM_WITH_MESHOPT

/* meshoptimizer only asserts what is checked here. */
static bool unfilter(const char *filter, void *items, size_t count, size_t stride) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && stride <= 8) {
        meshopt_decodeFilterOct(items, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(items, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(items, count, stride);
    } else {
        return *filter == '\0' || strcmp(filter, "NONE") == 0;
    }
    return true;
}

static bool decode_meshopt(const mm_gltf_view *view, mm_span packed, void *items) {
    const unsigned char *bytes = (const unsigned char *)packed.at;
    const size_t count = (size_t)view->meshopt.count;
    const size_t stride = (size_t)view->meshopt.range.stride;
    const char *mode = view->meshopt.mode;
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        return stride % 4 == 0 && stride <= 256 &&
               meshopt_decodeVertexBuffer(items, count, stride, bytes, packed.size) == 0 &&
               unfilter(view->meshopt.filter, items, count, stride);
    }
    if (stride != 2 && stride != 4) {
        return false;
    }
    if (strcmp(mode, "TRIANGLES") == 0) {
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(items, count, stride, bytes, packed.size) == 0;
    }
    return strcmp(mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(items, count, stride, bytes, packed.size) == 0;
}

static bool unpack_view(mm_gltf_reader *gltf, uint32_t index, mm_span *bytes) {
    const mm_gltf_view *view = &gltf->document->views.items[index];
    const uint64_t size = view->meshopt.count * view->meshopt.range.stride; /* each is 32 bits */
    mm_span packed = {0};
    char *items = range_bytes(gltf, index, view->meshopt.range, &packed)
                      ? mm_model_room(gltf->model, size, 1)
                      : NULL;
    if (!items) {
        return false;
    }
    if (size == 0 || !decode_meshopt(view, packed, items)) {
        return mm_asset_fail(&gltf->model->asset,
                             "the EXT_meshopt_compression data of buffer view %u is damaged",
                             (unsigned)index);
    }
    *bytes = (mm_span){items, (size_t)size};
    return true;
}

#endif

bool mm_gltf_view_bytes(mm_gltf_reader *gltf, uint32_t index, mm_span *bytes) {
    if (!mm_gltf_has(gltf, "buffer view", index, gltf->document->views.count)) {
        return false;
    }
    const mm_gltf_view *view = &gltf->document->views.items[index];
    mm_span *known = &gltf->views[index];
#ifdef MM_WITH_MESHOPT
    if (!known->at && view->meshopt.range.buffer != MM_GLTF_NONE &&
        !unpack_view(gltf, index, known)) {
        return false;
    }
#endif
    const bool found = known->at || range_bytes(gltf, index, view->range, known);
    *bytes = *known;
    return found;
}

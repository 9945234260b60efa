#include "formats/export/gltf.h"

#include "vm/base/number.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    PLACEHOLDER = 1
};

static const char *const list_names[MM_GLTF_LIST_COUNT] = {
    "nodes",    "cameras",   "meshes",      "skins",    "materials", "textures", "images",
    "samplers", "accessors", "bufferViews", "channels", "samplers",  "lights"};

static const char *const extension_names[MM_GLTF_EXTENSION_COUNT] = {
    "KHR_lights_punctual", "KHR_materials_unlit", "KHR_materials_emissive_strength",
    "KHR_texture_transform"};

/* ---- JSON. Numbers go in as raw text, since cJSON's own depend on the locale. ---- */

cJSON *mm_gltf_put(mm_gltf *gltf, cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return item;
    }
    cJSON_Delete(item);
    gltf->failed = true;
    return NULL;
}

void mm_gltf_put_text(mm_gltf *gltf, cJSON *parent, const char *key, const char *text) {
    mm_gltf_put(gltf, parent, key, cJSON_CreateString(text));
}

void mm_gltf_put_whole(mm_gltf *gltf, cJSON *parent, const char *key, uint64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    mm_gltf_put(gltf, parent, key, cJSON_CreateRaw(digits));
}

void mm_gltf_put_float(mm_gltf *gltf, cJSON *parent, const char *key, float value) {
    mm_gltf_put(gltf, parent, key, cJSON_CreateRaw(mm_number_exact_float(value).text));
}

void mm_gltf_put_floats(mm_gltf *gltf, cJSON *parent, const char *key, const float *values,
                        size_t count) {
    cJSON *array = mm_gltf_put(gltf, parent, key, cJSON_CreateArray());
    for (size_t i = 0; i < count; i++) {
        mm_gltf_put_float(gltf, array, NULL, values[i]);
    }
}

cJSON *mm_gltf_extend(mm_gltf *gltf, cJSON *parent, mm_gltf_extension extension) {
    gltf->uses[extension] = true;
    cJSON *extensions = mm_gltf_put(gltf, parent, "extensions", cJSON_CreateObject());
    return mm_gltf_put(gltf, extensions, extension_names[extension], cJSON_CreateObject());
}

uint32_t mm_gltf_add(mm_gltf *gltf, mm_gltf_list list, cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    gltf->failed |= !text;
    mm_buffer_append_char(&gltf->lists[list], gltf->counts[list] == 0 ? '[' : ',');
    mm_buffer_append_text(&gltf->lists[list], text ? text : "");
    cJSON_free(text);
    cJSON_Delete(object);
    return gltf->counts[list]++;
}

uint32_t mm_gltf_recall(const mm_gltf *gltf, const void *key, size_t size) {
    return mm_names_find(&gltf->shared, key, size);
}

uint32_t mm_gltf_remember(mm_gltf *gltf, const void *key, size_t size, uint32_t index) {
    const void *kept = mm_arena_copy(&gltf->arena, key, size);
    gltf->failed |= !kept || !mm_names_put(&gltf->shared, kept, size, index);
    return index;
}

void mm_gltf_step(mm_gltf *gltf, const mm_exporter *exporter, size_t done, size_t total) {
    gltf->cancelled |= !mm_progress_step(&exporter->options->progress, done, total);
    gltf->failed |= gltf->cancelled;
}

/* ---- Binary data ---- */

static uint64_t padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

void *mm_gltf_keep(mm_gltf *gltf, size_t count, size_t item_size) {
    void *room = mm_arena_zeroed(&gltf->arena, count, item_size);
    gltf->failed |= !room;
    return room;
}

uint64_t mm_gltf_append(mm_gltf *gltf, mm_gltf_span span) {
    const uint64_t offset = gltf->binary_size - gltf->view_start;
    gltf->failed |= !mm_array_push(&gltf->spans, span);
    gltf->binary_size += span.size;
    return offset;
}

uint32_t mm_gltf_end_view(mm_gltf *gltf, mm_gltf_target target) {
    if (gltf->binary_size == gltf->view_start) {
        return MM_NO_INDEX;
    }
    cJSON *view = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, view, "buffer", 0);
    mm_gltf_put_whole(gltf, view, "byteOffset", gltf->view_start);
    mm_gltf_put_whole(gltf, view, "byteLength", gltf->binary_size - gltf->view_start);
    if (target != MM_GLTF_NO_TARGET) {
        mm_gltf_put_whole(gltf, view, "target", target);
    }
    const size_t padding = (size_t)(padded(gltf->binary_size) - gltf->binary_size);
    if (padding > 0) {
        mm_gltf_append(gltf, (mm_gltf_span){"\0\0", padding, false});
    }
    gltf->view_start = gltf->binary_size;
    return mm_gltf_add(gltf, MM_GLTF_BUFFER_VIEWS, view);
}

uint32_t mm_gltf_add_accessor(mm_gltf *gltf, mm_gltf_accessor accessor) {
    static const char *const types[] = {"SCALAR", "SCALAR", "VEC2", "VEC3", "VEC4"};
    cJSON *object = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, object, "bufferView", gltf->counts[MM_GLTF_BUFFER_VIEWS]);
    if (accessor.offset > 0) {
        mm_gltf_put_whole(gltf, object, "byteOffset", accessor.offset);
    }
    mm_gltf_put_whole(gltf, object, "componentType",
                      accessor.is_short    ? UNSIGNED_SHORT
                      : accessor.width > 0 ? FLOAT
                                           : UNSIGNED_INT);
    mm_gltf_put_whole(gltf, object, "count", accessor.count);
    mm_gltf_put_text(gltf, object, "type", accessor.width == 16 ? "MAT4" : types[accessor.width]);
    if (accessor.low) {
        mm_gltf_put_floats(gltf, object, "min", accessor.low, accessor.width);
        mm_gltf_put_floats(gltf, object, "max", accessor.high, accessor.width);
    }
    return mm_gltf_add(gltf, MM_GLTF_ACCESSORS, object);
}

uint32_t mm_gltf_add_attribute(mm_gltf *gltf, const float *values, size_t count, size_t width,
                               bool has_bounds) {
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; has_bounds && i < count * width; i++) {
        low[i % width] = fminf(low[i % width], values[i]);
        high[i % width] = fmaxf(high[i % width], values[i]);
    }
    mm_gltf_append(gltf, (mm_gltf_span){values, 4 * count * width, true});
    const uint32_t accessor = mm_gltf_add_accessor(
        gltf, (mm_gltf_accessor){0, count, width, has_bounds ? low : NULL, high, false});
    mm_gltf_end_view(gltf, MM_GLTF_VERTICES);
    return accessor;
}

/* ---- Animation ---- */

uint32_t mm_gltf_add_times(mm_gltf *gltf, const float *times, size_t count) {
    const uint64_t offset = mm_gltf_append(gltf, (mm_gltf_span){times, 4 * count, true});
    return mm_gltf_add_accessor(
        gltf, (mm_gltf_accessor){offset, count, 1, times, &times[count - 1], false});
}

uint32_t mm_gltf_add_values(mm_gltf *gltf, const float *values, size_t count, size_t width) {
    const uint64_t offset = mm_gltf_append(gltf, (mm_gltf_span){values, 4 * count * width, true});
    return mm_gltf_add_accessor(
        gltf, (mm_gltf_accessor){.offset = offset, .count = count, .width = width});
}

void mm_gltf_add_channel(mm_gltf *gltf, const char *property, uint32_t times, uint32_t values,
                         const char *interpolation) {
    cJSON *sampler = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, sampler, "input", times);
    mm_gltf_put_whole(gltf, sampler, "output", values);
    mm_gltf_put_text(gltf, sampler, "interpolation", interpolation);
    cJSON *channel = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, channel, "sampler", mm_gltf_add(gltf, MM_GLTF_SAMPLERS, sampler));
    cJSON *target = mm_gltf_put(gltf, channel, "target", cJSON_CreateObject());
    mm_gltf_put_whole(gltf, target, "node", gltf->counts[MM_GLTF_NODES]);
    mm_gltf_put_text(gltf, target, "path", property);
    mm_gltf_add(gltf, MM_GLTF_CHANNELS, channel);
}

/* ---- The file ---- */

/* A list's text may be hundreds of megabytes, so it is never copied. The document holds only a
 * placeholder, which is a byte that JSON never has, and then the list's number. */
static void put_list(mm_gltf *gltf, cJSON *parent, mm_gltf_list list) {
    if (gltf->counts[list] > 0) { /* glTF forbids empty arrays */
        const char placeholder[] = {PLACEHOLDER, (char)('A' + list), '\0'};
        mm_buffer_append_char(&gltf->lists[list], ']');
        gltf->failed |= gltf->lists[list].failed;
        mm_gltf_put(gltf, parent, list_names[list], cJSON_CreateRaw(placeholder));
    }
}

/* Puts a list of one object, and returns that. */
static cJSON *put_only(mm_gltf *gltf, cJSON *root, const char *key, cJSON *object) {
    return mm_gltf_put(gltf, mm_gltf_put(gltf, root, key, cJSON_CreateArray()), NULL, object);
}

static void put_extensions(mm_gltf *gltf, cJSON *root) {
    if (gltf->counts[MM_GLTF_LIGHTS] > 0) {
        put_list(gltf, mm_gltf_extend(gltf, root, MM_GLTF_PUNCTUAL_LIGHTS), MM_GLTF_LIGHTS);
    }
    cJSON *used = NULL;
    for (mm_gltf_extension extension = 0; extension < MM_GLTF_EXTENSION_COUNT; extension++) {
        if (gltf->uses[extension]) {
            used = used ? used : mm_gltf_put(gltf, root, "extensionsUsed", cJSON_CreateArray());
            mm_gltf_put_text(gltf, used, NULL, extension_names[extension]);
        }
    }
}

static char *print_document(mm_gltf *gltf, cJSON *scene) {
    cJSON *root = cJSON_CreateObject();
    cJSON *asset = mm_gltf_put(gltf, root, "asset", cJSON_CreateObject());
    mm_gltf_put_text(gltf, asset, "version", "2.0");
    mm_gltf_put_text(gltf, asset, "generator", "Motion Machine");
    put_extensions(gltf, root);
    mm_gltf_put_whole(gltf, root, "scene", 0);
    put_only(gltf, root, "scenes", scene);
    for (mm_gltf_list list = 0; list < MM_GLTF_CHANNELS; list++) {
        put_list(gltf, root, list);
    }
    if (gltf->counts[MM_GLTF_CHANNELS] > 0) {
        cJSON *animation = put_only(gltf, root, "animations", cJSON_CreateObject());
        mm_gltf_put_text(gltf, animation, "name", "motion");
        put_list(gltf, animation, MM_GLTF_CHANNELS);
        put_list(gltf, animation, MM_GLTF_SAMPLERS);
    }
    if (gltf->binary_size > 0) {
        cJSON *buffer = put_only(gltf, root, "buffers", cJSON_CreateObject());
        mm_gltf_put_whole(gltf, buffer, "byteLength", gltf->binary_size);
    }
    char *text = gltf->failed ? NULL : cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text;
}

/* Gives the size of the JSON with its lists filled in, and writes it if there is an output. */
static uint64_t write_json(const mm_gltf *gltf, const char *json, mm_output *output) {
    static const mm_buffer nothing = {0};
    uint64_t size = 0;
    while (*json != '\0') {
        const char *placeholder = strchr(json, PLACEHOLDER);
        const size_t plain = placeholder ? (size_t)(placeholder - json) : strlen(json);
        const mm_buffer *list = placeholder ? &gltf->lists[placeholder[1] - 'A'] : &nothing;
        if (output) {
            mm_output_write(output, json, plain);
            mm_output_write(output, list->bytes, list->size);
        }
        size += plain + list->size;
        json += plain + (placeholder ? 2 : 0);
    }
    return size;
}

static void write_binary(mm_gltf *gltf, const mm_exporter *exporter, mm_output *output) {
    mm_write_words(output, (uint32_t[]){(uint32_t)gltf->binary_size, BINARY_CHUNK}, 2);
    for (size_t i = 0; i < gltf->spans.count && !gltf->cancelled; i++) {
        const mm_gltf_span *span = &gltf->spans.items[i];
        if (span->is_words) {
            mm_write_words(output, span->bytes, span->size / 4);
        } else {
            mm_output_write(output, span->bytes, span->size);
        }
        mm_gltf_step(gltf, exporter, i + 1, gltf->spans.count);
    }
}

static bool write_container(mm_gltf *gltf, const char *json, const mm_exporter *exporter,
                            mm_output *output) {
    const uint64_t json_size = write_json(gltf, json, NULL);
    const uint64_t total = HEADER_SIZE + CHUNK_HEADER_SIZE + padded(json_size) +
                           (gltf->binary_size > 0 ? CHUNK_HEADER_SIZE + gltf->binary_size : 0);
    if (total > UINT32_MAX) {
        return mm_report_error(exporter->report, exporter->options->path,
                               "the scene is more than the 4 GB that a .glb can hold");
    }
    if (!mm_exporter_check_bytes(exporter, total)) {
        return false;
    }
    const uint32_t headers[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)total,
                                (uint32_t)padded(json_size), JSON_CHUNK};
    mm_write_words(output, headers, MM_COUNT_OF(headers));
    write_json(gltf, json, output);
    mm_output_write(output, "   ", (size_t)(padded(json_size) - json_size));
    if (gltf->binary_size > 0) {
        write_binary(gltf, exporter, output);
    }
    return !gltf->cancelled && mm_output_commit(output, 1, exporter->report);
}

bool mm_gltf_save(mm_gltf *gltf, cJSON *scene, const mm_exporter *exporter, mm_output *output) {
    char *json = print_document(gltf, scene);
    const bool saved = json ? write_container(gltf, json, exporter, output)
                            : !gltf->cancelled && mm_report_no_memory(exporter->report);
    cJSON_free(json);
    return saved;
}

void mm_gltf_free(mm_gltf *gltf) {
    for (mm_gltf_list list = 0; list < MM_GLTF_LIST_COUNT; list++) {
        mm_buffer_free(&gltf->lists[list]);
    }
    free(gltf->spans.items);
    mm_names_free(&gltf->shared);
    mm_arena_free(&gltf->arena);
}

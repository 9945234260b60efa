/* A glTF document as it is built, and the .glb container that it is saved in.
 *
 * Each object is printed as it is added, so a large scene never exists as one tree. Once memory
 * runs out, `failed` is set and the rest does no harm, so a writer need check only when it is done.
 */
#ifndef MM_FORMATS_EXPORT_GLTF_H
#define MM_FORMATS_EXPORT_GLTF_H

#include "formats/export/exporter.h"

#include <cJSON.h>

typedef enum mm_gltf_list {
    MM_GLTF_NODES,
    MM_GLTF_CAMERAS,
    MM_GLTF_MESHES,
    MM_GLTF_SKINS,
    MM_GLTF_MATERIALS,
    MM_GLTF_TEXTURES,
    MM_GLTF_IMAGES,
    MM_GLTF_TEXTURE_SAMPLERS,
    MM_GLTF_ACCESSORS,
    MM_GLTF_BUFFER_VIEWS,
    MM_GLTF_CHANNELS, /* from here on, they are not at the top level */
    MM_GLTF_SAMPLERS,
    MM_GLTF_LIGHTS,
    MM_GLTF_LIST_COUNT
} mm_gltf_list;

typedef enum mm_gltf_extension {
    MM_GLTF_PUNCTUAL_LIGHTS,
    MM_GLTF_UNLIT,
    MM_GLTF_EMISSIVE_STRENGTH,
    MM_GLTF_TEXTURE_TRANSFORM,
    MM_GLTF_EXTENSION_COUNT
} mm_gltf_extension;

/* The numbers are glTF's. */
typedef enum mm_gltf_target {
    MM_GLTF_NO_TARGET,
    MM_GLTF_VERTICES = 34962,
    MM_GLTF_INDICES = 34963
} mm_gltf_target;

typedef struct mm_gltf_span {
    const void *bytes;
    size_t size;
    bool is_words;
} mm_gltf_span;

/* A zeroed document is empty. */
typedef struct mm_gltf {
    mm_buffer lists[MM_GLTF_LIST_COUNT];
    uint32_t counts[MM_GLTF_LIST_COUNT];
    bool uses[MM_GLTF_EXTENSION_COUNT];
    MM_ARRAY(mm_gltf_span) spans; /* the binary chunk */
    uint64_t binary_size;
    uint64_t view_start; /* what follows belongs to the buffer view that has yet to be added */
    mm_arena arena;
    mm_names shared; /* see mm_gltf_recall() */
    bool failed;
    bool cancelled;
} mm_gltf;

/* ---- JSON ---- */

/* Adds an item to an object, or with a NULL key to an array, and returns it. The key must last. */
cJSON *mm_gltf_put(mm_gltf *gltf, cJSON *parent, const char *key, cJSON *item);
void mm_gltf_put_text(mm_gltf *gltf, cJSON *parent, const char *key, const char *text);
void mm_gltf_put_whole(mm_gltf *gltf, cJSON *parent, const char *key, uint64_t value);
void mm_gltf_put_float(mm_gltf *gltf, cJSON *parent, const char *key, float value);
void mm_gltf_put_floats(mm_gltf *gltf, cJSON *parent, const char *key, const float *values,
                        size_t count);

/* Gives an object an extension, and returns the extension's own object. */
cJSON *mm_gltf_extend(mm_gltf *gltf, cJSON *parent, mm_gltf_extension extension);

/* Adds the object to a list, frees it, and returns its index. */
uint32_t mm_gltf_add(mm_gltf *gltf, mm_gltf_list list, cJSON *object);

/* Whatever is the same is written once. A key is bytes with no padding, which start with a word
 * that says what kind of thing they decide. An unknown one gives MM_NO_INDEX. */
uint32_t mm_gltf_recall(const mm_gltf *gltf, const void *key, size_t size);
uint32_t mm_gltf_remember(mm_gltf *gltf, const void *key, size_t size, uint32_t index);

/* Tells the host how far the work has got. If that cancels it, the document has failed. */
void mm_gltf_step(mm_gltf *gltf, const mm_exporter *exporter, size_t done, size_t total);

/* ---- Binary data ---- */

/* Room that lasts as long as the document; NULL when memory runs out. */
void *mm_gltf_keep(mm_gltf *gltf, size_t count, size_t item_size);

/* Adds data, which must last, to the open buffer view, and returns its offset there. */
uint64_t mm_gltf_append(mm_gltf *gltf, mm_gltf_span span);

/* Adds the open buffer view, unless it is empty, and returns its index. */
uint32_t mm_gltf_end_view(mm_gltf *gltf, mm_gltf_target target);

typedef struct mm_gltf_accessor {
    uint64_t offset; /* in the open buffer view */
    size_t count;
    size_t width;     /* 1 to 4 floats, or 16; or 0, for one index */
    const float *low; /* the bounds, or NULL */
    const float *high;
    bool is_short; /* they are 16-bit integers, not floats */
} mm_gltf_accessor;

uint32_t mm_gltf_add_accessor(mm_gltf *gltf, mm_gltf_accessor accessor);

/* Adds vertex data, which must last, as a buffer view of its own, and returns its accessor. glTF
 * wants the bounds of positions. */
uint32_t mm_gltf_add_attribute(mm_gltf *gltf, const float *values, size_t count, size_t width,
                               bool has_bounds);

/* ---- Animation. Keys, which must last, go into the open buffer view. ---- */

uint32_t mm_gltf_add_times(mm_gltf *gltf, const float *times, size_t count);
uint32_t mm_gltf_add_values(mm_gltf *gltf, const float *values, size_t count, size_t width);

/* Animates a property, such as "scale", of the node that will be added next. */
void mm_gltf_add_channel(mm_gltf *gltf, const char *property, uint32_t times, uint32_t values,
                         const char *interpolation);

/* ---- The file ---- */

/* Takes the scene's object, and frees it. False, with the cause reported, on failure. */
bool mm_gltf_save(mm_gltf *gltf, cJSON *scene, const mm_exporter *exporter, mm_output *output);

void mm_gltf_free(mm_gltf *gltf);

#endif

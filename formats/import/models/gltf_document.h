/* A glTF's JSON as plain C, which tinygltf fills in. Nothing here has been checked: any index may
 * be out of range, and any size may be false. MM_GLTF_NONE marks an index that the file leaves out.
 */
#ifndef MM_FORMATS_IMPORT_MODELS_GLTF_DOCUMENT_H
#define MM_FORMATS_IMPORT_MODELS_GLTF_DOCUMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MM_GLTF_NONE UINT32_MAX

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the operand is a type */
#define MM_GLTF_LIST(type)                                                                         \
    struct {                                                                                       \
        type const *items;                                                                         \
        size_t count;                                                                              \
    }

typedef MM_GLTF_LIST(uint32_t) mm_gltf_indices;
typedef MM_GLTF_LIST(double) mm_gltf_numbers;
typedef MM_GLTF_LIST(const char *) mm_gltf_texts;

/* A buffer or an image. It has a file's URI, or the bytes of a data URI, or neither. */
typedef struct mm_gltf_resource {
    const char *uri; /* or NULL */
    MM_GLTF_LIST(unsigned char) data;
    uint64_t length; /* that a buffer claims */
    uint32_t view;   /* of an image */
} mm_gltf_resource;

typedef struct mm_gltf_range {
    uint32_t buffer;
    uint64_t offset;
    uint64_t length;
    uint64_t stride; /* 0 if the items are packed */
} mm_gltf_range;

typedef struct mm_gltf_view {
    mm_gltf_range range;
    struct {
        mm_gltf_range range; /* with no buffer, unless EXT_meshopt_compression is used */
        uint64_t count;
        const char *mode;
        const char *filter;
    } meshopt;
} mm_gltf_view;

/* Numbers of one type, at an offset in a buffer view. */
typedef struct mm_gltf_source {
    uint32_t view;
    uint64_t offset;
    int component_type;
} mm_gltf_source;

typedef struct mm_gltf_accessor_entry {
    mm_gltf_source source;
    uint64_t count;
    uint32_t width; /* numbers in each item */
    bool normalized;
    uint64_t sparse_count;
    mm_gltf_source sparse_indices;
    mm_gltf_source sparse_values;
} mm_gltf_accessor_entry;

/* The index is an accessor's, except in Draco's list, where it is that of one of its attributes. */
typedef struct mm_gltf_attribute {
    const char *name;
    uint32_t index;
} mm_gltf_attribute;

typedef MM_GLTF_LIST(mm_gltf_attribute) mm_gltf_attributes;

typedef struct mm_gltf_primitive {
    int mode;
    uint32_t material;
    uint32_t indices;
    mm_gltf_attributes attributes;
    MM_GLTF_LIST(mm_gltf_attributes) targets;
    uint32_t draco_view;
    mm_gltf_attributes draco_attributes;
} mm_gltf_primitive;

typedef struct mm_gltf_mesh {
    MM_GLTF_LIST(mm_gltf_primitive) primitives;
    mm_gltf_numbers weights;
    mm_gltf_texts target_names;
} mm_gltf_mesh;

typedef struct mm_gltf_node {
    const char *name;
    mm_gltf_indices children;
    uint32_t mesh;
    uint32_t skin;
    mm_gltf_numbers matrix; /* each of these may be empty */
    mm_gltf_numbers translation;
    mm_gltf_numbers rotation;
    mm_gltf_numbers scale;
    mm_gltf_numbers weights;
    mm_gltf_attributes instancing;
} mm_gltf_node;

typedef struct mm_gltf_skin {
    mm_gltf_indices joints;
    uint32_t inverse_binds;
} mm_gltf_skin;

typedef struct mm_gltf_channel {
    uint32_t node;
    const char *path;
    const char *interpolation;
    uint32_t input;
    uint32_t output;
} mm_gltf_channel;

typedef struct mm_gltf_animation {
    const char *name;
    MM_GLTF_LIST(mm_gltf_channel) channels;
} mm_gltf_animation;

/* OpenGL's numbers. */
typedef struct mm_gltf_sampler {
    int wrap[2];
    int mag_filter;
    int min_filter;
} mm_gltf_sampler;

typedef struct mm_gltf_texture {
    uint32_t image;
    uint32_t webp_image;
    uint32_t sampler;
} mm_gltf_texture;

typedef struct mm_gltf_map {
    uint32_t texture;
    uint32_t uv_set;
    double offset[2];
    double rotation;
    double scale[2];
} mm_gltf_map;

typedef struct mm_gltf_material_entry {
    mm_gltf_map maps[5]; /* in the order of mm_map_kind */
    double color[4];
    double metallic;
    double roughness;
    double normal_scale;
    double occlusion_strength;
    double emissive[3];
    double emissive_strength;
    const char *alpha_mode;
    double alpha_cutoff;
    bool double_sided;
    bool unlit;
} mm_gltf_material_entry;

typedef struct mm_gltf_document {
    const char *version;
    mm_gltf_texts extensions_used;
    mm_gltf_texts extensions_required;
    MM_GLTF_LIST(mm_gltf_resource) buffers;
    MM_GLTF_LIST(mm_gltf_view) views;
    MM_GLTF_LIST(mm_gltf_accessor_entry) accessors;
    MM_GLTF_LIST(mm_gltf_resource) images;
    MM_GLTF_LIST(mm_gltf_sampler) samplers;
    MM_GLTF_LIST(mm_gltf_texture) textures;
    MM_GLTF_LIST(mm_gltf_material_entry) materials;
    MM_GLTF_LIST(mm_gltf_mesh) meshes;
    MM_GLTF_LIST(mm_gltf_node) nodes;
    MM_GLTF_LIST(mm_gltf_skin) skins;
    MM_GLTF_LIST(mm_gltf_animation) animations;
    MM_GLTF_LIST(mm_gltf_indices) scenes;
    uint32_t scene;
    bool has_cameras;

    const char *fault; /* why it could not be read, or NULL. Then only the version is set */
} mm_gltf_document;

/* NULL when memory runs out. */
mm_gltf_document *mm_gltf_parse(const char *json, size_t size);
void mm_gltf_document_free(mm_gltf_document *document);

#ifdef __cplusplus
}
#endif

#endif

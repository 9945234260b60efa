/* A model's materials and pictures. No picture is decoded until a face needs it. */
#ifndef MM_FORMATS_IMPORT_MODELS_MATERIAL_H
#define MM_FORMATS_IMPORT_MODELS_MATERIAL_H

#include "formats/import/span.h"
#include "vm/geometry/mesh.h"

typedef struct mm_model mm_model;

typedef struct mm_model_picture {
    const char *path;        /* or, for one inside the model, what messages call it */
    mm_span bytes;           /* of one inside the model; otherwise `at` is NULL */
    bool is_lost;            /* missing or unreadable, and a warning has said so */
    uint32_t texture;        /* in the program, or MM_NO_INDEX until it is needed */
    uint32_t opaque_texture; /* the same with no alpha */
} mm_model_picture;

typedef struct mm_model_material {
    /* The reader sets these. Each map's transform counts from the file's own coordinates. */
    mm_mesh_part part;
    mm_material material;
    uint32_t pictures[MM_MAP_COUNT]; /* in the model, or MM_NO_INDEX */
    uint32_t uv_sets[MM_MAP_COUNT];
    uint32_t opacity_picture; /* lies where the base colour's does */
    bool is_opaque;           /* any alpha in its colour, texture or vertices is to be ignored */
    bool normals_may_be_heights;

    /* Its first use turns the pictures into textures, and sets these. */
    bool is_ready;
    uint32_t first_set;       /* which of the file's sets goes in a vertex's `uv` */
    float uv_transform[2][3]; /* and what is done to it on the way */
    uint32_t second_set;      /* or MM_NO_INDEX */
    uint32_t unlit_material;  /* as a part's `material`; 0 until it is needed */
} mm_model_material;

/* Appends a plain material, to be filled in before the next is added. */
mm_model_material *mm_model_add_material(mm_model *model);

/* Each gives the index of a picture, or MM_NO_INDEX. `path` and `bytes` must outlive the faces. */
uint32_t mm_model_add_picture_file(mm_model *model, const char *path);
uint32_t mm_model_add_picture_bytes(mm_model *model, size_t number, mm_span bytes);

/* One of the model's materials, ready for faces, with its textures added to the program. */
mm_model_material *mm_model_use_material(mm_model *model, uint32_t index);

/* The same material without lighting, as a part's `material`. */
bool mm_model_unlit_material(mm_model *model, mm_model_material *material, uint32_t *number);

/* Sets the texture of one of a material's maps, or leaves none if the picture is lost. */
bool mm_model_load_map(mm_model *model, mm_model_material *material, mm_map_kind kind);

/* Sets `emissive` and its strength, from sRGB channels that may pass 1. */
void mm_material_set_glow(mm_material *material, const double color[3]);

/* A linear channel as sRGB, from 0 to 1. */
float mm_color_to_srgb(double value);

#endif

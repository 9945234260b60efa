/* The shapes of a frame's draws, for a host that draws or exports them itself. Our own renderer and
 * exporters read them this way too.
 *
 * An mm_shape is a reader. Give it a draw of a run, and it holds that draw's parts: each is one
 * part of a mesh, with a matrix and a surface. One reading serves all the draws of a uniform run.
 * The reader owns what it gives, which lasts until it next reads, and no longer than the frame,
 * unless a call says otherwise. */
#ifndef MOTIONMACHINE_SHAPE_H
#define MOTIONMACHINE_SHAPE_H

#include <motionmachine/frame.h>
#include <motionmachine/mesh.h>
#include <motionmachine/surface.h>

typedef struct mm_shape mm_shape;

/* For the frames of `program`, which must outlive it; or of a machine, if that is NULL. The caller
 * owns the result. NULL when memory runs out. */
MM_API mm_shape *mm_shape_new(const mm_program *program);
MM_API void mm_shape_free(mm_shape *shape);

/* False, leaving it with no parts, if the run has no such draw or memory runs out. */
MM_API bool mm_shape_read(mm_shape *shape, const mm_draw_run *run, size_t draw);

/* ---- Parts ---- */

/* Later releases may add kinds. A host that only asks mm_shape_mesh() for them will still work. */
typedef enum mm_mesh_kind {
    MM_UNIT_BOX,      /* from -0.5 to 0.5; each face shows the whole texture */
    MM_UNIT_SPHERE,   /* of radius 1 */
    MM_UNIT_CYLINDER, /* of radius 1, from y = 0 to 1 */
    MM_UNIT_CONE,     /* the same, with its tip at y = 1 */
    MM_UNIT_PLANE,    /* x and z from -0.5 to 0.5, facing +y; the texture's top is at -z */
    MM_UNIT_SPRITE,   /* x and y from -0.5 to 0.5, facing +z; the host turns it to the camera */
    MM_UNIT_ROD_CAP,  /* the sphere's half above y = 0, open below */
    MM_UNIT_ROD_TUBE, /* the cylinder, open at both ends */
    MM_UNIT_COIN,     /* at its full size. Part 0 is the two faces, and part 1 the edge */
    MM_PROGRAM_MESH,  /* a model or a terrain */
    MM_FRAME_MESH     /* what a `surface`, `curve` or `mesh` block built for this one draw */
} mm_mesh_kind;

/* Equal keys name the same mesh in every frame of a program, so a host may keep it on its GPU;
 * except for MM_FRAME_MESH. */
typedef struct mm_mesh_key {
    mm_mesh_kind kind;
    uint32_t number; /* a coin's sides, or a mesh's number in the program; otherwise 0 */
} mm_mesh_key;

/* Later releases may add fields at its end. */
typedef struct mm_part {
    mm_mesh_key mesh;
    uint32_t number; /* among that mesh's parts, which all come in a row */
    /* It gives the mesh its size: draw it with the draw's matrix times this. These are the top
     * three rows, as in mm_run_matrices(). It never mirrors or shears, but it may flatten. */
    float matrix[3][4];
    mm_surface surface;
} mm_part;

/* NULL for a part past the count. */
MM_API size_t mm_shape_part_count(const mm_shape *shape);
MM_API const mm_part *mm_shape_part(const mm_shape *shape, size_t part);

/* ---- Their meshes ---- */

/* How finely round shapes are cut. */
typedef enum mm_detail {
    MM_DETAIL_LEAST,  /* 8 segments around */
    MM_DETAIL_LOW,    /* 12 */
    MM_DETAIL_MEDIUM, /* 24 */
    MM_DETAIL_FULL    /* 48 */
} mm_detail;

/* Whether the detail changes that kind of mesh. */
MM_API bool mm_mesh_kind_is_round(mm_mesh_kind kind);

/* The least detail that keeps an outline of this radius within about half a pixel of a circle. */
MM_API mm_detail mm_detail_for(float radius_in_pixels);

/* The mesh of a key, which may be from an earlier reading. A coin's lasts until another coin's is
 * asked for. MM_FRAME_MESH means that of the draw last read, and lasts as long as the frame. Any
 * other lasts as long as the reader. NULL if there is no such mesh, or memory runs out. */
MM_API const mm_mesh *mm_shape_mesh(mm_shape *shape, mm_mesh_key key, mm_detail detail);

/* A copy of this draw's MM_FRAME_MESH that lasts as long as the reader. NULL if it has none, or
 * memory runs out. */
MM_API const mm_mesh *mm_shape_keep_mesh(mm_shape *shape);

/* ---- Models in a pose. For any other draw, these give NULL. ---- */

/* Morphs and skins the model's vertices, to be drawn in place of its mesh's own. Also NULL when
 * memory runs out. */
MM_API const mm_vertex *mm_shape_posed_vertices(mm_shape *shape);

/* The same pose, for a host that skins on its GPU or saves the animation. The arrays last as long
 * as the frame. Later releases may add fields at its end. */
typedef struct mm_model_pose {
    /* For each of the mesh's bindings, the top three rows of the matrix that takes a rig vertex,
     * once morphed, into the space of the draw's matrix. */
    const float *matrices;
    const float *morph_weights; /* one for each morph target */
    const float *translations;  /* three for each bone, inside its parent */
    const float *rotations;     /* four for each bone: x, y, z and w of a unit quaternion */
    const float *scales;        /* three for each bone */
    float low[3];               /* a box that holds the posed vertices */
    float high[3];
} mm_model_pose;

MM_API const mm_model_pose *mm_shape_pose(const mm_shape *shape);

#endif

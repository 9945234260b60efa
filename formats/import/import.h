/* Other people's pictures and models, decoded for a program. */
#ifndef MM_FORMATS_IMPORT_IMPORT_H
#define MM_FORMATS_IMPORT_IMPORT_H

#include "formats/files/host.h"
#include "vm/base/progress.h"
#include "vm/geometry/mesh.h"
#include "vm/program/program.h"

/* Told of each file before it is opened, whether or not it exists. The path lasts for the call. */
typedef void mm_file_observer(const char *path, void *user);

/* It owns nothing. */
typedef struct mm_importer {
    mm_program *program; /* gets the textures that meshes bring with them */
    mm_asset_budget *budget;
    mm_report *report;
    mm_file_observer *observer; /* or NULL */
    void *user;
    const mm_file_host *files; /* NULL for the disk */
    mm_progress progress;
    bool poses_meshes; /* so a rig needs its skin, and not only its bones and clips */
} mm_importer;

/* Each reads the file at `path`, as mm_files_resolve() gives it. The caller owns the result, and
 * names it. False, with an error at `where` and nothing in the result, if the file is missing, cut
 * short, of another type or past a limit; or, with no message, if the progress cancels. */

/* PNG, JPEG, BMP or TGA; and WebP in a build that has libwebp. */
bool mm_import_texture(const mm_importer *importer, const char *path, mm_location where,
                       mm_texture *texture);

/* OBJ with its MTL, glTF, GLB, STL or PLY; and COLLADA or FBX in a build that has assimp. Its
 * textures are appended to the program's. A missing MTL or texture, and whatever else the mesh
 * lacks, is a warning at `where`. */
bool mm_import_mesh(const mm_importer *importer, const char *path, mm_location where,
                    mm_mesh *mesh);

/* Only the bones, clips and morph targets of a model: no face is built, and no picture decoded. */
mm_rig *mm_import_rig(const mm_importer *importer, const char *path, mm_location where);

typedef struct mm_clip_request {
    const char *name;         /* for the new clip */
    const char *clip;         /* the name or number of one of the file's; NULL for its first */
    const char *const *pairs; /* each "FROM=TO": a bone of the file, and one of the rig */
    size_t pair_count;
} mm_clip_request;

/* Fits the motion in a BVH file or a model to `rig`, and appends it to that rig's clips. */
bool mm_import_clip(const mm_importer *importer, const char *path, mm_location where,
                    const mm_clip_request *request, mm_rig *rig);

#endif

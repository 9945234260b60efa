/* How the vertices of one solid move, sample by sample.
 *
 * A model in a pose keeps its bones' and morph targets' values. A `surface`, `curve` or `mesh`
 * block keeps its first mesh, and each later shape as a morph target of that. A block whose
 * triangles change needs another deformation for each arrangement of them. */
#ifndef MM_FORMATS_EXPORT_DEFORMATION_H
#define MM_FORMATS_EXPORT_DEFORMATION_H

#include "formats/export/motion.h"
#include "formats/export/solid.h"

typedef struct mm_deformation {
    uint32_t number;            /* it differs among those of one animation */
    MM_ARRAY(uint32_t) samples; /* in which it is drawn */

    const mm_mesh *model;                    /* NULL for a block */
    MM_ARRAY(float) keys[MM_INNER_ROTATION]; /* that property of every bone, sample by sample */
    MM_ARRAY(float) morph_weights;           /* likewise */
    mm_mesh_key key;

    const mm_mesh *first;            /* of a block */
    MM_ARRAY(const float *) targets; /* what each adds to all positions, then to all normals */
    MM_ARRAY(uint32_t) shown;        /* for each sample: 1 + its target, or 0 for the first mesh */
    bool loses_paint;                /* its vertices' colours or texture coordinates changed */
    mm_arena arena;
} mm_deformation;

/* For the solid of a block, or of a model in a pose, that the exporter has just read. NULL when
 * memory runs out. */
mm_deformation *mm_deformation_new(const mm_exporter *exporter, const mm_solid *solid,
                                   uint32_t number);
void mm_deformation_free(mm_deformation *deformation);

bool mm_deformation_fits(const mm_deformation *deformation, const mm_solid *solid);

/* Samples must rise, and the solid must fit. It adds to `bytes` what that will take in the file.
 * False when memory runs out. */
bool mm_deformation_add(mm_deformation *deformation, uint32_t sample, const mm_solid *solid,
                        uint64_t *bytes);

#endif

/* The quick way for a crowd. The draws of a run of plain boxes usually share one fate: all are in
 * view or none is, and all are distant or none is. One box around them all shows when that is so,
 * and then they go straight to their batch, with no queue. */
#ifndef MM_RENDER_SCENE_CLUSTERS_H
#define MM_RENDER_SCENE_CLUSTERS_H

#include "render/scene/culler.h"

/* For `count` draws of a shape whose one part is `own`: an instance that still has the part's
 * matrix. `taken` is set to false if they must be queued after all. False when memory runs out. */
bool mm_cull_as_cluster(mm_culler *culler, mm_batch_key_info *info, const mm_instance *own,
                        const mm_affine *matrices, size_t count, bool *taken);

#endif

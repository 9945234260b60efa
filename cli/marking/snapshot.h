/* The shapes or the joints of one frame, kept to be compared with those of another program. */
#ifndef MM_CLI_MARKING_SNAPSHOT_H
#define MM_CLI_MARKING_SNAPSHOT_H

#include "cli/marking/solid.h"
#include "vm/base/arena.h"
#include "vm/geometry/shapes.h"

typedef enum cli_criterion {
    CLI_BY_SHAPES,
    CLI_BY_JOINTS
} cli_criterion;

/* A shape, or a joint, which has only a name and the solid's program and matrix. */
typedef struct cli_item {
    const char *joint; /* NULL for a shape */
    cli_solid solid;
    mm_vector centre; /* of a shape's bounds; a joint's origin */
    uint32_t pc;
    size_t order; /* in its frame */
    double key;   /* nearly the same for items that match, so that sorting brings them together */
} cli_item;

/* A zeroed one is empty. It must not outlive the frame's program. */
typedef struct cli_snapshot {
    double time;
    MM_ARRAY(cli_item) items; /* by name, then by key */
    mm_bounds bounds;         /* of all its shapes and joints */
    mm_arena arena; /* holds the names, and copies of the meshes that last only for a frame */
} cli_snapshot;

/* Fills an empty snapshot, which is to be freed either way. Shapes that are scaled to nothing are
 * left out. False when memory runs out. */
bool cli_snapshot_take(cli_snapshot *snapshot, const mm_frame *frame, cli_criterion by);
void cli_snapshot_free(cli_snapshot *snapshot);

/* The first of `snapshot`'s items, in program order, that matches none of `other`'s; or NULL. */
const cli_item *cli_first_unmatched(const cli_snapshot *snapshot, const cli_snapshot *other,
                                    double tolerance);

/* Of the items that match none of `other`'s, the likeliest to have been meant for `item`; or NULL.
 */
const cli_item *cli_nearest_unmatched(const cli_snapshot *snapshot, const cli_snapshot *other,
                                      const cli_item *item, double tolerance);

#endif

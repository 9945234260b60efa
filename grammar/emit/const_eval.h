/* The VM, running while the program is assembled, with the assembler as its host. */
#ifndef MM_EMIT_CONST_EVAL_H
#define MM_EMIT_CONST_EVAL_H

#include "grammar/tree/assembly.h"
#include "vm/geometry/builder.h"
#include "vm/interpreter/interpreter.h"

typedef struct mm_const_eval {
    mm_assembly *assembly;
    mm_host host;
    mm_interpreter *vm;

    /* The inline mesh that is being run. */
    mm_mesh_builder builder;
    uint32_t face;       /* the last FACE that ran, or MM_NO_INDEX */
    uint32_t short_face; /* likewise, the first that got too few points */
    bool is_mirrored;    /* at the face's first point */
    MM_ARRAY(mm_vertex) corners;

    float *heights; /* of the terrain that is being baked */
} mm_const_eval;

/* Each runs a symbol's `function`, adds the result to the program's meshes, which have room for
 * it, and gives the symbol its value. False after an error. */
bool mm_bake_mesh(mm_const_eval *evaluator, mm_symbol *symbol);
bool mm_bake_terrain(mm_const_eval *evaluator, mm_symbol *symbol);

mm_operation mm_host_face;
mm_operation mm_host_point;

#endif

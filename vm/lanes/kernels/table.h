/* Defines the kernels KERNELS, called NAME, for blocks of BLOCK lanes. */
#include "vm/lanes/kernels/copies.h"
#include "vm/lanes/kernels/numbers.h"
#include "vm/lanes/kernels/tracks.h"
#include "vm/lanes/kernels/transforms.h"

#define X(id, operand_count, formula) [MM_OP_##id] = lanes_##id,
const mm_kernels KERNELS = {
    .name = NAME,
    .formulas = {MM_FORMULAS(X) MM_FUSED_FORMULAS(X)},
    .sample = sample,
    .select = select_numbers,
    .beyond = beyond,
    .sequence = apply_sequence,
    .rotate = rotate,
    .rotate_about = rotate_about,
    .translate = translate,
    .translate_all = translate_all,
    .scale = scale,
    .fill = fill,
    .copy = copy,
    .copy_lanes = copy_lanes,
    .gather = gather,
};
#undef X

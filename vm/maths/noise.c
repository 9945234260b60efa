#include "vm/maths/formulas.h"

/* Eases from 0 to 1 with no slope or curvature at either end. */
static double fade(double share) {
    return share * share * share * (10 + share * (share * 6 - 15));
}

/* Value noise: a hash at each whole point, blended between them. An axis on which the point is
 * whole needs only one side, so one dimension costs two hashes and not eight. */
double mm_noise(double x, double y, double z) {
    const double cell[3] = {mm_floor(x), mm_floor(y), mm_floor(z)};
    const double far[3] = {fade(x - cell[0]), fade(y - cell[1]), fade(z - cell[2])};
    double sum = 0;
    for (int k = 0; k <= (far[2] != 0); k++) {
        for (int j = 0; j <= (far[1] != 0); j++) {
            for (int i = 0; i <= (far[0] != 0); i++) {
                const double weight = (i ? far[0] : 1 - far[0]) * (j ? far[1] : 1 - far[1]) *
                                      (k ? far[2] : 1 - far[2]);
                sum += weight * mm_hash(cell[0] + i, cell[1] + j, cell[2] + k);
            }
        }
    }
    return mm_clamp(2 * sum - 1, -1, 1);
}

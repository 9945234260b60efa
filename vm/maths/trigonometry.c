#include "vm/maths/waves.h"

#include <math.h>

double mm_sin(double angle) {
    return mm_lane_sin(angle);
}

double mm_cos(double angle) {
    return mm_lane_cos(angle);
}

double mm_tan(double angle) {
    return mm_lane_sin(angle) / mm_lane_cos(angle);
}

/* For a tangent from 0 to 1: the angle of the nearest quarter, and a short series for the rest. */
static double small_atan(double tangent) {
    static const double of_quarters[] = {0, 0.24497866312686414, 0.4636476090008061,
                                         0.6435011087932844, MM_PI / 4};
    static const double series[] = {1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11,
                                    1.0 / 9,  -1.0 / 7,  1.0 / 5,  -1.0 / 3};
    const int quarters = (int)floor(tangent * 4 + 0.5);
    const double near = quarters / 4.0;
    const double rest = (tangent - near) / (1 + tangent * near);
    double sum = 0;
    for (size_t i = 0; i < MM_COUNT_OF(series); i++) {
        sum = (sum + series[i]) * (rest * rest);
    }
    return of_quarters[quarters] + (rest + rest * sum);
}

/* The sign of a zero is ignored, since a program cannot see it: atan2(0, -1) is always pi. */
double mm_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    const double rise = fabs(y);
    const double run = fabs(x);
    double angle = rise == 0 ? 0 : MM_PI / 4;
    if (rise < run) {
        angle = small_atan(rise / run);
    } else if (rise > run) {
        angle = MM_PI / 2 - small_atan(run / rise);
    }
    angle = x < 0 ? MM_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

double mm_atan(double tangent) {
    return mm_atan2(tangent, 1);
}

double mm_asin(double sine) {
    return mm_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double mm_acos(double cosine) {
    return mm_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

/* `mm bench` on a chosen instruction set: forced FILE ISA FRAMES. It prints nothing if the
 * processor lacks that set. */
#include "tests/bench/crowd/timing.h"
#include "vm/world/inspect.h"

#include <motionmachine/assemble.h>

typedef struct run {
    mm_world *world;
    const mm_frame *frame;
} run;

static void draw(double time, void *user) {
    run *r = user;
    r->frame = mm_world_draw(r->world, time, NULL);
}

static bool measure(const mm_program *program, mm_isa isa, long frames) {
    run r = {mm_world_new(program, 0, NULL), NULL};
    if (!r.world) {
        return false;
    }
    mm_world_tune(r.world, &(mm_tuning){.isa = isa, .threads = 1});
    const double ms = least_ms(draw, &r, frames);
    if (r.frame) {
        double checksum = 0;
        for (size_t i = 0; i < r.frame->draw_count; i++) {
            const mm_vector origin = mm_affine_origin(mm_frame_draw(r.frame, i).matrix);
            checksum += origin.x + origin.y + origin.z;
        }
        print_result(ms, r.frame->draw_count, checksum);
    }
    mm_world_free(r.world);
    return r.frame;
}

int main(int argc, char **argv) {
    mm_program *program = argc == 4 ? mm_assemble_file(argv[1], NULL, NULL) : NULL;
    bool sound = program;
    for (mm_isa isa = MM_ISA_PLAIN; sound && isa <= MM_ISA_AVX512; isa++) {
        if (mm_isa_is_available(isa) && strcmp(mm_isa_name(isa), argv[2]) == 0) {
            sound = measure(program, isa, strtol(argv[3], NULL, 10));
        }
    }
    mm_program_free(program);
    return sound ? 0 : 1;
}

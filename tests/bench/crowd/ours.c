/* Times the VM: ours FILE.mmb SIZE FRAMES THREADS [ISA]. SIZE is given to the program's first
 * variable, unless it is 0. It writes each draw's matrix, or the positions and normals of its
 * moving mesh. It prints nothing if the processor lacks that instruction set. */
#include "tests/bench/crowd/timing.h"
#include "vm/world/inspect.h"

typedef struct run {
    mm_world *world;
    const mm_frame *frame;
} run;

static void draw(double time, void *user) {
    run *r = user;
    r->frame = mm_world_draw(r->world, time, NULL);
}

static void put_draw(mm_draw drawn) {
    if (!drawn.mesh) {
        put_floats((const float *)drawn.matrix, sizeof *drawn.matrix / sizeof(float));
        return;
    }
    for (size_t i = 0; i < drawn.mesh->mesh.vertices.count; i++) {
        put_floats(drawn.mesh->mesh.vertices.items[i].position, 3);
        put_floats(drawn.mesh->mesh.vertices.items[i].normal, 3);
    }
}

static bool measure(const mm_program *program, double size, long frames, mm_tuning tuning) {
    run r = {mm_world_new(program, 0, NULL), NULL};
    if (r.world && (size == 0 || mm_world_set_variable(r.world, 0, size))) {
        mm_world_tune(r.world, &tuning);
        put_time(least_ms(draw, &r, frames));
    }
    for (size_t i = 0; r.frame && i < r.frame->draw_count; i++) {
        put_draw(mm_frame_draw(r.frame, i));
    }
    mm_world_free(r.world);
    return r.frame;
}

static mm_program *load(const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return mm_program_load(bytes, size, path, NULL, NULL);
}

int main(int argc, char **argv) {
    mm_isa isa = argc > 5 ? MM_ISA_AVX512 : MM_ISA_BEST;
    while (isa != MM_ISA_BEST &&
           !(mm_isa_is_available(isa) && strcmp(mm_isa_name(isa), argv[5]) == 0)) {
        isa--;
    }
    if (argc > 5 && isa == MM_ISA_BEST) {
        return 0;
    }
    mm_program *program = argc > 4 ? load(argv[1]) : NULL;
    const bool sound =
        program && measure(program, strtod(argv[2], NULL), strtol(argv[3], NULL, 10),
                           (mm_tuning){.threads = (int)strtol(argv[4], NULL, 10), .isa = isa});
    mm_program_free(program);
    return sound ? 0 : 1;
}

/* bench_ticks ENGINE SCENE NUMBER [SPREAD]: times a scene's ticks, and prints one line of JSON.
 * ENGINE is `world`; or the name of a peer, which takes over from the same start. */
#include "tests/bench/bodies/peers.h"
#include "vm/world/inspect.h"

#include <motionmachine/assemble.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    TICKS = 15
};

static const struct {
    const char *name;
    void (*tick)(balls *all);
} PEERS[] = {{"plain", tick_plainly},
             {"vectors", tick_with_vectors},
             {"grid", tick_with_grid},
             {"seeking-grid", tick_and_seek_with_grid}};

/* Of the processor's time: ticks run on one thread, and this leaves out other programs' turns. */
static double used_ms(void) {
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
}

/* getrusage() would give the parent's peak where that is higher. */
static double peak_megabytes(void) {
    double kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        kilobytes = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : kilobytes;
    }
    if (status) {
        fclose(status);
    }
    return kilobytes / 1024;
}

static void print_run(double ms, double hits, double checksum) {
    printf("{\"ms\": %.9g, \"megabytes\": %.9g, \"hits\": %.0f, \"checksum\": %.17g}\n", ms / TICKS,
           peak_megabytes(), isnan(hits) ? 0 : hits, checksum);
}

static bool run_world(mm_world *world, mm_report *report) {
    const double start = used_ms();
    if (!mm_world_seek(world, TICKS / 60.0, report)) {
        return false;
    }
    const double ms = used_ms() - start;
    const double gaps = mm_world_state(world, "gaps");
    double checksum = isnan(gaps) ? 0 : gaps;
    for (size_t i = 0; i < mm_world_actor_count(world); i++) {
        const mm_affine pose = mm_world_actor_at(world, i).pose;
        checksum += (double)pose.row[0][3] + pose.row[1][3] + pose.row[2][3];
    }
    print_run(ms, mm_world_state(world, "hits"), checksum);
    return true;
}

static bool run_peer(const mm_world *world, void (*tick)(balls *all)) {
    static balls all;
    all.count = mm_world_actor_count(world);
    if (all.count > MOST_BALLS) {
        return false;
    }
    for (size_t i = 0; i < all.count; i++) {
        const mm_actor_view ball = mm_world_actor_at(world, i);
        all.x[i] = ball.pose.row[0][3];
        all.y[i] = ball.pose.row[1][3];
        all.z[i] = ball.pose.row[2][3];
        all.radius[i] = (float)ball.body.radius;
        all.mass[i] = ball.body.mass;
        all.velocity[i] = ball.velocity;
    }
    const double start = used_ms();
    for (int i = 0; i < TICKS; i++) {
        tick(&all);
    }
    const double ms = used_ms() - start;
    double checksum = all.gaps;
    for (size_t i = 0; i < all.count; i++) {
        checksum += (double)all.x[i] + all.y[i] + all.z[i];
    }
    print_run(ms, (double)all.hits, checksum);
    return true;
}

static bool run(mm_world *world, int argc, char **argv, mm_report *report) {
    for (int i = 3; i < argc; i++) {
        mm_world_set_variable(world, i - 3, strtod(argv[i], NULL));
    }
    if (!mm_world_seek(world, 0, report)) {
        return false;
    }
    if (strcmp(argv[1], "world") == 0) {
        return run_world(world, report);
    }
    for (size_t i = 0; i < MM_COUNT_OF(PEERS); i++) {
        if (strcmp(argv[1], PEERS[i].name) == 0) {
            return run_peer(world, PEERS[i].tick);
        }
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: bench_ticks world|PEER SCENE NUMBER [SPREAD]\n", stderr);
        return 2;
    }
    mm_report report = {0};
    mm_program *program = mm_assemble_file(argv[2], NULL, &report);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    const bool ran = world && run(world, argc, argv, &report);
    fputs(mm_report_text(&report), stderr);
    mm_world_free(world);
    mm_program_free(program);
    mm_buffer_free(&report.text);
    return ran ? 0 : 1;
}

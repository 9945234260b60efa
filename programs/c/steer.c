/* A host that steers a thousand characters in one world, and reads all their joints in each frame.
 *
 *   steer programs/c/walkers.mm
 *
 * They start on a grid, and each is sent to its own place on a ring. */
#include <motionmachine/assemble.h>
#include <motionmachine/world.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    WALKERS = 1000,
    COLUMNS = 40,
    FRAMES_A_SECOND = 20,
    SECONDS = 30
};

static void find_goal(uint64_t id, double *x, double *z) {
    const double angle = 6.283185307179586 * (double)id / WALKERS;
    *x = 20 * cos(angle);
    *z = 20 * sin(angle);
}

static bool send_walker(mm_world *world, int number, mm_report *report) {
    const int row = number / COLUMNS;
    float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    matrix[12] = (float)(number % COLUMNS) - 20;
    matrix[14] = (float)row - 12;
    const uint64_t id = mm_world_spawn(world, "walker", matrix, NULL, 0, report);
    double x = 0;
    double z = 0;
    find_goal(id, &x, &z);
    return id != 0 && mm_world_set_actor_field(world, id, "goalX", x, report) &&
           mm_world_set_actor_field(world, id, "goalZ", z, report);
}

/* One joint is easier to find by its name. */
static int count_arrivals(const mm_world *world, const mm_frame *frame) {
    int count = 0;
    for (size_t i = 0; i < mm_world_actor_count(world); i++) {
        const uint64_t id = mm_world_actor_id(world, i);
        const ptrdiff_t head = mm_frame_find_joint(frame, id, "head");
        float matrix[16];
        double x = 0;
        double z = 0;
        find_goal(id, &x, &z);
        count += head >= 0 && mm_frame_joint_matrix(frame, (size_t)head, matrix) &&
                 hypot(matrix[12] - x, matrix[14] - z) < 0.01;
    }
    return count;
}

static bool play(mm_world *world, mm_report *report) {
    const mm_frame *frame = mm_world_draw(world, 0, report);
    const size_t joints = frame ? mm_frame_joint_count(frame) : 0;
    float *matrices = joints > 0 ? malloc(joints * 16 * sizeof *matrices) : NULL;
    clock_t posing = 0;
    clock_t reading = 0;
    for (int i = 1; frame && matrices && i <= SECONDS * FRAMES_A_SECOND; i++) {
        const double time = (double)i / FRAMES_A_SECOND;
        const bool has_ticked = mm_world_seek(world, time, report);
        const clock_t start = clock();
        frame = has_ticked ? mm_world_draw(world, time, report) : NULL;
        const clock_t posed = clock();
        if (frame && mm_frame_joint_count(frame) <= joints) {
            mm_frame_read_joints(frame, matrices, NULL, NULL); /* a game would use them here */
        }
        posing += posed - start;
        reading += clock() - posed;
    }
    const bool played = frame && matrices;
    if (played) {
        printf("%d of %d walkers are at their goals\n", count_arrivals(world, frame), WALKERS);
        printf("posing and then reading %zu joints took %.2f times as long as posing alone\n",
               joints, (double)(posing + reading) / (double)posing);
    }
    free(matrices);
    return played;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: steer walkers.mm\n", stderr);
        return 2;
    }
    mm_report *report = mm_report_new();
    mm_program *program = mm_assemble_file(argv[1], NULL, report);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    bool ok = world != NULL;
    if (ok) {
        mm_world_set_history(world, 0); /* a game never goes back, so it need keep nothing */
    }
    for (int i = 0; ok && i < WALKERS; i++) {
        ok = send_walker(world, i, report);
    }
    ok = ok && play(world, report);
    fputs(mm_report_text(report), stderr);
    mm_world_free(world);
    mm_program_free(program);
    mm_report_free(report);
    return ok ? 0 : 1;
}

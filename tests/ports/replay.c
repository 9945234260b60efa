/* Plays a .mmb from standard input, with keys held, and prints a digest of each frame's bits. */
#include <motionmachine/world.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 26,
    SECONDS = 3
};

static const char input[] = "0 down w\n0.2 mouse 40 -10\n0.5 down c\n0.6 down up\n1 down mouse1\n"
                            "1.1 up mouse1\n1.5 down space\n2 down a\n";

static uint64_t mix(uint64_t digest, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest = (digest ^ bits) * 0x100000001b3;
    }
    return digest;
}

static uint64_t digest_of(const mm_frame *frame) {
    uint64_t digest = 0;
    float numbers[16];
    for (size_t draw = 0; mm_frame_draw_matrix(frame, draw, numbers); draw++) {
        digest = mix(digest, numbers, 16);
        mm_frame_draw_color(frame, draw, numbers);
        digest = mix(digest, numbers, 4);
    }
    for (size_t joint = 0; mm_frame_joint_matrix(frame, joint, numbers); joint++) {
        digest = mix(digest, numbers, 16);
    }
    return digest;
}

static bool play(const mm_program *program, mm_report *report) {
    mm_world *world = mm_world_new(program, 1, NULL);
    bool played = world && mm_world_input_text(world, input, strlen(input), "input", report);
    if (played) {
        mm_world_set_threads(world, 2);
    }
    for (int second = 0; played && second < SECONDS; second++) {
        const mm_frame *frame = mm_world_draw(world, second + 0.3, report);
        played = frame != NULL;
        if (played) {
            printf("%zu draws, %016" PRIx64 "\n", mm_frame_draw_count(frame), digest_of(frame));
        }
    }
    mm_world_free(world);
    return played;
}

int main(void) {
    static char bytes[MOST_BYTES];
    const size_t size = fread(bytes, 1, sizeof bytes, stdin);
    mm_report *report = mm_report_new();
    mm_program *program = mm_program_load(bytes, size, "input", NULL, report);
    const bool played = program && play(program, report);
    fputs(mm_report_text(report), stderr);
    mm_program_free(program);
    mm_report_free(report);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A host with a loop of its own. It loads a .mmb, feeds it a variable, and reads back its joints
 * and draws, where an engine would pose its own models. It links the VM alone.
 *
 *   mm asm humanoid.mm -o humanoid.mmb && embed humanoid.mmb stride */
#include <motionmachine/world.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The fed variable rises from 0 to 0.5 in a second. NaN leaves any other to the program. */
static double feed(int var_id, double time, void *user) {
    const int *fed_id = user;
    return var_id == *fed_id ? time / 2 : (double)NAN;
}

static mm_program *load(const char *path, mm_report *report) {
    FILE *file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    mm_program *program = NULL;
    if (bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size) {
        program = mm_program_load(bytes, (size_t)size, path, NULL, report);
    } else {
        perror(path);
    }
    free(bytes);
    if (file) {
        fclose(file);
    }
    return program;
}

/* A matrix's origin is its last column. */
static void print_origin(const char *what, const char *name, const float matrix[16]) {
    printf("  %s %s at %.4f %.4f %.4f\n", what, name, matrix[12], matrix[13], matrix[14]);
}

static bool play(mm_world *world, mm_report *report) {
    for (int step = 0; step <= 4; step++) {
        const mm_frame *frame = mm_world_draw(world, step / 4.0, report);
        if (!frame) {
            return false;
        }
        printf("time %g\n", mm_frame_time(frame));
        float matrix[16];
        for (size_t i = 0; mm_frame_joint_matrix(frame, i, matrix); i++) {
            print_origin("joint", mm_frame_joint_name(frame, i), matrix);
        }
        for (size_t i = 0; mm_frame_draw_matrix(frame, i, matrix); i++) {
            print_origin("draw", mm_frame_draw_op(frame, i), matrix);
        }
    }
    return true;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 3) {
        fputs("usage: embed FILE.mmb VARIABLE\n", stderr);
        return 2;
    }
    mm_report *report = mm_report_new();
    mm_program *program = load(arguments[1], report);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    int fed_id = world ? mm_program_find_variable(program, arguments[2]) : -1;
    bool played = false;
    if (fed_id >= 0) {
        mm_world_set_eval(world, feed, &fed_id);
        played = play(world, report);
    } else if (world) {
        fprintf(stderr, "%s has no variable '%s'\n", arguments[1], arguments[2]);
    }
    fputs(mm_report_text(report), stderr);
    mm_world_free(world);
    mm_program_free(program);
    mm_report_free(report);
    return played ? 0 : 1;
}

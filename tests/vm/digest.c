#include "tests/vm/digest.h"

static void add(digest *d, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        d->bits = (d->bits ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
}

#define ADD(d, field) add(d, &(field), sizeof(field))

static void add_text(const char *text, void *d) {
    add(d, text, strlen(text) + 1);
}

static void add_draw(digest *d, mm_draw draw) {
    add_text(mm_opcode_describe(draw.op)->name, d);
    ADD(d, draw.actor);
    ADD(d, *draw.matrix);
    ADD(d, *draw.operands);
    add(d, draw.paint, offsetof(mm_paint, has_material) + sizeof(bool));
    if (draw.paint->unlit) {
        add_text("unlit", d);
    }
    if (draw.mesh) {
        const mm_mesh *mesh = &draw.mesh->mesh;
        add(d, mesh->vertices.items, mesh->vertices.count * sizeof *mesh->vertices.items);
        add(d, mesh->indices.items, mesh->indices.count * sizeof *mesh->indices.items);
    }
}

static void add_joint(digest *d, const mm_joint *joint) {
    const uint32_t parent = joint->parent ? joint->parent->index : MM_NO_INDEX;
    add_text(joint->name, d);
    ADD(d, joint->matrix);
    ADD(d, joint->actor);
    ADD(d, parent);
}

static void add_command(digest *d, const mm_scene_command *command) {
    const mm_command_listing listing = mm_scene_command_listing(command);
    add_text(command->text ? command->text : "", d);
    add(d, listing.numbers, (command->op == MM_OP_DRAW_LINE ? 7 : 6) * sizeof *listing.numbers);
    if (command->align.is_set) {
        ADD(d, command->align.x);
    }
    if (listing.matrix) {
        ADD(d, *listing.matrix);
    }
    if (listing.color) {
        add(d, listing.color, 4 * sizeof *listing.color);
    }
}

static void add_frame(digest *d, const mm_frame *frame) {
    for (size_t i = 0; i < frame->draw_count; i++) {
        add_draw(d, mm_frame_draw(frame, i));
    }
    for (size_t i = 0; i < frame->joint_count; i++) {
        add_joint(d, mm_frame_joint(frame, i));
    }
    for (size_t i = 0; i < frame->commands.count; i++) {
        add_command(d, frame->commands.items[i]);
    }
    d->draws += frame->draw_count;
    d->runs += frame->run_count;
}

digest digest_of(const mm_program *program, mm_tuning tuning) {
    digest d = {.bits = 1};
    mm_report *report = mm_report_new();
    mm_world *world = mm_world_new(program, 0, NULL);
    assert_true(report && world);
    mm_world_tune(world, &tuning);
    mm_world_set_print(world, add_text, &d);
    for (int i = 0; i < 2; i++) {
        const mm_frame *frame = mm_world_draw(world, 0.02 + 0.03 * i, report);
        d.failed |= !frame;
        if (frame) {
            add_frame(&d, frame);
        }
    }
    add_text(mm_report_text(report), &d);
    mm_world_free(world);
    mm_report_free(report);
    return d;
}

static void ignore_step(const mm_step *step, void *user) {
    (void)step, (void)user;
}

digest exact_digest_of(const mm_program *program) {
    return digest_of(program, (mm_tuning){.observer = ignore_step});
}

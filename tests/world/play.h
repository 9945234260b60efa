/* Playing a scene, and reading what became of it. */
#ifndef MM_TESTS_WORLD_PLAY_H
#define MM_TESTS_WORLD_PLAY_H

#include "tests/support/scene.h"
#include "vm/world/inspect.h"

static inline void play_to(const test_scene *scene, int tick) {
    if (!mm_world_seek(scene->world, tick / 60.0, scene->report)) {
        fail_msg("%s", mm_report_text(scene->report));
    }
}

static inline void give_input(const test_scene *scene, const char *text) {
    if (!mm_world_input_text(scene->world, text, strlen(text), "input.txt", scene->report)) {
        fail_msg("%s", mm_report_text(scene->report));
    }
}

static inline double state_of(const test_scene *scene, const char *name) {
    return mm_world_state(scene->world, name);
}

static inline double field_of(const test_scene *scene, uint64_t id, const char *name) {
    return mm_world_actor_field(scene->world, id, name);
}

static inline void append_line(const char *line, void *user) {
    mm_buffer_printf(user, "%s|", line);
}

/* Holds what a program prints up to a tick, with a | after each line, against `expected`. */
static inline void assert_prints(const char *source, int tick, const char *expected) {
    test_scene scene = scene_open(source);
    mm_buffer heard = {0};
    mm_world_set_print(scene.world, append_line, &heard);
    scene_draw(&scene, tick / 60.0);
    assert_string_equal(mm_buffer_text(&heard), expected);
    mm_buffer_free(&heard);
    scene_close(&scene);
}

/* The program fails within a second, at a line, with a message that has `cause` in it. */
static inline void assert_fails(const char *source, const char *line, const char *cause) {
    test_scene scene = scene_open(source);
    const char *message = scene_error(&scene, 1);
    assert_contains(message, line);
    assert_contains(message, cause);
    scene_close(&scene);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

/* Of every bit of state and of the actors. */
static inline uint64_t fingerprint(const mm_world *world) {
    uint64_t hash = mm_world_ticks(world);
    for (uint32_t i = 0; i < mm_world_program(world)->states.count; i++) {
        const double number = mm_world_state_at(world, i).number;
        hash = hash_bytes(hash, &number, sizeof number);
    }
    for (size_t i = 0; i < mm_world_actor_count(world); i++) {
        const mm_actor_view actor = mm_world_actor_at(world, i);
        hash = hash_bytes(hash ^ actor.id, &actor.pose, sizeof actor.pose);
        hash = hash_bytes(hash, &actor.velocity, sizeof actor.velocity);
        for (uint32_t slot = 0; slot < actor.kind->field_count; slot++) {
            const double number = mm_world_field_at(world, i, slot).number;
            hash = hash_bytes(hash, &number, sizeof number);
        }
    }
    return hash;
}

/* A game that uses a little of everything, and never ends. */
static const char busy_game[] = "param push = 3, 0, 10\n"
                                "state hits = 0\n"
                                "state seen = 0\n"
                                "actor ball\n"
                                "  body 0.4, 1 + self.heavy, 0.1\n"
                                "  state heavy = random()\n"
                                "  on start\n"
                                "    set self.vx = 4*random() - 2\n"
                                "  end\n"
                                "  on tick\n"
                                "    let friend = nearest(ball)\n"
                                "    if friend\n"
                                "      lookAt friend.x, friend.y, friend.z\n"
                                "      translate z -push*dt*(1 + key(\"w\"))\n"
                                "    end\n"
                                "    if self.age > 2\n"
                                "      despawn\n"
                                "    end\n"
                                "  end\n"
                                "  on collide\n"
                                "    set hits = hits + 1\n"
                                "  end\n"
                                "  on draw\n"
                                "    translate y 0.01*count(ball)*(nearest(ball) != none)\n"
                                "    drawSphere 0.4\n"
                                "  end\n"
                                "end\n"
                                "on tick\n"
                                "  push\n"
                                "    translate 8*random() - 4, random() + mouseDy, 8*random() - 4\n"
                                "    spawn ball\n"
                                "  pop\n"
                                "  rotate y t + mouseX\n"
                                "  set seen = seen + pickDistance(9) + pressed(\"space\")\n"
                                "end\n";

#endif

/* Properties of `reach` on random chains, whose goals come from forward kinematics done here. */
#include "tests/reach/joints.h"

#include "vm/base/buffer.h"

enum {
    MOST_HINGES = 12,
    CHAINS = 1000
};

typedef struct hinge {
    mm_vector axis; /* of length 1 */
    int axis_word;  /* 0 to 2 if it is written as x, y or z; otherwise 3 */
    double low;
    double high;
    double start;
    double solution;
    mm_vector bone;
} hinge;

typedef struct chain {
    hinge hinges[MOST_HINGES];
    size_t count;
    double length;
    mm_vector goal;
} chain;

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * test_random(seed);
}

static mm_vector random_vector(uint64_t *seed) {
    const double x = between(seed, -1, 1);
    const double y = between(seed, -1, 1);
    return (mm_vector){x, y, between(seed, -1, 1)};
}

/* Rodrigues' formula. */
static mm_vector turned(mm_vector point, mm_vector axis, double angle) {
    const mm_vector along = mm_vector_scale(axis, mm_vector_dot(axis, point) * (1 - cos(angle)));
    return mm_vector_add(mm_vector_add(mm_vector_scale(point, cos(angle)), along),
                         mm_vector_scale(mm_vector_cross(axis, point), sin(angle)));
}

/* A straight one lies along x; any other starts within half a radian a hinge of its solution. */
static chain random_chain(uint64_t *seed, bool is_straight) {
    chain self = {.count = (size_t)between(seed, 2, MOST_HINGES + 1)};
    for (size_t i = self.count; i-- > 0;) {
        hinge *h = &self.hinges[i];
        h->axis_word = (int)between(seed, 0, 4);
        h->axis = h->axis_word == 3
                      ? random_vector(seed)
                      : (mm_vector){h->axis_word == 0, h->axis_word == 1, h->axis_word == 2};
        assert_true(mm_vector_normalise(&h->axis));
        h->low = between(seed, -2.5, 0);
        h->high = between(seed, 0, 2.5);
        h->solution = between(seed, h->low, h->high);
        h->start = is_straight ? 0 : h->solution + between(seed, -0.5, 0.5);
        h->bone = is_straight ? (mm_vector){between(seed, 0.2, 1), 0, 0} : random_vector(seed);
        self.length += mm_vector_length(h->bone);
        self.goal = turned(mm_vector_add(h->bone, self.goal), h->axis, h->solution);
    }
    return self;
}

/* A joint "at" lies on each side of each hinge. */
static test_scene open_chain(const chain *self) {
    mm_buffer text = {0};
    mm_buffer_printf(&text, "reach \"tip\", %.9g, %.9g, %.9g\n", self->goal.x, self->goal.y,
                     self->goal.z);
    for (const hinge *h = self->hinges; h < self->hinges + self->count; h++) {
        mm_buffer_append_text(&text, "joint \"at\"\n");
        if (h->axis_word < 3) {
            mm_buffer_printf(&text, "hinge %c ", "xyz"[h->axis_word]);
        } else {
            mm_buffer_printf(&text, "hinge %.9g, %.9g, %.9g, ", 3 * h->axis.x, 3 * h->axis.y,
                             3 * h->axis.z);
        }
        mm_buffer_printf(&text, "%.9g, %.9g, %.9g\njoint \"at\"\ntranslate %.9g, %.9g, %.9g\n",
                         h->start, h->low, h->high, h->bone.x, h->bone.y, h->bone.z);
    }
    mm_buffer_append_text(&text, "joint \"tip\"\nend\n");
    const test_scene scene = scene_open(mm_buffer_text(&text));
    mm_buffer_free(&text);
    return scene;
}

static void assert_within_limits(const chain *self, const mm_frame *frame) {
    for (size_t i = 0; i < self->count; i++) {
        const hinge *h = &self->hinges[i];
        const mm_vector across = mm_vector_cross(h->axis, (mm_vector){0.3, -0.5, 0.8});
        const mm_affine *before = &mm_frame_joint(frame, 2 * i)->matrix;
        const mm_vector from = mm_affine_direction(before, across);
        const mm_vector to = mm_affine_direction(&mm_frame_joint(frame, 2 * i + 1)->matrix, across);
        const double sine =
            mm_vector_dot(mm_vector_cross(from, to), mm_affine_direction(before, h->axis));
        assert_near(atan2(sine, mm_vector_dot(from, to)), (h->low + h->high) / 2,
                    (h->high - h->low) / 2 + 1e-5);
    }
}

static int count_met(uint64_t seed, bool is_straight) {
    int met = 0;
    for (int i = 0; i < CHAINS; i++) {
        const chain self = random_chain(&seed, is_straight);
        test_scene scene = open_chain(&self);
        const mm_frame *frame = scene_draw(&scene, 0);
        assert_within_limits(&self, frame);
        met += miss(frame, "tip", self.goal) <= 1e-4 * self.length;
        scene_close(&scene);
    }
    print_message("%d of %d goals were met\n", met, CHAINS);
    return met;
}

static void goals_near_the_start_are_met(void **state) {
    (void)state;
    assert_in_range(count_met(1, false), CHAINS * 99 / 100, CHAINS);
}

static void a_straight_arm_does_not_stay_stuck(void **state) {
    (void)state;
    assert_in_range(count_met(2, true), CHAINS * 98 / 100, CHAINS);
}

static void a_goal_out_of_reach_gives_a_sound_pose_that_is_no_further(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < CHAINS / 4; i++) {
        chain self = random_chain(&seed, i % 2 == 0);
        mm_vector tip = {0};
        for (const hinge *h = self.hinges + self.count; h-- > self.hinges;) {
            tip =
                turned(mm_vector_add(h->bone, tip), h->axis, fmax(h->low, fmin(h->start, h->high)));
        }
        self.goal = mm_vector_scale(random_vector(&seed), self.length * (i % 5 == 0 ? 1e30 : 3));
        test_scene scene = open_chain(&self);
        const mm_frame *frame = scene_draw(&scene, 0);
        assert_within_limits(&self, frame);
        assert_true(miss(frame, "tip", self.goal) <=
                    mm_vector_length(mm_vector_subtract(tip, self.goal)) * (1 + 1e-5));
        scene_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goals_near_the_start_are_met),
        cmocka_unit_test(a_straight_arm_does_not_stay_stuck),
        cmocka_unit_test(a_goal_out_of_reach_gives_a_sound_pose_that_is_no_further)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

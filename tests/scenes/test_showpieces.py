"""The lamp, the waves, the lesson, the pendulum, the walker and the arm do what they say."""
import math
import unittest

from playing import SceneCase, ahead, axis, dot, gap, joints, local, minus, origin


def drawn(frame, op):
    return [draw for draw in frame["draws"] if draw["op"] == op]


def unit(vector):
    return [value / math.hypot(*vector) for value in vector]


def on_screen(frame, point):
    """Where the pointer must be to lie over a point of the world, in a view of 16 by 9."""
    x, y, z = local(frame["camera"], minus(point, origin(frame["camera"])))
    height = -2 * z * math.tan(frame["camera"]["fov"] / 2)
    return 0.5 + x / (height * 16 / 9), 0.5 - y / height


class Lamp(SceneCase):
    program = "lamp.mm"

    def test_its_head_points_at_the_ball(self):
        for frame in self.watch(2, 0.3):
            spheres = {round(draw["args"][0], 2): draw for draw in drawn(frame, "drawSphere")}
            ball, bulb = spheres[0.3], spheres[0.15]
            self.assert_near(ahead(bulb), unit(minus(origin(ball), origin(bulb))))

    def test_it_loops(self):
        first, last = (joints(frame)["neck"] for frame in self.frames([0.5, 8.5]))
        self.assert_near(first["matrix"], last["matrix"])


class Waves(SceneCase):
    program = "waves.mm"

    def test_it_moves_and_loops(self):
        first, middle, last = self.frames([0, 1, 3], "--set", "rows=16")
        [a], [b], [c] = ([sum(draw["points"], []) for draw in drawn(frame, "surface")]
                         for frame in (first, middle, last))
        self.assertGreater(math.dist(a, b), 1)
        self.assert_near(a, c, 1e-3)
        for bead in drawn(first, "drawSphere"):
            self.assertLess(min(gap(bead, other) for other in drawn(last, "drawSphere")), 1e-4)


class Lesson(SceneCase):
    program = "lesson.mm"

    def test_euler_angles_wander_to_where_slerp_goes_straight(self):
        halfway, locked = self.frames([9.2, 13.9])
        for frame, is_alike in ((halfway, False), (locked, True)):
            euler, slerp = frame["joints"]
            self.assertEqual(math.dist(euler["matrix"][:12], slerp["matrix"][:12]) < 1e-4, is_alike)
        self.assert_near(ahead(locked["joints"][0]), (0, 1, 0))

    def test_it_ends_orthographic(self):
        wide, flat = (frame["camera"] for frame in self.frames([15, 22]))
        self.assert_near([wide["fov"], flat["fov"]], [math.pi / 3, 0])


class Pendulum(SceneCase):
    program = "pendulum.mm"

    def test_it_keeps_its_energy(self):
        def energy(frame):
            a, b, da, db = (frame["state"][name]
                            for name in ("upper", "lower", "upperRate", "lowerRate"))
            return (da**2 + db**2 / 2 + da * db * math.cos(a - b)
                    - 6 * (2 * math.cos(a) + math.cos(b)))

        energies = [energy(frame) for frame in self.frames([0, 5, 10, 20, 60])]
        self.assertLess(max(energies) / min(energies), 1.02)

    def test_the_trail_is_where_the_tip_has_been(self):
        before, now = self.frames([6, 8])
        [trail] = drawn(now, "curve")
        self.assert_near(trail["points"][0], origin(joints(now)["tip"]))
        self.assert_near(trail["points"][120], origin(joints(before)["tip"]))


class Walker(SceneCase):
    program = "walker.mm"

    def test_planted_feet_do_not_slide_all_the_way_round(self):
        tripods = (("frontLeft", "middleRight", "backLeft"),
                   ("frontRight", "middleLeft", "backRight"))
        times = [half / 2 + moment for half in range(64) for moment in (0.01, 0.25, 0.49)]
        frames = [joints(frame) for frame in self.frames(times, "--set", "stones=0")]
        for half in range(64):
            start, *later = frames[3 * half:3 * half + 3]
            for foot in tripods[half % 2]:
                self.assertLess(max(gap(start[foot], each[foot]) for each in later), 1e-3)
            for foot in tripods[1 - half % 2]:
                self.assertGreater(gap(start[foot], later[-1][foot]), 0.5)


class RobotArm(SceneCase):
    program = "robot-arm.mm"

    def test_its_grip_comes_to_the_pointer(self):
        for x, z in ((2, 1), (-1.5, 2), (0, 3)):
            self.send("pointer %f %f" % on_screen(self.wait(), (x, 0, z)))
            self.assert_near(origin(joints(self.wait(1.5))["grip"]), (x, 0.9, z), 2e-3)
        self.hold("mouse1", 2)
        grip = joints(self.wait(1.5))["grip"]
        self.assert_near(origin(grip), (0, 0.2, 3), 2e-3)
        self.assertLess(dot(axis(grip, 1), (0, 1, 0)), 0)


class LightsOut(SceneCase):
    program = "lights-out.mm"

    def click(self, tile):
        self.send("pointer %f %f" % on_screen(self.view, (tile % 5 - 2, 0, tile // 5 - 2)))
        self.tap("mouse1")
        self.now += 0.1

    def solve(self, wasted):
        """Tries each first row, and chases the lights down from there. Gives the clicks made."""
        self.view = self.wait(0.1)
        solutions = []
        for first_row in range(32):
            lit, clicks = list(self.view["state"]["lit"]), []
            for tile in range(25):
                if lit[tile - 5] if tile >= 5 else first_row >> tile & 1:
                    clicks.append(tile)
                    for other in range(25):
                        if abs(other % 5 - tile % 5) + abs(other // 5 - tile // 5) <= 1:
                            lit[other] = not lit[other]
            if not any(lit):
                solutions.append(clicks)
        clicks = [0, 0] * wasted + min(solutions, key=len)
        for tile in clicks:
            self.click(tile)
        return len(clicks)

    def test_boards_are_solved_and_the_best_scores_kept_in_order(self):
        scores = []
        for wasted in (2, 0, 5, 1, 4, 3):
            scores.append(self.solve(wasted))
            state = self.wait()["state"]
            self.assertEqual((state["won"], state["best"]), (1, (sorted(scores) + [0] * 5)[:5]))
            self.click(0)


if __name__ == "__main__":
    unittest.main()

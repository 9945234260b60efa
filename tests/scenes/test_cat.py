"""cat.mm: how the cat moves, how the mice answer, and a game played to its end."""
import math
import unittest

from playing import (TICK, SceneCase, actors, ahead, axis, bearing, dot, gap, joints, local, minus,
                     origin, the)

FIELD = 12
TURN_RATE = 2.8
LEGS = "frontLeft", "frontRight", "backLeft", "backRight"


def living(frame):
    return [mouse for mouse in actors(frame, "mouse") if mouse["state"]["alive"]]


def bend(frame, parent, child):
    """Where one joint points, in the axes of another."""
    pose = joints(frame)
    return local(pose[parent], axis(pose[child], 2))


def legs(frame):
    return [value for leg in LEGS for value in
            bend(frame, "body", leg + "Upper") + bend(frame, leg + "Upper", leg + "Lower")]


class Cat(SceneCase):
    program = "cat.mm"

    def hunt(self):
        """Runs at the nearest mouse and swipes, until none is left. Gives the frames on the way."""
        frames = [self.wait()]
        self.send("down w")
        while living(frames[-1]):
            self.assertLess(self.now, 90, "the mice cannot be caught")
            cat = the(frames[-1], "cat")
            prey = min(living(frames[-1]), key=lambda mouse: gap(mouse, cat))
            angle = bearing(cat, origin(prey))
            if abs(angle) > 0.15:
                self.hold("d" if angle > 0 else "a", min(abs(angle) / TURN_RATE, 0.3 - TICK))
            if gap(prey, cat) < 2.2:
                self.tap("space")
            frames.append(self.wait(0.3))
        self.send("up w")
        return frames

    def test_it_runs_both_ways_and_settles(self):
        standing = self.wait()
        for key, sign in (("w", 1), ("s", -1)):
            start = the(self.wait(), "cat")
            self.hold(key, 1)
            frames = self.watch(1, TICK)
            moved = minus(origin(the(frames[-1], "cat")), origin(start))
            self.assertGreater(sign * dot(moved, ahead(start)), 4)
            for leg in LEGS:  # it is straighter as it pushes than as it recovers
                strokes = [(sign * (bend(b, "body", leg + "Upper")[2]
                                    - bend(a, "body", leg + "Upper")[2]),
                            bend(b, leg + "Upper", leg + "Lower")[1])
                           for a, b in zip(frames[20:], frames[21:])]
                self.assertGreater(min(strokes)[1], max(strokes)[1] + 0.3, leg)
            self.assert_near(legs(self.wait(0.5)), legs(standing))

    def test_a_and_d_turn(self):
        for key, sign in (("a", -1), ("d", 1)):
            before = the(self.wait(), "cat")
            self.hold(key, 0.25)
            x, _, z = local(before, ahead(the(self.wait(0.5), "cat")))
            self.assertAlmostEqual(math.atan2(x, -z), sign * TURN_RATE / 4, places=4)

    def test_the_tail_always_waves_and_its_tip_lags(self):
        frames = self.watch(2, 0.05)
        base = [bend(frame, "body", "tailBase")[0] for frame in frames]
        tip = [bend(frame, "tailBase", "tailTip")[0] for frame in frames]
        self.assertGreater(max(base) - min(base), 0.5)
        self.assertIn(tip.index(max(tip)) - base.index(max(base)), range(3, 10))

    def test_the_mouse_orbits_the_view(self):
        before = self.wait()
        self.send("mouse 200 60")
        after = self.wait(0.1)
        self.assertEqual(the(after, "cat")["matrix"], the(before, "cat")["matrix"])
        self.assertGreater(gap(after["camera"], before["camera"]), 2)
        body = origin(joints(before)["body"])
        self.assert_near(*(local(view, minus(body, origin(view)))
                           for view in (before["camera"], after["camera"])), 0.5)

    def test_a_swipe_dips_the_head_and_lifts_a_paw(self):
        before = joints(self.wait())
        self.tap("space")
        after = joints(self.wait(0.18))
        self.assertLess(origin(after["head"])[1], origin(before["head"])[1] - 0.1)
        self.assertGreater(origin(after["frontRightLower"])[1],
                           origin(before["frontRightLower"])[1] + 0.2)

    def test_the_fur_does_not_slide(self):
        self.hold("w", 2)
        self.hold("a", 2)
        self.tap("space")
        script = self.write("keys.txt", self.script())
        coats = []
        for time in (0, 0.2, 1.3):
            self.mm("export", "scene.mmb", "--input", script, "--time", time, "-o", "cat.obj")
            lines = (self.folder / "cat.obj").read_text().splitlines()
            coats.append([float(word) for line in lines if line.startswith("vt ")
                          for word in line.split()[1:]])
        self.assertGreater(len(coats[0]), 1000)
        for coat in coats[1:]:
            self.assertEqual(len(coat), len(coats[0]))
            self.assertLess(max(map(abs, minus(coat, coats[0]))), 1e-3)

    def test_mice_flee_straight_away_and_stay_slower_than_the_cat(self):
        self.hold("w", 3)
        frames = self.watch(2, TICK)
        top_speed = gap(the(frames[40], "cat"), the(frames[41], "cat"))
        fled = 0
        for before, after in zip(frames, frames[1:]):
            for old, new in zip(living(before), living(after)):
                self.assertTrue(0 < gap(old, new) < 0.8 * top_speed)
                away = minus(origin(old), origin(the(after, "cat")))
                if math.hypot(*away) < 4:
                    fled += 1
                    self.assertAlmostEqual(dot(ahead(new), away), math.hypot(*away), places=3)
        self.assertGreater(fled, 20)

    def test_mice_left_alone_wander_within_the_field(self):
        paths = zip(*(map(origin, living(frame)) for frame in self.watch(300, 3)))
        for path in paths:
            self.assertLess(max(max(abs(x), abs(z)) for x, _, z in path), FIELD)
            self.assertGreater(max(math.dist(path[0], place) for place in path), 5)

    def test_every_mouse_can_be_caught_and_stays_a_bone(self):
        bones = {}
        for frame in self.hunt() + [self.wait(2)]:
            for mouse in actors(frame, "mouse"):
                self.assertLess(max(map(abs, origin(mouse))), FIELD)
                if mouse["id"] in bones or not mouse["state"]["alive"]:
                    fallen = bones.setdefault(mouse["id"], mouse["matrix"])
                    self.assertEqual(mouse["matrix"], fallen)
            self.assertIn(f"Mice caught: {len(bones)} of 8", frame["text"])
            self.assertEqual("All mice caught!" in frame["text"], len(bones) == 8)
            self.assertEqual([draw["actor"] for draw in frame["draws"]
                              if "boneModel" in draw["args"]], sorted(bones))
        self.tap("r")
        self.assertEqual(len(living(self.wait(0.1))), 8)


if __name__ == "__main__":
    unittest.main()

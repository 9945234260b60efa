"""aurua.mm: moving, shooting, the robot's mind, and games won and lost."""
import math
import unittest

from playing import (TICK, SceneCase, actors, ahead, bearing, dot, gap, joints, local, minus,
                     origin, the)

RADIANS_PER_PIXEL = 0.0025
ARENA = 36
PAUSING, WALKING, TAUNTING, CHARGING, DAZED, WRECKED = range(6)


def health(frame, kind):
    return the(frame, kind)["state"]["health"]


def mode(frame):
    return the(frame, "robot")["state"]["mode"]


def place(frame, joint):
    return origin(joints(frame)[joint])


class Aurua(SceneCase):
    program = "aurua.mm"

    def aim(self, frame, point):
        line = minus(point, origin(frame["camera"]))
        right = bearing(the(frame, "player"), point)
        down = math.asin(ahead(frame["camera"])[1]) - math.asin(line[1] / math.hypot(*line))
        self.send(f"mouse {round(right / RADIANS_PER_PIXEL)} {round(down / RADIANS_PER_PIXEL)}")

    def shoot(self, frame, point):
        """Gives the frame just after the shot."""
        self.aim(frame, point)
        self.tap("mouse1")
        return self.wait(2 * TICK)

    def fight(self):
        """Circles the robot and shoots at its head, until the game ends."""
        self.send("down d")
        frame = self.wait(0.7)
        while not frame["state"]["outcome"]:
            self.assertLess(self.now, 300, "the game does not end")
            self.shoot(frame, place(frame, "head"))
            frame = self.wait(0.6)
        self.send("up d")
        return frame

    def ground(self, land, points):
        """The heights of a map, from a program that only adds questions to the game."""
        questions = "".join(f'joint "ground {{}}", height({land}, {x}, {z})\n'
                            for x, _, z in points)
        probe = self.write("probe.mm", f'include "{self.source}"\n{questions}')
        return [float(joint["name"].split()[1]) for joint in self.trace(probe)[0]["joints"]
                if joint["name"].startswith("ground")]

    def test_keys_move_and_the_mouse_looks(self):
        for key, expected in (("w", (0, -1.4)), ("s", (0, 1.4)), ("a", (-1.4, 0)), ("d", (1.4, 0))):
            before = the(self.wait(), "player")
            self.hold(key, 0.2)
            moved = minus(origin(the(self.wait(0.3), "player")), origin(before))
            self.assert_near(local(before, moved)[::2], expected)
        before = self.wait()
        self.send("mouse 100 -40")
        x, y, z = local(the(before, "player"), ahead(self.wait(0.1)["camera"]))
        self.assert_near((math.atan2(x, -z), math.asin(y)), (0.25, 0.1))

    def test_both_stay_on_the_ground_and_on_the_map(self):
        self.hold("s", 20)
        self.hold("a", 20)
        for land in ("crater", "dunes", "crater"):
            frames = self.watch(6, 0.5)
            self.assertEqual(frames[-1]["state"]["land"], land)
            points = [origin(the(frame, kind)) for frame in frames for kind in ("player", "robot")]
            self.assert_near([y for _, y, _ in points], self.ground(land, points), 1e-3)
            self.assertLessEqual(max(max(abs(x), abs(z)) for x, _, z in points), ARENA)
            self.tap("m")

    def test_the_crater_rises_at_its_edges_and_most_at_its_corners(self):
        middle, edge, corner = (sum(self.ground("crater", points)) / 4 for points in (
            [(9, 0, 9), (-9, 0, 9), (9, 0, -9), (-9, 0, -9)],
            [(60, 0, 0), (-60, 0, 0), (0, 0, 60), (0, 0, -60)],
            [(60, 0, 60), (-60, 0, 60), (60, 0, -60), (-60, 0, -60)]))
        self.assertTrue(middle + 4 < edge < corner - 4, (middle, edge, corner))

    def test_a_shot_between_the_legs_misses(self):
        frame = self.wait(0.1)
        knees = place(frame, "leftShin"), place(frame, "rightShin")
        frame = self.shoot(frame, [(a + b) / 2 for a, b in zip(*knees)])
        self.assertEqual((frame["state"]["hits"], health(frame, "robot")), (0, 100))
        self.assertGreater(gap(frame["camera"], the(frame, "beam")),
                           gap(frame["camera"], the(frame, "robot")) + 1)
        for hits, knee in enumerate(knees, 1):
            frame = self.shoot(frame, knee)
            self.assertEqual(frame["state"]["hits"], hits)
        self.assertLess(health(frame, "robot"), 100)

    def test_a_hill_blocks_a_shot(self):
        self.tap("m")
        self.hold("s", 20)
        for frame in self.watch(12, 0.1):
            eye, target = origin(frame["camera"]), place(frame, "hips")
            line = [[a + (b - a) * i / 20 for a, b in zip(eye, target)] for i in range(20)]
            if max(minus(self.ground("dunes", line), [y for _, y, _ in line])) > 0.4:
                break
        else:
            self.fail("the robot was never behind a hill")
        self.now = frame["time"]
        after = self.shoot(frame, target)
        self.assertEqual((after["state"]["shots"], after["state"]["hits"]), (1, 0))
        end = origin(the(after, "beam"))
        self.assertLess(math.dist(eye, end), math.dist(eye, target))
        self.assert_near(end[1:2], self.ground("dunes", [end]), 0.01)

    def test_holding_the_button_fires_once(self):
        self.hold("mouse1", 2)
        self.assertEqual(self.wait(3)["state"]["shots"], 1)

    def test_smoke_drifts_off_the_beam_fades_and_goes(self):
        self.send("mouse 0 -200")
        self.tap("mouse1")
        first, later, last = self.frames([2 * TICK, 0.4, 2])
        puffs = actors(first, "puff")
        self.assertGreater(len({tuple(puff["velocity"]) for puff in puffs}), 10)
        line = minus(origin(the(first, "beam")), origin(puffs[0]))
        for puff in puffs:
            self.assertAlmostEqual(dot(puff["velocity"], line) / math.hypot(*line), 0, places=4)
            [young], [old] = ([draw for draw in frame["draws"] if draw["actor"] == puff["id"]]
                              for frame in (first, later))
            self.assertEqual(old["op"], "drawSprite")
            self.assertGreater(gap(young, old), 0.03)
            self.assertLess(old["color"][3], young["color"][3] - 0.2)
        self.assertEqual(actors(last, "puff") + actors(last, "beam"), [])

    def test_a_player_who_does_nothing_is_taunted_charged_and_loses(self):
        frames = self.watch(60, 0.25)
        modes = list(map(mode, frames))
        self.assertLessEqual({PAUSING, WALKING, TAUNTING, CHARGING}, set(modes))
        for before, after in zip(modes, modes[1:]):
            self.assertTrue(after != CHARGING or before in (TAUNTING, CHARGING))
        taunts = {text for frame in frames for text in frame["text"] if text.isupper()}
        self.assertGreater(len(taunts), 1)
        self.assertEqual(health(frames[-1], "player"), 0)
        self.assertIn("You lose", frames[-1]["text"])
        self.tap("r")
        frame = self.wait(0.1)
        self.assertEqual((health(frame, "player"), frame["state"]["level"]), (100, 1))

    def test_a_good_player_wins_and_goes_up_a_level(self):
        frame = self.fight()
        self.assertEqual((health(frame, "robot"), mode(frame)), (0, WRECKED))
        self.assertIn("You win!", frame["text"])
        self.tap("r")
        frame = self.wait(0.1)
        self.assertEqual((health(frame, "robot"), frame["state"]["level"]), (100, 2))

    def test_drones_hurt_unless_they_are_shot_down(self):
        self.fight()
        self.tap("r")
        frames = self.watch(20, 0.1)
        before = next(a for a, b in zip(frames, frames[3:])
                      if health(a, "player") - health(b, "player") == 10)
        self.now = before["time"]
        drone = the(before, "drone")
        after = self.shoot(before, origin(drone))
        self.assertEqual((actors(after, "drone"), after["state"]["hits"]), ([], 1))
        self.assertGreaterEqual(health(self.wait(0.3), "player"), health(before, "player"))

    def test_the_frame_rate_changes_nothing_and_the_seed_does(self):
        self.hold("w", 1)
        for second in range(4):
            self.send("mouse 3 -5", second)
            self.send("down mouse1", second)
            self.send("up mouse1", second + 0.1)
        [alone] = self.frames([4])
        self.assertGreater(alone["state"]["hits"], 0)
        for rate in (7, 75):
            self.assertEqual(self.frames([i / rate for i in range(4 * rate + 1)])[-1], alone)
        [other] = self.frames([4], "--seed", 1)
        self.assertNotEqual(the(other, "robot"), the(alone, "robot"))

    def test_ten_minutes_of_firing_leave_no_actors_behind(self):
        shots = self.fight()["state"]["shots"]  # a winner is left in peace
        self.send("mouse 0 -600")
        for shot in range(1200):
            self.send("down mouse1", shot / 2)
            self.send("up mouse1", shot / 2 + 0.1)
        frames = self.watch(600, 20)
        self.assertEqual(frames[-1]["state"]["shots"], shots + 1200)
        counts = [len(frame["actors"]) for frame in frames]
        self.assertLess(max(counts), 1.5 * min(counts))


if __name__ == "__main__":
    unittest.main()

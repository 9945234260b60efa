"""bounce.mm keeps its balls and its energy."""
import unittest

from playing import SceneCase, actors, dot, origin

WALL = 11


def energy(ball):
    return ball["state"]["radius"]**3 * dot(ball["velocity"], ball["velocity"])


class Bounce(SceneCase):
    program = "bounce.mm"

    def test_the_heavy_ball_shares_out_its_energy_and_none_escapes(self):
        first, last = (actors(frame, "ball") for frame in self.frames([0, 6]))
        self.assertGreater(len(last), 2000)
        self.assertEqual(sum(energy(ball) > 0 for ball in first), 1)
        self.assertGreater(sum(energy(ball) > 0 for ball in last), 0.9 * len(last))
        self.assertAlmostEqual(sum(map(energy, last)) / sum(map(energy, first)), 1, places=3)
        self.assertLess(max(abs(value) for ball in last for value in origin(ball)), WALL + 0.5)

    def test_gravity_brings_them_down_and_adds_no_energy(self):
        def total(frame):
            return sum(energy(ball) / 2
                       + ball["state"]["radius"]**3 * 9.8 * (origin(ball)[1] + WALL)
                       for ball in actors(frame, "ball"))

        self.begin("--set", "balls=125")
        self.hold("g", 60)
        first, last = self.frames([0.1, 60])
        self.assertLess(sum(origin(ball)[1] for ball in actors(last, "ball")), -125)
        self.assertLess(total(last) / total(first), 1.02)


if __name__ == "__main__":
    unittest.main()

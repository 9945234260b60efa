"""accelerate, reach, atPointer and state arrays, through traces."""
import math
import unittest

from harness import Case

BALLS = """
actor ball
  body 0.5, 1, {drag}
  on tick
    accelerate 0, -9.8, 0
  end
  on collide
    set self.vy = self.vy*{kept}
  end
end
actor rock
  body 0.5
end
on start
  spawn rock
  repeat {count}
    translate y {gap}
    spawn ball
  end
end
"""


class Accelerate(Case):
    def heights(self, times, drag=0, kept=1, count=1, gap=3):
        """Those of each ball, at each time."""
        self.write("a.mm", BALLS.format(drag=drag, kept=kept, count=count, gap=gap))
        frames = self.trace("a.mm", "--time", times)
        return [[frame["actors"][i + 1]["matrix"][13] for frame in frames] for i in range(count)]

    def test_a_fall_is_a_parabola(self):
        for i, height in enumerate(self.heights("0:0.6:0.1")[0]):
            self.assertAlmostEqual(height, 3 - 4.9 * (i / 10) ** 2, places=5)

    def test_a_rebound_gains_and_loses_no_energy(self):
        self.assertAlmostEqual(max(self.heights("50:60:0.0166667")[0]), 3, delta=0.01)

    def test_a_body_at_rest_on_another_stays(self):
        for options in ({}, {"drag": 2}, {"kept": 0.5}, {"kept": 0}, {"count": 3}):
            with self.subTest(options):
                for level, heights in enumerate(self.heights("0:120:0.37", gap=1, **options), 1):
                    self.assertLess(max(abs(height - level) for height in heights), 0.03)

    def test_a_stack_stands(self):
        for options in ({"count": 2, "kept": 0.5}, {"count": 6}, {"count": 6, "kept": 0}):
            with self.subTest(options):
                for level, heights in enumerate(self.heights("0:120:0.37", gap=1, **options), 1):
                    self.assertLess(max(abs(height - level) for height in heights), 0.04 * level)

    def test_it_is_an_error_outside_an_actors_tick(self):
        self.write("a.mm", "def fall\naccelerate 0, -1, 0\nend\non tick\nfall\nend")
        self.assertIn("a.mm:2:1: error", self.mm("trace", "a.mm", "--time", 1, status=1).stderr)


class Reach(Case):
    def test_a_goal_on_the_far_side_of_a_limit_is_met(self):
        for goal, chain in (((0, -1, 0), "hinge z 2.5, -3, 3"),
                            ((0, -1.4, 0),
                             "hinge z 2, -2.5, 2.5\ntranslate x 1\nhinge z 0.3, 0, 2")):
            self.write("a.mm", 'reach "h", %g,%g,%g\n' % goal + chain +
                       '\ntranslate x 1\njoint "h"\ndrawSphere 0.1\nend')
            [tip] = self.trace("a.mm")[0]["draws"]
            self.assertLess(math.dist(tip["matrix"][12:15], goal), 1e-3)


class AtPointer(Case):
    def ray(self, camera, events):
        self.write("a.mm", "".join(f"state {name} = 0\n" for name in "abcdef") + f"""
on tick
  atPointer
  set a = here.x
  set b = here.y
  set c = here.z
  set d = ahead.x
  set e = ahead.y
  set f = ahead.z
end
translate 1, 2, 3
{camera}
""")
        self.write("in.txt", events)
        return list(self.trace("a.mm", "--time", 0.1, "--input", "in.txt")[0]["state"].values())

    def test_it_follows_the_ray_under_the_pointer(self):
        for events, across in (("0 pointer 1 0", 16 / 9), ("0 pointer 1 0\n0 aspect 2", 2)):
            length = math.hypot(across, 1, 1)
            self.assertLess(math.dist(self.ray("camera 90deg", events),
                                      (1, 2, 3, across / length, 1 / length, -1 / length)), 1e-6)
            self.assertLess(math.dist(self.ray("orthoCamera 4", events),
                                      (1 + 2 * across, 4, 3, 0, 0, -1)), 1e-6)

    def test_it_needs_a_camera_but_not_before_the_first_tick(self):
        self.write("a.mm", "on start\natPointer\nend\non tick\natPointer\nend")
        self.mm("trace", "a.mm")
        self.assertRegex(self.mm("trace", "a.mm", "--time", 1, status=1).stderr, "a.mm:5.*camera")

    def test_an_aspect_must_be_above_zero(self):
        self.write("a.mm", "")
        self.write("in.txt", "0 aspect 0")
        self.assertIn("in.txt:1:10", self.mm("trace", "a.mm", "--input", "in.txt", status=1).stderr)


class Traces(Case):
    def test_state_arrays_are_lists(self):
        self.write("a.mm", "state a[3] = 1\nstate n = 2\nstate b[1] = none\n"
                           "on tick\nset a[1] = a[1] + 1\nend")
        self.assertEqual(self.trace("a.mm", "--time", 0.1)[0]["state"],
                         {"a": [1, 7, 1], "n": 2, "b": [None]})
        self.assertIn("state a[] = 1, 1, 1\nstate n = 2\n", self.mm("trace", "a.mm").stdout)

    def test_labels_lines_and_heights_appear_only_where_their_words_do(self):
        self.write("a.mm", 'translate x 1\nif t\nlabel 0.1, "t = {}", t\ndrawLine 0,0,0, 1,2,3\n'
                           "orthoCamera 5\nend")
        before, frame = self.trace("a.mm", "--time", "0,1")
        self.assertEqual((before["labels"], before["lines"]), ([], []))
        self.assertEqual(frame["labels"], [{"text": "t = 1", "position": [1, 0, 0]}])
        self.assertEqual((frame["lines"][0]["from"], frame["lines"][0]["to"]),
                         ([1, 0, 0], [2, 2, 3]))
        self.assertEqual((frame["camera"]["fov"], frame["camera"]["height"]), (0, 5))
        self.write("b.mm", "camera")
        plain, = self.trace("b.mm")
        self.assertFalse({"labels", "lines"} & set(plain) or "height" in plain["camera"])

    def test_a_golden_file_sees_a_surfaces_points(self):
        source = "surface 2, 1 as u, v\ntranslate u, v, {}*u*v\nend"
        self.write("a.mm", source.format(1))
        draw, = self.trace("a.mm")[0]["draws"]
        self.assertEqual((draw["op"], draw["points"]),
                         ("surface", [[u, v, u * v] for v in (0, 1) for u in (0, 0.5, 1)]))
        self.mm("test", "--update", "a.mm")
        self.write("b.mm", source.format(1))
        self.mm("test", "--against", "a.mm", "b.mm")
        self.write("a.mm", source.format(1.01))
        self.mm("test", "a.mm", status=1)
        self.mm("test", "--against", "a.mm", "b.mm", status=1)


if __name__ == "__main__":
    unittest.main()

"""The two forms of trace, and mm bench."""
import json
import math
import struct
import unittest

from harness import PROGRAMS, Case

IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def moved(x, y, z):
    return IDENTITY[:12] + [x, y, z, 1]


def as_float(number):
    return struct.unpack("f", struct.pack("f", number))[0]


class Json(Case):
    def frame(self, source, *arguments):
        self.write("a.mm", source)
        return self.trace("a.mm", *arguments)[0]

    def test_a_whole_frame(self):
        self.assertEqual(self.frame('''state score = 3
actor mouse speed
  state alive = 1
  state pal = none
  state name = "Jerry"
  on start
    set pal = self
    set self.vy = 0.5
  end
  on draw
    joint "nose"
    drawSprite speed
  end
end
on start
  translate z 4
  spawn mouse 2.5
end
joint "hip"
translate 1, 2, 3
joint "knee"
color 1, 0.5, 0
drawBox 0,0,0, 1,2,3
camera 1
text 0, 0, 0.1, "score {}", score
drawRect 0, 0, 1, 1
'''), {
            "time": 0,
            "draws": [{"op": "drawBox", "line": 23, "actor": 0, "args": [0, 0, 0, 1, 2, 3],
                       "color": [1, 0.5, 0, 1], "matrix": moved(1, 2, 3)},
                      {"op": "drawSprite", "line": 12, "actor": 1, "args": [2.5, None],
                       "color": [1, 1, 1, 1], "matrix": moved(0, 0, 4)}],
            "joints": [{"name": "hip", "parent": -1, "actor": 0, "matrix": IDENTITY},
                       {"name": "knee", "parent": 0, "actor": 0, "matrix": moved(1, 2, 3)},
                       {"name": "nose", "parent": -1, "actor": 1, "matrix": moved(0, 0, 4)}],
            "camera": {"fov": 1, "matrix": moved(1, 2, 3)},
            "text": ["score 3"],
            "state": {"score": 3},
            "actors": [{"id": 1, "kind": "mouse", "matrix": moved(0, 0, 4), "velocity": [0, 0.5, 0],
                        "state": {"speed": 2.5, "alive": 1, "pal": 1, "name": "Jerry"}}]})

    def test_an_empty_frame(self):
        self.assertEqual(self.frame("", "--steps"), {
            "time": 0, "draws": [], "joints": [], "camera": None, "text": [], "state": {},
            "actors": [], "steps": []})

    def test_steps_hold_the_whole_stack_after_pushes_pops_transforms_and_draws(self):
        frame = self.frame('push\ntranslate x 2\ncolor 1,0,0\njoint "a"\n'
                           'if t < 1\ndrawSphere 1\nend\npop\n', "--steps")
        self.assertEqual(frame["steps"], [
            {"op": "push", "line": 1, "stack": [IDENTITY, IDENTITY]},
            {"op": "translate", "line": 2, "stack": [IDENTITY, moved(2, 0, 0)]},
            {"op": "drawSphere", "line": 6, "stack": [IDENTITY, moved(2, 0, 0)]},
            {"op": "pop", "line": 8, "stack": [IDENTITY]}])

    def test_times_come_in_the_order_given(self):
        self.write("a.mm", "state n = 0\non tick\nset n = n + 1\nend\n")
        frames = self.trace("a.mm", "--time", "2.05, 0,1")
        self.assertEqual([(frame["time"], frame["state"]["n"]) for frame in frames],
                         [(2.05, 123), (0, 0), (1, 60)])

    def test_numbers_are_exact(self):
        frame = self.frame("state third = 1/3\ntranslate 1/3, 16777215, 1e-30\ndrawSphere 1\n")
        self.assertEqual(frame["state"]["third"], 1 / 3)
        self.assertEqual([as_float(number) for number in frame["draws"][0]["matrix"][12:15]],
                         [as_float(number) for number in (1 / 3, 16777215, 1e-30)])

    def test_any_text_stays_a_string(self):
        frame = self.frame('text 0,0,1, "\\"a\\\\b\\"\\n\x01 é %s"\n')
        self.assertEqual(frame["text"], ['"a\\b"\n\x01 é %s'])

    def test_a_line_of_an_include_names_its_file(self):
        self.write("parts/ball.mm", "\ndrawSphere 1\n")
        draw = self.frame('include "parts/ball.mm"\n')["draws"][0]
        self.assertEqual((draw["file"], draw["line"]), ("parts/ball.mm", 2))

    def test_any_count_of_threads_gives_one_trace(self):
        few = (PROGRAMS / "crowd.mm", "--set", "figures=300", "--time", 1.5)
        self.assertTrue(self.trace(*few, "--threads", 1) == self.trace(*few, "--threads", 3))


class Plain(Case):
    def test_the_layout(self):
        self.write("a.mm", "push\nrotate z -pi/2\ncolor 1,0,0\ndrawSphere 0.5\npop\n")
        self.assertEqual(self.mm("trace", "a.mm", "--time", "0,0.5").stdout, "\n".join(
            f"time {time}\n"
            "drawSphere 0.5  color 1, 0, 0\n"
            "    0.00000   1.00000   0.00000    0.00000\n"
            "   -1.00000   0.00000   0.00000    0.00000\n"
            "    0.00000   0.00000   1.00000    0.00000\n" for time in (0, 0.5)))

    def test_large_numbers_stay_aligned_and_none_is_minus_zero(self):
        self.write("a.mm", "translate -123456, -1e-9, 1\nrotate y pi\ndrawSphere -0\n")
        lines = self.mm("trace", "a.mm").stdout.splitlines()
        self.assertEqual(len({len(line) for line in lines[2:]}), 1)
        self.assertNotIn("-0", "".join(lines))

    def test_a_harmless_edit_changes_nothing(self):
        self.write("a.mm", "push\nrotate x t\ndrawSphere 1\npop\n")
        self.write("else/b.mm", "# A ball.\ndef ball\n  drawSphere 1\nend\n\n"
                                "PUSH\n  rotate x, t\n  ball\npop\n")
        self.assertEqual(self.mm("trace", "a.mm", "--steps", "--time", 1).stdout,
                         self.mm("trace", "else/b.mm", "--steps", "--time", 1).stdout)

    def test_print_goes_to_standard_error_once_a_frame(self):
        self.write("a.mm", 'print "at {}\x1b", t\ndrawSphere 1\n')
        done = self.mm("trace", "a.mm", "--steps", "--time", "1,2")
        self.assertEqual(done.stderr, "at 1 \nat 2 \n")
        self.assertNotIn("at 1", done.stdout)

    def test_frames_before_an_error_are_shown(self):
        self.write("a.mm", "translate x 1/(t - 1)\n")
        done = self.mm("trace", "a.mm", "--time", "0,1,2", status=1)
        self.assertEqual(done.stdout, "time 0\n")
        self.assertRegex(done.stderr, r"^a.mm:1:\d+: error: ")


class Bench(Case):
    def test_it_reports_the_last_frame(self):
        self.write("a.mm", "repeat 200 as i\npush\ntranslate i, 60*t, -1\ndrawSphere 1\npop\nend\n")
        result = json.loads(self.mm("bench", "a.mm", "--frames", 4, "--json").stdout)
        self.assertEqual((result["frames"], result["draws"]), (4, 200))
        self.assertTrue(math.isclose(result["checksum"], sum(i + 3 - 1 for i in range(200))))
        self.assertTrue(0 < result["ms_min"] <= result["ms_median"])
        self.assertRegex(self.mm("bench", "a.mm", "--frames", 1).stdout, r"\ndraws +200\n")


if __name__ == "__main__":
    unittest.main()

"""The standard library does what docs/std.md says."""
import colorsys
import math
import re
import unittest

from harness import PROGRAMS, SOURCE, Case
from playing import ahead, axis, origin

FILES = sorted((PROGRAMS / "std").glob("*.mm"))
INCLUDES = "".join(f'include "std/{path.name}"\n' for path in FILES)


class Std(Case):
    def frame(self, text):
        return self.trace(self.write("use.mm", INCLUDES + text))[0]

    def values(self, expressions):
        text = "".join(f"drawSphere {expression}\n" for expression in expressions)
        return [draw["args"][0] for draw in self.frame(text)["draws"]]

    def assert_close(self, actual, expected):
        self.assertLess(math.dist(actual, expected), 1e-5, f"{actual} is not {expected}")

    def test_every_name_is_in_the_manual(self):
        manual = (SOURCE / "docs/std.md").read_text()
        for path in FILES:
            for name in re.findall(r"^(?:def|func|const) (\w+)", path.read_text(), re.M):
                self.assertRegex(manual, rf"`{name}\b")

    def test_easings_run_from_0_to_1_without_a_jump(self):
        peaks = {"easeIn": 1, "easeOut": 1, "easeInOut": 1, "easeOutBounce": 1,
                 "easeOutBack": 1.1, "easeOutElastic": 1.5}
        for name, peak in peaks.items():
            with self.subTest(name):
                curve = self.values(f"{name}({i}/200)" for i in range(-100, 301))
                self.assert_close(curve[:101] + curve[300:], [0] * 101 + [1] * 101)
                self.assertLess(max(abs(a - b) for a, b in zip(curve, curve[1:])), 0.09)
                self.assertAlmostEqual(max(curve), peak, delta=0.01)

    def test_values_on_the_way(self):
        self.assert_close(
            self.values(["easeIn(0.5)", "easeOut(0.5)", "easeInOut(0.25)", "easeOutBounce(0.6)",
                         "approach(1, 5, 3)", "approach(4, 5, 3)", "approach(9, 5, 3)"]),
            [1 / 8, 7 / 8, 1 / 16, 3 / 4, 4, 5, 6])

    def test_hsv_agrees_with_python(self):
        hues = [i / 17 for i in range(-17, 35)]
        frame = self.frame("".join(f"hsva {hue}, 0.7, 0.9, 0.5\ndrawSphere 1\n" for hue in hues))
        self.assertEqual(len(frame["draws"]), len(hues))
        for hue, draw in zip(hues, frame["draws"]):
            self.assert_close(draw["color"], [*colorsys.hsv_to_rgb(hue % 1, 0.7, 0.9), 0.5])

    def test_moves_go_where_their_names_say(self):
        def up(thing):
            return axis(thing, 1)

        for move, opposite, amount, read, expected in [
                ("moveForward", "moveBack", 1, origin, (0, 0, -1)),
                ("moveUp", "moveDown", 1, origin, (0, 1, 0)),
                ("slideRight", "slideLeft", 1, origin, (1, 0, 0)),
                ("turnRight", "turnLeft", "90deg", ahead, (1, 0, 0)),
                ("lookUp", "lookDown", "90deg", ahead, (0, 1, 0)),
                ("twistClockwise", "twistCounterClockwise", "90deg", up, (1, 0, 0))]:
            for name, sign in ((move, 1), (opposite, -1)):
                [joint] = self.frame(f'{name} {amount}\njoint "end"')["joints"]
                self.assert_close(read(joint), [sign * value for value in expected])

    def test_axes_are_red_green_and_blue_and_change_nothing(self):
        frame = self.frame("drawSphere 1\ndrawAxes 2\ndrawSphere 1")
        tips = [draw for draw in frame["draws"] if draw["op"] == "drawCone"]
        self.assertEqual([tip["color"].index(max(tip["color"][:3])) for tip in tips], [0, 1, 2])
        for number, tip in enumerate(tips):
            self.assert_close(axis(tip, 1), [i == number for i in range(3)])
        for key in ("matrix", "color"):
            self.assertEqual(frame["draws"][0][key], frame["draws"][-1][key])

    def test_the_chase_camera_looks_at_the_origin(self):
        view = self.frame("translate 1,2,3\nchaseCamera 2, 90deg, 30deg")["camera"]
        self.assert_close(origin(view), (1 + math.sqrt(3), 3, 3))
        self.assert_close(ahead(view), (-math.sqrt(3) / 2, -0.5, 0))


if __name__ == "__main__":
    unittest.main()

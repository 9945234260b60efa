"""The standard library does what docs/std.md says."""
import colorsys
import itertools
import math
import random
import re
import struct
import unittest

from harness import PROGRAMS, SOURCE, Case
from playing import ahead, axis, cross, dot, origin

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
            for name in re.findall(r"^(?:def|func|const) ([a-z]\w*)", path.read_text(), re.M):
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

    def test_a_torus_a_ring_and_a_tube_have_their_sizes(self):
        def profile(text):
            """Each corner's distance from the y axis, and its height."""
            return {(round(math.hypot(x, z), 4), round(y, 4))
                    for draw in self.frame(text)["draws"] for x, y, z in draw["points"]}

        for radius, level in profile("drawTorus 2, 0.5"):
            self.assertAlmostEqual(math.hypot(radius - 2, level), 0.5, places=3)
        self.assertEqual(profile("drawRing 2, 1"), {(2, 0), (1, 0)})
        self.assertEqual(profile("drawTube 2, 1, 3"), {(2, 0), (1, 0), (2, 3), (1, 3)})

    def test_a_torus_and_a_tube_face_outwards(self):
        for text, volume in (("drawTorus 2, 0.5", math.pi**2), ("drawTube 2, 1, 3", 9 * math.pi),
                             ("scale -1,1,1\ndrawTorus 2, 0.5", math.pi**2),
                             ("drawTube 2, 1, -3", 9 * math.pi)):
            self.mm("export", self.write("use.mm", INCLUDES + text), "-o", "shape.stl")
            data = (self.folder / "shape.stl").read_bytes()[84:]
            signed = sum(dot(row[:3], cross(row[3:6], row[6:])) / 6
                         for row in struct.iter_unpack("<12x9f2x", data))
            self.assertAlmostEqual(signed / volume, 1, delta=0.04)

    def test_an_arrow_ends_at_its_point(self):
        for tip in ((1, 2, -3), (0, -2, 0), (0, 2, 0)):
            _, cone = self.frame("drawArrow %g,%g,%g, 0.05" % tip)["draws"]
            self.assert_close([p + cone["args"][1] * d
                               for p, d in zip(origin(cone), axis(cone, 1))], tip)
        self.assertEqual(self.frame("drawArrow 0,0,0, 1")["draws"], [])

    def test_a_rod_between_two_points_and_a_grid(self):
        frame = self.frame("drawRodBetween 1,2,3, 4,4,4, 0.1\ndrawGrid 4, 2")
        [rod] = frame["draws"]
        self.assert_close([*origin(rod), *rod["args"]], (1, 2, 3, 3, 2, 1, 0.1))
        ends = {tuple(line[end]) for line in frame["lines"] for end in ("from", "to")}
        self.assertEqual(ends, {(x, 0, z) for x in (-2, 0, 2) for z in (-2, 0, 2) if x or z})

    def curve(self, name, values, shares):
        text = f"const values[] = {', '.join(map(str, values))}\n"
        text += "".join(f"drawSphere {name}(values, {k})\n" for k in shares)
        return [draw["args"][0] for draw in self.frame(text)["draws"]]

    def test_bezier_agrees_with_de_casteljau(self):
        def casteljau(values, k):
            while len(values) > 1:
                values = [a + k * (b - a) for a, b in zip(values, values[1:])]
            return values[0]

        shares = [i / 8 for i in range(9)]
        for values in ([3], [1, 4], [1, 5, 2, 8, 3, 9]):
            self.assert_close(self.curve("bezier", values, shares),
                              [casteljau(values, k) for k in shares])

    def test_splines(self):
        values = [1, 5, 2, 8, 3]
        self.assert_close(self.curve("catmullRom", values, [-1, 0, 0.25, 0.5, 0.75, 1, 2]),
                          [1, *values, 3])
        # Halfway along a piece the weights are (-1, 9, 9, -1)/16, and (1, 23, 23, 1)/48.
        self.assert_close(self.curve("catmullRom", values, [0.375]), [(-1 + 45 + 18 - 8) / 16])
        self.assert_close(self.curve("bSpline", values, [0, 0.25, 0.375, 1]),
                          [1, (1 + 20 + 2) / 6, (1 + 115 + 46 + 8) / 48, 3])
        for name in ("catmullRom", "bSpline"):
            self.assert_close(self.curve(name, [2, 4], [0.1, 0.7]), [2.2, 3.4])
            self.assert_close(self.curve(name, [7], [0.3]), [7])

    def turns(self, lines):
        text = "".join(f'push\n{line}\njoint "turned"\npop\n' for line in lines)
        return [joint["matrix"] for joint in self.frame(text)["joints"]]

    def test_slerp_agrees_with_the_formula_of_sines(self):
        rng = random.Random(1)
        for _ in range(8):
            a, b = ([rng.gauss(0, 1) for _ in range(4)] for _ in range(2))
            p, q = ([value / math.hypot(*each) for value in each] for each in (a, b))
            angle, sign, k = math.acos(abs(dot(p, q))), math.copysign(1, dot(p, q)), rng.random()
            x, y, z, w = ((math.sin((1 - k) * angle) * c + sign * math.sin(k * angle) * d)
                          / math.sin(angle) for c, d in zip(p, q))
            for matrix in self.turns([f"rotateSlerp {', '.join(map(str, [*a, *b, k]))}",
                                      f"rotateQuat {3 * x}, {3 * y}, {3 * z}, {3 * w}"]):
                self.assert_close(matrix[0:3] + matrix[4:7], [
                    1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w),
                    2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)])
        self.assert_close(*self.turns(["rotateSlerp 0,0,0,1, 0,0,0,-1, 0.5", ""]))

    def test_euler_angles_turn_in_the_order_given(self):
        angles = {"x": 0.3, "y": 0.7, "z": 1.1}
        for order in map("".join, itertools.permutations("xyz")):
            self.assert_close(*self.turns([
                f'rotateEuler "{order}", 0.3, 0.7, 1.1',
                "\n".join(f"rotate {letter} {angles[letter]}" for letter in order)]))


if __name__ == "__main__":
    unittest.main()

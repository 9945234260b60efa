"""Golden matrix stacks for every instruction, and the geometry that vouches for them."""
import math
import re
import unittest

from harness import SOURCE, Case

FOLDER = SOURCE / "tests/cli/instructions"
IDENTITY = [[float(row == column) for column in range(4)] for row in range(4)]


def product(a, b):
    return [[sum(a[row][k] * b[k][column] for k in range(4)) for column in range(4)]
            for row in range(4)]


def from_columns(*columns):
    return [[column[row] for column in columns] for row in range(3)] + [[0, 0, 0, 1]]


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def resized(vector, length=1):
    return [part * length / math.hypot(*vector) for part in vector]


def rotation(axis, angle):
    """Turns each unit vector by Rodrigues' formula."""
    axis = resized(axis)

    def turned(v):
        along = sum(a * b for a, b in zip(axis, v)) * (1 - math.cos(angle))
        return [v[i] * math.cos(angle) + cross(axis, v)[i] * math.sin(angle) + axis[i] * along
                for i in range(3)]

    return from_columns(*(turned(row[:3]) for row in IDENTITY[:3]), [0, 0, 0])


def looking_at(top, target):
    *axes, origin = ([row[column] for row in top[:3]] for column in range(4))
    back = [here - there for here, there in zip(origin, target)]
    right = cross([0, 1, 0], back)
    turned = (right, cross(back, right), back)
    return from_columns(*(resized(new, math.hypot(*old)) for new, old in zip(turned, axes)), origin)


def transformed(top, word, axis, values):
    if word == "identity":
        return IDENTITY
    if word == "lookAt":
        return looking_at(top, values)
    unit = [float(name == axis) for name in "xyz"]
    if word == "rotate":
        return product(top, rotation(unit if axis else values[:3], values[-1]))
    if word == "translate":
        move = [values[0] * part for part in unit] if axis else values
        return product(top, from_columns([1, 0, 0], [0, 1, 0], [0, 0, 1], move))
    if word == "scale":
        x, y, z = [values[0] if part else 1 for part in unit] if axis else (values * 3)[:3]
        return product(top, from_columns([x, 0, 0], [0, y, 0], [0, 0, z], [0, 0, 0]))
    return top


def stacks(source, time):
    """The stack after each line, whose operands are Python too."""
    stack = [IDENTITY]
    for word, axis, operands in re.findall(r"^ *(\w+) ?([xyz]\b)?(.*)", source, re.M):
        if word == "push":
            stack = stack + stack[-1:]
        elif word == "pop":
            stack = stack[:-1]
        else:
            values = eval(f"[{operands}]", {"pi": math.pi, "t": time})
            stack = stack[:-1] + [transformed(stack[-1], word, axis, values)]
        yield stack


def entries(name):
    """A golden file's frames: for each time, a list of (first line, numbers of the rows)."""
    frames = (FOLDER / f"{name}.golden").read_text().split("\ntime ")[1:]
    return {float(frame.split()[0]): [
        (line, [float(number) for number in re.findall(r"-?\d+\.\d+", rows)])
        for line, rows in re.findall(r"\n(\S.*)((?:\n .*)*)", frame)] for frame in frames}


def moved(x, y, z):
    return [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z]


class Instructions(Case):
    def assert_near(self, found, expected):
        self.assertEqual(len(found), len(expected))
        for a, b in zip(found, expected):
            self.assertAlmostEqual(a, b, delta=2e-5, msg=f"{found} is not {expected}")

    def drawn(self, name, time):
        return [entry for entry in entries(name)[time] if not entry[0].startswith("after ")]

    def test_the_golden_files_pass(self):
        self.assertIn("8 passed", self.mm("test", FOLDER).stdout)

    def test_every_instruction_is_in_one(self):
        table = (SOURCE / "vm/program/opcode_table.h").read_text()
        names = set(re.findall(r'"(\w+)", +INSTRUCTION,', table))
        used = {line.split()[0] for path in FOLDER.glob("*.mm")
                for line in path.read_text().splitlines() if line}
        self.assertGreater(len(names), 30)
        self.assertEqual(names - used, set())

    def test_the_stacks_of_transforms_are_those_of_the_textbook(self):
        source = (FOLDER / "transforms.mm").read_text()
        frames = entries("transforms")
        self.assertEqual(list(frames), [0, 1])
        for time, frame in frames.items():
            steps = [numbers for line, numbers in frame if line.startswith("after ")]
            for found, stack in zip(steps, stacks(source, time), strict=True):
                self.assert_near(found, [n for matrix in stack for row in matrix[:3] for n in row])
            self.assert_near(steps[1][3::4], [0, 0, -1])

    def test_shapes_and_paint(self):
        paint = "  color 1, 0.5, 0, 0.25  material 1, 0.5"
        self.assertEqual(self.drawn("shapes", 0), [(line, moved(x, 0, 0)) for line, x in [
            ("drawBox -1, -2, -3, 1, 2, 3", 0),
            (f"drawSphere 0.5{paint}", 1),
            (f'drawCylinder 0.5, 2{paint}  useTexture "orange", 4', 2),
            (f'drawCone 0.5, 2{paint}  projectTexture "orange"'
             "  u 0.5, 0, 0, -1.5  v 0, 0, -0.5, 0", 3),  # u = (x - 3)/2, v = -z/2
            ("drawRod 1, 2, 3, 0.25", 4),
            ("drawPlane 4, 6", 5),
            ("drawSprite 2, none", 6),
            ('texturedModel "wedge", none', 7),
            ('coin "orange", "orange", 8', 8),
            ('joint "base"', 0),
            ('joint "part 2"  in "base"', 1)]])

    def test_camera_light_and_screen(self):
        self.assertEqual(self.drawn("scene", 0.5), [
            (f"camera {math.pi / 4:g}", moved(0, 2, 5)),
            ("light 1, 1, 0.5", [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0]),
            ("sky 0, 0, 1, 1, 1, 1", []),
            ("fog 0.5, 0.5, 0.5, 40", []),
            ('text 0.5, 0.25, 0.125, "time 0.50"  color 1, 0, 0', []),
            ("drawRect 0, 1, 0.5, 0.25  color 1, 0, 0", [])])

    def test_transform_aim_and_hinge(self):
        half = math.sqrt(0.5)
        expected = {"sheared": [1, 2, 0, 5, 0, 1, 0, 6, 0, 0, 3, 7],
                    "aimed": [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0],
                    "halfway": [half, 0, half, 0, 0, 1, 0, 0, -half, 0, half, 0],
                    "held": [0, -1, 0, -1, 1, 0, 0, -1, 0, 0, 1, 0]}
        found = dict(self.drawn("aiming", 0.5))
        for name, matrix in expected.items():
            self.assert_near(found[f'joint "{name}"'], matrix)
        self.assertLess(math.dist(found['joint "tip"'][3::4], (1, 1, 0)), 2e-4)

    def test_local_lights_labels_and_lines(self):
        here = moved(1, 2, 3)
        self.assertEqual(self.drawn("lights", 0.5), [
            ("drawSphere 1  unlit", here), ("pointLight 1, 1, 0.5, 10", here),
            ("spotLight 1, 0, 0, 8, 0.5", here), ("ambient 0.25, 0.25, 0.25", []),
            ("orthoCamera 6", here), ('label 0.125, "left"  textAlign 0, 1', [1, 2, 3]),
            ('label 0.125, "time 0.5"', [1, 2, 3]), ("drawLine 1, 2, 3, 2, 2, 3, 0.25", [])])

    def test_blocks_arrays_and_a_fall(self):
        """The stone is spawned in tick 1, and so falls for 59."""
        state, (_, stone), surface, curve, mesh, _ = self.drawn("blocks", 1)
        self.assertEqual(state[0], "state falls[] = 59")
        self.assert_near(stone, moved(0, -(59 / 60) ** 2, 0))
        self.assertEqual([(line, numbers[12:]) for line, numbers in (surface, curve, mesh)],
                         [("surface", [0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0]),
                          ("curve", [0, 0, 0, 0, 0, 1]), ("mesh", [0, 0, 0, 1, 0, 0, 0, 1, 0])])

    def test_a_rig(self):
        """The goal is as far as the limb reaches, so it stands straight."""
        joints = [numbers[3::4] for line, numbers in self.drawn("rig", 0.5) if "joint" in line]
        for found, height in zip(joints, (0, 1, 2, 2), strict=True):
            self.assertLess(math.dist(found, (1, height, 3)), 0.02)

    def test_the_world(self):
        """Space goes down at tick 30 and R at tick 120; the pace is set to 1."""
        def actors(time):
            return {" ".join(line.split()[1:3]): numbers
                    for line, numbers in self.drawn("world", time) if line.startswith("actor")}

        self.assertEqual(list(actors(1)), ["1 dart", "2 mark"])
        self.assert_near(actors(1)["1 dart"], moved(3, 0, -1))
        self.assert_near(actors(1)["2 mark"], moved(3, 1, -29 / 60))
        self.assert_near(dict(self.drawn("world", 1))["drawBox 0, 0, 0, 1, 1, 1"], moved(3, 0, -1))
        self.assertEqual(list(actors(1.75)), ["1 dart"])
        self.assert_near(actors(2.5)["3 dart"], moved(3, 0, -0.5))
        self.assertIn(("state starts = 2", []), self.drawn("world", 2.5))


if __name__ == "__main__":
    unittest.main()

"""The two humanoids walk as people do."""
import itertools
import math
import unittest

from playing import SceneCase, ahead, axis, dot, joints, local, lowest, minus, origin

SIDES = "left", "right"
STRIDES = "0.2", "0.7", "0.8"


def shoe(frame, side):
    """The draw of a shoe, and the centres of its heel and toe."""
    ankle = origin(joints(frame)[side + "Foot"])
    rods = [draw for draw in frame["draws"] if draw["op"] == "drawRod"]
    draw = min(rods, key=lambda rod: math.dist(origin(rod), ankle))
    return draw, [(0, 0, 0), draw["args"][:3]]


def clearance(frame, side):
    draw, ends = shoe(frame, side)
    return lowest(draw, ends) - draw["args"][3]


class Humanoid(SceneCase):
    program = "humanoid.mm"

    def cycle(self, stride):
        self.begin("--set", f"stride={stride}")
        return self.watch(1, 0.01)

    def test_the_joints_form_a_person(self):
        listed = self.wait()["joints"]
        parents = {joint["name"]: listed[joint["parent"]]["name"] for joint in listed[1:]}
        chains = [["pelvis", "chest", "neck", "head"]]
        for side in SIDES:
            chains += [["pelvis", side + "Thigh", side + "Shin", side + "Foot"],
                       ["chest", side + "UpperArm", side + "LowerArm", side + "Hand"]]
        self.assertEqual(parents, {child: parent for chain in chains
                                   for parent, child in zip(chain, chain[1:])})

    def test_knees_fold_back_and_elbows_forward(self):
        for stride, side in itertools.product(STRIDES, SIDES):
            for pose in map(joints, self.cycle(stride)):
                self.assertLessEqual(dot(axis(pose[side + "Shin"], 1),
                                         axis(pose[side + "Thigh"], 2)), 1e-6)
                self.assertGreater(dot(axis(pose[side + "LowerArm"], 1),
                                       axis(pose[side + "UpperArm"], 2)), 0)

    def test_one_foot_is_always_on_the_ground_and_neither_is_under_it(self):
        for stride in STRIDES:
            heights = [[clearance(frame, side) for side in SIDES] for frame in self.cycle(stride)]
            for pair in heights:
                self.assertAlmostEqual(min(pair), 0, delta=0.002, msg=f"stride {stride}")
            for foot in zip(*heights):
                self.assertGreater(max(foot), 0.04 * float(stride))

    def test_a_flat_foot_moves_with_the_floor(self):
        self.begin("--set", "stride=0.6", "--set", "speed=0.5")
        before, after = map(joints, self.frames([0.3, 0.5]))
        slide = minus(origin(after["leftFoot"]), origin(before["leftFoot"]))
        self.assert_near(local(before["pelvis"], slide), [0, 0, 2 * 0.6 * 0.5 * 0.2])

    def test_each_arm_swings_against_its_leg(self):
        for pose, sign in zip(map(joints, self.frames([0, 0.5])), (1, -1)):
            for part, lead in (("Foot", sign), ("Hand", -sign)):
                apart = minus(origin(pose["left" + part]), origin(pose["right" + part]))
                self.assertGreater(lead * dot(apart, ahead(pose["pelvis"])), 0.2)

    def test_it_loops(self):
        first, last = map(joints, self.frames([0, 1]))
        for name in first:
            self.assert_near(first[name]["matrix"], last[name]["matrix"])


class BasicHumanoid(SceneCase):
    program = "humanoid-basic.mm"

    def test_it_needs_only_five_instructions(self):
        [frame] = self.frames([0], "--steps")
        self.assertEqual({step["op"] for step in frame["steps"]},
                         {"push", "pop", "translate", "rotate", "drawBox"})

    def test_it_stays_near_the_ground(self):
        for frame in self.watch(1, 0.05):
            bottom = min(lowest(box, itertools.product(*zip(box["args"][:3], box["args"][3:])))
                         for box in frame["draws"])
            self.assertAlmostEqual(bottom, 0, delta=0.07)


if __name__ == "__main__":
    unittest.main()

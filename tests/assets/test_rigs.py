"""Posing: each instruction against geometry that is worked out by hand."""
import math
import random
import struct
import unittest
import zlib

from harness import SAMPLE_DATA, SOURCE, needs_sample_data
from model_tools import Gltf, ModelCase

DEER = f'mesh m = "{SOURCE}/assets/deer.glb"\n'


def about_z(angle):
    return (0, 0, math.sin(angle / 2), math.cos(angle / 2))


def arm():
    """Three bones, 1 apart along x, with the elbow a little bent. A triangle hangs on the hand."""
    model = Gltf()
    model["nodes"] = [{"name": "shoulder", "children": [1]},
                      {"name": "elbow", "children": [2], "translation": [1, 0, 0],
                       "rotation": about_z(0.2)},
                      {"name": "hand", "mesh": 0, "translation": [1, 0, 0]}]
    model.primitive["targets"] = [{"POSITION": model.add([(0, 0, 0), (0, 0, 0), (0, 0, 1)])}]
    model["meshes"][0]["extras"] = {"targetNames": ["curl"]}
    model.animate("lift", (0, "rotation", "LINEAR", [0, 2], [about_z(0), about_z(3)]),
                  (1, "translation", "LINEAR", [0, 2], [(1, 0, 0), (3, 0, 0)]))
    model.animate("hop", (0, "translation", "STEP", [0, 0.1, 1], [(0, 0, 0), (0, 1, 0), (0, 2, 0)]))
    model.animate("ease", (0, "translation", "CUBICSPLINE", [0, 2],
                           [(0, 0, 0), (0, 0, 0), (1, 0, 0), (0, 0, 0), (4, 0, 0), (0, 0, 0)]))
    return model


def origins(frame):
    return {joint["name"]: joint["matrix"][12:15] for joint in frame["joints"]}


def polar(length, angle):
    return (length * math.cos(angle), length * math.sin(angle), 0)


class Posing(ModelCase):
    def posed(self, lines):
        return self.program(arm(), f"useRig m\n{lines}\ntexturedModel m")

    def bones(self, lines):
        return origins(self.trace(self.posed(lines))[0])

    def test_rotations_go_as_by_slerp(self):
        frames = self.trace(self.posed('play "lift", t'), "--time", "0,0.3,0.5,1.1,1.6,2")
        for frame in frames:
            time = frame["time"]
            self.assertNear(origins(frame)["elbow"], polar(1 + time, 1.5 * time), 1e-4 * (1 + time))

    def test_times_wrap_but_the_last_key_is_included(self):
        self.assertNear(self.bones('play "lift", -1.5')["elbow"], polar(1.5, 0.75), 2e-4)
        self.assertNear(self.bones('play "lift", seconds(m, "lift")')["elbow"], polar(3, 3))
        self.assertNear(self.bones('const s = 2*seconds(m, 0)\nplay 0, s')["elbow"], (1, 0, 0))

    def test_step_and_cubic_keys(self):
        self.assertNear(self.bones('play "hop", 0.1')["shoulder"], (0, 1, 0))
        self.assertNear(self.bones('play "hop", 0.99')["shoulder"], (0, 1, 0))
        self.assertNear(self.bones('play "ease", 1')["shoulder"], (2 + 2 / 8, 0, 0))

    def test_a_weight_blends_and_a_bone_confines(self):
        self.assertNear(self.bones('play "lift", 2, 0.25')["elbow"], polar(1.5, 0.75), 2e-4)
        self.assertNear(self.bones('play "lift", 2, 7, "elbow"')["elbow"], (3, 0, 0))

    def test_pop_restores_the_pose(self):
        self.assertNear(self.bones('push\nplay "lift", 1\npop')["elbow"], (1, 0, 0))

    def test_vertices_follow_morphs_and_bones(self):
        self.assertNear(self.highest(self.posed('morph "curl", 3\nplay "hop", 1')),
                        (1 + 2 * math.cos(0.2), 2 + math.sin(0.2) + math.cos(0.2), 3))

    def test_move_bone_moves_only_that_bone_and_those_below(self):
        frame, = self.trace(self.posed('translate z 5\nmoveBone "elbow"\ncolor 1, 0, 0\n'
                                       'aim x 1, 9, 5\nscale 2\nend'))
        self.assertNear(origins(frame)["hand"], (1, 2, 5))
        self.assertNear(frame["draws"][0]["matrix"][12:15], (0, 0, 5))
        self.assertEqual(frame["draws"][0]["color"], [1, 1, 1, 1])

    def test_at_bone(self):
        frame, = self.trace(self.program(arm(), 'useRig m\nplay "hop", 1\natBone 1\ndrawSphere 1'))
        self.assertNear(frame["draws"][0]["matrix"][12:15], (1, 2, 0))

    def test_reach_bone_lands_and_keeps_its_bend(self):
        numbers = random.Random(1)
        for _ in range(6):
            goal = polar(numbers.uniform(0.2, 1.99), numbers.uniform(-3, 3))
            bones = self.bones(f'reachBone "hand", {goal[0]:.9f}, {goal[1]:.9f}, 0')
            self.assertNear(bones["hand"], goal, 1e-4)
            self.assertGreater(bones["elbow"][0] * goal[1] - bones["elbow"][1] * goal[0], 0)
        self.assertNear(self.bones('scale -2\nreachBone "hand", 0, 0, 50')["hand"], (0, 0, 4), 1e-4)
        self.assertNear(self.bones('reachBone "hand", 1, 5, 0, 1, 1')["hand"], (1, 1, 0), 1e-4)

    def test_a_long_limb_reaches_too(self):
        program = self.write("in.mm", DEER + 'useRig m\nreachBone "left front hoof", -0.3, 0.5, '
                                             '-0.6, 1, 3\ntexturedModel m\n')
        self.assertNear(origins(self.trace(program)[0])["left front hoof"], (-0.3, 0.5, -0.6), 1e-4)

    def test_lanes_give_what_single_figures_give(self):
        figure = ('def figure i\npush\nif i % 3\nuseRig m\nplay i % 2, hash(i), hash(i, 1)\n'
                  'moveBone "head"\nrotate y i\nend\nend\ntexturedModel m\npop\nend\n')
        together = self.trace(self.write("a.mm", DEER + figure + "repeat 70 as i\nfigure i\nend\n"))
        apart = self.trace(self.write("b.mm", DEER + figure +
                                      "".join(f"figure {i}\n" for i in range(70))))
        self.assertEqual(together, apart)

    def test_bytecode_keeps_the_rig(self):
        program = self.posed('play "lift", 0.7\nmorph 0, 1')
        self.mm("asm", program, "-o", "o.mmb")
        self.assertEqual(self.triangles("o.mmb"), self.triangles(program))
        self.assertEqual((self.folder / "o.mmb").read_bytes()[8], 2)
        listing = self.mm("dis", "o.mmb").stdout
        for line in ('bone 2 "hand" in "elbow"', 'clip 1 "hop", 1 s', 'morph 0 "curl", at 0'):
            self.assertIn(line, listing)

    def test_the_stored_sample_of_version_2_plays(self):
        frame, = self.trace(SOURCE / "tests/format/version2/arm.mmb", "--time", "1")
        self.assertNear(origins(frame)["elbow"], polar(2, 1.5), 2e-4)

    def test_mistakes(self):
        for lines, message in (('play "Lift", 0', 'did you mean "lift"?'),
                               ('play "x", 0', 'it has "lift", "hop", "ease"'),
                               ("atBone 3", "no bone number 3"),
                               ('moveBone 0\nplay 0, 0\nend', "inside 'moveBone'"),
                               ('reachBone "elbow", 0, 0, 0', 'cannot turn 2 bones above "elbow"')):
            self.assertIn(message, self.mm("trace", self.posed(lines), status=1).stderr)
        self.assertIn("'useRig' must come first",
                      self.mm("trace", self.program(arm(), "play 0, 0"), status=1).stderr)


class BadRigs(ModelCase):
    def skinned(self, joints, weights):
        model = Gltf()
        model.update(nodes=[{"mesh": 0, "skin": 0}, {}, {"translation": [0, 0, 4]}],
                     skins=[{"joints": [1, 2]}])
        model.primitive["attributes"].update(JOINTS_0=model.add([joints] * 3, 5121),
                                             WEIGHTS_0=model.add([weights] * 3))
        return self.program(model, "useRig m\ntexturedModel m")

    def test_weights_are_normalised_and_joints_are_checked(self):
        self.assertNear(self.highest(self.skinned((0, 1, 9, 9), (6, 2, 0, 0))), (1, 1, 1))
        self.assertIn("a joint that its skin lacks",
                      self.error(self.skinned((0, 2, 0, 0), (1, 1, 0, 0))))

    def test_keys_out_of_order_spoil_only_a_posed_model(self):
        model = arm()
        model.animate("back", (0, "scale", "LINEAR", [1, 0], [(1, 1, 1)] * 2))
        self.assertIn('"back" has keys out of order', self.error(self.program(model, "useRig m")))
        self.assertIn("warning", self.mm("check", self.program(model)).stderr)

    def test_bytecode_with_a_cycle_of_bones_is_refused(self):
        data = bytearray((SOURCE / "tests/format/version2/arm.mmb").read_bytes())
        parent = data.index(b"shoulder", data.index(b"RIGS")) + len("shoulder")
        for bone, message in ((2, "form a cycle"), (3, "unsound bone")):
            struct.pack_into("<I", data, parent, bone)
            struct.pack_into("<I", data, 12, zlib.crc32(data[16:]))
            self.assertIn(message,
                          self.mm("trace", self.write("o.mmb", bytes(data)), status=1).stderr)


class Limits(ModelCase):
    def test_reach_bone_turns_up_to_32_bones(self):
        model = Gltf()
        model["nodes"] = [{"children": [i + 1], "translation": [1, 0, 0]} for i in range(33)]
        model["nodes"].append({"mesh": 0, "translation": [1, 0, 0]})
        lines = "useRig m\nreachBone 33, 20, 9, 0, 1, {}\ntexturedModel m"
        frame, = self.trace(self.program(model, lines.format(32)))
        self.assertNear(origins(frame)["node 33"], (20, 9, 0), 0.01)
        for count in 0, 1.5, 33:
            program = self.program(model, lines.format(count))
            self.assertIn("from 1 to 32", self.mm("trace", program, status=1).stderr)

    def skinned(self, joint_count, *sets):
        """Each set is four joints and their weights, for every vertex."""
        model = Gltf()
        model.update(nodes=[{"mesh": 0, "skin": 0}] + [{}] * joint_count,
                     skins=[{"joints": list(range(1, joint_count + 1))}])
        for i, (joints, weights) in enumerate(sets):
            model.primitive["attributes"][f"JOINTS_{i}"] = model.add([joints] * 3, 5123)
            model.primitive["attributes"][f"WEIGHTS_{i}"] = model.add([weights] * 3)
        return self.program(model, "useRig m")

    def test_a_posed_model_has_up_to_65535_joints(self):
        last = ((65534, 0, 0, 0), (1, 0, 0, 0))
        self.mm("check", self.skinned(65535, last))
        self.assertIn("more than 65535 joints", self.error(self.skinned(65536, last)))

    def test_a_vertex_follows_its_four_heaviest_bones(self):
        for fifth in 0, 0.01:
            program = self.skinned(5, ((0, 1, 2, 3), (1, 1, 1, 1)),
                                   ((4, 0, 0, 0), (fifth, 0, 0, 0)))
            said = self.mm("check", program).stderr
            self.assertEqual("past its four heaviest" in said, fifth > 0)


SWING = """HIERARCHY
ROOT rig:Shoulder { OFFSET 0 0 0 CHANNELS 4 Xposition Yposition Zposition Zrotation
  JOINT Joint2 { OFFSET 10 0 0 CHANNELS 1 Zrotation
    JOINT HAND { OFFSET 10 0 0 CHANNELS 0 End Site { OFFSET 1 0 0 } } } }
MOTION
Frames: 2
Frame Time: 1
50 0 0 0 0
50 0 30 90 -90
"""


class Fitting(ModelCase):
    def fitted(self, options):
        self.write("a.bvh", SWING)
        return self.program(arm(), f'clip swing = m, "a.bvh"{options}\n'
                                   "useRig m\nplay swing, t\ntexturedModel m")

    def test_a_capture_is_fitted_to_the_size_and_rest_of_the_mesh(self):
        start, end = map(origins, self.trace(self.fitted(', "Joint2=elbow"'), "--time", "0,1"))
        self.assertNear(start["hand"], (2, 0, 0), 1e-4)
        self.assertNear(end["elbow"], (0, 1, 3), 1e-4)
        self.assertNear(end["hand"], (1, 1, 3), 1e-4)

    def test_bones_left_over_and_wrong_names(self):
        self.assertRegex(self.mm("check", self.fitted("")).stderr, 'warning.*"Joint2".*"elbow"')
        self.assertIn('did you mean "elbow"', self.error(self.fitted(', "Joint2=elbo"')))
        self.assertIn('no clip "dance"', self.error(self.fitted(', "dance"')))

    def test_messages_call_a_clip_by_its_declared_name(self):
        for lines, message in (
                ("useRig twin\nplay swing, 0", "the clip 'swing' is fitted to the mesh 'm', so "
                                               "'twin' needs a 'clip' line of its own"),
                ("useRig m\natBone swing", "'swing' is a clip, and a bone is needed here"),
                ('useRig m\nplay "swing", 0', "did you mean swing?"),
                ('useRig m\nplay "x", 0', '"ease", swing')):
            program = self.program(
                arm(), 'mesh twin = "m.gltf"\nclip swing = m, "m.gltf"\n' + lines)
            self.assertIn(message, self.mm("trace", program, status=1).stderr)

    def test_a_model_fitted_to_itself_moves_as_it_does(self):
        def bones(clip):
            return origins(self.trace(self.write(
                "in.mm", DEER + f'clip copy = m, "{SOURCE}/assets/deer.glb", "run"\n'
                                f"useRig m\nplay {clip}, 0.2\ntexturedModel m\n"))[0])

        own = bones('"run"')
        for name, place in bones("copy").items():
            self.assertNear(place, own[name], 1e-3)

    def test_a_long_foot_tips_only_until_its_toe_meets_the_floor(self):
        model = Gltf([(0, 0, 0), (0, 0, 2), (0.1, 0, 0)])
        model["nodes"] = [{"name": "Hips", "children": [1], "translation": [0, 1, 0]},
                          {"name": "LeftFoot", "mesh": 0, "translation": [0, -1, 0]}]
        self.write("a.bvh", "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 1 Yposition\n"
                            "JOINT LeftFoot { OFFSET 0 -1 0 CHANNELS 1 Xrotation\n"
                            "End Site { OFFSET 0 0 0.2 } } }\n"
                            "MOTION\nFrames: 4\nFrame Time: 1\n1 0\n1 0\n2 20\n2 60\n")
        for when, degrees in (2, 20), (3, 30):  # 2 sin(30 degrees) is the ankle's height
            program = self.program(model, f'clip step = m, "a.bvh"\nuseRig m\nplay step, {when}\n'
                                          'atBone "LeftFoot"\ntranslate z 2\njoint "toe"')
            along, down, _ = polar(2, math.radians(degrees))
            self.assertNear(origins(self.trace(program)[0])["toe"], (0, 1 - down, along), 1e-3)
        self.assertEqual(self.mm("check", program).stderr, "")

    @needs_sample_data
    def test_a_captured_walk_keeps_a_robot_on_its_feet(self):
        program = self.write("in.mm", f'mesh m = "{SAMPLE_DATA}/gltf/robot/robot.glb"\n'
                                      f'clip walk = m, "{SAMPLE_DATA}/bvh/cmu_12_01_walk.bvh"\n'
                                      'useRig m\nif t > 0\nplay walk, t\nend\nrepeat 2 as i\npush\n'
                                      'atBone select(i, "Foot.L", "Foot.R")\n'
                                      "drawSphere 1\npop\nend\n")
        rest, *frames = [[draw["matrix"][12:15] for draw in frame["draws"]]
                         for frame in self.trace(program, "--time", "0,0.5,1,1.5,2,2.5,3,3.5,4")]
        for feet in frames:
            self.assertAlmostEqual(min(y for _, y, _ in feet), rest[0][1], delta=0.1)
        self.assertGreater(frames[-1][0][2] - frames[0][0][2], 3)


if __name__ == "__main__":
    unittest.main()

"""mm import: BVH files as programs."""
import math
import random
import re
import unittest

from checkers import needs_checkers, run_checker
from harness import SAMPLE_DATA, Case, needs_sample_data
from kinematics import Capture

MOVES = "Xposition Yposition Zposition"
TURNS = "Zrotation Xrotation Yrotation"


def joint(name, offset="0 1 0", channels="", *children, word="JOINT"):
    counted = f"CHANNELS {len(channels.split())} {channels}\n"
    return f"{word} {name}\n{{\nOFFSET {offset}\n{counted}{''.join(children)}}}\n"


def root(name, offset, channels, *children):
    return joint(name, offset, channels, *children, word="ROOT")


def bvh(roots, *rows, frames=None):
    count = len(rows) if frames is None else frames
    return f"HIERARCHY\n{roots}MOTION\nFrames: {count}\nFrame Time: 0.5\n" + "\n".join(rows) + "\n"


END = "End Site\n{\nOFFSET 0 2 0\n}\n"
ARM = root("Hips", "0 0 0", f"{MOVES} {TURNS}", joint("Arm", "0 1 0", TURNS, END))
ROWS = ("1 2 3 10 20 30 0 0 0", "1.5 2 3 15 25 35 40 0.25 0")
PLAIN = bvh(ARM, *ROWS)


def origins(frame):
    return [entry["matrix"][12:15] for entry in frame["joints"]]


class ImportCase(Case):
    def convert(self, content, *options, status=0):
        """Imports into out.mm, and returns the messages."""
        self.write("in.bvh", content)
        return self.mm("import", "in.bvh", "-o", "out.mm", *options, status=status).stderr

    def program(self, content, *options):
        self.assertEqual(self.convert(content, *options), "")
        return (self.folder / "out.mm").read_text()

    def frames(self, *times):
        return self.trace("out.mm", "--time", ",".join(map(repr, times)))

    def pose(self, content, *options, time=0):
        self.program(content, *options)
        self.assertEqual(self.mm("check", "out.mm").stderr, "")
        return self.frames(time)[0]

    def assert_points(self, actual, expected, tolerance=1e-5):
        self.assertEqual(len(actual), len(expected))
        for got, wanted in zip(actual, expected):
            self.assertLessEqual(math.dist(got, wanted), tolerance, (got, wanted))

    def assert_follows(self, text, *options):
        capture = Capture(text)
        self.convert(text, *options)
        frames = self.frames(*(i * capture.frame_time for i in range(len(capture.rows))))
        self.assertEqual([(entry["name"], entry["parent"]) for entry in frames[0]["joints"]],
                         [(entry.name, entry.parent) for entry in capture.joints])
        self.assertEqual(len(frames), len(capture.rows))
        tolerance = 1e-5 * capture.size()
        for frame, row in zip(frames, capture.rows):
            expected = capture.positions(row, "--add-offsets" in options)
            self.assert_points(origins(frame), expected, tolerance)
        return frames


class Meaning(ImportCase):
    def test_turns_apply_in_the_order_of_their_channels(self):
        for order, row, expected in (("ZXY", "90 90 0", (0, 0, 1)), ("XYZ", "90 0 90", (-1, 0, 0))):
            channels = " ".join(axis + "rotation" for axis in order)
            frame = self.pose(bvh(root("a", "0 0 0", channels, joint("b")), row))
            self.assert_points(origins(frame)[1:], [expected])

    def test_joints_may_have_any_count_of_channels(self):
        six = f"{MOVES} {TURNS}"
        skeleton = root("Bip01 Neck", "0 0 0", six,
                        joint("mixamorig:Hips", "0 1 0", TURNS, joint("Arm_End", "0 1 0", six)))
        frame = self.pose(bvh(skeleton, "1 0 0 0 0 0  90 0 0  0 5 0 0 0 0"))
        self.assertEqual([entry["name"] for entry in frame["joints"]],
                         ["Bip01 Neck", "mixamorig:Hips", "Arm_End"])
        self.assert_points(origins(frame), [(1, 0, 0), (1, 1, 0), (-4, 1, 0)])

    def test_positions_replace_the_offset_and_come_before_the_turn(self):
        for channels, row in ((f"{MOVES} {TURNS}", "1 2 3 90 0 0"),
                              (f"{TURNS} {MOVES}", "90 0 0 1 2 3")):
            frame = self.pose(bvh(root("a", "7 8 9", channels, joint("b")), row))
            self.assert_points(origins(frame), [(1, 2, 3), (0, 2, 3)])

    def test_one_position_channel_replaces_only_its_axis(self):
        self.assert_points(origins(self.pose(bvh(root("a", "7 8 9", "Yposition"), "1"))),
                           [(7, 1, 9)])

    def test_positions_that_look_like_moves_get_a_hint(self):
        text = bvh(root("a", "0 0 0", "", joint("b", "0 3 0", MOVES)), "0.001 0 0")
        self.assertIn("--add-offsets", self.convert(text))
        self.assert_points(origins(self.pose(text, "--add-offsets")), [(0, 0, 0), (0.001, 3, 0)])

    def test_an_angle_goes_the_short_way(self):
        text = bvh(root("a", "0 0 0", "Zrotation", joint("b")), "179", "-179")
        self.assert_points(origins(self.pose(text, time=0.25))[1:], [(0, -1, 0)])

    def test_angles_that_jump_to_their_other_form_do_not_spin(self):
        text = bvh(root("a", "0 0 0", TURNS, joint("b", "1 0 0")), "0 89 0", "180 89 180")
        for time in (0, 0.125, 0.25, 0.5):
            self.assert_points(origins(self.pose(text, time=time))[1:], [(1, 0, 0)])

    def test_scale_channels_and_a_repeated_axis(self):
        skeleton = root("a", "0 0 0", "Yscale Zrotation Xrotation Zrotation", joint("b"))
        self.assert_points(origins(self.pose(bvh(skeleton, "2 90 90 90")))[1:], [(0, -2, 0)])

    def test_several_roots(self):
        text = bvh(root("a", "1 0 0", "Yposition") + root("b", "2 0 0", "Yposition"), "3 4")
        frame = self.pose(text)
        self.assertEqual([entry["parent"] for entry in frame["joints"]], [-1, -1])
        self.assert_points(origins(frame), [(1, 3, 0), (2, 4, 0)])

    def test_each_bone_is_a_rod_to_its_child(self):
        draws = self.pose(PLAIN)["draws"]
        self.assertEqual([(draw["op"], draw["args"][:3]) for draw in draws],
                         [("drawRod", [0, 1, 0]), ("drawRod", [0, 2, 0])])

    def test_scale_and_up(self):
        text = bvh(root("a", "0 0 0", MOVES, joint("b", "0 0 50")), "100 200 300")
        frame = self.pose(text, "--scale", "0.01", "--up", "z")
        self.assert_points(origins(frame), [(1, 3, -2), (1, 3.5, -2)])

    def test_two_captures_share_a_program(self):
        self.write("a.bvh", PLAIN)
        for name in ("a", "b"):
            self.mm("import", "a.bvh", "-o", f"{name}.mm", "--name", name, "--no-call")
        self.assertEqual(self.trace("a.mm")[0]["draws"], [])
        both = self.write("both.mm", 'include "a.mm"\ninclude "b.mm"\n'
                          "a_skeleton 0\nb_skeleton b_frameTime\n")
        self.assertEqual(self.mm("check", both).stderr, "")
        self.assertEqual(origins(self.trace(both)[0])[::2], [[1, 2, 3], [1.5, 2, 3]])
        self.mm("import", "a.bvh", "-o", "c.mm", "--name", "c")
        self.assertEqual(len(self.trace("c.mm")[0]["joints"]), 2)

    def test_a_tiny_skeleton_keeps_its_digits(self):
        text = bvh(root("a", "0 0 0", "", joint("b", "0 1.23456e-7 0")), frames=1)
        self.assert_points(origins(self.pose(text))[1:], [(0, 1.23456e-7, 0)], 1e-13)

    def test_a_figure_that_goes_far_has_a_camera_that_follows(self):
        self.assertIsNone(self.pose(PLAIN)["camera"])
        for up in "yz":
            self.program(bvh(ARM, ROWS[0], "1000" + ROWS[0][1:]), "--up", up)
            for frame in self.frames(0, 0.5):
                eye = frame["camera"]["matrix"]
                ahead = [at - 6 * back for at, back in zip(eye[12:15], eye[8:11])]
                self.assert_points([ahead], origins(frame)[:1], 1e-3)

    def test_random_skeletons_follow_forward_kinematics(self):
        chance = random.Random(7)

        def grow(depth, word):
            channels = chance.sample(f"{MOVES} {TURNS}".split(), chance.choice((0, 2, 3, 6)))
            children = [grow(depth - 1, "JOINT") for _ in range(min(depth, chance.randint(1, 2)))]
            offset = " ".join(f"{chance.uniform(-90, 90):.4f}" for _ in range(3))
            return joint(f"j{depth}", offset, " ".join(channels), *children, word=word)

        for _ in range(5):
            skeleton = grow(4, "ROOT") + grow(2, "ROOT")
            width = len(re.findall("position|rotation", skeleton))
            rows = [" ".join(f"{chance.uniform(-200, 200):.6e}" for _ in range(width))
                    for _ in range(10)]
            self.assert_follows(bvh(skeleton, *rows))


class Forms(ImportCase):
    def test_every_form_of_text_gives_the_same_program(self):
        forms = {
            "BOM": PLAIN.encode("utf-8-sig"),
            "UTF-16LE": b"\xff\xfe" + PLAIN.encode("utf-16-le"),
            "UTF-16BE": b"\xfe\xff" + PLAIN.encode("utf-16-be"),
            "CRLF": PLAIN.replace("\n", "\r\n"),
            "CR": PLAIN.replace("\n", "\r"),
            "tabs": PLAIN.replace(" ", "\t"),
            "no-break spaces": PLAIN.replace(" ", "\xa0"),
            "blank lines and spaces": "\n" + PLAIN.replace("\n", " \t\n\n  "),
            "no last line end": PLAIN.rstrip(),
            "DOS end mark": PLAIN + "\x1a",
            "lower case": PLAIN.lower().replace("hips", "Hips").replace("arm", "Arm"),
            "upper case": PLAIN.upper().replace("HIPS", "Hips").replace("ARM", "Arm"),
            "braces after names": PLAIN.replace("\n{", " {"),
            "braces touching": PLAIN.replace("\n{\n", "{").replace("\n}", "}"),
            "one line": bvh(ARM.replace("\n", " "), *ROWS),
            "colons": PLAIN.replace("Frames: ", "Frames :").replace("Frame Time: ", "FrameTime:"),
            "exponents": PLAIN.replace("0.25", "+2.5E-001").replace("0.5", ".5"),
            "comments": "# a walk\n" + PLAIN.replace("MOTION", "// the rows\nMOTION"),
            "channels first": re.sub(r"(OFFSET.*\n)(CHANNELS.*\n)", r"\2\1", PLAIN),
        }
        expected = self.program(PLAIN)
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.program(content), expected)

    def test_a_name_stays_a_string(self):
        names = ['say "hi"', "a\\", '", 1) # x', "{}", "a{b}", "}}{{", "50% ; //", "Épaule 手", "t",
                 "End Site", "MOTION", "1", "", "a b", "a_b", "a b", "x" * 500, "“q”"]
        skeleton = root("top", "0 0 0", "", *(joint(name, "0 1 0", "Xposition") for name in names))
        frame = self.pose(bvh(skeleton, " ".join(str(i) for i in range(len(names)))))
        self.assertEqual([entry["name"] for entry in frame["joints"]], ["top", *names])
        self.assert_points(origins(frame)[1:], [(i, 1, 0) for i in range(len(names))])

    def test_a_deep_chain_gives_text_in_proportion(self):
        def size(depth):
            chain = "JOINT a\n{\nOFFSET 0 1 0\n" * depth + "}\n" * depth
            return len(self.program(bvh(root("a", "0 0 0", "", chain), frames=1)))
        self.assertLess(size(50000), 11 * size(5000))


class Faults(ImportCase):
    def assert_refused(self, content, line, words):
        self.write("out.mm", "earlier")
        self.assertRegex(self.convert(content, status=1), rf"^in\.bvh:{line}:\d+: error: .*{words}")
        self.assertEqual((self.folder / "out.mm").read_text(), "earlier")

    def test_extra_rows_load_with_a_warning(self):
        messages = self.convert(bvh(ARM, *ROWS, "9 9 9 0 0 0 0 0 0", frames=2))
        self.assertRegex(messages, r"^in\.bvh:17:9: warning: .*3 rows")
        self.assert_points(origins(self.frames(1)[0])[:1], [(9, 9, 9)])

    def test_no_frames_give_the_rest_pose(self):
        self.assertIn("warning", self.convert(bvh(root("a", "1 2 3", f"{MOVES} {TURNS}"))))
        self.assert_points(origins(self.frames(0)[0]), [(1, 2, 3)])

    def test_each_fault_names_its_line(self):
        faults = [
            (bvh(ARM, "1 2 3", ROWS[1]), 19, "3 of the 9"),
            (bvh(ARM, ROWS[0], ROWS[1] + " 1"), 20, "more values"),
            (bvh(ARM, *ROWS, frames=3), 20, "cut short"),
            (bvh(ARM, *ROWS, frames=4000000000), 20, "2 of its 4000000000"),
            (bvh(ARM, *ROWS, frames="1e18"), 17, "whole number"),
            (bvh(ARM, *ROWS, frames=-1), 17, "whole number"),
            (PLAIN.replace("1.5", "1,5"), 20, "decimal point"),
            (PLAIN.replace("1.5", "nan"), 20, "a number, not 'nan'"),
            (PLAIN.replace("1.5", "1e999"), 20, "too large"),
            (PLAIN.replace("Time: 0.5", "Time: 0"), 18, "above 0"),
            (PLAIN.replace("CHANNELS 3", "CHANNELS 4000000000"), 10, "a channel"),
            (PLAIN.replace("CHANNELS 3", "CHANNELS 2"), 9, "more channels"),
            (PLAIN.replace("Xposition", "Wposition"), 5, "Wposition"),
            (PLAIN.replace("Xposition", "Yposition"), 5, "already"),
            (PLAIN.replace("}\nMOTION", "MOTION"), 15, "or }, not 'MOTION'"),
            (PLAIN.replace("Arm\n{\nOFFSET", "Arm {\nOFSET"), 7, "expected OFFSET"),
            ("\nv 0 0 0\n", 2, "not a BVH file"),
            ("", 1, "not a BVH file"),
        ]
        for content, line, words in faults:
            with self.subTest(words):
                self.assert_refused(content, line, words)

    def test_a_file_cut_anywhere_is_refused(self):
        for size in range(0, len(PLAIN) - 2, 3):
            with self.subTest(size):
                self.assert_refused(PLAIN[:size], PLAIN[:size].rstrip().count("\n") + 1, "")

    def test_a_binary_file_is_refused(self):
        self.assertIn("not a text file", self.convert(b"\x89PNG\0\0", status=1))

    def test_the_input_is_never_replaced(self):
        self.write("in.bvh", PLAIN)
        self.mm("import", "in.bvh", "-o", "./in.bvh", status=1)
        self.assertEqual((self.folder / "in.bvh").read_text(), PLAIN)

    def test_wrong_calls(self):
        self.mm("import", "in.bvh", status=2)
        self.mm("import", "in.bvh", "-o", "out.mmb", status=2)
        for option in (("--scale", "0"), ("--scale", "-1"), ("--up", "x")):
            self.convert(PLAIN, *option, status=2)


@needs_sample_data
class Samples(ImportCase):
    def samples(self):
        paths = sorted((SAMPLE_DATA / "bvh").glob("*.bvh"))
        self.assertTrue(paths)
        return paths

    def test_every_frame_follows_forward_kinematics(self):
        for path in self.samples():
            with self.subTest(path.name):
                self.assert_follows(path.read_text())

    @needs_checkers
    def test_every_frame_agrees_with_three_js(self):
        """three.js adds positions to offsets, which is the same wherever either is zero."""
        for path in self.samples():
            with self.subTest(path.name):
                capture = Capture(path.read_text())
                theirs = run_checker("bvh/three_positions.js", path)["positions"]
                self.convert(path.read_bytes(), "--add-offsets")
                frames = self.frames(*(i * capture.frame_time for i in range(len(theirs))))
                for frame, expected in zip(frames, theirs):
                    self.assert_points(origins(frame), expected, 1e-5 * capture.size())


class Again(ImportCase):
    def test_an_edited_program_is_kept_under_a_numbered_name(self):
        self.convert(PLAIN)
        self.assertEqual(self.convert(PLAIN), "")
        fresh = (self.folder / "out.mm").read_text()
        for number in (1, 2):
            self.write("out.mm", f"{fresh}# edit {number}\n")
            self.assertIn(f"'out-{number}.mm'", self.convert(PLAIN))
            self.assertEqual((self.folder / "out.mm").read_text(), fresh)
        self.assertEqual([path.read_text() for path in sorted(self.folder.glob("out-*"))],
                         [f"{fresh}# edit 1\n", f"{fresh}# edit 2\n"])


if __name__ == "__main__":
    unittest.main()

"""mm test, and the golden format."""
import json
import unittest

from harness import SOURCE, Case

VERSION_1 = SOURCE / "tests/cli/version1"
ARM = "var lift = 0.5\npush\nrotate z lift*t\ntranslate y -1\ndrawBox 0,0,0, 1,1,1\npop\n"


class Comparing(Case):
    def setUp(self):
        super().setUp()
        self.write("arm.mm", ARM)
        self.mm("test", "--update", "arm.mm", "--time", "0,1", "--steps")
        self.golden = (self.folder / "arm.golden").read_text()

    def test_a_golden_file_is_its_options_and_its_trace(self):
        trace = self.mm("trace", "arm.mm", "--time", "0,1", "--steps").stdout
        self.assertEqual(self.golden, "motionmachine golden 1\n--time 0,1\n--steps\n\n" + trace)
        self.assertEqual(self.mm("test", "arm.mm").stdout, "ok    arm.golden\n1 passed, 0 failed\n")

    def test_a_mismatch_shows_the_first_instruction_and_both_matrices(self):
        self.write("arm.mm", ARM.replace("0.5", "0.6"))
        shown = self.mm("test", "arm.mm", status=1).stdout
        self.assertRegex(shown, r"(?s)^FAIL  arm.golden\narm.mm:3:1: error: .* at time 1\n"
                                r"  rotate z lift\*t\n.*expected.*after rotate z\n.* 0\.87758 "
                                r".*found.*after rotate z\n.* 0\.82534 .*0 passed, 1 failed")
        self.assertNotIn("translate", shown)

    def test_a_stored_file_with_the_words_of_bytecode_2_passes(self):
        self.assertIn("1 passed", self.mm("test", SOURCE / "tests/format/version2/tour.mm").stdout)

    def test_a_no_break_space_in_a_name_passes_its_own_test(self):
        self.write("b.mm", 'joint "a\u00a0b"')
        self.mm("test", "--update", "b.mm")
        self.mm("test", "b.mm")

    def test_numbers_need_only_be_near(self):
        self.write("arm.mm", ARM.replace("0.5", "0.50005"))
        self.mm("test", "arm.mm")
        self.write("arm.mm", ARM.replace("0.5", "0.5005"))
        self.mm("test", "arm.mm", status=1)

    def test_large_counts_and_text_are_exact(self):
        for before, after in (("state n = 1000000", "state n = 1000001"),
                              ('text 0,0,1, "\\" a b"', 'text 0,0,1, "\\" a  b"')):
            self.write("b.mm", before)
            self.mm("test", "--update", "b.mm")
            self.write("b.mm", after)
            self.mm("test", "b.mm", status=1)

    def test_more_or_less_than_was_expected_fails(self):
        self.write("arm.golden", self.golden + "drawSphere 1\n")
        self.assertRegex(self.mm("test", ".", status=1).stdout, r"found:\n +nothing more")
        self.write("arm.golden", self.golden[:self.golden.rindex("drawBox")])
        self.assertRegex(self.mm("test", ".", status=1).stdout, r"file\):\n +nothing more")
        for cut in (self.golden[:-60], self.golden[:self.golden.index("\ntime")],
                    self.golden + "  1 2 3 4\n"):
            self.write("arm.golden", cut)
            self.mm("test", ".", status=1)

    def test_a_damaged_file_gets_its_line_and_is_kept(self):
        head = "motionmachine golden 1\n"
        for content, message in [
            ("", "arm.golden: error: this golden file is empty"),
            (b"\0\1\2", "arm.golden"),
            ("\ntime 0\n", "arm.golden:2:1: error: this is not a golden file"),
            ("motionmachine golden 2\n", "from a later version"),
            (head + "--input other.txt\n", "arm.golden:2:1: error: a golden file's options are"),
            (head + "--time soon\n", "arm.golden:2:1: error: --time needs seconds"),
            (head + "--steps 2\n", "--steps needs no value"),
            (head + "--set gone=1\n", "'gone'"),
            (head + "\ninput 1 down nokey\n", "arm.golden:3:14: error: "),
        ]:
            with self.subTest(content):
                before = self.write("arm.golden", content).read_bytes()
                self.assertIn(message, self.mm("test", "arm.mm", status=1).stderr)
                self.assertIn(message, self.mm("test", "--update", "arm.mm", status=1).stderr)
                self.assertEqual((self.folder / "arm.golden").read_bytes(), before)

    def test_a_program_that_fails_fails_its_test_and_keeps_its_file(self):
        for source in ("pop\n", "translate x 1/t\n"):
            self.write("arm.mm", source)
            self.assertIn("arm.mm:1:", self.mm("test", "arm.mm", status=1).stderr)
            self.mm("test", "--update", "arm.mm", status=1)
            self.assertEqual((self.folder / "arm.golden").read_text(), self.golden)

    def test_a_file_too_large_to_read_back_is_not_written(self):
        done = self.mm("test", "--update", "arm.mm", "--steps", "--limit", "source=200", status=1)
        self.assertIn("--limit source=N", done.stderr)


class Finding(Case):
    def test_no_test_is_a_failure(self):
        self.write("lone.mm", "")
        for path in (".", "lone.mm", "gone.mm", "lone.golden", "gone/"):
            self.assertIn("error", self.mm("test", path, status=1).stderr)
        self.mm("test", "--update", ".", status=1)
        self.write("orphan.golden", "motionmachine golden 1\ntime 0\n")
        self.assertIn("no .mm or .mmb", self.mm("test", ".", status=1).stderr)

    def test_folders_cases_and_bytecode(self):
        for name in ("a.mm", "a.b.mm", "deep/er/c.mm"):
            self.write(name, "translate x t\ndrawSphere 1\n")
        self.mm("test", "--update", "a.mm", "a.b.mm", "deep/er/c.mm")
        self.mm("test", "--update", "a.late.golden", "--time", 9)
        (self.folder / "deep/round").symlink_to("..")
        self.assertEqual(self.mm("test", "./").stdout,
                         "ok    ./a.b.golden\nok    ./a.golden\nok    ./a.late.golden\n"
                         "ok    ./deep/er/c.golden\n4 passed, 0 failed\n")
        self.mm("asm", "a.mm")
        (self.folder / "a.mm").unlink()
        self.assertEqual(self.mm("test", "a.mmb").stdout,
                         "ok    a.golden\nok    a.late.golden\n2 passed, 0 failed\n")

    def test_one_failure_does_not_stop_the_rest(self):
        for name in "ab":
            self.write(f"{name}.mm", "drawSphere 1\n")
            self.mm("test", "--update", f"{name}.mm")
        self.write("a.mm", "drawSphere 2\n")
        self.assertIn("ok    ./b.golden\n1 passed, 1 failed", self.mm("test", ".", status=1).stdout)

    def test_trace_options_need_update_and_a_file(self):
        self.write("a.mm", "")
        self.assertIn("--update", self.mm("test", "a.mm", "--seed", 0, status=2).stderr)
        self.assertIn("folder", self.mm("test", "--update", ".", "--steps", status=2).stderr)


class Options(Case):
    def test_they_are_kept_without_the_input_file_and_through_an_update(self):
        self.write("a.mm", (VERSION_1 / "steer.mm").read_text())
        events = self.write("in.txt", "\r\n 0.5 down w  \r\n")
        self.mm("test", "--update", "a.mm", "--time", 1, "--set", "pace=0.1", "--seed", 7,
                "--input", events)
        events.unlink()
        first = (self.folder / "a.golden").read_text()
        self.assertTrue(first.startswith("motionmachine golden 1\n--time 1\n--set pace=0.1\n"
                                         "--seed 7\ninput 0.5 down w\n\ntime 1\n"), first)
        self.assertIn("state travelled = 0.0516667\n", first)  # ticks 30 to 60
        self.mm("test", "a.mm")
        self.mm("test", "--update", ".")
        self.assertEqual((self.folder / "a.golden").read_text(), first)

    def test_a_bad_input_file_is_named(self):
        self.write("a.mm", "")
        self.write("in.txt", "\n1 jump\n")
        done = self.mm("test", "--update", "a.mm", "--input", "in.txt", status=1)
        self.assertIn("in.txt:2:", done.stderr)


class Version1(Case):
    """These samples never change: every later version must read them."""

    def test_the_golden_file_passes(self):
        self.mm("test", VERSION_1)

    def test_the_recording_gives_the_trace(self):
        arguments = (VERSION_1 / "steer.mm", "--input", VERSION_1 / "steer.input", "--time", 3,
                     "--steps")
        frame = self.trace(*arguments)[0]
        # W is held for ticks 30 to 119, at a pace of 1 and from tick 90 of 3.
        self.assertAlmostEqual(frame["state"]["travelled"], 60 / 60 + 3 * 30 / 60)
        self.assertEqual(frame["draws"][0]["matrix"][12:15], [0.25, 0.75, -2.5])
        self.assertEqual(frame["state"]["turned"], 0.4)
        sample = json.loads((VERSION_1 / "steer.json").read_text())
        self.assertEqual({key: frame[key] for key in sample}, sample)


if __name__ == "__main__":
    unittest.main()

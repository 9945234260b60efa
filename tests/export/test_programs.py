"""Every example exports as valid glTF, and plays in three.js as it is traced."""
import unittest

from checkers import needs_checkers
from exports import ExportCase
from harness import PROGRAMS, SAMPLE_DATA, needs_sample_data

INPUT = "0 down up\n0.2 down w\n0.5 down left\n0.6 mouse 40 -3\n0.8 down mouse1\n1 down space\n"
SMALLER = {"crowd": ("--set", "figures=20")}


@needs_checkers
class Programs(ExportCase):
    def test_the_examples(self):
        programs = sorted(PROGRAMS.glob("*.mm"))
        self.assertTrue(programs)
        self.write("input.txt", INPUT)
        for program in programs:
            with self.subTest(program.name):
                options = ("--input", "input.txt", *SMALLER.get(program.stem, ()))
                self.mm("export", program, "-o", "out.glb", "--duration", 2, "--fps", 5, *options)
                self.assert_plays(program, [i / 5 for i in range(11)], *options)

    @needs_sample_data
    def test_a_capture(self):
        self.mm("import", SAMPLE_DATA / "bvh" / "toolbox_walk01.bvh", "-o", "walk.mm")
        self.assertEqual(self.mm("export", "walk.mm", "-o", "out.glb").stderr, "")
        self.assert_plays("walk.mm", [i / 30 for i in range(127)])


if __name__ == "__main__":
    unittest.main()

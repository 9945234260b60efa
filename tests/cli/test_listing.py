"""mm dis."""
import re
import unittest

from harness import SOURCE, Case


class Listing(Case):
    def listing(self, source):
        self.write("a.mm", source)
        return self.mm("dis", "a.mm").stdout

    def test_code_stands_under_its_source_line(self):
        self.assertRegex(self.listing("var swing = sin(t)\n\n  rotate z swing  # sway\n"),
                         r"\n  a.mm:3  rotate z swing  # sway\n"
                         r" +\d+  variable 0 \(swing\)\n +\d+  rotate z\n")

    def test_variables_have_their_ids(self):
        self.assertIn("variables\n"
                      "      0  a: var\n"
                      "      1  b: var, from the host or --set\n"
                      "      2  c: param 2, from 1 to 3\n"
                      "      3  d: track step loop, 2 keys from time 0.5 to 4\n",
                      self.listing("var a = t\nvar b\nparam c = 2, 1, 3\n"
                                   "track d step loop\n0.5, 1\n4, 2\nend\n"))

    def test_assets_have_their_sizes_and_bounds(self):
        text = self.mm("dis", SOURCE / "tests/cli/instructions/shapes.mm").stdout
        self.assertIn("0  orange: 2x2\n", text)
        self.assertIn("wedge: 1 triangle, 3 vertices, 1 part, bounds (0, 0, 0) to (2, 3, 0)", text)
        self.assertIn("land: terrain, 32 triangles, 25 vertices, 1 part, "
                      "bounds (-5, -5, -5) to (5, 5, 5)",
                      self.listing("func ramp(a, b) = a\nterrain land = ramp, 10, 4\n"))

    def test_state_and_kinds_are_named(self):
        text = self.mm("dis", SOURCE / "tests/cli/instructions/world.mm").stdout
        for part in ("1  luck\n", "0  dart: speed\n", "setState luck\n", "spawn dart (takes 1)\n",
                     "field age\n", 'constant "space"\n'):
            self.assertIn(part, text)

    def test_each_loop_says_whether_it_runs_in_lanes(self):
        text = self.listing("def turn\nrotate y 1\nend\nactor ball\nend\n"
                            "repeat 9\npush\nturn\npop\nend\n"
                            "repeat 9\ntranslate x 1\nend\n"
                            "repeat 9\ncolor 1,0,0\nend\n"
                            "repeat 9\nturn\nend\n"
                            "each ball as b\nend\n"
                            "on start\nrepeat 9\nspawn ball\nend\nend\n")
        notes = re.findall(r"(?:repeat|each ball)  # (.*)", text)
        self.assertEqual(len(notes), 6)
        for start in ("runs in lanes", "no lanes: 'translate' at a.mm:12 changes the matrix",
                      "no lanes: 'color' at a.mm:15 changes the paint",
                      "no lanes: 'turn' at a.mm:18 changes the matrix", "no lanes: 'each'",
                      "no lanes: it does not run while drawing"):
            self.assertTrue(any(note.startswith(start) for note in notes), (start, notes))

    def test_a_long_line_is_cut_and_no_control_character_is_shown(self):
        text = self.listing("drawSphere 1 # \x1b" + "é" * 1000)
        self.assertRegex(text, r"drawSphere 1 #  é{50,100}\.\.\.\n")


if __name__ == "__main__":
    unittest.main()

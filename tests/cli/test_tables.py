"""mm trace --csv, and ranges of times."""
import csv
import io
import math
import unittest

from harness import Case


class Ranges(Case):
    def times(self, text):
        self.write("a.mm", "")
        return [frame["time"] for frame in self.trace("a.mm", f"--time={text}")]

    def test_a_range_includes_its_end_and_has_the_times_that_one_would_type(self):
        self.assertEqual(self.times("0:1:0.1"), [i / 10 for i in range(11)])
        self.assertEqual(self.times("-0.3:0.3:0.1"), [i / 10 for i in range(-3, 4)])
        self.assertEqual(self.times("0:1:0.4"), [0, 0.4, 0.8])
        self.assertEqual(self.times("2:2:1"), [2])
        self.assertEqual(self.times("5, 1 : 0 : -0.5,7"), [5, 1, 0.5, 0, 7])

    def test_a_range_that_never_arrives_is_refused(self):
        for text in ("0:1", "0:1:0", "1:0:1", "0:0:0", "0:1:", ":1:1", "0:1:1:1", "0:1:1e-12"):
            done = self.mm("trace", "a.mm", "--time", text, status=2)
            self.assertIn("A:B:STEP", done.stderr)

    def test_a_golden_file_keeps_its_range(self):
        self.write("a.mm", "drawSphere 1 + t")
        self.mm("test", "--update", "a.mm", "--time", "0:1:0.5")
        self.mm("test", "a.mm")
        self.write("a.mm", "drawSphere 1 + t*t")
        self.assertIn("at time 0.5", self.mm("test", "a.mm", status=1).stdout)


class Tables(Case):
    def table(self, source, *arguments):
        self.write("a.mm", source)
        return list(csv.reader(io.StringIO(self.mm("trace", "a.mm", "--csv", *arguments).stdout)))

    def test_rows_have_each_joints_place_and_turn_whatever_its_scale(self):
        head, *rows = self.table('rotate z t\ntranslate x 2\nscale 3, 4, 5\njoint "hand"\n',
                                 "--time", "0:5:1")
        self.assertEqual(head, "time,joint,actor,x,y,z,qx,qy,qz,qw".split(","))
        self.assertEqual([row[:3] for row in rows], [[str(t), "hand", "0"] for t in range(6)])
        for t, row in enumerate(rows):
            sign = math.copysign(1, math.cos(t / 2))
            expected = (2 * math.cos(t), 2 * math.sin(t), 0,
                        0, 0, sign * math.sin(t / 2), sign * math.cos(t / 2))
            for found, wanted in zip(row[3:], expected, strict=True):
                self.assertAlmostEqual(float(found), wanted, places=5)

    def test_actors_are_told_apart(self):
        rows = self.table('actor a\non draw\njoint "j"\nend\nend\non start\nspawn a\nspawn a\nend')
        self.assertEqual([row[2] for row in rows[1:]], ["1", "2"])

    def test_names_stay_text(self):
        kept = ['a,b', 'say "x"', "two\nlines", "a;=1", "2nd", "é"]
        guarded = ["=1+1", "+x", "-x", "@x", " =x", '=A1,"', "007", "1-2", "1e5"]
        quoted = (name.replace('"', '\\"').replace("\n", "\\n") for name in kept + guarded)
        rows = self.table("".join(f'joint "{name}"\n' for name in quoted))
        self.assertEqual([row[1] for row in rows[1:]], kept + ["'" + name for name in guarded])

    def test_an_empty_table_says_why(self):
        self.write("a.mm", "drawSphere 1")
        self.assertIn("joint", self.mm("trace", "a.mm", "--csv").stderr)
        self.mm("trace", "a.mm", "--csv", "--json", status=2)


if __name__ == "__main__":
    unittest.main()

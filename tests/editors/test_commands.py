"""mm fmt, and mm check --json."""
import json
import unittest

from harness import PROGRAMS, Case

MESSY, TIDY = "push\nscale  2\npop", "push\n  scale 2\npop\n"


class Format(Case):
    def test_files_folders_and_standard_input(self):
        paths = [self.write(name, MESSY) for name in ("a.mm", "parts/b.mm")]
        self.assertEqual(self.mm("fmt", "--check", "a.mm", "parts", status=1).stdout,
                         "a.mm\nparts/b.mm\n")
        self.assertEqual([path.read_text() for path in paths], [MESSY] * 2)
        self.mm("fmt", "a.mm", "parts")
        self.assertEqual([path.read_text() for path in paths], [TIDY] * 2)
        self.assertEqual(self.mm("fmt", "--check", ".").stdout, "")
        self.assertEqual(self.mm("fmt", "-", input=MESSY).stdout, TIDY)

    def test_a_syntax_error_leaves_its_file_alone(self):
        wrong, right = self.write("a.mm", MESSY + " (\n"), self.write("b.mm", "unknown  1")
        self.assertIn("a.mm:3:5: error: ", self.mm("fmt", "a.mm", "b.mm", status=1).stderr)
        self.assertEqual((wrong.read_text(), right.read_text()), (MESSY + " (\n", "unknown 1\n"))

    def test_a_file_keeps_its_line_ends_and_mark(self):
        path = self.write("a.mm", "\ufeff" + MESSY.replace("\n", "\r\n"))
        self.mm("fmt", path)
        self.assertEqual(path.read_bytes().decode(), "\ufeff" + TIDY.replace("\n", "\r\n"))
        self.mm("fmt", "--check", self.write("b.mm", TIDY.encode("utf-16")))

    def test_the_programs_are_in_style(self):
        self.mm("fmt", "--check", PROGRAMS)


class Check(Case):
    def test_json(self):
        self.write("a.mm", 'print "é{}", tua\nvar a\nvar a')
        done = self.mm("check", "--json", "a.mm", "absent.mm", status=1)
        first, *others = map(json.loads, done.stdout.splitlines())
        self.assertEqual(first, {
            "file": "a.mm", "line": 1, "column": 14, "end_line": 1, "end_column": 17,
            "severity": "error", "message": "unknown name 'tua'; did you mean 'tau'?",
            "fix": "tau"})
        self.assertEqual([(m["file"], m["line"], m["severity"], "fix" in m) for m in others],
                         [("a.mm", 3, "error", False), ("a.mm", 2, "note", False),
                          ("absent.mm", 0, "error", False)])
        self.assertEqual(done.stderr, "")


if __name__ == "__main__":
    unittest.main()

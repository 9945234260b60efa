"""Each text file that mm reads, as other editors save it, in odd folders and other locales."""
import os
import shutil
import subprocess
import unittest

from harness import SOURCE, Case

VERSION_1 = SOURCE / "tests/cli/version1"
NAMES = ("steer.mm", "steer.input", "steer.golden")

FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "Latin-1 comments": lambda text: ("# café\n" + text + "# fin é\n").encode("latin-1"),
}


class Forms(Case):
    def results(self, folder, form=str.encode, **options):
        for name in NAMES:
            self.write(f"{folder}/{name}", form((VERSION_1 / name).read_text()))
        self.mm("test", "--", folder, **options)
        done = self.mm("trace", "--input", f"{folder}/steer.input", "--time", "1.25,3", "--steps",
                       "--set", "pace=1.5", "--", f"{folder}/steer.mm", **options)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_each_form_gives_the_same_trace_and_passes_its_test(self):
        expected = self.results("plain")
        for name, form in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.results(name, form), expected)

    def test_any_folder_serves(self):
        expected = self.results("plain")
        for folder in ("Mes vidéos/été 2", "日本語", "-dash", "100%s $(x) 'a\" [b]*", "v1.2.mm"):
            with self.subTest(folder):
                self.assertEqual(self.results(folder), expected)
                self.mm("asm", "--", f"{folder}/steer.mm")
                self.assertTrue((self.folder / folder / "steer.mmb").is_file())

    @unittest.skipUnless(shutil.which("localedef"), "localedef is absent")
    def test_a_locale_with_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", self.folder / "comma"],
                       check=True)
        turkish = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "comma"}
        mark = subprocess.run(["locale", "decimal_point"], env=turkish, capture_output=True)
        self.assertEqual(mark.stdout, b",\n")
        self.assertEqual(self.results("other", env=turkish), self.results("plain"))


if __name__ == "__main__":
    unittest.main()

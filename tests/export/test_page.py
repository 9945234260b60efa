"""mm export to .html: how the template is filled. tests/web plays the real page."""
import base64
import gzip
import shutil
import subprocess
import unittest

from harness import MM, Case


class Page(Case):
    def export(self, name, source):
        self.write(name, source)
        return subprocess.run(["bin/mm", "export", name, "-o", "out.html"], cwd=self.folder,
                              capture_output=True, text=True)

    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        shutil.copy(MM, self.folder / "bin")

    def test_without_the_web_build_it_says_how_to_get_one(self):
        done = self.export("a.mm", "")
        self.assertEqual(done.returncode, 1)
        self.assertIn("./dev web", done.stderr)

    def test_the_title_stays_text_and_the_font_comes_only_with_text(self):
        self.write("share/motionmachine/web/player.html", "a@b|@MM_TITLE@|@MM_PROGRAM@|@MM_FONT@")
        self.write("share/motionmachine/web/engine/font.ttf", "letters")
        name = "<b>@MM_FONT@&.mm"
        for source, font in (("drawSphere 1", b""), ('text 0,0,1, "</script>"', b"letters")):
            self.assertEqual(self.export(name, source).stderr, "")
            start, title, *packed = (self.folder / "out.html").read_text().split("|")
            self.assertEqual((start, title), ("a@b", "&#60;b&#62;@MM_FONT@&#38;"))
            self.mm("asm", name, "-o", "a.mmb")
            self.assertEqual([gzip.decompress(base64.b64decode(text, validate=True))
                              for text in packed], [(self.folder / "a.mmb").read_bytes(), font])


if __name__ == "__main__":
    unittest.main()

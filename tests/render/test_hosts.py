"""The example that draws with its own OpenGL shows what our renderer does."""
import os
import subprocess
import unittest
from pathlib import Path
from statistics import correlation

from images import Image
from pictures import PictureCase

EXAMPLE = Path(os.environ["MM_BUILD_DIR"]) / "programs/c/draw"
CAT = Path(os.environ["MM_SOURCE_DIR"]) / "programs/cat.mm"


def is_fur(picture, x, y):
    red, green, blue, _ = picture.at(x, y)
    return red > 1.3 * green and green > 1.3 * blue


class OwnRenderer(PictureCase):
    @unittest.skipUnless(EXAMPLE.exists() and "DISPLAY" in os.environ, "it needs a window")
    def test_the_cat_is_in_its_place_with_its_stripes(self):
        self.mm("asm", CAT, "-o", "cat.mmb")
        # Mesa's driver loses a few bytes when GLFW unloads it.
        subprocess.run([EXAMPLE, "cat.mmb", "own.ppm"], cwd=self.folder, check=True,
                       env={**os.environ, "LSAN_OPTIONS": "detect_leaks=0"})
        self.mm("render", "cat.mmb", "-o", "ours.png", "--size", "640x360", "--quality", "medium")
        pictures = Image(self.folder / "own.ppm"), Image(self.folder / "ours.png")
        own, ours = ({(x, y) for x in range(200, 440) for y in range(100, 300)
                      if is_fur(picture, x, y)} for picture in pictures)
        self.assertGreater(len(ours), 2000)
        self.assertGreater(len(own & ours), 0.85 * len(own | ours))
        reds = [[picture.at(*place)[0] for place in own & ours] for picture in pictures]
        self.assertGreater(correlation(*reds), 0.8)


if __name__ == "__main__":
    unittest.main()

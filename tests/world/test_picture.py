"""Picks against the picture: a ray through a pixel meets what is drawn there."""
import re
import subprocess
import unittest
from pathlib import Path

from harness import Case

SIDE = 64
FINER = 5  # so that a pixel's middle is a pixel of the picture, and little of it is blended


def paint_of(red, green, blue):
    brightest = max(red, green, blue)
    return 0 if brightest < 100 else 1 + [red, green, blue].index(brightest)


class Picture(Case):
    def test_a_ray_meets_what_its_pixel_shows(self):
        size = SIDE * FINER
        done = self.mm("render", Path(__file__).with_name("aim.mm"), "-o", "aim.png",
                       "--time", 0.02, "--size", f"{size}x{size}")
        met = [int(paint) for paint in re.findall(r"meets (\d)", done.stderr)]
        pixels = subprocess.run(["convert", self.folder / "aim.png", "-depth", "8", "rgb:-"],
                                check=True, capture_output=True).stdout
        middles = range(FINER // 2, size, FINER)
        starts = [3 * (row * size + column) for row in middles for column in middles]
        shown = [paint_of(*pixels[start:start + 3]) for start in starts]

        self.assertEqual(len(met), len(shown))
        for paint in range(4):
            self.assertGreater(shown.count(paint), 100)
        # Only a pixel that an outline crosses can go either way.
        self.assertLess(sum(a != b for a, b in zip(met, shown)), 15)


if __name__ == "__main__":
    unittest.main()

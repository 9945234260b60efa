"""Single pictures from `mm render`: textures, sizes, and what happens when writing fails."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import MM, Case, disk_full_at
from images import Image, png
from pictures import BLUE, CLEAR, GREEN, RED, WHITE, PictureCase, hue, quarters

HERE = Path(__file__).parent
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}

# In a picture of 80x80, the ground from -4 to 4 fills it, with -z at the top.
ABOVE = "push\n translate y 4\n rotate x -90deg\n camera 90deg\n pop\n material 0, 1\n"


class Textures(PictureCase):
    def setUp(self):
        super().setUp()
        self.write("quarters.png", quarters(RED, GREEN, BLUE, WHITE))

    def hues(self, picture, *places):
        return [hue(picture.at(*place)) for place in places]

    def test_every_kind_of_png_looks_like_its_rgba_twin(self):
        greys = [[17 * (5 * y + x) for x in range(5)] for y in range(3)]

        def saved(sample, *form):
            self.write("t.png", png([[sample(grey) for grey in row] for row in greys], *form))
            return self.render('drawRect 0,0, 5/3,1, "t.png"', size="55x33")

        twin = saved(lambda g: (g, g, g, 255))
        for y, row in enumerate(greys):
            for x, grey in enumerate(row):
                self.assertAlmostEqual(twin.at(11 * x + 5, 11 * y + 5)[0], grey, delta=1)
        ramp = bytes(17 * i for i in range(15) for _ in "rgb")
        for form in (saved(lambda g: (g,), 0), saved(lambda g: (g, g, g), 2),
                     saved(lambda g: (g // 17,), 3, 8, ramp), saved(lambda g: (257 * g,), 0, 16),
                     saved(lambda g: (257 * g,) * 3, 2, 16)):
            self.assertEqual(form.bytes, twin.bytes)

    def test_a_texture_is_the_right_way_up_on_each_shape(self):
        for shape in ('useTexture "quarters.png"\n drawPlane 8, 8', 'drawSprite 8, "quarters.png"',
                      'useTexture "quarters.png"\n rotate x -90deg\n drawBox -4,-4,-1, 4,4,0'):
            with self.subTest(shape):
                self.assertEqual(self.hues(self.render(ABOVE + shape),
                                           (20, 20), (60, 20), (20, 60), (60, 60)),
                                 ["r", "g", "b", "rgb"])

    def test_it_repeats_and_takes_the_colour(self):
        picture = self.render(ABOVE + 'useTexture "quarters.png", 2\n color 1,1,0\n drawPlane 8, 8')
        self.assertEqual(self.hues(picture, (10, 10), (30, 10), (50, 10), (70, 70)),
                         ["r", "g", "r", "rg"])

    def test_a_projected_texture_travels_with_its_frame(self):
        def shifted(by):
            return self.render(f'translate {by},0,{by}\n rotate y {by}/100\n' + ABOVE
                               + 'light 0,0,0\n projectTexture "quarters.png", 3\n rotate y 1\n'
                               'scale 3\n drawPlane 9, 9')

        still = shifted(0)
        self.assertEqual(still.at(47, 47), still.at(17, 77))
        self.assertNotEqual(hue(still.at(47, 47)), hue(still.at(32, 47)))
        self.assertLessEqual(max(still.differences(shifted(100))), 3)

    def test_a_distant_texture_is_averaged(self):
        self.write("fine.png", png([[(255 * ((x + y) % 2),) for x in range(512)]
                                    for y in range(512)], 0))
        picture = self.render(ABOVE + 'drawSprite 9, "fine.png"')
        self.assertLessEqual(max(abs(value - 128) for value in picture.bytes[::4]), 2)

    def test_clear_texels_neither_hide_nor_shade_nor_darken(self):
        self.write("holes.png", quarters(RED, CLEAR, CLEAR, RED))
        picture = self.render(
            ABOVE + 'push\n lookAt 0,-1,0\n light 1,1,1\n pop\n drawPlane 99, 99\n'
            'translate y 3\n useTexture "holes.png"\n drawPlane 2, 2')
        self.assertEqual(hue(picture.at(20, 20)), "r")
        self.assertGreater(picture.at(45, 35)[1], 230)
        sprite = self.render(ABOVE + 'drawSprite 8, "holes.png"', "--clear")
        self.assertEqual(sprite.at(40, 20)[:3], RED[:3])
        self.assertLess(sprite.at(40, 20)[3], 200)

    def test_a_sky_texture_is_a_panorama(self):
        self.write("sky.png", quarters(RED, RED, GREEN, CLEAR))
        seen = [hue(self.render(f'sky 0,0,1, 0,0,1, "sky.png"\n rotate y {turn}deg\n'
                                f'rotate x {rise}deg\n camera').at(40, 40))
                for turn, rise in ((90, 70), (90, 20), (-90, 20))]
        self.assertEqual((seen[0], set(seen[1:])), ("r", {"g", "b"}))


class Pictures(PictureCase):
    def test_the_sampler_looks_as_it_did(self):
        self.mm("render", HERE / "sampler.mm", "-o", "out.png", "--size", "480x270")
        differences = Image(self.folder / "out.png").differences(Image(HERE / "sampler.png"))
        self.assertLess(sum(differences) / len(differences), 0.5)
        self.assertLess(sum(d > 40 for d in differences) / len(differences), 0.001)

    def test_bytecode_gives_the_same_file(self):
        self.mm("asm", HERE / "sampler.mm", "-o", "s.mmb")
        self.mm("render", HERE / "sampler.mm", "-o", "a.png", "--size", "64x48")
        self.mm("render", "s.mmb", "-o", "b.PNG", "--size", "64x48")
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.PNG").read_bytes())

    def test_the_default_size_and_an_empty_program(self):
        self.write("empty.mm", "")
        self.mm("render", "empty.mm", "-o", "100%.png")
        self.assertEqual(Image(self.folder / "100%.png").size, (1280, 720))

    def test_the_framing_holds_still(self):
        source = "drawSphere 1\n translate y 3 + t\n drawSphere 0.2"
        early, late = (self.render(source, "--clear", "--time", time) for time in (0, 4))
        half = len(early.bytes) // 8 * 5
        self.assertTrue(any(early.bytes[half:]))
        self.assertEqual(early.bytes[half + 3::4], late.bytes[half + 3::4])
        self.assertNotEqual(early.bytes, late.bytes)

    def test_a_picture_of_several_tiles_has_no_seam(self):
        wide = self.render("camera 2*atan(0.01)\n color 1,0,0\n drawBox -0.9,0,-1, 0.9,1,-1",
                           "--clear", size="6000x60")
        self.assertEqual([x for x in range(6000) if wide.at(x, 10)[3]], list(range(300, 5700)))
        self.assertEqual(wide.at(5000, 50), CLEAR)
        self.assertEqual(self.render("drawSphere 1", size="1x1").size, (1, 1))


class Failures(Case):
    def setUp(self):
        super().setUp()
        self.write("ball.mm", "drawSphere 1\n if t > 9\n translate x 0/(t - t)\n end")
        self.earlier = self.write("out.png", "earlier")

    def refused(self, cause, *arguments, status=1, **options):
        self.assertIn(cause, self.mm("render", *arguments, status=status, **options).stderr)
        self.assertEqual(self.earlier.read_text(), "earlier")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_missing_folder(self):
        self.refused("No such file", "ball.mm", "-o", "no/out.png", "--size", "8x8")

    def test_a_folder_in_the_way(self):
        (self.folder / "dir.png").mkdir()
        self.refused("Is a directory", "ball.mm", "-o", "dir.png", "--size", "8x8")

    def test_a_disk_that_fills(self):
        self.refused("out.png: error: cannot write: File too large", "ball.mm", "-o", "out.png",
                     "--size", "200x200", **disk_full_at(1000))

    def test_a_run_time_error(self):
        self.refused("ball.mm:3:", "ball.mm", "-o", "out.png", "--time", "10")

    def test_a_size_past_the_limit(self):
        self.refused("pixels a side", "ball.mm", "-o", "out.png", "--size", "999999x999999")

    def test_an_output_that_is_an_input(self):
        texture = self.write("t1.png", png([[RED]]))
        self.write("t.mm", 'coin "t1.png"')
        for output in ("t1.png", "t%d.png"):
            self.refused("t1.png", "t.mm", "-o", output, "--size", "8x8")
            self.assertEqual(texture.read_bytes(), png([[RED]]))

    def test_wrong_calls(self):
        for cause, *options in (("needs an output",), (".gif or .mp4", "-o", "a.jpg"),
                                ("1280x720", "-o", "out.png", "--size", "0x5"),
                                ("0:100", "-o", "a%d.png", "--frames", "5:5"),
                                ("one frame", "-o", "out.png", "--frames", "0:5"),
                                ("single .png", "-o", "a.gif", "--sheet", "4"),
                                ("clear background", "-o", "a.mp4", "--clear"),
                                ("billion", "-o", "a.mp4", "--fps", "1e30")):
            with self.subTest(options):
                self.refused(cause, "ball.mm", *options, status=2)


class Contexts(Case):
    """Naming a missing driver for EGL's dispatcher leaves only the hidden window."""
    NO_EGL = {**NO_DISPLAY, "__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}

    def setUp(self):
        super().setUp()
        self.call = ["render", self.write("ball.mm", "drawSphere 1"), "--size", "40x30", "--clear",
                     "-o", self.folder / "out.png"]

    def check_ball(self):
        picture = Image(self.folder / "out.png")
        self.assertEqual((picture.at(20, 15)[3], picture.at(0, 0)[3]), (255, 0))

    def test_no_display_is_needed(self):
        self.assertEqual(self.mm(*self.call, env=NO_DISPLAY).stderr, "")
        self.check_ball()

    @unittest.skipUnless(shutil.which("xvfb-run"), "xvfb-run is absent")
    def test_a_hidden_window_serves_without_egl(self):
        subprocess.run(["xvfb-run", "-a", MM, *self.call], env=self.NO_EGL, check=True)
        self.check_ball()

    def test_with_neither_it_says_why(self):
        self.assertIn("hidden window failed", self.mm(*self.call, status=1, env=self.NO_EGL).stderr)


class Framing(PictureCase):
    def test_what_rolls_away_after_the_duration_is_still_in_view(self):
        picture = self.render("translate x t\n drawSphere 1", "--time", "10", "--clear")
        self.assertGreater(sum(picture.bytes[3::4]) / 255, 50)

    def test_lines_are_framed_as_shapes_are(self):
        picture = self.render("drawLine 100,0,0, 100,9,0, 0.05", "--clear")
        self.assertAlmostEqual(sum(picture.bytes[3::4]) / 255, 4 * 80 / 1.14, delta=20)


if __name__ == "__main__":
    unittest.main()

"""mm run, mmplay and the C examples: starting, ending, and the screens that they meet."""
import os
import signal
import subprocess
import unittest

from harness import BUILD, MM, MMPLAY, PROGRAMS, Case
from window_case import BLUE, GREEN, RED, Picture, WindowCase, filled

NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
EXAMPLES = BUILD / "programs" / "c"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class WithoutWindow(Case):
    def test_no_display_points_to_mm_render_and_keeps_an_earlier_recording(self):
        self.write("scene.mm", "drawSphere 1")
        self.write("keys.txt", "1 down w\n")
        said = self.mm("run", "scene.mm", "--record", "keys.txt", status=1, env=NO_DISPLAY).stderr
        self.assertIn("no display", said)
        self.assertIn("mm render scene.mm -o", said)
        self.assertEqual(sorted(os.listdir(self.folder)), ["keys.txt", "scene.mm"])
        self.assertEqual((self.folder / "keys.txt").read_text(), "1 down w\n")

    def test_a_bad_program_ends_before_any_window(self):
        for source in "rotate q 1", "def f\n f\nend\nf", "on start\n translate x 1/t\nend":
            self.write("scene.mm", source)
            said = self.mm("run", "scene.mm", status=1, env=NO_DISPLAY).stderr
            self.assertRegex(said, r"^scene\.mm:\d+:\d+: error: ")
            self.assertNotIn("display", said)

    def test_a_recording_that_cannot_be_saved_is_refused_at_once(self):
        self.write("scene.mm", "drawSphere 1")
        for path in "scene.mm", "nowhere/keys.txt":
            said = self.mm("run", "scene.mm", "--record", path, status=1, env=NO_DISPLAY).stderr
            self.assertRegex(said, f"^{path}: error: ")
        self.assertEqual((self.folder / "scene.mm").read_text(), "drawSphere 1")

    def test_wrong_options(self):
        for option in "--size=0x5", "--size=99999x5", "--time=-1", "--quality=fine":
            self.mm("run", "scene.mm", option, status=2)

    def test_mmplay_holds_no_assembler_and_no_image_decoder(self):
        foreign = r"mm_assemble|yyparse|yylex|\baiImport|\bstbi_"
        self.assertRegex(output_of("nm", MM), foreign)
        self.assertNotRegex(output_of("nm", MMPLAY), foreign)
        self.assertNotIn("assimp", output_of("ldd", MMPLAY))

    def test_the_embedding_example_gives_what_a_trace_does(self):
        self.assertLess(len((PROGRAMS / "c" / "embed.c").read_text().splitlines()), 100)
        self.mm("asm", PROGRAMS / "humanoid.mm", "-o", "walk.mmb")
        output = output_of(EXAMPLES / "embed", self.folder / "walk.mmb", "stride")
        lines = output.split("time 1\n")[1].splitlines()
        frame, = self.trace("walk.mmb", "--time", 1, "--set", "stride=0.5")
        items = frame["joints"] + frame["draws"]
        self.assertEqual(len(lines), len(items))
        for line, item in zip(lines, items):
            _, name, _, *origin = line.split()
            self.assertEqual(name, item.get("name") or item["op"])
            for got, wanted in zip(origin, item["matrix"][12:]):
                self.assertAlmostEqual(float(got), wanted, delta=1e-4)

    def test_the_manuals_c_programs_print_what_it_says(self):
        for name in "machine", "world", "shapes", "actors", "files":
            program = BUILD / "tests" / "viewer" / f"embedding_{name}"
            self.assertEqual(output_of(program), program.with_suffix(".txt").read_text())


class WithWindow(WindowCase):
    def test_mmplay_runs_a_world_whose_sources_are_gone(self):
        output_of("convert", "-size", "4x4", "xc:blue", self.folder / "blue.png")
        self.write("scene.mm", 'drawRect 0.5, 0.5, 9, 9, "blue.png"')
        self.mm("asm", "scene.mm")
        for name in "scene.mm", "blue.png":
            (self.folder / name).unlink()
        self.start(MMPLAY, "scene.mmb", "--size", "320x240", "--stats")
        self.see(BLUE)
        self.assertEqual(self.viewer.quit(), 0)
        self.assertRegex(self.viewer.output, r"^\d+\.\d ms a frame; quality: ")

    def test_the_c_figure_walks_in_the_viewer(self):
        def after(number, *keys):
            self.desktop.keys(*keys, "shift+F12")
            path = self.folder / f"humanoid-{number:03}.png"
            self.viewer.wait(path.exists, path.name)
            return Picture(path)

        self.start(EXAMPLES / "humanoid")
        first = after(1, "F5", "Home")
        self.assertGreater(first.count(lambda red, green, blue: red > 150), 5000)
        self.assertFalse(after(2, "Right").is_like(first))
        self.assertTrue(after(3, "F2", "F3", "F10", "F4", "F8", "F4", "Left").is_like(first))
        self.assertEqual(self.viewer.quit(), 0)

    def test_an_empty_program_has_a_window_and_panels(self):
        self.show("")
        self.desktop.keys("F1", "F2", "F3", "F11", "F4", "F8", "F9")
        self.assertEqual(self.picture().size, (320, 240))
        self.assertEqual(self.viewer.interrupt(), -signal.SIGINT)

    def test_a_late_fault_stops_the_scene_under_its_message(self):
        self.show(filled(GREEN) + "translate x 1/(t < 0.3)\n")
        self.viewer.hear(r"^scene\.mm:3:\d+: error: ")
        self.see(GREEN)
        self.assertNotEqual(self.picture()[20, 20], GREEN)
        self.assertEqual(self.viewer.quit(), 1)

    def test_quality_drops_and_says_so(self):
        self.write("scene.mm", "color 1,1,1,0.1\nrepeat 60\ndrawBox -9,-9,-9, 9,9,-1\nend\ncamera")
        self.start(MM, "run", "scene.mm", "--size", "960x600")
        self.viewer.hear("^Quality lowered to hold 30 frames a second")

    def test_the_scene_fills_a_window_of_any_size(self):
        self.show(filled(GREEN))
        window = self.desktop.do("getwindowfocus").strip()
        self.desktop.keys("F3")
        self.desktop.do("windowsize", "--sync", window, 1, 1)
        self.viewer.wait(lambda: self.picture().size == (1, 1), "one pixel")
        self.desktop.keys("F3", "F5")
        self.desktop.do("windowsize", "--sync", window, 901, 555)
        self.see(GREEN, 900, 554)

    def test_a_framebuffer_larger_than_its_window_and_a_minimised_one(self):
        self.write("scene.mm", filled(GREEN) + "color 1,0,0\ndrawRect 1, 1, 0.1, 0.1\n"
                   'print "pointer {.2} {.2}", mouseX, mouseY\n')
        self.mm("asm", "scene.mm")
        self.start(BUILD / "tests/viewer/mmplay_dense", "scene.mmb", "--size", "800x600")
        self.desktop.do("mousemove", 600, 150)
        self.viewer.hear("^pointer 0.75 0.25$")
        picture = self.picture()
        self.assertEqual([picture.size, picture[0, 0], picture[799, 0], picture[799, 599]],
                         [(800, 600), GREEN, GREEN, RED])

        minimised = self.write("minimised", "")
        self.viewer.hear("^minimised$")
        self.desktop.do("mousemove", 100, 100, "click", 4, "key", "F9", "F9")
        for _ in range(20):
            self.viewer.hear("^minimised$")
        minimised.unlink()
        self.desktop.do("mousemove", 200, 450)
        self.viewer.hear("^pointer 0.25 0.75$")
        self.assertEqual(self.viewer.quit(), 0)

    def test_a_high_density_screen_gets_finer_text_not_larger_pixels(self):
        self.desktop.set_dots_an_inch(192)
        self.show(filled(GREEN), size="480x300")
        self.desktop.keys("F1")
        self.picture()  # a new panel is measured for a frame before it shows
        picture = self.picture()
        self.assertEqual(picture.size, (960, 600))
        lit = [(x, y) for y in range(0, 200, 2) for x in range(60, 900, 2)
               if picture[x, y][0] > 200]
        self.assertGreater(len(lit), 300)
        differing = sum(picture[x, y] != picture[x + 1, y + 1] for x, y in lit)
        self.assertGreater(differing, len(lit) / 2)


if __name__ == "__main__":
    unittest.main()

"""Live editing."""
import subprocess
import unittest

from window_case import BLUE, GREEN, RED, WindowCase, filled

CLOCK = 'print "{name} at {{.3}}", t\n'


class Editing(WindowCase):
    def save_as_vim_does(self, source):
        self.write("scene.mm.new", source).rename(self.folder / "scene.mm")

    def test_the_last_of_three_quick_saves_shows(self):
        self.show(filled(RED))
        for colours in (GREEN, RED, BLUE), (RED, BLUE, GREEN), (BLUE, GREEN, RED):
            for colour in colours:
                self.save_as_vim_does(filled(colour))
            self.see(colours[-1])

    def test_the_last_good_scene_runs_under_an_error(self):
        viewer = self.show(filled(RED) + CLOCK.format(name="old"))
        for fault in "rotate y 2pi\n", "translate x 1/(t < 0)\n":
            self.write("scene.mm", filled(BLUE) + fault)
            viewer.hear(r"^scene\.mm:3:\d+: error: ")
            self.assertLess(*(float(viewer.hear("^old at (.*)")[1]) for _ in range(2)))
            picture = self.picture()
            self.assertEqual(picture[315, 200], RED)
            self.assertNotEqual(picture[20, 20], RED)
        self.write("scene.mm", filled(GREEN))
        self.see(GREEN)
        self.see(GREEN, 20, 20)
        self.assertEqual(viewer.quit(), 0)

    def test_includes_and_assets_are_watched_even_before_they_exist(self):
        self.write("parts/paint.mm", filled(RED))
        self.show('include "parts/paint.mm"')
        self.write("parts/paint.mm", 'drawRect 0.5, 0.5, 9, 9, "wall.png"')
        self.viewer.hear("error: .*wall.png")
        for name, colour in ("blue", BLUE), ("lime", GREEN):
            subprocess.run(["convert", "-size", "4x4", f"xc:{name}", "parts/wall.png"],
                           cwd=self.folder, check=True)
            self.see(colour)

    def test_a_file_that_is_removed_and_put_back(self):
        self.show(filled(RED))
        (self.folder / "scene.mm").unlink()
        self.viewer.hear("^scene.mm: error: ")
        self.write("scene.mm", filled(GREEN))
        self.see(GREEN)

    def test_time_view_and_sliders_are_kept(self):
        source = "param size = 1, 0, 2\nrotate y t\ndrawBox 0,0,0, size,1,1\n"
        viewer = self.show(source, "--paused", "--time", 1.25, size="960x600")
        before = self.picture("shift+F12")
        self.desktop.keys("F2")
        self.desktop.click(*self.controls.find("slider").at(0.15))
        self.desktop.keys("F2")
        self.desktop.drag(300, 200, 380, 260)
        moved = self.picture("shift+F12")
        self.assertFalse(moved.is_like(before))
        self.write("scene.mm", "var earlier = 0\n" + source + CLOCK.format(name="new"))
        viewer.hear("^new at 1.250$")
        self.assertTrue(self.picture("shift+F12").is_like(moved))

    def test_a_game_replays_its_input(self):
        game = ('state taps = 0\non tick\n set taps = taps + {}*pressed("a")\nend\n'
                'print "taps {{}}", taps\n')
        viewer = self.show(game.format(1))
        for taps in range(1, 4):
            self.desktop.keys("a")
            viewer.hear(f"^taps {taps}$")
        self.write("scene.mm", game.format(10))
        self.assertEqual(viewer.hear(r"^taps (?!3$)(.*)")[1], "30")

    def test_a_game_that_is_slow_to_replay_restarts_and_says_so(self):
        game = ("param gain = 1, 0, 9\nstate sum = 0\non tick\n repeat {} as i\n"
                '  set sum = sum + sin(i)\n end\nend\nprint "gain {{}} at {{}}", gain, t\n')
        self.write("input.txt", "1 set gain 4\n")
        viewer = self.show(game.format(1), "--paused", "--time", 3600, "--input", "input.txt")
        self.write("scene.mm", game.format(5000))
        viewer.hear("^gain 1 at 0$")
        viewer.hear("restarted")

    def test_a_mended_program_plays_on_from_its_fault(self):
        viewer = self.show("translate x 1/(t < 0.3)\n")
        viewer.hear("error: ")
        self.write("scene.mm", 'if t > 0.5\n print "past it"\nend\n')
        viewer.hear("^past it$")


if __name__ == "__main__":
    unittest.main()

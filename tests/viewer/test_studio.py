"""The panels and the view, worked by keys and the mouse."""
import itertools
import unittest

from window_case import WindowCase

BALLS = """
def ball place, red, green, blue
  push
    translate x place
    joint "ball"
    color red, green, blue
    drawSphere 0.4
  pop
end
ball -1, 1,0,0
ball 0, 0,1,0
ball 1, 0,0,1
translate z 5
camera
"""

MOBILE = """
actor weight
  body 0.6
end
on start
  spawn weight
  translate x 1.5
  spawn weight
end
joint "root"
drawSphere 0.3
rotate z t
translate x 1
joint "tip"
drawSphere 0.2
"""


def solid_balls(picture):
    """Which of red, green and blue there is a lot of, at full strength."""
    return [picture.count(lambda *parts: parts[ball] > 130 and sum(parts) < parts[ball] + 260
                          and parts[ball] == max(parts) and parts[(ball + 1) % 3] < 170)
            > picture.size[1] ** 2 / 240 for ball in range(3)]


def is_amber(red, green, blue):
    return red > 200 and 150 < green < 220 and blue < 110


class Studio(WindowCase):
    def open(self, source, *options):
        return self.show(source, "--paused", *options, size="960x600")

    def scene(self):
        return self.picture("shift+F12")

    def test_the_bar_scrubs_a_game_both_ways(self):
        viewer = self.open("duration 4\nstate ticks = 0\non tick\n set ticks = ticks + 1\nend\n"
                           'print "{} ticks", ticks')
        bar = self.controls.find("bar")
        self.desktop.click(*bar.at(0.75))
        viewer.hear("^180 ticks$")
        self.desktop.drag(*bar.at(0.5), *bar.at(0.25))
        viewer.hear("^60 ticks$")
        for button, ticks in ("◂", 59), ("◂", 58), ("▸", 59):
            self.controls.click(button)
            viewer.hear(f"^{ticks} ticks$")
        self.controls.click("Play")
        viewer.hear(r"^\d\d\d ticks$")

    def test_keys_of_tracks_are_marked(self):
        self.open("duration 4\ntrack lift\n 1, 0\n 3, 1\nend")
        picture = self.picture()
        bar = self.controls.find("bar")
        self.assertEqual([is_amber(*picture[bar.at(share, 0.92)]) for share in (0.25, 0.5, 0.75)],
                         [True, False, True])

    def test_a_slider_is_dragged_typed_copied_and_reset(self):
        viewer = self.open('param size = 1, 0, 2\nparam turn = 3, 0, 9\nprint "size {}", size',
                           "--set", "turn=4.5")
        self.desktop.keys("F2")
        slider = self.controls.find("slider", after="size")
        self.desktop.drag(*slider.at(0.2), *slider.at(1.1))
        viewer.hear("^size 2$")
        self.desktop.do("keydown", "ctrl", "mousemove", *slider.at(), "click", 1, "keyup", "ctrl")
        self.desktop.keys("0", "period", "2", "9", "BackSpace", "5", "Return")
        viewer.hear("^size 0.25$")
        self.controls.click("Copy as --set options")
        viewer.hear("^Copied --set size=0.25 --set turn=4.5$")
        self.controls.click("Reset", after="size")
        viewer.hear("^size 1$")

    def test_a_variable_is_plotted(self):
        self.open("var rise = t")
        self.desktop.keys("F2")
        self.controls.click("rise")
        legend = self.controls.find("rise", panel="timeline")
        bar = self.controls.find("bar")
        picture = self.picture()
        rows = range(legend.at(0, 1.2)[1], bar.at(0, 1)[1])
        heights = [min(y for y in rows if picture[x, y][1] > 150 > picture[x, y][0])
                   for x, _ in map(bar.at, (0.3, 0.55, 0.8))]
        self.assertGreater(heights[0] - heights[1], 10)
        self.assertAlmostEqual(heights[0] - heights[1], heights[1] - heights[2], delta=2)

    def test_shapes_not_yet_drawn_are_ghosts(self):
        self.open(BALLS)
        self.assertEqual(solid_balls(self.scene()), [True, True, True])
        for keys, solid in [(["F3"], 0), (["F10"], 1), (["F11"] * 6, 2), (["shift+F11"] * 3, 1),
                            (["F3"], 3)]:
            self.desktop.keys(*keys)
            self.assertEqual(solid_balls(self.scene()), [ball < solid for ball in range(3)], keys)

    def test_a_click_goes_to_the_step_that_drew_a_shape(self):
        self.open(BALLS)
        self.desktop.click(480, 300)
        self.controls.find("drawSphere, line 7")
        self.desktop.keys("F11")
        self.assertEqual(solid_balls(self.scene()), [True, True, False])

    def test_a_click_on_a_line_goes_to_the_next_time_that_it_runs(self):
        self.open(BALLS)
        self.desktop.keys("F3")
        for x in "-1.000", "0.000", "1.000":
            self.controls.click("drawSphere", panel="source")
            self.controls.find(f"{x}, 0.000, 0.000", after="Origin")

    def test_a_click_is_followed_to_the_screen(self):
        self.open(BALLS)
        self.desktop.click(480, 300)
        self.controls.click("To screen")
        self.controls.find("0.400", after="The point that you clicked")
        self.controls.find("-4.600", after="view × world: from the eye")

    def test_a_game_is_stepped_through_its_next_tick(self):
        self.open("state ticks = 0\non tick\n set ticks = ticks + 1\nend\ndrawSphere 1\n",
                  "--time", 1)
        self.desktop.keys("F3")
        self.controls.click("Values")
        self.controls.find("60.000", after="ticks")
        self.controls.click("Next tick")
        self.controls.find("set, line 3")
        self.desktop.keys("F7")
        self.controls.find("62.000", after="ticks")

    def test_the_debugger_shows_the_whole_picture_and_the_text_so_far(self):
        self.open('translate z 5\ncamera\nidentity\ncolor 0,1,0\ntext 0.5,0.1,0.1,"Title"\n'
                  'color 1,0,0\ntranslate x -3\ndrawSphere 0.5\n'
                  'color 0,0,1\ntext 0.5,0.9,0.1,"Later"\n')
        before = self.scene()
        ball = before.middle_of(lambda red, green, blue: red > 2 * max(green, blue))
        self.desktop.click(round(ball[0] * 960), round(ball[1] * 600))
        self.controls.find("drawSphere, line 8")
        after = self.scene()
        self.assertLess(after.size[0], 400)
        self.assertAlmostEqual(after.size[0] / after.size[1], 960 / 600, delta=0.02)
        for is_wanted in lambda r, g, b: r > 2 * b + 30, lambda r, g, b: g > 2 * max(r, b):
            for got, wanted in zip(after.middle_of(is_wanted), before.middle_of(is_wanted)):
                self.assertAlmostEqual(got, wanted, delta=0.02)
        self.assertEqual([picture.count(lambda r, g, b: b > 200 > 2 * max(r, g)) > 0
                          for picture in (before, after)], [True, False])

    def test_nothing_overlaps_in_a_small_window(self):
        self.show("param size = 1, 0, 2\nvar far = -1234.5*t\nrotate z -2\n" + BALLS,
                  "--paused", "--time", 1234.5, size="640x480")
        for keys, sign in [("F2", "slider"), ("F4", "Axes"), ("F3", "rotate, line 3")]:
            self.desktop.keys(keys)
            self.controls.find(sign)
            self.controls.find("t = 1234.500")
            self.viewer.screenshot()
            shown = [each for each in self.controls.all()
                     if each.is_text and each.panel in ("source", "side", "timeline")]
            self.assertGreater(len(shown), 20)
            self.assertEqual([(one.name, other.name) for one, other
                              in itertools.combinations(shown, 2) if one.overlaps(other)], [])

    def test_choosing_a_joint_draws_its_path(self):
        self.open(MOBILE)
        self.desktop.keys("F4")
        self.controls.find("Joints")
        bar = self.controls.find("bar")
        self.desktop.click(*bar.at(0.99))

        def spread():
            """Of the path in the scene. By now the tip has nearly gone round."""
            picture = self.picture()
            right, bottom = bar.at(1, -1)
            lit = [x for x in range(right) for y in range(0, bottom, 2) if is_amber(*picture[x, y])]
            return max(lit, default=0) - min(lit, default=0)

        self.assertEqual(spread(), 0)
        self.controls.click("tip")
        self.viewer.wait(lambda: spread() > 250, "the path")

    def test_each_overlay_comes_and_goes(self):
        self.open(MOBILE)
        self.desktop.keys("F4")
        self.controls.find("Overlays")
        right, bottom = self.controls.find("bar").at(1, -1)

        def view():
            picture = self.picture()
            return [picture.bytes[3 * 960 * y:3 * (960 * y + right)] for y in range(bottom)]

        plain = view()
        for overlay in ("Ground grid", "Axes", "Skeleton", "Wireframe", "Normals",
                        "Collision spheres", "Octree cells", "Frame times"):
            self.controls.click(overlay)
            self.viewer.wait(lambda: view() != plain, overlay)
            self.controls.click(overlay)
        self.assertTrue(view() == plain)

    def test_the_mouse_orbits_zooms_and_pans(self):
        self.open("color 1,0,0\ndrawBox -1,-1,-1, 1,1,1")
        first = self.scene()
        self.desktop.do("mousemove", 480, 300, "click", "--repeat", 4, 5)
        further = self.scene()
        areas = [picture.count(lambda red, green, blue: red > green + 30)
                 for picture in (first, further)]
        self.assertLess(areas[1], areas[0] / 2)
        self.desktop.drag(480, 300, 780, 300, button=3)
        panned = self.scene()
        self.assertGreater(panned[780, 300][0], panned[480, 300][0] + 30)
        self.desktop.drag(100, 100, 150, 120)
        self.assertFalse(self.scene().is_like(panned))
        self.desktop.keys("shift+F8")
        self.assertTrue(self.scene().is_like(first))

    def test_the_free_view_shows_the_programs_camera(self):
        self.open(BALLS)
        own = self.scene()
        self.desktop.keys("F8")
        self.assertGreater(self.scene().count(lambda red, green, blue: min(red, blue) > green + 70),
                           500)
        self.desktop.keys("F8")
        self.assertTrue(self.scene().is_like(own))

    def test_panels_stay_away_until_asked_for(self):
        self.write("scene-001.png", "mine")
        self.show(BALLS, size="960x600")
        self.desktop.click(480, 300)
        plain = self.picture()
        self.assertTrue(plain.is_like(self.scene()))
        for key in "F1", "F2", "F4":
            self.desktop.keys(key)
            self.picture()  # a new panel is measured for a frame before it shows
            self.assertFalse(self.picture().is_like(plain))
            self.desktop.keys("Escape")
        self.assertTrue(self.picture().is_like(plain))
        self.assertEqual((self.folder / "scene-001.png").read_text(), "mine")


if __name__ == "__main__":
    unittest.main()

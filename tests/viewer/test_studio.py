"""The panels and the view, worked by keys and the mouse in a window of 960 by 600."""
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
                          and parts[ball] == max(parts) and parts[(ball + 1) % 3] < 170) > 1500
            for ball in range(3)]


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
        self.desktop.click(715, 575)
        viewer.hear("^180 ticks$")
        self.desktop.drag(480, 575, 245, 575)
        viewer.hear("^60 ticks$")
        self.desktop.keys("Left", "Left", "Right")
        for ticks in 59, 58, 59:
            viewer.hear(f"^{ticks} ticks$")
        self.desktop.keys("space")
        viewer.hear(r"^\d\d\d ticks$")

    def test_keys_of_tracks_are_marked(self):
        self.open("duration 4\ntrack lift\n 1, 0\n 3, 1\nend")
        picture = self.picture()
        self.assertEqual([is_amber(*picture[x, 589]) for x in (245, 480, 715)],
                         [True, False, True])

    def test_a_slider_is_dragged_typed_copied_and_reset(self):
        viewer = self.open('param size = 1, 0, 2\nparam turn = 3, 0, 9\nprint "size {}", size',
                           "--set", "turn=4.5")
        self.desktop.keys("F2")
        self.desktop.drag(700, 94, 950, 94)
        viewer.hear("^size 2$")
        self.desktop.do("keydown", "ctrl", "mousemove", 700, 94, "click", 1, "keyup", "ctrl")
        self.desktop.keys("0", "period", "2", "9", "BackSpace", "5", "Return")
        viewer.hear("^size 0.25$")
        self.desktop.click(800, 166)
        viewer.hear("^Copied --set size=0.25 --set turn=4.5$")
        self.desktop.click(925, 94)
        viewer.hear("^size 1$")

    def test_a_variable_is_plotted(self):
        self.open("var rise = t")
        self.desktop.keys("F2")
        self.desktop.click(700, 166)
        self.viewer.screenshot()
        picture = self.picture()
        heights = [min(y for y in range(450, 560) if picture[x, y][1] > 150 > picture[x, y][0])
                   for x in (200, 350, 500)]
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
        picture = self.picture()
        marked = [y for y in range(85, 440) if is_amber(*picture[11, y])]
        self.assertEqual({(y - 80) // 18 + 1 for y in marked}, {7})
        self.desktop.keys("F11")
        self.assertEqual(solid_balls(self.scene()), [True, True, False])

    def test_choosing_a_joint_draws_its_path(self):
        self.open(MOBILE)
        self.desktop.keys("F4")
        self.desktop.click(615, 575)

        def spread():
            """Of the path in the scene. By now the tip has nearly gone round."""
            picture = self.picture()
            lit = [x for x in range(630) for y in range(0, 520, 2) if is_amber(*picture[x, y])]
            return max(lit, default=0) - min(lit, default=0)

        self.assertEqual(spread(), 0)
        self.desktop.click(720, 271)
        self.viewer.wait(lambda: spread() > 250, "the path")

    def test_each_overlay_comes_and_goes(self):
        self.open(MOBILE)
        self.desktop.keys("F4")
        self.viewer.screenshot()

        def view():
            picture = self.picture()
            return [picture.bytes[2880 * y:2880 * y + 1880] for y in range(500)]

        plain = view()
        for overlay in range(8):
            place = 650 + overlay % 2 * 145, 74 + overlay // 2 * 26
            self.desktop.click(*place)
            self.viewer.wait(lambda: view() != plain, f"overlay {overlay}")
            self.desktop.click(*place)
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
            self.assertFalse(self.picture().is_like(plain))
            self.desktop.keys("Escape")
        self.assertTrue(self.picture().is_like(plain))
        self.assertEqual((self.folder / "scene-001.png").read_text(), "mine")


if __name__ == "__main__":
    unittest.main()

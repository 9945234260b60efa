"""The keyboard and mouse, on their way to a program."""
import re
import unittest

from harness import PROGRAMS
from window_case import WindowCase

INTENTS = ["movingForward", "movingBack", "turningLeft", "turningRight",
           "movingUp", "movingDown", "slidingLeft", "slidingRight",
           "lookingUp", "lookingDown", "twistingCounterClockwise", "twistingClockwise"]
SHOW_INTENTS = f'print "intents {"{}" * 12}", {", ".join(INTENTS)}\n'

LOOKING = """
state turned = 0
state shots = 0
on tick
  set turned = turned + mouseDx
  set shots = shots + pressed("mouse1")
end
print "turned {} shots {} jumps {}", turned, shots, key("space")
"""


class Input(WindowCase):
    def hear_intent(self, name):
        self.viewer.hear("^intents " + "".join(str(int(each == name)) for each in INTENTS))

    def test_each_intent_follows_its_keys(self):
        self.show(SHOW_INTENTS)
        chords = [modifier + arrow for modifier in ("", "ctrl+", "alt+")
                  for arrow in ("Up", "Down", "Left", "Right")]
        for chord, intent in zip(chords, INTENTS):
            self.desktop.do("keydown", chord)
            self.hear_intent(intent)
            self.desktop.do("keyup", chord)
            self.hear_intent(None)

    def test_a_modifier_that_comes_between_leaves_nothing_held(self):
        self.show(SHOW_INTENTS)
        for action, key, intent in [("keydown", "Up", "movingForward"),
                                    ("keydown", "ctrl", "movingUp"), ("keyup", "Up", None)]:
            self.desktop.do(action, key)
            self.hear_intent(intent)
        self.desktop.do("keyup", "ctrl")
        self.viewer.screenshot()
        self.assertEqual(self.viewer.hear("^intents (.*)")[1], "0" * 12)

    def test_losing_the_focus_lets_go_of_the_keys(self):
        self.show(SHOW_INTENTS)
        self.desktop.do("keydown", "alt+Left")
        self.hear_intent("twistingCounterClockwise")
        root = re.search(r"Window id: (\w+)", self.desktop.tool("xwininfo", "-root"))[1]
        self.desktop.do("mousemove", 900, 500, "windowfocus", root)
        self.hear_intent(None)
        self.viewer.interrupt()  # no key can reach it now

    def test_a_programs_keys_are_its_own_and_the_function_keys_the_viewers(self):
        viewer = self.show('func unused() = key("right")\nprint "{} at {.3}", key("space"), t\n')
        self.desktop.do("keydown", "space")
        viewer.hear("^1 at")
        self.desktop.do("keyup", "space")
        viewer.hear("^0 at")
        self.desktop.keys("F5")
        for key, time in ("shift+F5", "0.000"), ("Right", "0.017"), ("F7", "0.033"):
            self.desktop.keys(key)
            viewer.hear(f"^. at {time}$")

    def test_the_pointer_is_captured_until_esc(self):
        self.desktop.do("mousemove", 800, 500)
        viewer = self.show(LOOKING)
        viewer.screenshot()
        for total in 100, 200, 300, 400:
            self.desktop.do("mousemove_relative", 100, 0)
            viewer.hear(f"^turned {total} shots 0")
        self.desktop.do("click", 1)
        viewer.hear("^turned 400 shots 1")

        self.desktop.keys("Escape")
        viewer.screenshot()
        self.desktop.do("mousemove", 50, 50, "mousemove", 100, 60, "keydown", "space")
        self.assertEqual(viewer.hear("^(.*) jumps 1")[1], "turned 400 shots 1")

        self.desktop.do("click", 1)
        viewer.screenshot()
        self.desktop.do("mousemove_relative", 7, 0)
        viewer.hear("^turned 407 shots 1")

    def test_a_recorded_game_replays_to_the_same_state(self):
        source = f"""
            include "{PROGRAMS / 'cat.mm'}"
            print "time {{}}", t
            each cat as it
              print "cat {{.9}} {{.9}}", it.x, it.z
            end
            each mouse as it
              print "mouse {{.9}} {{.9}} {{}}", it.x, it.z, it.alive
            end"""
        viewer = self.show(source, "--record", "chase.txt", "--seed", 7)
        start = viewer.hear("^cat .*")[0]

        def play(*commands):
            self.desktop.do(*commands)
            viewer.screenshot()
            until = float(viewer.hear("^time (.*)")[1]) + 0.4
            while float(viewer.hear("^time (.*)")[1]) < until:
                pass

        play("keydown", "w")
        play("keydown", "a", "mousemove_relative", 30, 10)
        play("keyup", "a", "key", "space")
        play("keyup", "w")
        self.assertEqual(viewer.quit(), 0)

        last = max(i for i, line in enumerate(viewer.lines) if line.startswith("time"))
        played = viewer.lines[last:]
        self.assertNotEqual(played[1], start)
        recording = (self.folder / "chase.txt").read_text()
        for event in "down w", "mouse 30 10", "down space", "up w", "--seed 7":
            self.assertIn(event, recording)
        end = re.search("closed at time (.*)", recording)[1]
        replay = self.mm("trace", "scene.mm", "--input", "chase.txt", "--seed", 7, "--time", end)
        self.assertEqual(replay.stderr.splitlines(), played)

    def test_ctrl_c_saves_the_recording(self):
        viewer = self.show('print "held {}", key("7")', "--record", "keys.txt")
        self.desktop.do("keydown", "7")
        viewer.hear("^held 1")
        viewer.interrupt()
        self.assertIn(" down 7\n", (self.folder / "keys.txt").read_text())


if __name__ == "__main__":
    unittest.main()

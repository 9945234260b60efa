"""The window answers however slow its program is.

Each program here would work for hours. So no test times anything: a viewer that waited for the work
to end would outlast the test's patience.
"""
import signal
import unittest

from desktop import Viewer
from harness import MM
from window_case import GREEN, RED, WindowCase, filled

ENDLESS = "repeat 1e6\n repeat 1e6\n  rotate y 0.001\n end\nend\n"
UNLIMITED = "--limit", "instructions=1000000000000000"

SLOW_TICKS = "on tick\n repeat 300000\n  rotate y 0.001\n end\nend\n"
SLOW_PICTURE = "repeat 300000\n drawSphere 1\nend\n"
SLOW_WORK = {
    "tick": f"on tick\n{ENDLESS}end\n",
    "frame": ENDLESS,
    "picture": SLOW_PICTURE,
    "assembly": f"mesh slow\n{ENDLESS}"
                " face\n point 0,0,0\n point 1,0,0\n point 0,1,0\nend\n",
}


class Slow(WindowCase):
    def title(self):
        return self.desktop.do("getwindowfocus", "getwindowname")

    def start_slow_work(self, kind):
        """By a save, so that there is a window to see it begin."""
        self.write("scene.mm", SLOW_WORK[kind])
        self.viewer.wait(lambda: "(" in self.title(), f"the slow {kind}", 0.1)

    def open(self):
        return self.show(filled(RED), "--paused", "--time", 1, *UNLIMITED, size="640x480")

    def test_keys_and_the_next_save_are_taken_during_each_kind_of_work(self):
        self.open()
        for kind in SLOW_WORK:
            with self.subTest(kind):
                self.start_slow_work(kind)
                self.desktop.keys("F1")
                self.controls.find("this help")
                self.desktop.keys("F1")
                self.write("scene.mm", filled(GREEN))
                self.see(GREEN)
                self.write("scene.mm", filled(RED))
                self.see(RED)

    def test_each_kind_of_work_ends_with_the_window(self):
        endings = [signal.SIGINT, signal.SIGTERM, "ctrl+q", signal.SIGINT]
        for kind, ending in zip(SLOW_WORK, endings):
            with self.subTest(kind):
                viewer = self.open()
                self.start_slow_work(kind)
                if ending == "ctrl+q":
                    self.assertEqual(viewer.quit(), 0)
                else:
                    self.assertEqual(viewer.interrupt(ending), -ending)
                self.see_no_window()

    def test_a_slow_first_frame_still_gets_a_window(self):
        self.show(ENDLESS, *UNLIMITED)
        self.write("scene.mm", filled(GREEN))
        self.see(GREEN)

    def test_a_fault_in_a_slow_first_seek_ends_the_run(self):
        self.write("scene.mm", SLOW_TICKS + "translate x 1/(t < 2)\n")
        viewer = Viewer(self.desktop, [MM, "run", "scene.mm", "--time", 2], self.folder)
        self.addCleanup(viewer.kill)
        self.assertEqual(viewer.finish(), 1)
        self.assertRegex("\n".join(viewer.lines), r"(?m)^scene\.mm:6:\d+: error: ")

    def test_a_long_seek_shows_progress_and_esc_stops_it(self):
        viewer = self.show(SLOW_TICKS + 'print "shown at {}", t\n', "--paused", "--time", 3000)
        self.controls.find(r"Running the game: t = [\d.]+ of 3000")
        self.desktop.keys("Escape")
        self.assertTrue(0 < float(viewer.hear("^shown at (.*)")[1]) < 3000)

    def test_a_long_seek_is_interrupted_with_its_recording_saved(self):
        viewer = self.show(SLOW_TICKS, "--time", 3000, "--record", "keys.txt")
        self.controls.find("Esc stops here")
        self.assertEqual(viewer.interrupt(signal.SIGTERM), -signal.SIGTERM)
        self.assertIn("--seed", (self.folder / "keys.txt").read_text())

    def test_twenty_quick_keys_are_all_handled_by_the_next_frame(self):
        viewer = self.show('print "frame {}", round(60*t)\n', "--paused")
        viewer.screenshot()
        earlier = len(viewer.lines)
        viewer.process.send_signal(signal.SIGSTOP)  # as if one frame took this long
        self.desktop.keys(*["F7", "Right"] * 10, "F12")
        viewer.process.send_signal(signal.SIGCONT)
        viewer.hear("^Saved")
        self.assertEqual({line for line in viewer.lines[earlier:] if line.startswith("frame")},
                         {"frame 20"})


if __name__ == "__main__":
    unittest.main()

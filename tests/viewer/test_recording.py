"""--record loses nothing: neither what was played, nor a file that had the recording's name."""
import re
import unittest

from window_case import WindowCase

GAME = ('state taps = 0\non tick\n set taps = taps + pressed("w")\n'
        ' repeat {}\n  rotate y 0.001\n end\nend\nprint "taps {{}}", taps\n')


class Recording(WindowCase):
    def tap(self, *counts):
        for count in counts:
            self.desktop.keys("w")
            self.viewer.hear(f"^taps {count}$")

    def replay(self, name):
        """The count of taps when the recording ends."""
        end = re.search(" at time (.*)", (self.folder / name).read_text())[1]
        self.write("quick.mm", GAME.format(0))
        return self.mm("trace", "quick.mm", "--input", name, "--time", end).stderr

    def test_what_was_played_before_a_restart_is_kept(self):
        self.write("r-1.txt", "mine")
        viewer = self.show(GAME.format(0), "--record", "r.txt", "--time", 600)
        self.tap(1, 2, 3)
        self.write("scene.mm", GAME.format(20000))
        viewer.hear("restarted.*What was played is in r-2.txt$")
        self.tap(1)
        self.assertEqual(viewer.quit(), 0)
        self.assertEqual([self.replay("r-2.txt"), self.replay("r.txt")], ["taps 3\n", "taps 1\n"])
        self.assertEqual((self.folder / "r-1.txt").read_text(), "mine")

    def test_a_file_that_is_no_recording_is_kept_and_a_recording_replaced(self):
        self.write("other.mm", "drawSphere 1\n")
        for is_first in True, False:
            viewer = self.show(GAME.format(0), "--record", "other.mm")
            self.tap(1)
            self.assertEqual(viewer.quit(), 0)
            self.assertEqual(any("kept as 'other-1.mm'" in line for line in viewer.lines), is_first)
            self.assertEqual(self.replay("other.mm"), "taps 1\n")
            self.see_no_window()
        self.assertEqual([path.name for path in self.folder.glob("other-*")], ["other-1.mm"])
        self.assertEqual((self.folder / "other-1.mm").read_text(), "drawSphere 1\n")

    def test_so_is_one_behind_a_link_or_written_during_play(self):
        (self.folder / "r.txt").symlink_to("notes.txt")
        viewer = self.show(GAME.format(0), "--record", "r.txt")
        self.write("notes.txt", "1 down w\n")
        self.assertEqual(viewer.quit(), 0)
        self.assertEqual((self.folder / "notes-1.txt").read_text(), "1 down w\n")
        self.assertEqual(self.replay("r.txt"), "taps 0\n")


if __name__ == "__main__":
    unittest.main()

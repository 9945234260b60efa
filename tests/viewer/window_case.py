"""What the tests of the real window share."""
import subprocess
import time

from controls import PROBED, Controls
from desktop import PATIENCE, Desktop, Viewer
from harness import BUILD, Case

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def filled(colour):
    """Source that fills the picture with one colour."""
    return "color {},{},{}\ndrawRect 0.5, 0.5, 99, 99\n".format(*(part // 255 for part in colour))


class WindowCase(Case):
    """Each test has a desktop of its own, so no key or focus is left over from another."""

    def setUp(self):
        super().setUp()
        self.desktop = Desktop(960, 600)
        self.addCleanup(self.desktop.close)

    def start(self, *command):
        (self.folder / "controls").unlink(missing_ok=True)
        self.viewer = Viewer(self.desktop, command, self.folder)
        self.controls = Controls(self.viewer, self.folder)
        self.addCleanup(self.viewer.kill)
        self.addCleanup(self.close, self.viewer)
        self.viewer.wait_for_window()
        return self.viewer

    def close(self, viewer):
        """Ends one that the test left open, so that a crash or a leak fails the test."""
        if viewer.process.returncode is None:
            self.assertIn(viewer.quit(), (0, 1), "\n".join(viewer.lines))

    def show(self, source, *options, size="320x240"):
        self.write("scene.mm", source)
        return self.start(BUILD / PROBED, "run", "scene.mm", "--size", size,
                          "--quality", "low", *options)

    def see(self, colour, x=160, y=140):
        self.viewer.wait(lambda: self.desktop.pixel(x, y) == colour, f"{colour} at {x}, {y}")

    def see_no_window(self):
        """The server takes a window down a moment after its process has ended."""
        deadline = time.monotonic() + PATIENCE
        while self.desktop.pixel(20, 20) != (0, 0, 0):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def picture(self, key="F12"):
        """A screenshot, which shows all that the keys so far have done."""
        return Picture(self.folder / self.viewer.screenshot(key))


class Picture:
    def __init__(self, path):
        _, size, _, self.bytes = subprocess.run(
            ["convert", path, "-strip", "-depth", "8", "ppm:-"], check=True,
            stdout=subprocess.PIPE).stdout.split(b"\n", 3)
        self.size = tuple(map(int, size.split()))

    def __getitem__(self, place):
        at = 3 * (place[1] * self.size[0] + place[0])
        return tuple(self.bytes[at:at + 3])

    def count(self, is_wanted):
        return sum(map(is_wanted, self.bytes[0::3], self.bytes[1::3], self.bytes[2::3]))

    def middle_of(self, is_wanted):
        """Of the pixels that are wanted, as shares of the width and the height."""
        colours = zip(self.bytes[0::3], self.bytes[1::3], self.bytes[2::3])
        places = [divmod(i, self.size[0]) for i, colour in enumerate(colours) if is_wanted(*colour)]
        y, x = (sum(part) / len(places) for part in zip(*places))
        return x / self.size[0], y / self.size[1]

    def is_like(self, other):
        return self.bytes == other.bytes

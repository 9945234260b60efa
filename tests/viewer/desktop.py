"""A desktop of one's own, and the viewer's real window on it, for tests, benchmarks and pictures.

Nothing here waits for a fixed time: each wait is for something to be seen or said.
"""
import mmap
import os
import re
import signal
import struct
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Callable, Mapping, Optional, Sequence, TypeVar

PATIENCE = 120  # seconds, for a machine that is very busy

Colour = tuple[int, int, int]
Found = TypeVar("Found")


class Desktop:
    """An X server with no window manager. Its pixels can be read as they are drawn."""

    def __init__(self, width: int = 1280, height: int = 720) -> None:
        self.folder = tempfile.TemporaryDirectory()
        ready, tell = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(tell), "-screen", "0", f"{width}x{height}x24", "-noreset",
             "-nolisten", "tcp", "-nocursor", "-fbdir", self.folder.name],
            pass_fds=[tell], stderr=subprocess.DEVNULL)
        os.close(tell)
        with os.fdopen(ready) as lines:
            number = lines.readline().strip()
        if not number:
            raise RuntimeError("Xvfb did not start")
        self.environment = {**os.environ, "DISPLAY": f":{number}"}
        self.environment.pop("WAYLAND_DISPLAY", None)
        with open(Path(self.folder.name, "Xvfb_screen0"), "rb") as dump:
            self.memory = mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self.memory[:100])  # of the XWD format
        self.row_size = header[12]
        self.first_pixel = header[0] + 12 * header[19]

    def close(self) -> None:
        self.memory.close()
        self.server.terminate()
        self.server.wait()
        self.folder.cleanup()

    def tool(self, *command: object) -> str:
        return subprocess.run([str(word) for word in command], env=self.environment, check=True,
                              stdout=subprocess.PIPE, text=True).stdout

    def do(self, *commands: object) -> str:
        return self.tool("xdotool", *commands)

    def keys(self, *keys: str) -> None:
        self.do("key", *keys)

    def click(self, x: int, y: int) -> None:
        self.do("mousemove", x, y, "click", 1)

    def drag(self, x: int, y: int, to_x: int, to_y: int, button: int = 1) -> None:
        self.do("mousemove", x, y, "mousedown", button, "mousemove", to_x, to_y, "mouseup", button)

    def set_dots_an_inch(self, dots: int) -> None:
        """As a desktop does on a high-density screen; 96 is ordinary."""
        self.tool("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                  f"Xft.dpi: {dots}")

    def pixel(self, x: int, y: int) -> Colour:
        at = self.first_pixel + y * self.row_size + 4 * x
        blue, green, red = self.memory[at:at + 3]
        return red, green, blue

    def region(self, x: int, y: int, width: int, height: int) -> bytes:
        """Blue, green, red and a spare byte for each pixel."""
        first = self.first_pixel + y * self.row_size + 4 * x
        starts = range(first, first + height * self.row_size, self.row_size)
        return b"".join(self.memory[at:at + 4 * width] for at in starts)


class Viewer:
    """A command whose window is at the desktop's top left, and what it says on standard error."""

    def __init__(self, desktop: Desktop, command: Sequence[object], folder: Path,
                 environment: Optional[Mapping[str, str]] = None) -> None:
        self.desktop = desktop
        self.lines: list[str] = []
        self.heard = 0
        self.output = ""
        self.process = subprocess.Popen(
            [str(word) for word in command], cwd=folder, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, env={**desktop.environment, **(environment or {})},
            encoding="utf-8", errors="replace")
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        for line in self.process.stderr or ():
            self.lines.append(line.rstrip("\n"))

    def wait(self, condition: Callable[[], Optional[Found]], what: str,
             pause: float = 0.01) -> Found:
        deadline = time.monotonic() + PATIENCE
        while True:
            has_ended = not self.listener.is_alive()
            found = condition()
            if found:
                return found
            if has_ended or time.monotonic() > deadline:
                raise AssertionError(f"never saw {what}; it said:\n" + "\n".join(self.lines[-20:]))
            time.sleep(pause)

    def wait_for_window(self, x: int = 20, y: int = 20) -> None:
        """Until something is drawn, by when the window has the focus."""
        self.wait(lambda: self.desktop.pixel(x, y) != (0, 0, 0), "the window")

    def hear(self, pattern: str) -> re.Match[str]:
        """The next line that matches, after the one that was last heard."""
        def search() -> Optional[re.Match[str]]:
            while self.heard < len(self.lines):
                self.heard += 1
                if match := re.search(pattern, self.lines[self.heard - 1]):
                    return match
            return None
        return self.wait(search, f"a line like {pattern!r}")

    def screenshot(self, key: str = "F12") -> str:
        """The file's name. Keys are taken in order, so all that came before has had its effect."""
        self.desktop.keys(key)
        return self.hear(r"^Saved (.*\.png)$")[1]

    def finish(self) -> int:
        """Waits for it to end, and gives its status."""
        status = self.process.wait(PATIENCE)
        self.listener.join()
        for stream in self.process.stdout, self.process.stderr:
            if stream and not stream.closed:
                self.output += stream.read()
                stream.close()
        return status

    def interrupt(self, number: int = signal.SIGINT) -> int:
        self.process.send_signal(number)
        return self.finish()

    def quit(self) -> int:
        self.desktop.keys("ctrl+q")
        return self.finish()

    def kill(self) -> None:
        self.process.kill()
        self.finish()

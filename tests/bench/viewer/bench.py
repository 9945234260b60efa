"""Each scene in the real window at 1280x720, on an X server with no GPU.

A scene plays until its quality has held for a few seconds. Its frame time is the median of its
last 120 frames, from the ticks to the swap. It is then saved again and again with a patch of
another colour in one corner, and the delay runs from the save until the screen has that colour.
"""
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "tests" / "viewer"))
from desktop import Desktop, Viewer  # noqa: E402

STEADY_SECONDS = 5
LONGEST_SECONDS = 40
SAVES = 9


def settle(viewer: Viewer) -> None:
    start = last_change = time.monotonic()
    changes = 0
    while time.monotonic() < min(last_change + STEADY_SECONDS, start + LONGEST_SECONDS):
        time.sleep(0.1)
        count = sum(line.startswith("Quality") for line in viewer.lines)
        if count > changes:
            changes, last_change = count, time.monotonic()


def time_save(viewer: Viewer, path: Path, source: str, save: int) -> float:
    red = save % 2
    time.sleep(0.3 + 0.013 * save)  # so that saves fall in all parts of a frame
    start = time.monotonic()
    path.write_text(f"{source}\ncolor {red}, 0, 1\ndrawRect 0, 0.5, 0.02, 0.02\n")
    viewer.wait(lambda: viewer.desktop.pixel(4, 360) == (255 * red, 0, 255), "the save", 0.001)
    return time.monotonic() - start


def measure(desktop: Desktop, mm: Path, path: Path) -> str:
    def play() -> Viewer:
        viewer = Viewer(desktop, [mm, "run", path, "--stats"], path.parent)
        viewer.wait_for_window()
        settle(viewer)
        return viewer

    viewer = play()
    viewer.interrupt()
    speed = re.fullmatch(r"(.*) ms a frame; quality: (.*)\n", viewer.output)
    if not speed:
        raise SystemExit("\n".join(viewer.lines))

    viewer = play()
    source = path.read_text()
    delays = [1000 * time_save(viewer, path, source, save) for save in range(SAVES)]
    viewer.interrupt()
    restarts = " (restarts)" if any("restarted" in line for line in viewer.lines) else ""
    return (f"| `{path.name}` | {speed[1]} | {1000 / float(speed[1]):.0f} | {speed[2]} | "
            f"{statistics.median(delays):.0f}{restarts} | {max(delays):.0f} |")


def main() -> None:
    mm = Path(sys.argv[1]).resolve() / "mm"
    desktop = Desktop()
    print("| scene | ms a frame | frames a second | quality | save to picture, ms | slowest |")
    print("|---|---:|---:|---|---:|---:|")
    try:
        with tempfile.TemporaryDirectory() as folder:
            for name in "programs", "assets":
                shutil.copytree(ROOT / name, Path(folder, name))
            for path in sorted(Path(folder, "programs").glob("*.mm")):
                print(measure(desktop, mm, path), flush=True)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()

"""A PNG sequence of one figure of 15 boxes at 1280x720: mm against OpenSCAD.

Each is timed from start to exit, by the clock and by processor time, which leaves out the display
server's. The best of a few interleaved rounds is kept. OpenSCAD needs a display, so all of this
runs under Xvfb, and its --animate crashes there, so it gets a process for each frame: one after
another, and then as many at once as there are processors. It draws with no shadow or anti-
aliasing, which mm has at its default quality. The figure must cover the same pixels in both.
"""
import math
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
FRAMES = 60
FPS = 30
ROUNDS = 3
UNDER_XVFB = "--under-xvfb"


def with_mm(mm: Path, folder: Path, quality: str) -> None:
    subprocess.run([mm, "render", HERE / "figure.mm", "--set", "figures=1", "--fps", str(FPS),
                    "--frames", f"0:{FRAMES}", "--size", "1280x720", "--quality", quality,
                    "-o", folder / f"{quality}_%d.png"], check=True)


def with_openscad(folder: Path, processes: int) -> None:
    def draw(frame: int) -> None:
        subprocess.run(["openscad", HERE / "figure.scad", "-D", f"t={frame / FPS}",
                        "--imgsize=1280,720", "--projection=p", "--camera=3,4.5,1,0,0,-0.15",
                        "-o", folder / f"scad_{frame}.png"], check=True, capture_output=True)

    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(draw, range(FRAMES)))


def figure_pixels(path: Path) -> set[int]:
    data = subprocess.check_output(["convert", path, "-depth", "8", "rgb:-"])
    return {i for i in range(0, len(data), 3) if data[i:i + 3] != data[:3]}


def check_agreement(folder: Path) -> None:
    for frame in (0, 11, FRAMES - 1):
        ours, theirs = (figure_pixels(folder / f"{name}_{frame}.png") for name in ("best", "scad"))
        if len(ours & theirs) <= 0.95 * len(ours | theirs):
            sys.exit(f"the two figures differ in frame {frame}")


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def least_seconds(ways: dict[str, Callable[[], None]]) -> dict[str, tuple[float, float]]:
    """By the clock, and of processor time."""
    least = dict.fromkeys(ways, (math.inf, math.inf))
    for _ in range(ROUNDS):
        for name, way in ways.items():
            start, used = time.perf_counter(), processor_seconds()
            way()
            least[name] = (min(least[name][0], time.perf_counter() - start),
                           min(least[name][1], processor_seconds() - used))
    return least


def main() -> None:
    missing = [tool for tool in ("openscad", "xvfb-run", "convert") if not shutil.which(tool)]
    if missing:
        sys.exit(f"this benchmark needs {' and '.join(missing)}")
    if UNDER_XVFB not in sys.argv:
        os.execvp("xvfb-run", ["xvfb-run", "-a", sys.executable, *sys.argv, UNDER_XVFB])
    mm = Path(sys.argv[1]).resolve() / "mm"
    processors = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        seconds = least_seconds({
            "OpenSCAD": lambda: with_openscad(folder, 1),
            f"OpenSCAD, {processors} processes at once": lambda: with_openscad(folder, processors),
            "`mm render`": lambda: with_mm(mm, folder, "best"),
            "`mm render --quality medium`": lambda: with_mm(mm, folder, "medium"),
        })
        check_agreement(folder)
    print(f"| {FRAMES} PNG files at 1280x720 | frames a second | gain | processor ms each | gain |")
    print("|---|---:|---:|---:|---:|")
    peer_clock, peer_used = seconds["OpenSCAD"]
    for name, (clock, used) in seconds.items():
        print(f"| {name} | {FRAMES / clock:.1f} | {peer_clock / clock:.1f}x | "
              f"{1000 * used / FRAMES:.0f} | {peer_used / used:.1f}x |")


if __name__ == "__main__":
    main()

"""How fast `mm check` assembles, and how time and memory grow with ten times the input.

Each kind of input is written at two sizes, and the runs are interleaved. A run is a whole process:
it reads, assembles and verifies. Every program is also run once, to see that it draws what it must.
"""
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

ROUNDS = 5
BOX = "drawBox 0,0,0, 1,1,1"

# Gives the lines of a program of that size, which draws one box at x = size.
Writer = Callable[[int, Path], Iterator[str]]


def figures(size: int, _: Path) -> Iterator[str]:
    """Lines as people write them, all of them reachable."""
    seeded = random.Random(1)
    for index in range(size // 10):
        a, b, c = (f"{seeded.uniform(0, 1):.2f}" for _ in range(3))
        yield from [f"def limb{index} side, phase", "  push", f"    translate {a}*side, {b}, 0",
                    f"    rotate x {c}*side*sin(5*t + phase)   # the swing",
                    f"    drawBox -{a},-{b},-{a}, {a},0,{a}", f"    translate y -{b}", "  pop",
                    "end"]
    yield "if t < 0"
    for index in range(size // 10):
        yield from [f"  limb{index} -1, 0.5", f"  limb{index} 1, 0.5"]
    yield from ["end", f"translate x {size}", BOX]


def instructions(size: int, _: Path) -> Iterator[str]:
    for _round in range(size // 4):
        yield from ["push", "rotate y 0.1*t", "pop", "translate x 4"]
    yield BOX


def constants(size: int, _: Path) -> Iterator[str]:
    """Each is known only from the next."""
    yield from (f"const c{index} = c{index + 1} + 1" for index in range(size))
    yield from [f"const c{size} = 0", "translate x c0", BOX]


def computed_constants(size: int, _: Path) -> Iterator[str]:
    yield from (f"const c{index} = next(c{index + 1})" for index in range(size))
    yield from [f"const c{size} = 0", "func next(n) = n + 1", "translate x c0", BOX]


def keys(size: int, _: Path) -> Iterator[str]:
    yield "track path"
    yield from (f"  {(key + 1 - size) / 120:.4f}, {key + 1}" for key in range(size))
    yield from ["end", "translate x path", BOX]


def samples(size: int, _: Path) -> Iterator[str]:
    """Eight to a row, as `mm import` writes them."""
    yield from ["track path every 1/120", f"  {size}"]
    yield from ["  " + ", ".join(["-12.3456", "65.4321"] * 4)] * size
    yield from ["end", "translate x path", BOX]


def includes(size: int, folder: Path) -> Iterator[str]:
    for index in range(size):
        (folder / f"part{index}.mm").write_text("translate x 1\n")
        yield f'include "part{index}.mm"'
    yield BOX


INPUTS: dict[str, tuple[Writer, int]] = {
    "figures in defs": (figures, 100_000),
    "top-level instructions": (instructions, 100_000),
    "a chain of constants": (constants, 50_000),
    "constants that call a func": (computed_constants, 50_000),
    "keys of a track": (keys, 100_000),
    "rows of eight samples": (samples, 100_000),
    "includes": (includes, 2_000),
}


def write(mm: Path, writer: Writer, size: int, folder: Path) -> Path:
    path = folder / f"{writer.__name__}{size}.mm"
    with path.open("w") as file:
        file.writelines(line + "\n" for line in writer(size, folder))
    [draw] = json.loads(subprocess.check_output([mm, "trace", path, "--json"]))["draws"]
    if draw["matrix"][12] != size:
        sys.exit(f"{path.name} draws its box at x = {draw['matrix'][12]}")
    return path


def measure(mm: Path, path: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    with subprocess.Popen([mm, "check", path]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{path.name} does not assemble")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def medians(runs: list[tuple[float, float]]) -> tuple[float, float]:
    return statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)


def main() -> None:
    mm = Path(sys.argv[1]).resolve() / "mm"
    print("| input | lines | ms | MB | lines a second (goal: 500,000) "
          "| times the ms of a tenth | times its MB |\n|---|---:|---:|---:|---:|---:|---:|")
    for name, (writer, size) in INPUTS.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = [write(mm, writer, size * factor, Path(folder)) for factor in (1, 10)]
            rounds = [[measure(mm, path) for path in paths] for _ in range(ROUNDS)]
        small_time, small_memory = medians([small for small, _ in rounds])
        seconds, memory = medians([large for _, large in rounds])
        print(f"| {name} | {size * 10:,} | {seconds * 1000:.0f} | {memory:.0f} "
              f"| {size * 10 / seconds:,.0f} | {seconds / small_time:.1f} "
              f"| {memory / small_memory:.1f} |")


if __name__ == "__main__":
    main()

"""Programs that are timed side by side. Each prints its fastest frame's milliseconds on a line, and
then its last frame's results as floats; or it is `mm bench --json`."""
import json
import math
import subprocess
import sys
from array import array
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 9


@dataclass
class Entry:
    """One program, and the best that it has done."""
    command: list[str]
    ms: float = math.inf
    results: bytes = b""

    def run(self) -> None:
        done = subprocess.run(self.command, capture_output=True)
        if done.returncode != 0:
            sys.exit(f"failed: {' '.join(self.command)}\n{done.stderr.decode()}")
        if done.stdout.startswith(b"{"):
            self.ms = min(self.ms, json.loads(done.stdout)["ms_min"])
        elif done.stdout:
            time, self.results = done.stdout.split(b"\n", 1)
            self.ms = min(self.ms, float(time))


class Field:
    """All the entries. Each round runs every one, so that none has a quieter machine."""

    def __init__(self, build: Path) -> None:
        self.build = build
        self.programs = build / "tests" / "bench" / "crowd"
        self.entries: list[Entry] = []

    def add(self, *command: object) -> Entry:
        self.entries.append(Entry([str(word) for word in command]))
        return self.entries[-1]

    def assemble(self, scene: Path) -> Path:
        bytecode = self.programs / f"{scene.stem}.mmb"
        subprocess.run([self.build / "mm", "asm", scene, "-o", bytecode], check=True)
        return bytecode

    def ours(self, scene: Path, size: int = 0, *isa: str, frames: int, threads: int = 1) -> Entry:
        return self.add(self.programs / "bench_ours", self.assemble(scene), size, frames, threads,
                        *isa)

    def run(self) -> None:
        for _ in range(ROUNDS):
            for entry in self.entries:
                entry.run()


def fastest(entries: list[Entry]) -> Entry:
    return min(entries, key=lambda entry: entry.ms)


def check_same(first: Entry, *others: Entry, tolerance: float = 1e-3) -> None:
    """Compares every number of every result."""
    for other in others:
        errors = (abs(a - b) for a, b in zip(array("f", first.results), array("f", other.results)))
        if not first.results or len(other.results) != len(first.results) or (
                other.results != first.results and not all(e <= tolerance for e in errors)):
            sys.exit(f"the results differ:\n{first.command}\n{other.command}")


def show(ms: float) -> str:
    return f"{ms * 1000:.2f} µs" if ms < 0.1 else f"{ms:.2f} ms" if ms < 100 else f"{ms:.0f} ms"


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(row) + " |")
    print()

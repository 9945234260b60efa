"""The VM beside C, LuaJIT and three.js: bench.py BUILD [CHART.svg]"""
import json
import math
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CROWD = HERE.parents[2] / "programs" / "crowd.mm"
ROUNDS = 7
FRAMES = 60
MANY_FRAMES = 600  # a shared host seldom leaves two cores quiet at once


@dataclass
class Entry:
    """One program, and the best that it has done."""
    command: list[str]
    ms: float = math.inf
    megabytes: float = 0
    draws: int = 0
    checksum: float = 0

    def run(self) -> None:
        with subprocess.Popen(self.command, stdout=subprocess.PIPE) as child:
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"failed: {' '.join(self.command)}")
        if output:
            result = json.loads(output)
            self.ms = min(self.ms, result["ms_min"])
            self.draws, self.checksum = result["draws"], result["checksum"]
            self.megabytes = usage.ru_maxrss / 1024


class Field:
    """All the entries. Each round runs every one, so that none has a quieter machine."""

    def __init__(self, build: Path) -> None:
        self.build = build
        self.programs = build / "tests" / "bench" / "crowd"
        self.entries: list[Entry] = []

    def add(self, *command: object) -> Entry:
        self.entries.append(Entry([str(word) for word in command]))
        return self.entries[-1]

    def ours(self, scene: Path, *options: object, threads: int = 1, frames: int = FRAMES) -> Entry:
        return self.add(self.build / "mm", "bench", scene, "--json", "--frames", frames,
                        "--threads", threads, *options)

    def twins(self, scene: str, figures: int = 10000, frames: int = FRAMES) -> list[Entry]:
        return [self.add(self.programs / f"bench_twins_{wave}", scene, figures, frames)
                for wave in ("sin", "sinf")]

    def run(self) -> None:
        for _ in range(ROUNDS):
            for entry in self.entries:
                entry.run()


def fastest(entries: list[Entry]) -> Entry:
    return min(entries, key=lambda entry: entry.ms)


def check_same(*entries: Entry) -> None:
    """The tolerance is a few float roundings for each draw, were they all to fall one way."""
    for entry in entries:
        error = abs(entry.checksum - entries[0].checksum)
        if entry.draws != entries[0].draws or error > 1e-5 * entry.draws:
            sys.exit(f"the results differ:\n{entries[0]}\n{entry}")


def show(ms: float) -> str:
    return f"{ms * 1000:.2f} µs" if ms < 0.1 else f"{ms:.2f} ms" if ms < 100 else f"{ms:.0f} ms"


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(row) + " |")
    print()


def write_chart(path: Path, bars: list[tuple[str, float]]) -> None:
    """Figures a millisecond, so that the longest bar is the best."""
    most = max(rate for _, rate in bars)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{50 + 34 * len(bars)}" '
             'font-family="sans-serif" font-size="14">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="16" y="26" font-weight="bold">Figures posed in a millisecond</text>']
    for row, (name, rate) in enumerate(bars):
        y, length = 42 + 34 * row, 400 * rate / most
        colour = "#e0662b" if name.startswith("Motion") else "#8793a1"
        lines += [f'<text x="230" y="{y + 17}" text-anchor="end">{name}</text>',
                  f'<rect x="240" y="{y}" width="{length:.1f}" height="24" fill="{colour}"/>',
                  f'<text x="{248 + length:.1f}" y="{y + 17}">{rate:,.0f}</text>']
    path.write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")


def main() -> None:
    field = Field(Path(sys.argv[1]))
    crowd, in_c = field.ours(CROWD), field.twins("crowd")
    lua = field.add("luajit", HERE / "crowd.lua", 10000, FRAMES)
    three = field.add("node", HERE / "crowd.js", 10000, FRAMES)
    one_thread, two_threads = (field.ours(CROWD, threads=n, frames=MANY_FRAMES) for n in (1, 2))
    large = field.ours(CROWD, "--set", "figures=100000")
    actors = field.ours(HERE / "actors.mm", frames=MANY_FRAMES)
    tree_in_c = field.twins("tree")
    scenes = {
        "figures that branch": (field.ours(HERE / "branching.mm"), field.twins("branching")),
        "tracks and `eval`": (field.ours(HERE / "tracks.mm"), field.twins("tracks")),
        "nested `repeat`s": (field.ours(HERE / "nested.mm"), in_c),
        "a tree that forks by `repeat`": (field.ours(HERE / "tree.mm"), tree_in_c),
        "a tree that forks by calls": (field.ours(HERE / "calls.mm"), tree_in_c),
        "a single figure": (field.ours(CROWD, "--set", "figures=1", frames=20000),
                            field.twins("crowd", 1, 20000)),
    }
    forced = {isa: field.add(field.programs / "bench_forced", CROWD, isa, MANY_FRAMES)
              for isa in ("plain C", "SSE2", "AVX2", "AVX-512")}
    field.run()

    forced = {isa: entry for isa, entry in forced.items() if entry.draws}
    check_same(crowd, *in_c, lua, three)
    check_same(one_thread, two_threads, actors, *forced.values())
    for ours, twins in scenes.values():
        check_same(ours, *twins)

    peers = {"C with cglm": fastest(in_c), "LuaJIT with FFI": lua, "three.js": three}
    print_table(["10,000 figures, one thread", "a frame", "times ours"],
                [[name, show(entry.ms), f"{entry.ms / crowd.ms:.1f}"]
                 for name, entry in {"Motion Machine": crowd, **peers}.items()])
    print_table(["the same crowd", "a frame", "times the time", "memory"],
                [[name, show(entry.ms), f"{entry.ms / one_thread.ms:.2f}",
                  f"{entry.megabytes:.0f} MB"]
                 for name, entry in {"one thread": one_thread, "two threads": two_threads,
                                     "100,000 figures": large, "as 10,000 actors": actors,
                                     **forced}.items()])
    print_table(["scene", "ours", "C with cglm", "C's time over ours"],
                [[name, show(ours.ms), show(fastest(twins).ms),
                  f"{fastest(twins).ms / ours.ms:.2f}"]
                 for name, (ours, twins) in scenes.items()])
    if len(sys.argv) > 2:
        bars = {"Motion Machine, two threads": two_threads, "Motion Machine": crowd, **peers}
        write_chart(Path(sys.argv[2]), [(name, 10000 / entry.ms) for name, entry in bars.items()])


if __name__ == "__main__":
    main()

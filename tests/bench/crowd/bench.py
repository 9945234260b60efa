"""The VM beside C, LuaJIT and three.js: bench.py BUILD [CHART.svg]"""
import os
import sys
from pathlib import Path

from field import Entry, Field, check_same, fastest, print_table, show

HERE = Path(__file__).resolve().parent
CROWD = HERE.parents[2] / "programs" / "crowd.mm"
FIGURES = 10000
FRAMES = 40
# For each scene: its file, its twin in C, its count of figures (or 0), and the frames to time.
SCENES = {
    "the crowd": (CROWD, "crowd", FIGURES, FRAMES),
    "nested `repeat`s": (HERE / "nested.mm", "crowd", 0, FRAMES),
    "figures that branch": (HERE / "branching.mm", "branching", 0, FRAMES),
    "tracks and `eval`": (HERE / "tracks.mm", "tracks", 0, FRAMES),
    "a tree that forks by `repeat`": (HERE / "tree.mm", "tree", 0, FRAMES),
    "spiders, untuned": (HERE / "spiders.mm", "spiders", 0, FRAMES),
    "flowers, untuned": (HERE / "flowers.mm", "flowers", 0, FRAMES),
    "lorries, untuned": (HERE / "lorries.mm", "lorries", 0, FRAMES),
    "a single figure": (CROWD, "crowd", 1, 20000),
    "a tree that forks by calls": (HERE / "calls.mm", "tree", 0, 15),
}


def write_chart(path: Path, bars: list[tuple[str, float]]) -> None:
    """Figures a millisecond, so that the longest bar is the best."""
    most = max(rate for _, rate in bars)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{50 + 34 * len(bars)}" '
             'font-family="sans-serif" font-size="14">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="16" y="26" font-weight="bold">Figures posed in a millisecond, '
             'on one thread</text>']
    for row, (name, rate) in enumerate(bars):
        y, length = 42 + 34 * row, 400 * rate / most
        colour = "#e0662b" if name.startswith("Motion") else "#8793a1"
        lines += [f'<text x="230" y="{y + 17}" text-anchor="end">{name}</text>',
                  f'<rect x="240" y="{y}" width="{length:.1f}" height="24" fill="{colour}"/>',
                  f'<text x="{248 + length:.1f}" y="{y + 17}">{rate:,.0f}</text>']
    path.write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")


def print_scenes(scenes: dict[str, tuple[Entry, list[Entry]]], earlier: dict[str, Entry]) -> None:
    rows = []
    for name, (ours, twins) in scenes.items():
        check_same(ours, *twins)
        in_c = fastest(twins).ms
        rows.append([name, show(ours.ms), show(in_c), f"{in_c / ours.ms:.2f}"])
        if earlier:
            rows[-1].append(f"{earlier[name].ms / ours.ms:.2f}")
    print_table(["scene", "ours", "C with cglm", "C's time over ours",
                 *(["the release's time over ours"] if earlier else [])], rows)


def main() -> None:
    field = Field(Path(sys.argv[1]))
    scenes = {name: (field.ours(scene, figures, frames=frames),
                     [field.add(field.programs / f"bench_twins_{wave}", twin, figures or FIGURES,
                                frames) for wave in ("sin", "sinf")])
              for name, (scene, twin, figures, frames) in SCENES.items()}
    release = os.environ.get("MM_RELEASE")
    earlier = {name: field.add(f"{release}/build/mm", "bench", scene, "--json", "--threads", 1,
                               "--frames", frames, *(["--set", f"figures={size}"] if size else []))
               for name, (scene, _, size, frames) in SCENES.items() if release}
    crowd, in_c = scenes["the crowd"]
    by_hand = [field.add(path, FIGURES, FRAMES)
               for path in sorted(field.programs.glob("bench_vectorised_*"))]
    lua = field.add("luajit", HERE / "crowd.lua", FIGURES, FRAMES)
    three = field.add("node", HERE / "crowd.js", FIGURES, 10)
    # A shared host seldom leaves two cores quiet at once, so this has more frames.
    two_threads = field.ours(CROWD, frames=10 * FRAMES, threads=2)
    large = field.ours(CROWD, 10 * FIGURES, frames=10)
    actors = field.ours(HERE / "actors.mm", frames=3 * FRAMES)
    forced = {f"held to {isa}": field.ours(CROWD, 0, isa, frames=FRAMES)
              for isa in ("plain C", "SSE2", "AVX2", "AVX-512")}
    field.run()

    forced = {name: entry for name, entry in forced.items() if entry.results}
    check_same(crowd, *by_hand, lua, three, actors)
    check_same(crowd, two_threads, *forced.values(), tolerance=0.0)

    peers = {"C with cglm": fastest(in_c), "LuaJIT with FFI": lua, "three.js": three}
    if by_hand:
        peers = {"C, vectorised by hand": fastest(by_hand), **peers}
    print_table(["10,000 figures, one thread", "a frame", "times ours"],
                [[name, show(entry.ms), f"{entry.ms / crowd.ms:.2f}"]
                 for name, entry in {"Motion Machine": crowd, **peers}.items()])
    print_table(["the same crowd", "a frame", "times the time"],
                [[name, show(entry.ms), f"{entry.ms / crowd.ms:.2f}"]
                 for name, entry in {"two threads": two_threads, "100,000 figures": large,
                                     "as 10,000 actors": actors, **forced}.items()])
    print_scenes(scenes, earlier)
    if len(sys.argv) > 2:
        bars = [(name, FIGURES / entry.ms)
                for name, entry in {"Motion Machine": crowd, **peers}.items()]
        write_chart(Path(sys.argv[2]), sorted(bars, key=lambda bar: -bar[1]))


if __name__ == "__main__":
    main()

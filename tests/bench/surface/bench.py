"""A waving surface beside plain C and three.js: bench.py BUILD"""
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from crowd.field import Field, check_same, print_table, show  # noqa: E402

CELLS = 256
MORE_CELLS = 812  # ten times the corners
# The three estimate normals from different neighbours, which shows at the edges.
TOLERANCE = 0.03


def main() -> None:
    field = Field(Path(sys.argv[1]))
    ours = field.ours(HERE / "wave.mm", CELLS, frames=100)
    peers = {"plain C": field.add(field.programs.parent / "surface/bench_wave", CELLS, 100),
             "three.js": field.add("node", HERE / "wave.js", CELLS, 20)}
    large = field.ours(HERE / "wave.mm", MORE_CELLS, frames=15)
    field.run()
    check_same(ours, *peers.values(), tolerance=TOLERANCE)
    print_table([f"{CELLS} by {CELLS} cells, one thread", "a frame", "times ours"],
                [[name, show(entry.ms), f"{entry.ms / ours.ms:.1f}"]
                 for name, entry in {"Motion Machine": ours, **peers,
                                     "ours, with ten times the corners": large}.items()])


if __name__ == "__main__":
    main()

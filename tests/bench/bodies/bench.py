"""A tick of many bodies beside C, and how it, `nearest` and `pick` grow: bench.py BUILD

Each figure is the mean of a run's first 15 ticks, in the best of several interleaved runs. Memory
is a run's peak, less that of a run with two actors."""
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROUNDS = 5


@dataclass
class Case:
    engine: str
    scene: str
    values: tuple[int, ...]
    ms: float = math.inf
    megabytes: float = 0
    hits: int = 0
    checksum: float = 0

    def run(self, program: Path) -> None:
        command = [str(program), self.engine, str(HERE / self.scene), *map(str, self.values)]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        self.megabytes = result["megabytes"]
        self.ms = min(self.ms, result["ms"])
        self.hits, self.checksum = result["hits"], result["checksum"]


def print_beside(title: str, ours: Case, peers: dict[str, Case]) -> None:
    for peer in peers.values():
        if peer.hits != ours.hits or abs(peer.checksum - ours.checksum) > 1e-6 * ours.values[0]:
            sys.exit(f"the results differ:\n{ours}\n{peer}")
    print(f"| {title} | a tick | times ours |\n| --- | --- | --- |")
    for name, case in {"Motion Machine": ours, **peers}.items():
        print(f"| {name} | {case.ms:.2f} ms | {case.ms / ours.ms:.2f} |")
    print()


def main() -> None:
    def sizes(scene: str, few: int = 10000, *more: int) -> tuple[Case, Case]:
        return Case("world", scene, (few, *more)), Case("world", scene, (10 * few, *more))

    empty = Case("world", "gas.mm", (2,))
    gas, flock = sizes("gas.mm"), sizes("flock.mm")
    growth = {"10,000 moving bodies": gas,
              "the same, each calling `nearest`": flock,
              "10,000 that step away from their `nearest`": sizes("seekers.mm", 10000, 1),
              "the same, all in one place": sizes("seekers.mm", 10000, 0),
              "3,000 that each `pick`": sizes("pickers.mm", 3000)}
    peers = {"a uniform grid in C": Case("grid", "gas.mm", (10000,)),
             "all pairs in C": Case("plain", "gas.mm", (10000,)),
             "all pairs in C, with vector instructions": Case("vectors", "gas.mm", (10000,))}
    seeker = Case("seeking-grid", "flock.mm", (100000,))
    for _ in range(ROUNDS):
        for case in (empty, seeker, *peers.values(), *(c for two in growth.values() for c in two)):
            case.run(Path(sys.argv[1]) / "tests" / "bench" / "bodies" / "bench_ticks")

    print_beside("10,000 moving bodies", gas[0], peers)
    print_beside("100,000 that each call `nearest`", flock[1], {"a uniform grid in C": seeker})
    print("| a tick | these | ten times as many | times the time | times the memory |")
    print("| --- | --- | --- | --- | --- |")
    for name, (few, many) in growth.items():
        less, more = (case.megabytes - empty.megabytes for case in (few, many))
        print(f"| {name} | {few.ms:.2f} ms, {less:.1f} MB | {many.ms:.1f} ms, {more:.0f} MB "
              f"| {many.ms / few.ms:.1f} | {more / less:.1f} |")


if __name__ == "__main__":
    main()

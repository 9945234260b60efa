"""A tick of many bodies beside all-pairs loops in C, and how it and `nearest` grow: bench.py BUILD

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


def main() -> None:
    ours, large, empty = (Case("world", "gas.mm", (number,)) for number in (10000, 100000, 2))
    peers = {"all pairs in C": Case("plain", "gas.mm", (10000,)),
             "all pairs in C, with vector instructions": Case("vectors", "gas.mm", (10000,))}
    growth = {"moving bodies": (ours, large)}
    for name, spread in ("`nearest`, spread out", 1), ("`nearest`, all in one place", 0):
        growth[name] = (Case("world", "seekers.mm", (10000, spread)),
                        Case("world", "seekers.mm", (100000, spread)))
    for _ in range(ROUNDS):
        for case in (empty, *peers.values(), *(case for pair in growth.values() for case in pair)):
            case.run(Path(sys.argv[1]) / "tests" / "bench" / "bodies" / "bench_ticks")

    for peer in peers.values():
        if peer.hits != ours.hits or abs(peer.checksum - ours.checksum) > 1e-2:
            sys.exit(f"the results differ:\n{ours}\n{peer}")

    print("| 10,000 moving bodies | a tick | times ours |\n| --- | --- | --- |")
    for name, case in {"Motion Machine": ours, **peers}.items():
        print(f"| {name} | {case.ms:.2f} ms | {case.ms / ours.ms:.1f} |")
    print("\n| a tick | 10,000 actors | 100,000 | times the time | times the memory |")
    print("| --- | --- | --- | --- | --- |")
    for name, (few, many) in growth.items():
        less, more = (case.megabytes - empty.megabytes for case in (few, many))
        print(f"| {name} | {few.ms:.2f} ms, {less:.1f} MB | {many.ms:.1f} ms, {more:.0f} MB "
              f"| {many.ms / few.ms:.1f} | {more / less:.1f} |")


if __name__ == "__main__":
    main()

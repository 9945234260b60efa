"""How long mm takes from start to end, beside a process that does nothing.

The runs are interleaved, and each is timed from before its start to after its exit.
"""
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

HUMANOID = Path(__file__).resolve().parents[3] / "programs/humanoid.mm"
ROUNDS = 200


def milliseconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    mm = str(Path(sys.argv[1]).resolve() / "mm")
    trace = [mm, "trace", str(HUMANOID)]
    if b'joint "pelvis"' not in subprocess.check_output(trace):
        sys.exit("the trace does not show the humanoid")
    commands = {
        "`true`": [shutil.which("true") or "true"],
        "`mm --version`, which only loads its libraries": [mm, "--version"],
        "`mm trace programs/humanoid.mm` (goal: 20 ms)": trace,
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            times[name].append(milliseconds(command))
    print("| from start to end | median ms | fastest ms |\n|---|---:|---:|")
    for name, found in times.items():
        print(f"| {name} | {statistics.median(found):.1f} | {min(found):.1f} |")


if __name__ == "__main__":
    main()

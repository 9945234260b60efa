"""The renderer's time for a frame at 1280x720, at each quality, with no window.

A frame's time runs from the VM's finished frame to its pixels in memory: sizing, culling, sorting,
upload, shadows, drawing and reading back. It leaves out the VM, and the first frame, which compiles
the shaders. Each scene is timed from t = 2, with no input.
"""
import subprocess
import sys
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[3] / "programs"
FRAMES = {"humanoid": 30, "coins": 30, "cat": 30, "aurua": 30, "bounce": 15, "crowd": 5}
QUALITIES = ["best", "high", "medium", "low", "lowest"]


def main() -> None:
    program = Path(sys.argv[1]) / "tests/bench/drawing/bench_drawing"
    print(f"| median ms (processor ms; draw calls) | {' | '.join(QUALITIES)} | triangles at best |")
    print("|---" + "|---:" * (len(QUALITIES) + 1) + "|")
    for scene, frames in FRAMES.items():
        command = [str(program), str(PROGRAMS / f"{scene}.mm"), str(frames), "2"]
        device, *lines = subprocess.check_output(command, text=True).splitlines()
        rows = [line.split() for line in lines]
        cells = " | ".join(f"{clock} ({processor}; {calls})" for clock, processor, calls, _ in rows)
        print(f"| `{scene}.mm` | {cells} | {int(rows[0][3]):,} |", flush=True)
    print(f"\nDrawn by {device}.")


if __name__ == "__main__":
    main()

"""Motion capture of one and ten minutes at 120 frames a second, beside three.js's BVHLoader.

The capture has 31 joints and 96 channels of four decimals, as the CMU library's do. The runs are
interleaved. Ours are timed as whole processes; three.js's time is only that of reading and parsing
the file. Both must put every joint in the same place, at the start, middle and end.
"""
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
FRAME_TIME = 0.0083333
LIMBS = 5
BONES_IN_LIMB = 6
SIZE = 50
ROUNDS = 3

Figures = tuple[float, float]  # seconds and megabytes


def write_capture(path: Path, frames: int) -> None:
    turns = "Zrotation Yrotation Xrotation"
    lines = ["HIERARCHY", "ROOT Hips", "{", "OFFSET 0 0 0",
             f"CHANNELS 6 Xposition Yposition Zposition {turns}"]
    for limb in range(LIMBS):
        offset = f"OFFSET {4 * math.cos(limb):.4f} {4 * math.sin(limb):.4f} 0.5"
        for bone in range(BONES_IN_LIMB):
            lines += [f"JOINT Limb{limb}Bone{bone}", "{", offset, f"CHANNELS 3 {turns}"]
        lines += ["End Site", "{", offset, *"}" * (BONES_IN_LIMB + 1)]
    lines += ["}", "MOTION", f"Frames: {frames}", f"Frame Time: {FRAME_TIME}"]
    rates = [0.01 + 0.0003 * channel for channel in range(6 + 3 * LIMBS * BONES_IN_LIMB)]
    with path.open("w") as file:
        file.write("\n".join(lines) + "\n")
        for frame in range(frames):
            file.write(" ".join([f"{40 * math.sin(rate * frame):.4f}" for rate in rates]) + "\n")


def run(*command: object) -> tuple[Figures, str]:
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return (time.perf_counter() - start, usage.ru_maxrss / 1024), output


def check_agreement(trace: str, theirs: list[list[list[float]]]) -> None:
    for line, positions in zip(trace.splitlines(), theirs, strict=True):
        for joint, position in zip(json.loads(line)["joints"], positions, strict=True):
            if math.dist(joint["matrix"][12:15], position) > 1e-4 * SIZE:
                sys.exit(f"mm and three.js disagree about {joint['name']}")


def one_round(mm: Path, capture: Path, frames: int) -> dict[str, Figures]:
    source, bytecode = capture.with_suffix(".mm"), capture.with_suffix(".mmb")
    chosen = [0, frames // 2, frames - 1]
    times = ",".join(repr(frame * FRAME_TIME) for frame in chosen)
    found = {"`mm import`": run(mm, "import", capture, "-o", source)[0],
             "`mm asm`": run(mm, "asm", source, "-o", bytecode)[0]}
    found["load the `.mmb` and draw three frames"], trace = run(
        mm, "trace", bytecode, "--json", "--time", times)
    found["load the `.mmb` and draw it all at 60 a second"] = run(
        mm, "bench", bytecode, "--frames", frames // 2, "--threads", 1)[0]
    (_, megabytes), output = run("node", TESTS / "bvh/three_positions.js", capture, *chosen)
    theirs = json.loads(output)
    check_agreement(trace, theirs["positions"])
    return {**found, "three.js's BVHLoader": (theirs["seconds"], megabytes)}


def measure(mm: Path, minutes: int) -> dict[str, str]:
    frames = minutes * 60 * 120
    with tempfile.TemporaryDirectory() as folder:
        capture = Path(folder) / "capture.bvh"
        write_capture(capture, frames)
        rounds = [one_round(mm, capture, frames) for _ in range(ROUNDS)]
    return {name: f"{statistics.median(each[name][0] for each in rounds):.2f} | "
                  f"{max(each[name][1] for each in rounds):.0f}" for name in rounds[0]}


def main() -> None:
    if not (TESTS / "node_modules/three").is_dir():
        sys.exit("three.js is absent; run 'npm ci --prefix tests'")
    mm = Path(sys.argv[1]).resolve() / "mm"
    short, long = measure(mm, 1), measure(mm, 10)
    print("| capture at 120 fps | 1 minute: s | MB | 10 minutes: s | MB |")
    print("|---|---:|---:|---:|---:|")
    for name in short:
        print(f"| {name} | {short[name]} | {long[name]} |")


if __name__ == "__main__":
    main()

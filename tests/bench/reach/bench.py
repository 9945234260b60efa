"""What `reach` costs beside posing the same limbs with no goal, on one thread.

Each limb has its own goal, within reach. The posed program is the same text less the block's two
lines; it is timed again with each `hinge` as a `rotate`, which has no limits to hold, and is fused.
A figure is the quickest of its frames, from `mm bench`, over the count of limbs.
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LIMB = """
hinge y 0
hinge z 0.8, -2, 2
drawRod 1,0,0, 0.1
translate x 1
hinge z -1, -2.6, 0
drawRod 1,0,0, 0.08
translate x 1
joint "hand"
"""

ARM = """
hinge y 0, -2.9, 2.9
hinge z 0.6, -2, 2
hinge x 0, -2.9, 2.9
drawRod 0.9,0,0, 0.1
translate x 0.9
hinge z -1, -2.6, 0
hinge x 0, -2.9, 2.9
drawRod 0.8,0,0, 0.08
translate x 0.8
hinge z 0.2, -1.5, 1.5
hinge y 0, -1.5, 1.5
drawRod 0.3,0,0, 0.05
translate x 0.3
joint "hand"
"""


def program(body: str, count: int, reaches: bool) -> str:
    goal = "1.2 + 0.4*hash(i), 0.5*sin(t + i), i/100 + hash(i, 1) - 0.5"
    block = f'reach "hand", {goal}{body}end\n' if reaches else body
    return f"repeat {count} as i\npush\ntranslate z i/100\n{block}pop\nend\n"


def nanoseconds(mm: Path, folder: Path, body: str, count: int, reaches: bool) -> float:
    path = folder / "limbs.mm"
    path.write_text(program(body, count, reaches))
    result = subprocess.run([mm, "bench", path, "--json", "--threads", "1", "--frames", "60"],
                            check=True, stdout=subprocess.PIPE)
    return float(json.loads(result.stdout)["ms_min"]) * 1e6 / count


def main() -> None:
    mm = Path(sys.argv[1]) / "mm"
    print("| chain | limbs | reaching, ns each | posed | times | posed by `rotate` | times |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, body in ("3 hinges", LIMB), ("7 hinges", ARM):
            fused = re.sub(r"hinge (. [^,\n]*).*", r"rotate \1", body)
            for count in 1000, 10000:
                reaching, posed, rotated = (
                    nanoseconds(mm, Path(folder), text, count, reaches)
                    for text, reaches in ((body, True), (body, False), (fused, False)))
                print(f"| {name} | {count} | {reaching:.0f} | {posed:.0f} | {reaching / posed:.1f} "
                      f"| {rotated:.0f} | {reaching / rotated:.1f} |", flush=True)


if __name__ == "__main__":
    main()

"""The browser's build: its downloads, a keystroke, and the crowd beside three.js: bench.py BUILD"""
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]


def main() -> None:
    build = Path(sys.argv[1])
    steps = [[f"{ROOT}/dev", "web", "--build-only"], [f"{ROOT}/dev", "setup", "chromium"]]
    for step in steps:
        subprocess.run(step, stdout=sys.stderr, check=True)
    subprocess.run(["node", HERE / "measure.js", build], check=True)


if __name__ == "__main__":
    main()

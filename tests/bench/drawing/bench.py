"""Drawing at 1280x720, beside release 1.0 and three.js. docs/performance-drawing.md has the method.

MM_RELEASE may name a folder that holds that release, with an optimised build of it in build/.
"""
import math
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import peer

HERE = Path(__file__).resolve().parent
RELEASE_COMMIT = "94946f1"
ROUNDS = 7
PEER_ROUNDS = 3
SIZE = ["--size", "1280x720"]
CLOSE = "push\n translate 0, 6, 30\n rotate x -0.3\n camera\n pop\n"
FOXES = """repeat 1000 as i
  push
    translate 120*(i % 40), 0, -200*floor(i/40)
    useRig fox
    play "Walk", (t + hash(i))*seconds(fox, "Walk")
    texturedModel fox
  pop
end
"""

# The frames of a round, and how far three.js's one shadow map reaches from the camera. We leave
# out the distant crowd's shadows, so it may too.
SCENES = {"humanoid": (6, 1000), "cat": (4, 30), "aurua": (4, 60), "crowd": (2, 0),
          "crowd seen close": (1, 60)}


def run(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def build_release(build: Path, folder: Path) -> Path:
    """Gives the release's folder, and puts its bench_drawing in `folder`."""
    release = Path(os.environ.get("MM_RELEASE", build / "release"))
    if not (release / "build/mm").exists():
        release.mkdir(exist_ok=True)
        run("git", "-C", HERE.parents[2], "archive", "-o", folder / "release.tar", RELEASE_COMMIT)
        run("tar", "-xf", folder / "release.tar", "-C", release)
        run("cmake", "-S", release, "-B", release / "build", "-DCMAKE_BUILD_TYPE=Release")
        run("cmake", "--build", release / "build", "--parallel", str(os.cpu_count()))
    parts = ["render", "grammar", "vm"]
    run("cc", "-O2", "-DRELEASED", HERE / "drawing.c", "-o", folder / "bench_drawing",
        f"-I{release}", *(f"-I{release / part}/include" for part in parts),
        *(release / f"build/{part}/libmotionmachine-{part}.a" for part in parts),
        *run("pkg-config", "--libs", "egl", "glfw3", "stb", "assimp", "libcjson").split(), "-lm")
    return release


def frame_ms(program: Path, *arguments: str | Path) -> float:
    device, *times = run(program, *arguments).splitlines()
    if "draw" in arguments and "llvmpipe" not in device:
        raise SystemExit(f"Processor time says nothing of {device}.")
    return min(map(float, times))


def command_ms(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def side_by_side(measure: Callable[..., float], pair: list[Path],
                 *arguments: str | Path) -> tuple[float, str]:
    """Our least time, and the cells for the release's, ours and their ratio."""
    rounds = [[measure(program, *arguments) for program in pair] for _ in range(ROUNDS)]
    old, new = (min(times[i] for times in rounds) for i in (0, 1))
    return new, f"{old:,.1f} | {new:,.1f} | {old / new:.1f}x"


def psnr(pair: list[Path], source: Path, folder: Path) -> float:
    pictures = []
    for mm in pair:
        run(mm, "render", source, "--time", "2", *SIZE, "-o", folder / "still.png")
        pictures.append(subprocess.check_output(["convert", folder / "still.png", "rgb:-"]))
    error = sum((a - b) ** 2 for a, b in zip(*pictures)) / len(pictures[0])
    return 10 * math.log10(255 ** 2 / error) if error else math.inf


def three_ms(mm: Path, source: Path, folder: Path, frames: int, reach: int) -> float:
    model = folder / "scene.glb"
    subprocess.run([mm, "export", source, "--time", "2", "--duration", "0.01", "-o", model],
                   check=True, stderr=subprocess.DEVNULL)
    return min(peer.draw(model, f"frames={PEER_ROUNDS * frames}&reach={reach}")[0])


def report(build: Path, folder: Path) -> None:
    release = build_release(build, folder)
    benches = [folder / "bench_drawing", build / "tests/bench/drawing/bench_drawing"]
    commands = [release / "build/mm", build / "mm"]
    sources = {name: release / f"programs/{name}.mm" for name in SCENES}
    sources["crowd seen close"] = folder / "close.mm"
    sources["crowd seen close"].write_text(CLOSE + sources["crowd"].read_text())

    print("| processor ms a frame | 1.0 | now | gain | PSNR, dB | three.js | gain |")
    print("|---" + "|---:" * 6 + "|")
    for name, source in sources.items():
        ours, cells = side_by_side(frame_ms, benches, source, str(SCENES[name][0]), "draw")
        theirs = three_ms(commands[1], source, folder, *SCENES[name])
        print(f"| {name} | {cells} | {psnr(commands, source, folder):.0f} | {theirs:,.0f} | "
              f"{theirs / ours:.1f}x |", flush=True)

    fox = Path(os.environ.get("MM_SAMPLE_DATA", "")) / "gltf/Fox/Fox.glb"
    if fox.exists():
        herd = folder / "foxes.mm"
        herd.write_text(f'mesh fox = "{fox.resolve()}"\n{FOXES}')
        ours = frame_ms(benches[1], herd, str(PEER_ROUNDS), "draw")
        theirs = three_ms(commands[1], herd, folder, 1, 100_000)
        print(f"| 1,000 foxes | | {ours:,.1f} | | | {theirs:,.0f} | {theirs / ours:.1f}x |")
    else:
        print("\nNo foxes: MM_SAMPLE_DATA names no folder with Khronos's gltf/Fox/Fox.glb.")

    print("\n| processor ms | 1.0 | now | gain |\n|---|---:|---:|---:|")
    prepare = partial(side_by_side, frame_ms, benches)
    for name, figures in (("crowd", 10_000), ("crowd", 100_000), ("crowd seen close", 10_000)):
        _, cells = prepare(sources[name], "8", "prepare", f"figures={figures}")
        print(f"| preparing {15 * figures:,} boxes ({name}) | {cells} |", flush=True)
    _, cells = side_by_side(command_ms, commands, "render", sources["cat"], *SIZE,
                            "--frames", "0:20", "-o", folder / "cat_%d.png")
    print(f"| 20 PNG files of the cat, from start to exit | {cells} |")


def main() -> None:
    os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", LP_NUM_THREADS="0")
    with tempfile.TemporaryDirectory() as folder:
        report(Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()

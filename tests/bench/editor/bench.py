"""How long `mm lsp` takes to answer after a key is typed, on a program with large assets.

Each answer follows an edit, so it includes a new analysis and its diagnostics. The times are the
server's own, from the scheduler's count, and so leave out this client and any other load. Beside
them is `mm check` of the same file, which is what an editor would run if it had no server.
"""
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "editors"))
from client import Client  # noqa: E402

ROUNDS = 15
CELLS = 500  # a side, of the model and the terrain
PIXELS = 4096
SIZES = (1_000, 10_000)
METHODS = ("completion", "signatureHelp", "hover", "definition", "references", "rename",
           "documentSymbol", "foldingRange", "documentColor", "formatting")


def write_assets(folder: Path) -> None:
    side = CELLS + 1
    with (folder / "model.obj").open("w") as file:
        file.writelines(f"v {i % side} {i % 7} {i // side}\n" for i in range(side * side))
        file.writelines(f"f {i} {i + side} {i + side + 1} {i + 1}\n"
                        for i in range(1, side * CELLS) if i % side)
    header = bytes([0, 0, 2] + [0] * 9) + 2 * PIXELS.to_bytes(2, "little") + bytes([24, 0])
    (folder / "skin.tga").write_bytes(header + bytes(3 * PIXELS * PIXELS))


def program(size: int) -> list[str]:
    """Its last line uses `speed`, which every def does too."""
    lines = ['include "std/materials.mm"', 'mesh model = "model.obj"', 'texture skin = "skin.tga"',
             "func hills(px, pz) = noise(px, pz)", f"terrain land = hills, 99, {CELLS}",
             "const speed = 5", "texturedModel model, skin", "texturedModel land"]
    for index in range(size // 10 - 1):
        lines += [f"# Limb {index}.", f"def limb{index} side", "  push",
                  "    translate 0.3*side, 0.5, 0", "    rotate x side*sin(speed*t)   # the swing",
                  "    matte 0.9, 0.5, 0.2", "    drawRod 0,-1,0, 0.1", "  pop", "end",
                  f"limb{index} 1"]
    return lines + ["", "drawSphere speed"]


def seconds_worked(client: Client) -> float:
    return int(Path(f"/proc/{client.process.pid}/schedstat").read_text().split()[0]) / 1e9


def time_answer(client: Client, uri: str, lines: list[str], method: str) -> float:
    params: dict[str, Any] = {"position": {"line": len(lines) - 1, "character": 13},
                              "newName": "pace"}
    times = []
    for typed in range(ROUNDS):
        lines[-2] = " # " + "a" * typed
        start = seconds_worked(client)
        client.set_text(uri, "\n".join(lines))
        if not client.ask(method, uri, **params)["result"] or client.diagnostics[uri]:
            sys.exit(f"{method} has no answer, or the program has errors")
        times.append(seconds_worked(client) - start)
    return statistics.median(times)


def time_check(mm: Path, path: Path) -> float:
    with subprocess.Popen([mm, "check", path]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{path.name} does not assemble")
    return float(usage.ru_utime + usage.ru_stime)


def main() -> None:
    mm = Path(sys.argv[1]).resolve() / "mm"
    times: dict[str, list[float]] = {name: [] for name in (*METHODS, "`mm check`")}
    with tempfile.TemporaryDirectory() as name:
        write_assets(Path(name))
        for size in SIZES:
            path, lines = Path(name) / f"{size}.mm", program(size)
            path.write_text("\n".join(lines))
            client = Client(mm)
            client.start()
            for method in METHODS:
                times[method].append(time_answer(client, path.as_uri(), lines, method))
            client.stop()
            times["`mm check`"].append(time_check(mm, path))
    print("| an edit, then | ms at 1,000 lines (goal: under 20) | ms at 10,000 | ratio |")
    print("|---|---:|---:|---:|")
    for method, (small, large) in times.items():
        print(f"| {method} | {small * 1000:.1f} | {large * 1000:.1f} | {large / small:.1f} |")


if __name__ == "__main__":
    main()

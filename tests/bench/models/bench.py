"""A million triangles, from a file to a program in memory, beside three.js's loaders.

Each figure is the least of several runs of a whole process: `mm check`, or Node with a loader. For
three.js, starting Node and importing the library are taken off the time. If MM_RELEASE names a
built checkout of an earlier release, its `mm` is measured too.
"""
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path

CELLS = 708
RUNS = 3
Command = list[str | Path]


def write_models(folder: Path) -> None:
    """A wavy sheet with normals and texture coordinates, as an OBJ and as a GLB."""
    side = CELLS + 1
    vertices = array("f")
    indices = array("I")
    with open(folder / "m.obj", "w") as obj:
        for i in range(side * side):
            u, v = i % side / CELLS, i // side / CELLS
            height, slope = math.sin(20 * u) / 20, math.cos(20 * u)
            nx, ny = -slope / math.hypot(slope, 1), 1 / math.hypot(slope, 1)
            vertices.extend((u, height, v, nx, ny, 0, u, v))
            obj.write(f"v {u:f} {height:f} {v:f}\nvn {nx:.4f} {ny:.4f} 0.0000\nvt {u:f} {v:f}\n")
        for cell in range(CELLS * CELLS):
            a = cell + cell // CELLS
            for triangle in ((a, a + side, a + 1), (a + 1, a + side, a + side + 1)):
                indices.extend(triangle)
                obj.write("f " + " ".join(f"{n + 1}/{n + 1}/{n + 1}" for n in triangle) + "\n")
    data = vertices.tobytes() + indices.tobytes()
    text = json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2},
                                    "indices": 3}]}],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [{"buffer": 0, "byteLength": 4 * len(vertices), "byteStride": 32},
                        {"buffer": 0, "byteOffset": 4 * len(vertices),
                         "byteLength": 4 * len(indices)}],
        "accessors": [*({"bufferView": 0, "byteOffset": offset, "componentType": 5126,
                         "count": side * side, "type": kind}
                        for offset, kind in ((0, "VEC3"), (12, "VEC3"), (24, "VEC2"))),
                      {"bufferView": 1, "componentType": 5125, "count": len(indices),
                       "type": "SCALAR"}]}).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    (folder / "m.glb").write_bytes(header + text + struct.pack("<I4s", len(data), b"BIN") + data)


def measure(command: Command) -> tuple[float, float]:
    """Seconds of processor time, and the peak in megabytes."""
    runs = []
    for _ in range(RUNS):
        child = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise SystemExit(f"{command} failed")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(runs)


def main() -> None:
    readers = {"mm": Path(sys.argv[1]) / "mm"}
    if "MM_RELEASE" in os.environ:
        readers["the release"] = Path(os.environ["MM_RELEASE"]) / "build/mm"
    node: Command = ["node", Path(__file__).with_name("load.js")]
    startup, _ = measure(node)
    print(f"| seconds (MB) | {' | '.join(readers)} | three.js |")
    print("|---" + "|---:" * (len(readers) + 1) + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # In a process of its own, since a child's peak starts from its parent's size.
        subprocess.run([sys.executable, __file__, "--write", folder], check=True)
        for model in ("m.obj", "m.glb"):
            (folder / "in.mm").write_text(f'texturedModel "{model}"\n')
            cells = [measure([mm, "check", folder / "in.mm"]) for mm in readers.values()]
            seconds, peak = measure([*node, folder / model])
            cells.append((seconds - startup, peak))
            size = (folder / model).stat().st_size >> 20
            print(f"| {model[2:].upper()}, {size} MB | " +
                  " | ".join(f"{seconds:.2f} ({peak:.0f})" for seconds, peak in cells) + " |")


if __name__ == "__main__":
    if sys.argv[1] == "--write":
        write_models(Path(sys.argv[2]))
    else:
        main()

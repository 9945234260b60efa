"""Writing small glTF files, and measuring what mm makes of a model."""
import base64
import json
import struct

from harness import Case

PACKINGS = {5120: "b", 5121: "B", 5122: "h", 5123: "H", 5125: "I", 5126: "f"}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]


class Gltf(dict):
    """A document whose first node shows its first mesh, which has one primitive."""

    def __init__(self, positions=TRIANGLE, **form):
        super().__init__(asset={"version": "2.0"}, scenes=[{"nodes": [0]}], nodes=[{"mesh": 0}],
                         accessors=[], bufferViews=[])
        self.data = b""
        self.primitive = {"attributes": {"POSITION": self.add(positions, **form)}}
        self["meshes"] = [{"primitives": [self.primitive]}]

    def view(self, rows, kind=5126):
        packed = b"".join(struct.pack(f"<{len(row)}{PACKINGS[kind]}", *row) for row in rows)
        self["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data),
                                    "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        return len(self["bufferViews"]) - 1

    def add(self, rows, kind=5126, **more):
        rows = [row if isinstance(row, (tuple, list)) else (row,) for row in rows]
        self["accessors"].append({"bufferView": self.view(rows, kind), "componentType": kind,
                                  "count": len(rows), "type": TYPES[len(rows[0])], **more})
        return len(self["accessors"]) - 1

    def animate(self, name, *channels):
        """Each channel is a node, a path, an interpolation, times and values."""
        self.setdefault("animations", []).append({
            "name": name,
            "channels": [{"sampler": i, "target": {"node": channel[0], "path": channel[1]}}
                         for i, channel in enumerate(channels)],
            "samplers": [{"interpolation": how, "input": self.add(times),
                          "output": self.add(values)}
                         for _, _, how, times, values in channels]})

    def text(self):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({"buffers": [{"byteLength": len(self.data), "uri": uri}], **self})


class ModelCase(Case):
    def program(self, model, lines="texturedModel m", name="m.gltf"):
        self.write(name, model.text() if isinstance(model, Gltf) else model)
        return self.write("in.mm", f'mesh m = "{name}"\n{lines}\n')

    def triangles(self, program):
        """In the world, from an exported STL."""
        self.mm("export", program, "-o", "o.stl")
        data = (self.folder / "o.stl").read_bytes()
        return [[facet[3:6], facet[6:9], facet[9:12]]
                for facet in struct.iter_unpack("<12fH", data[84:])]

    def highest(self, program):
        corners = [corner for triangle in self.triangles(program) for corner in triangle]
        return [max(axis) for axis in zip(*corners)]

    def error(self, program):
        return self.mm("check", program, status=1).stderr

    def assertNear(self, actual, expected, tolerance=1e-5):
        self.assertEqual(len(actual), len(expected))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(actual, expected)), tolerance,
                             f"{actual} is not {expected}")

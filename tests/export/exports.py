"""What the export tests share."""
import collections
import json
import struct
import zlib

from checkers import run_checker
from harness import Case


def png(*rows):
    """A picture from rows of (red, green, blue), top row first."""
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    pixels = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels))
            + chunk(b"IEND", b""))


ASSETS = {"flag.png": png([(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]),
          "flake.obj": "v 0 0 0 1 0 0\nv 2 0 0 0 0.5 0\nv 0 2 0 0 0 1\nf 1 2 3\n"}


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def read_stl(path):
    data = path.read_bytes()
    rows = list(struct.iter_unpack("<12fH", data[84:]))
    assert struct.unpack_from("<I", data, 80)[0] == len(rows)
    return [([row[3:6], row[6:9], row[9:12]], row[0:3]) for row in rows]


def read_obj(path):
    lines = collections.defaultdict(list)
    for word, *rest in map(str.split, path.read_text().splitlines()):
        lines[word].append(rest)

    def look_up(word, corner, place):
        return tuple(map(float, lines[word][int(corner.split("/")[place]) - 1][:3]))

    return [([look_up("v", corner, 0) for corner in face], look_up("vn", face[0], 2))
            for face in lines["f"]]


READERS = {"out.stl": read_stl, "out.obj": read_obj}


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        self.json = json.loads(data[20:20 + size])
        self.binary = data[28 + size:]
        self.nodes = self.json["nodes"]

    def floats(self, index):
        accessor = self.json["accessors"][index]
        start = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"]
        start += accessor.get("byteOffset", 0)
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        data = self.binary[start:start + 4 * width * accessor["count"]]
        return list(struct.iter_unpack(f"<{width}f", data))

    def channels(self):
        """From a node's name and a property, to its times and values."""
        found = {}
        for animation in self.json.get("animations", []):
            for channel in animation["channels"]:
                target, sampler = channel["target"], animation["samplers"][channel["sampler"]]
                name = self.nodes[target["node"]].get("name", target["node"])
                times = [time for time, in self.floats(sampler["input"])]
                found[name, target["path"]] = (times, self.floats(sampler["output"]))
        return found

    def children(self, name):
        node, = (node for node in self.nodes if node.get("name") == name)
        return [self.nodes[child]["name"] for child in node["children"]]


class ExportCase(Case):
    def export(self, source, output, *options, status=0):
        """Exports the source as scene.mm, and returns the messages."""
        for name, content in ASSETS.items():
            self.write(name, content)
        self.write("scene.mm", source)
        return self.mm("export", "scene.mm", "-o", output, *options, status=status).stderr

    def outputs(self):
        return sorted({path.name for path in self.folder.iterdir()} - {"scene.mm", *ASSETS})

    def assert_encloses(self, triangles, volume):
        found = sum(dot(a, cross(b, c)) for (a, b, c), _ in triangles) / 6
        self.assertAlmostEqual(found / volume, 1, delta=0.01)
        for (a, b, c), normal in triangles:
            sides = ([q - p for p, q in zip(a, end)] for end in (b, c))
            self.assertGreater(dot(cross(*sides), normal), 0)
        edges = collections.Counter((points[i - 1], points[i])
                                    for points, _ in triangles for i in range(3))
        self.assertEqual(edges, collections.Counter((end, start) for start, end in edges))

    def assert_plays(self, program, times, *options):
        """out.glb is valid, and three.js shows what the trace does at those times."""
        trace = self.mm("trace", program, "--json", "--time", ",".join(map(repr, times)), *options)
        result = run_checker("export/play.js", self.folder / "out.glb",
                             self.write("trace.jsonl", trace.stdout))
        self.assertEqual(result["faults"], [])
        self.assertLess(result["worst"]["gap"], 1e-4, result["worst"])
        return result

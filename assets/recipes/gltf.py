"""A writer of GLB files that hold one skinned, coloured mesh and its clips."""
import json
import struct
from collections.abc import Sequence
from math import cos, sin
from typing import NamedTuple

from .modelling import Point

Colour = tuple[float, float, float]  # sRGB

FLOAT, BYTE, SHORT = 5126, 5121, 5123
PACKINGS = {FLOAT: "f", BYTE: "B", SHORT: "H"}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Bone(NamedTuple):
    """At rest it is not turned, and `place` is in the model."""

    parent: str | None
    place: Point


class Vertex(NamedTuple):
    place: Point
    colour: Colour
    weights: dict[str, float]


class Key(NamedTuple):
    """How far bones have turned about x, and how far the first has risen."""

    time: float
    pitches: dict[str, float]
    rise: float


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, object]] = []

    def add(self, rows: Sequence[Sequence[float]], kind: int = FLOAT, **more: object) -> int:
        """An accessor. Its numbers are rounded, so that every machine's sin() gives one file."""
        rows = [[round(n, 4) + 0.0 if kind == FLOAT else round(n) for n in row] for row in rows]
        start = len(self.data)
        for row in rows:
            self.data += struct.pack(f"<{len(row)}{PACKINGS[kind]}", *row)
        self.views.append({"buffer": 0, "byteOffset": start, "byteLength": len(self.data) - start})
        self.data += bytes(-len(self.data) % 4)
        if kind == FLOAT:
            more |= {"min": [min(column) for column in zip(*rows)],
                     "max": [max(column) for column in zip(*rows)]}
        self.accessors.append({"bufferView": len(self.views) - 1, "componentType": kind,
                               "count": len(rows), "type": TYPES[len(rows[0])], **more})
        return len(self.accessors) - 1

    def glb(self, document: dict[str, object]) -> bytes:
        text = json.dumps({"asset": {"version": "2.0", "generator": "make.py"}, **document,
                           "accessors": self.accessors, "bufferViews": self.views,
                           "buffers": [{"byteLength": len(self.data)}]},
                          separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text),
                            b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") +
                bytes(self.data))


def offset(bones: dict[str, Bone], name: str) -> list[float]:
    bone = bones[name]
    origin = bones[bone.parent].place if bone.parent else (0, 0, 0)
    return [round(own - other, 4) for own, other in zip(bone.place, origin)]


def animation(to: Writer, bones: dict[str, Bone], keys: Sequence[Key]) -> dict[str, object]:
    names = list(bones)
    x, y, z = offset(bones, names[0])
    outputs = [(0, "translation", to.add([(x, y + key.rise, z) for key in keys]))]
    for name in keys[0].pitches:
        turns = [(sin(key.pitches[name] / 2), 0, 0, cos(key.pitches[name] / 2)) for key in keys]
        outputs.append((names.index(name), "rotation", to.add(turns)))
    times = to.add([[key.time] for key in keys])
    return {"samplers": [{"input": times, "output": output} for _, _, output in outputs],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path, _) in enumerate(outputs)]}


def skinned_glb(bones: dict[str, Bone], vertices: Sequence[Vertex],
                triangles: Sequence[tuple[int, int, int]],
                clips: dict[str, list[Key]]) -> bytes:
    """It has no normals, so it is drawn with flat facets."""
    to = Writer()
    names = list(bones)
    attributes = {
        "POSITION": to.add([v.place for v in vertices]),
        "COLOR_0": to.add([[65535 * n ** 2.2 for n in (*v.colour, 1)] for v in vertices], SHORT,
                          normalized=True),
        "JOINTS_0": to.add([[*map(names.index, v.weights), 0, 0, 0][:4] for v in vertices], BYTE),
        "WEIGHTS_0": to.add([[*v.weights.values(), 0, 0, 0][:4] for v in vertices])}
    indices = to.add([[corner] for triangle in triangles for corner in triangle], SHORT)
    binds = to.add([[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-n for n in bone.place), 1]
                    for bone in bones.values()])
    nodes: list[dict[str, object]] = []
    for name in names:
        children = [i for i, bone in enumerate(bones.values()) if bone.parent == name]
        nodes.append({"name": name, "translation": offset(bones, name),
                      **({"children": children} if children else {})})
    return to.glb({
        "scene": 0, "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"name": "skin", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
        "skins": [{"joints": list(range(len(names))), "inverseBindMatrices": binds}],
        "animations": [dict(name=name, **animation(to, bones, keys))
                       for name, keys in clips.items()]})

"""A model that goes in and comes out again is valid, and gives the same picture."""
import base64
import json
import struct
import subprocess
import unittest

from checkers import needs_checkers, run_checker
from exports import ExportCase, Glb
from harness import SAMPLE_DATA, needs_sample_data

DATA = "data:application/octet-stream;base64,"
CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]


def square():
    """A square with every kind of map, and a line around it."""
    arrays = [CORNERS, [(0, 2), (2, 2), (2, 0), (0, 0)], [(0, 0), (0, 1), (1, 1), (1, 0)],
              [(1, 0, 0, 1)] * 4, [(0, 0, 1)] * 4]
    packed = [b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows) for rows in arrays]
    turned = {"KHR_texture_transform": {"offset": [0.2, 0.1], "rotation": 0.7, "scale": [2, -1]}}
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "extensionsUsed": ["KHR_texture_transform", "KHR_materials_emissive_strength"],
        "buffers": [{"byteLength": len(data), "uri": DATA + base64.b64encode(data).decode()}
                    for data in packed],
        "bufferViews": [{"buffer": i, "byteLength": len(data)} for i, data in enumerate(packed)],
        "accessors": [{"bufferView": i, "componentType": 5126, "count": 4,
                       "type": f"VEC{len(rows[0])}"} for i, rows in enumerate(arrays)],
        "images": [{"uri": "flag.png"}],
        "samplers": [{"wrapS": 33648, "wrapT": 33071, "magFilter": 9728}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 0}],
        "materials": [{
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0.5,
                                     "metallicRoughnessTexture": {"index": 1, "texCoord": 1}},
            "normalTexture": {"index": 1, "scale": 0.3},
            "occlusionTexture": {"index": 1, "texCoord": 1, "strength": 0.6},
            "emissiveTexture": {"index": 1, "extensions": turned},
            "emissiveFactor": [0.2, 0.1, 0.3], "alphaMode": "MASK", "alphaCutoff": 0.25,
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "TANGENT": 3,
                            "NORMAL": 4}, "mode": 6, "material": 0},
            {"attributes": {"POSITION": 0}, "mode": 2}]}]})


class RoundTrip(ExportCase):
    def picture(self, path):
        self.write("shown.mm", f'mesh m = "{path}", "culled"\ntexturedModel m')
        self.mm("render", "shown.mm", "-o", "shown.png", "--size", "160x120", "--quality", "medium")
        return subprocess.check_output(["convert", "shown.png", "-depth", "8", "rgb:-"],
                                       cwd=self.folder)

    def assert_comes_back(self, path):
        messages = self.export(f'mesh m = "{path}", "culled"\ntexturedModel m', "out.glb",
                               "--duration", 0)
        self.assertNotIn("glTF cannot", messages)
        before, after = self.picture(path), self.picture("out.glb")
        self.assertGreater(len(set(before)), 4)
        self.assertLess(sum(abs(a - b) > 8 for a, b in zip(before, after)) / len(before), 0.002)

    def assert_valid(self):
        """A model that came with no tangents leaves with none, which earns a warning."""
        faults = run_checker("export/play.js", self.folder / "out.glb")["faults"]
        self.assertEqual([fault for fault in faults
                          if fault["code"] != "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE"], [])

    def test_every_part_of_a_material_comes_back(self):
        self.write("square.gltf", square())
        self.assert_comes_back("square.gltf")
        document = Glb(self.folder / "out.glb").json
        material = document["materials"][0]
        turned = material["emissiveTexture"]["extensions"]["KHR_texture_transform"]
        for found, wanted in zip([*turned["offset"], turned["rotation"], *turned["scale"]],
                                 (0.2, 0.1, 0.7, 2, -1)):
            self.assertAlmostEqual(found, wanted, places=5)
        self.assertEqual((material["alphaCutoff"], material["doubleSided"],
                          material["occlusionTexture"]["texCoord"]), (0.25, False, 1))
        self.assertEqual([part.get("mode", 4) for part in document["meshes"][0]["primitives"]],
                         [4, 1])

    @needs_checkers
    def test_such_a_material_is_valid(self):
        self.write("square.gltf", square())
        self.export('texturedModel "square.gltf"', "out.glb")
        self.assert_valid()

    def test_obj_and_stl_say_what_they_leave_out(self):
        self.write("square.gltf", square())
        self.assertIn("lines or points", self.export('texturedModel "square.gltf"', "out.stl"))
        self.assertIn("materials", self.export('texturedModel "square.gltf"', "out.obj"))
        self.assertEqual((self.folder / "out.obj").read_text().count("\nl "), 4)
        self.assertIn("\nnorm ", (self.folder / "out.mtl").read_text())

    def test_a_glow_comes_back_from_an_obj(self):
        self.export("color 0.2, 0.4, 0.8\nmaterial 0, 0.5, 0.7\ndrawBox 0,0,0, 1,1,1", "out.obj")
        self.mm("render", "scene.mm", "-o", "first.png", "--size", "160x120", "--quality", "medium")
        first = subprocess.check_output(["convert", "first.png", "-depth", "8", "rgb:-"],
                                        cwd=self.folder)
        after = self.picture("out.obj")
        self.assertLess(sum(abs(a - b) > 3 for a, b in zip(first, after)) / len(first), 0.002)

    @needs_sample_data
    @needs_checkers
    def test_the_sample_models(self):
        models = sorted(path for path in (SAMPLE_DATA / "gltf").glob("*/*.gl*"))
        self.assertGreater(len(models), 15)
        for path in models:
            with self.subTest(path.name):
                self.assert_comes_back(path)
                self.assert_valid()


if __name__ == "__main__":
    unittest.main()

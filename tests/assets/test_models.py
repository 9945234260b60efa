"""Models look as their authors made them, or a message says what was left out."""
import resource
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import MM, SAMPLE_DATA, SOURCE, needs_sample_data
from model_tools import TRIANGLE, Gltf, ModelCase

CASES = Path(__file__).parent / "cases"
SQUARE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]
CORNERS = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"


def facing(triangle):
    (ax, ay, _), (bx, by, _), (cx, cy, _) = triangle
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2


class Shapes(ModelCase):
    def test_the_highest_corners(self):
        for case, expected in (("gltf-integers", (1, 1, 0)), ("gltf-skin", (1, 1, 0)),
                               ("gltf-morph", (1, 2, 0)), ("obj-continuation", (1, 1, 0))):
            with self.subTest(case):
                self.assertNear(self.highest(CASES / case / "in.mm"), expected, 1e-4)

    def test_each_component_type(self):
        for kind, top in ((5120, 127), (5121, 255), (5122, 32767), (5123, 65535)):
            corners = [[top * n for n in corner] for corner in TRIANGLE]
            self.assertNear(self.highest(self.program(Gltf(corners, kind=kind))), (top, top, 0))
            model = Gltf(corners, kind=kind, normalized=True)
            model.primitive["indices"] = model.add([0, 1, 2], 5121 if top < 256 else 5125)
            self.assertNear(self.highest(self.program(model)), (1, 1, 0))

    def test_a_sparse_accessor_replaces_some_items(self):
        model = Gltf()
        model["accessors"][0]["sparse"] = {
            "count": 1, "values": {"bufferView": model.view([(0, 5, 0)])},
            "indices": {"bufferView": model.view([(2,)], 5123), "componentType": 5123}}
        self.assertNear(self.highest(self.program(model)), (1, 5, 0))

    def test_strips_and_fans_face_one_way_even_in_a_mirror(self):
        for mode, order, scale in ((5, (0, 1, 2, 3), 1), (6, (0, 1, 3, 2), 1),
                                   (5, (0, 1, 2, 3), -1)):
            model = Gltf([SQUARE[i] for i in order])
            model.primitive["mode"] = mode
            model["nodes"][0]["scale"] = [scale, 1, 1]
            self.assertEqual([facing(t) for t in self.triangles(self.program(model))], [0.5, 0.5])

    def test_lines_and_points_survive_bytecode(self):
        for mode, listed in enumerate(("4 points", "2 lines", "4 lines", "3 lines")):
            model = Gltf(SQUARE)
            model.primitive["mode"] = mode
            self.mm("asm", self.program(model), "-o", "o.mmb")
            self.assertIn(f"0 triangles, 4 vertices, 1 part, {listed},",
                          self.mm("dis", "o.mmb").stdout)
            self.assertEqual((self.folder / "o.mmb").read_bytes()[8], 1, "no new word is used")

    def test_instances(self):
        model = Gltf()
        model["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {
            "TRANSLATION": model.add([(0, 0, 0), (4, 0, 0)]),
            "SCALE": model.add([(1, 1, 1), (2, 3, 1)])}}}
        self.assertNear(self.highest(self.program(model)), (6, 3, 0))

    def test_smoothing_groups(self):
        text = (CASES / "obj-smoothing/m.obj").read_text()
        steep = text.replace("0.2", "2")
        for model, count in ((text, 2), (text.replace("s off", ""), 3),
                             (steep.replace("s off", ""), 2),
                             (steep.replace("s off", "s 1"), 3),
                             (text.replace("s off", "s 1").replace("f 3", "s 2\nf 3"), 2)):
            self.mm("export", self.program(model, name="m.obj"), "-o", "o.obj")
            lines = (self.folder / "o.obj").read_text().splitlines()
            self.assertEqual(len({line for line in lines if line.startswith("vn ")}), count, model)

    def test_a_surface_is_baked_into_a_named_mesh(self):
        program = self.write("in.mm",
                             "mesh m\nsurface 2, 1 as u, v\ntranslate 3*u, 2*v, 0\nend\nend\n"
                             "texturedModel m\n")
        self.assertEqual([facing(t) for t in self.triangles(program)], [1.5] * 4)

    @unittest.skipUnless(shutil.which("gltfpack"), "gltfpack is absent")
    def test_what_gltfpack_writes(self):
        expected = self.highest(self.write("a.mm", f'texturedModel "{SOURCE}/assets/mouse.obj"'))
        for options in ([], ["-cc"]):
            subprocess.run(["gltfpack", "-i", SOURCE / "assets/mouse.obj", "-o",
                            self.folder / "m.glb",
                            *options], check=True, capture_output=True)
            self.assertNear(self.highest(self.write("b.mm", 'texturedModel "m.glb"')), expected,
                            1e-3)

    def test_draco(self):
        done = subprocess.run([MM, "check", CASES / "gltf-draco/in.mm"], capture_output=True,
                              text=True)
        if "has no Draco" in done.stderr:
            self.skipTest("this build has no Draco")
        self.assertNear(self.highest(CASES / "gltf-draco/in.mm"), (2, 1, 0), 1e-3)

    @needs_sample_data
    def test_fbx_has_its_bones_and_a_clip(self):
        program = self.write("in.mm", f'mesh m = "{SAMPLE_DATA}/mesh/animation_with_skeleton.fbx"\n'
                                      "useRig m\nplay 0, t\ntexturedModel m\n")
        first, later = self.trace(program, "--time", "0,0.4")
        self.assertGreater(len(first["joints"]), 10)
        self.assertNotEqual(first["joints"], later["joints"])

    def test_a_cubic_rotation_keeps_the_models_size(self):
        model = Gltf()
        still = (0, 0, 0, 0)
        model.animate("turn", (0, "rotation", "CUBICSPLINE", [0, 1],
                               [still, (0, 0, 0, 1), still, still, (0, 0, 1, 0), still]))
        # Half way, it is the mean of the two keys: a quarter turn, once its length is 1 again.
        [triangle] = self.triangles(self.program(model, "useRig m\nplay 0, 0.5\ntexturedModel m"))
        for corner, expected in zip(sorted(triangle, key=sum), [(-1, 0, 0), (0, 0, 0), (0, 1, 0)]):
            self.assertNear(corner, expected)

    def test_mistakes_in_declarations(self):
        stl = SOURCE / "tests/memory/models/triangle.stl"
        for lines, message in (
                ('mesh n = "m.gltf", "cull"', 'only option is "culled"'),
                (f'mesh n = "{stl}"\nclip c = n, "m.gltf"', "'n' has no bones for a clip to move"),
                ('clip c = m, "m.gltf", "walk", "hip"', 'is written as "FROM=TO"'),
                ('clip c = m, "m.gltf"', "it has no clips"), ('clip c = m, ""', "name is empty")):
            self.assertIn(message, self.error(self.program(Gltf(), lines)))

    def skip_without_assimp(self):
        self.write("empty.fbx", "x")
        if "lacks" in self.error(self.write("in.mm", 'texturedModel "empty.fbx"')):
            self.skipTest("this build has no assimp")

    def test_fbx_has_its_morph_targets(self):
        self.skip_without_assimp()
        # "wide" rises from 0 to 1 in two seconds. "tall" has a key between those, and peaks there.
        for lines, corner in (("", (1, 1, 0)), ('morph "wide", 0.5', (2, 1, 0)),
                              ("play 0, 0.5", (1.5, 3, 0)), ("play 0, 1", (2, 5, 0)),
                              ("play 0, 2", (3, 1, 0))):
            program = self.write("in.mm", f'mesh m = "{CASES}/fbx-morph/m.fbx"\n'
                                          f"useRig m\n{lines}\ntexturedModel m\n")
            self.assertNear(self.highest(program), corner, 1e-3)

    def test_dropped_cameras_and_lights_get_a_warning(self):
        self.skip_without_assimp()
        program = self.write("in.mm", f'texturedModel "{CASES}/fbx-morph/m.fbx"')
        self.assertIn("is drawn without its cameras; its lights", self.mm("check", program).stderr)


class Pictures(ModelCase):
    def pixels(self, case, *places):
        self.mm("render", CASES / case / "in.mm", "-o", "o.png", "--size", "64x64", "--clear")
        raw = subprocess.run(["convert", self.folder / "o.png", "-depth", "8", "rgba:-"],
                             capture_output=True, check=True).stdout
        return [raw[4 * (64 * y + x):][:4] for x, y in places]

    def test_alpha(self):
        self.assertEqual([p[3] for p in self.pixels("gltf-mask", (16, 32), (48, 32))], [0, 255])
        self.assertEqual([p[3] for p in self.pixels("mtl-map-d", (16, 32), (48, 32))], [255, 0])

    def test_colours(self):
        red, green, yellow = [True, False, False], [False, True, False], [True, True, False]
        for case, expected in (("gltf-sampler", {(40, 40): yellow}),
                               ("ply-corner-uv", {(40, 34): red}),
                               ("ply-face-colours", {(48, 48): red, (16, 16): green}),
                               ("gltf-required", {(16, 16): red})):
            if "EXT_texture_webp" not in self.mm("check", CASES / case / "in.mm").stderr:
                found = [[n > 128 for n in pixel[:3]] for pixel in self.pixels(case, *expected)]
                self.assertEqual(found, list(expected.values()), case)


class Messages(ModelCase):
    def warning(self, program):
        text = self.mm("check", program).stderr
        self.assertEqual(text.count("warning:"), 1, text)
        return text

    def test_a_material_in_another_letter_case(self):
        self.assertRegex(self.warning(CASES / "mtl-case/in.mm"), "'red'.*'Red'")

    def test_a_model_too_far_out_for_floats(self):
        self.assertIn("rounded to the nearest 0.5", self.warning(CASES / "far-coordinates/in.mm"))

    def test_one_warning_lists_all_that_is_left_out(self):
        model = Gltf()
        model.update(extensionsUsed=["KHR_materials_sheen", "KHR_texture_transform"], cameras=[{}])
        self.assertIn("without KHR_materials_sheen; its cameras\n",
                      self.warning(self.program(model)))
        self.write("m.mtl", "newmtl a\nmap_Ks a.png\nnewmtl unused\ndisp a.png\n")
        text = f"mtllib m.mtl\n{CORNERS}usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n"
        self.assertIn("'map_Ks' lines; the material 'b', which its MTL file lacks\n",
                      self.warning(self.program(text, name="m.obj")))

    def test_an_unreadable_normal_map_is_only_a_warning(self):
        self.write("m.mtl", "newmtl a\nnorm n.tif\n")
        self.write("n.tif", "II*")
        self.assertIn("n.tif",
                      self.warning(self.program(f"mtllib m.mtl\nusemtl a\n{CORNERS}f 1 2 3\n",
                                                name="m.obj")))

    def test_damaged_gltf(self):
        faults = {
            "form a cycle": lambda m: m["nodes"][0].update(children=[0]),
            "it uses node 7": lambda m: m["nodes"][0].update(children=[7]),
            "it uses mesh -2": lambda m: m["nodes"][0].update(mesh=-2),
            "it uses material 0": lambda m: m.primitive.update(material=0),
            "it uses accessor 9": lambda m: m.primitive["attributes"].update(NORMAL=9),
            "NORMAL for only 1 of 3": lambda m: m.primitive["attributes"].update(
                NORMAL=m.add([(0, 0, 1)])),
            "does not have: number 3": lambda m: m.primitive.update(indices=m.add([0, 1, 3], 5123)),
            "accessor 0 runs past": lambda m: m["accessors"][0].update(count=4),
            "view 0 runs past": lambda m: m["bufferViews"][0].update(byteOffset=2 ** 63),
            "--limit assets": lambda m: m["accessors"][0].update(count=10 ** 9),
            "needs the extension ACME_zip": lambda m: m.update(extensionsRequired=["ACME_zip"]),
            "later version": lambda m: m["asset"].update(version="3.0"),
            "unsound matrix": lambda m: m["nodes"][0].update(scale=[1, 2])}
        for message, spoil in faults.items():
            model = Gltf()
            spoil(model)
            self.assertRegex(self.error(self.program(model)), f"m.gltf.*{message}")
        self.assertIn("nested too deeply",
                      self.error(self.program('{"extras":' + "[" * 10 ** 5 + "]" * 10 ** 5 + "}")))
        self.assertIn("cut short in line 2", self.error(self.program('{\n"a":\n')))

    def test_instances_past_the_limit_are_refused_at_once(self):
        model = Gltf(TRIANGLE * 4000)
        model["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {
            "TRANSLATION": model.add([(i, 0, 0) for i in range(9000)])}}}
        self.assertIn("--limit assets", self.error(self.program(model)))


@unittest.skipUnless(sys.platform == "linux", "it reads a peak in Linux's units")
class Growth(ModelCase):
    def test_many_materials_take_megabytes(self):
        count = 40000
        self.write("m.mtl", "".join(f"newmtl m{i}\nKd {i / count} 0 0\n" for i in range(count)))
        text = "".join(f"o p{i}\nusemtl m{i}\nf 1 2 3\n" for i in range(count))
        listing = self.mm("dis",
                          self.program(f"mtllib m.mtl\n{CORNERS}{text}", name="m.obj")).stdout
        self.assertIn(f"{count} parts", listing)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 500 << 10)


if __name__ == "__main__":
    unittest.main()

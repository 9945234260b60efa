"""How a model's materials are drawn. Each model is a square that fills a picture of 64x64."""
import base64
import json
import math
import struct
import unittest

from images import png
from pictures import BLUE, GREEN, RED, WHITE, PictureCase, hue, quarters

YELLOW = (255, 255, 0, 255)
FRONT = "push\n translate z 1\n camera 90deg\n pop\n"
CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
UNLIT = {"KHR_materials_unlit": {}}
MATTE = {"metallicFactor": 0, "roughnessFactor": 1}
CLAMP, MIRROR, REPEAT, NEAREST = 33071, 33648, 10497, 9728


def data(kind, content):
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def square(material, image=None, sampler=None, mode=6, **attributes):
    """A glTF file. Its four corners are a fan, unless `mode` says otherwise."""
    attributes = {"POSITION": CORNERS, "NORMAL": [(0, 0, 1)] * 4, "TEXCOORD_0": UVS, **attributes}
    packed = [b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
              for rows in attributes.values()]
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{
            "attributes": {name: i for i, name in enumerate(attributes)},
            "material": 0, "mode": mode}]}],
        "materials": [material], "samplers": [sampler or {}],
        "textures": [{"source": 0, "sampler": 0}],
        "images": [{"uri": data("image/png", image or png([[WHITE]]))}],
        "buffers": [{"uri": data("application/octet-stream", each), "byteLength": len(each)}
                    for each in packed],
        "bufferViews": [{"buffer": i, "byteLength": len(each)} for i, each in enumerate(packed)],
        "accessors": [{"bufferView": i, "componentType": 5126, "count": 4,
                       "type": f"VEC{len(rows[0])}"}
                      for i, rows in enumerate(attributes.values())]})


def textured(**more):
    return {"pbrMetallicRoughness": {**MATTE, "baseColorTexture": {"index": 0}}, **more}


class ModelCase(PictureCase):
    def show(self, model, before="", declared=""):
        self.write("m.gltf", model)
        return self.render(f'mesh m = "m.gltf"{declared}\n{FRONT}{before}\ntexturedModel m',
                           "--clear", size="64x64")


class Alpha(ModelCase):
    FAINT_THEN_STRONG = png([[(255, 255, 255, 80)] * 8 + [(255, 255, 255, 180)] * 8])

    def alphas(self, before="", **mode):
        picture = self.show(square(textured(**mode), self.FAINT_THEN_STRONG), before)
        return picture.at(16, 32)[3], picture.at(48, 32)[3]

    def test_the_three_modes(self):
        self.assertEqual(self.alphas(), (255, 255))
        self.assertEqual(self.alphas(alphaMode="BLEND"), (80, 180))
        self.assertEqual(self.alphas(alphaMode="MASK"), (0, 255))
        self.assertEqual(self.alphas(alphaMode="MASK", alphaCutoff=0.2), (255, 255))

    def test_clear_paint_fades_what_a_mask_leaves(self):
        self.assertEqual(self.alphas("color 1,1,1,0.2", alphaMode="MASK"), (0, 51))

    def test_a_mask_cuts_its_shadow(self):
        # The square is behind the eye, and a wall fills the view.
        wall = "light 1,1,1\n material 0,1\n drawBox -1,-1,-1, 1,1,0\n translate z 2"
        for cutoff, shaded in ((0.5, [False, True]), (0.2, [True, True]), (0.9, [False, False])):
            picture = self.show(square(textured(alphaMode="MASK", alphaCutoff=cutoff),
                                       self.FAINT_THEN_STRONG), wall)
            self.assertEqual([picture.at(x, 32)[1] < 190 for x in (16, 48)], shaded)


class Samplers(ModelCase):
    def test_each_wrap_with_square_texels(self):
        image = png([[RED, GREEN], [BLUE, YELLOW]])
        twice = [(2 * u, 2 * v) for u, v in UVS]
        for wrap, expected in ((REPEAT, [RED, YELLOW]), (CLAMP, [YELLOW, YELLOW]),
                               (MIRROR, [YELLOW, RED])):
            sampler = {"wrapS": wrap, "wrapT": wrap, "magFilter": NEAREST}
            picture = self.show(square(textured(extensions=UNLIT), image, sampler,
                                       TEXCOORD_0=twice))
            self.assertEqual([picture.at(40, 40), picture.at(49, 49)], expected)

    def test_a_texture_laid_once_does_not_bleed_from_its_opposite_edge(self):
        self.write("t.png", png([[(0, 0, 0, 0)] * 4] * 2 + [[RED] * 4] * 2))
        for shape in ("rotate x 90deg\n drawPlane 2, 2", "drawBox -1,-1,0, 1,1,0",
                      'drawSprite 2, "t.png"'):
            picture = self.render(f'{FRONT}useTexture "t.png"\n{shape}', "--clear", size="64x64")
            self.assertEqual((picture.at(32, 0)[3], picture.at(32, 63)[3]), (0, 255), shape)


class Maps(ModelCase):
    DARK = "ambient 0,0,0"

    def test_emission_shows_in_the_dark_by_its_strength(self):
        def emitted(strength):
            material = {"emissiveFactor": [0.1, 0, 0], "extensions": {
                "KHR_materials_emissive_strength": {"emissiveStrength": strength}}}
            return self.show(square(material), self.DARK).at(32, 32)

        self.assertEqual(emitted(1), (89, 0, 0, 255))  # 0.1 in sRGB
        self.assertEqual(emitted(4), (178, 0, 0, 255))

    def test_a_map_has_its_own_coordinates_and_transform(self):
        image = quarters(RED, GREEN, BLUE, WHITE)

        def top_left(reference):
            material = {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, **reference}}
            model = square(material, image, TEXCOORD_1=[(1 - u, v) for u, v in UVS])
            return hue(self.show(model, self.DARK).at(16, 16))

        moved = {"extensions": {"KHR_texture_transform": {"offset": [0, 0.5]}}}
        self.assertEqual([top_left(each) for each in ({}, {"texCoord": 1}, moved)], ["r", "g", "b"])

    def test_occlusion_takes_only_the_ambient_light(self):
        model = square({"pbrMetallicRoughness": MATTE,
                        "occlusionTexture": {"index": 0, "strength": 0.75}},
                       png([[(0, 9, 9, 255)]]))
        self.assertAlmostEqual(self.show(model, "ambient 0.8,0.8,0.8").at(32, 32)[0], 102, delta=1)
        lit = self.show(model, self.DARK + "\n light 0.5,0.5,0.5").at(32, 32)[0]
        self.assertAlmostEqual(lit, 255 * math.sqrt(0.8) / 2, delta=1)

    def test_a_metallic_roughness_map_is_as_its_numbers(self):
        color = {"baseColorFactor": [1, 0.2, 0.1, 1]}
        mapped = square({"pbrMetallicRoughness": {**color,
                                                  "metallicRoughnessTexture": {"index": 0}}},
                        png([[(0, 102, 204, 255)]]))
        plain = square({"pbrMetallicRoughness": {**color, "metallicFactor": 0.8,
                                                 "roughnessFactor": 0.4}})
        self.assertLessEqual(max(self.show(mapped).differences(self.show(plain))), 1)

    def test_a_normal_map_is_as_a_leaning_normal(self):
        light = "push\n lookAt -1,-2,-2\n light 1,1,1\n pop\n"
        mapped = {"pbrMetallicRoughness": MATTE, "normalTexture": {"index": 0}}
        image = png([[(189, 204, 209, 255)]])
        leaning = square({"pbrMetallicRoughness": MATTE}, NORMAL=[(0.48, 0.6, 0.64)] * 4)
        for turn in ("", "scale x -1", "rotate z 1", "rotate y pi"):
            expected = self.show(leaning, light + turn).at(32, 32)[0]
            for tangents in ({}, {"TANGENT": [(1, 0, 0, 1)] * 4}):
                seen = self.show(square(mapped, image, **tangents), light + turn).at(32, 32)[0]
                self.assertAlmostEqual(seen, expected, delta=2, msg=(turn, tangents))


class Primitives(ModelCase):
    def test_a_back_is_left_out_only_if_the_program_and_the_file_agree(self):
        for declared, double_sided, turn, alpha in (
                ("", False, "rotate y pi", 255), (', "culled"', True, "rotate y pi", 255),
                (', "culled"', False, "rotate y pi", 0), (', "culled"', False, "scale x -1", 255)):
            picture = self.show(square({"doubleSided": double_sided}), turn, declared=declared)
            self.assertEqual(picture.at(32, 32)[3], alpha)

    def test_lines_and_points_are_a_pixel_wide(self):
        for mode, pixels in ((0, 4), (1, 2 * 32), (2, 4 * 32)):
            picture = self.show(square({"extensions": UNLIT}, mode=mode), "scale 0.5")
            self.assertAlmostEqual(sum(picture.bytes[3::4]) / 255, pixels, delta=pixels / 10)


class Poses(ModelCase):
    """The square's bottom corners follow one bone, and its top ones that and another by halves."""

    def setUp(self):
        super().setUp()
        model = json.loads(square({"extensions": UNLIT}, WEIGHTS_0=[(1, 0, 0, 0)] * 2
                                  + [(0.5, 0.5, 0, 0)] * 2, _RIGHT=[(0, 0, 0)] * 3 + [(-2, 0, 0)]))
        joints = bytes([0, 1, 0, 0] * 4)
        model["buffers"].append({"uri": data("application/octet-stream", joints), "byteLength": 16})
        model["bufferViews"].append({"buffer": 5, "byteLength": 16})
        model["accessors"].append({"bufferView": 5, "componentType": 5121, "count": 4,
                                   "type": "VEC4"})
        primitive = model["meshes"][0]["primitives"][0]
        primitive["attributes"]["JOINTS_0"] = 5
        right = primitive["attributes"].pop("_RIGHT")
        primitive["targets"] = [{"POSITION": 0}, {"POSITION": right}]
        model["nodes"] = [{"mesh": 0, "skin": 0}, {"name": "foot"}, {"name": "head"}]
        model["scenes"][0]["nodes"] = [0, 1, 2]
        model["skins"] = [{"joints": [1, 2]}]
        self.model = json.dumps(model)

    def area(self, pose):
        picture = self.show(self.model, f"scale 0.25\n useRig m\n{pose}")
        return sum(picture.bytes[3::4]) / 255 / 64

    def test_bones_and_morphs_move_the_corners(self):
        raise_head = 'moveBone "head"\n translate y 2\n end\n'
        for pose, area in (("", 4), (raise_head, 6), ("morph 0, 0.5", 9),
                           ("morph 0, 0.5\n" + raise_head, 12), ("morph 1, 1", 6),
                           ("morph 0, 0.5\n morph 1, 0.5", 10.5)):
            self.assertAlmostEqual(self.area(pose), area, delta=0.05, msg=pose)

    def test_a_pose_brings_a_model_into_view(self):
        back = "".join(f'moveBone "{bone}"\n translate x -50\n end\n' for bone in ("foot", "head"))
        self.assertAlmostEqual(self.area("translate x 50\n" + back), 4, delta=0.05)

    def test_each_of_a_crowd_has_its_own_pose(self):
        self.write("m.gltf", self.model)
        picture = self.render(
            f'mesh m = "m.gltf"\n{FRONT}scale 1/16\n repeat 4 as i\n push\n'
            'translate 6*i - 9, -8, 0\n useRig m\n moveBone "head"\n translate y 4*i\n end\n'
            "texturedModel m\n pop\n end", "--clear", size="64x64")
        heights = [sum(picture.at(14 + 12 * i, y)[3] for y in range(64)) / 255 for i in range(4)]
        self.assertEqual(heights, [4, 8, 12, 16])


if __name__ == "__main__":
    unittest.main()

"""mm export to .obj and .stl."""
import math
import re
import subprocess
import unittest

from exports import ASSETS, READERS, ExportCase, read_stl

BOX = "drawBox 0,0,0, 1,2,3\n"
STAGE = """
push
  translate 1, 4, 9
  lookAt 0, 0, 0
  camera 50deg
pop
"""
SCENE = """
terrain hill = bump, 3, 8
func bump(px, pz) = 0.3*sin(2*px)*pz
push
  translate -3, 1, 0
  scale -1, 0.5, 1
  rotate z t
  useTexture "flag.png", 2
  drawBox -1,-1,-1, 1,1,1
pop
push
  translate 3, 1, 0
  rotate y 1
  coin "flag.png", none
  color 0.9, 0.6, 0.2
  material 1, 0.3
  drawRod 0, 2, 1, 0.4
pop
texturedModel "flake.obj"
projectTexture "flag.png", 2
texturedModel hill
translate z 3
color 1, 0.5, 0.5, 0.5
drawPlane 2, 2
"""


def bounds(triangles):
    axes = list(zip(*(point for points, _ in triangles for point in points)))
    return [*map(min, axes), *map(max, axes)]


class Shapes(ExportCase):
    def triangles(self, source, output, *options):
        self.export(source, output, *options)
        return READERS[output](self.folder / output)

    def test_a_frame_is_in_world_coordinates(self):
        for output in READERS:
            found = self.triangles(f"translate x t\nscale y -2\n{BOX}", output, "--time", 5)
            self.assertEqual(bounds(found), [5, -4, 0, 6, 0, 3])

    def test_solids_are_closed_and_face_out_under_any_mirror(self):
        volumes = {BOX: 6, "drawSphere 1": 4 / 3 * math.pi, "drawCylinder 1, -2": 2 * math.pi,
                   "drawCone 1, -3": math.pi, "drawRod 0, 3, 4, 1": (5 + 4 / 3) * math.pi,
                   "coin none, none, 4": 0.4}
        for shape, volume in volumes.items():
            for scale in ("1", "x -1", "-1", "-1, -1, 1"):
                for output in READERS:
                    with self.subTest(shape=shape, scale=scale, output=output):
                        source = f"translate x 0.7\nrotate 1, 2, 3, 1\nscale {scale}\n{shape}"
                        self.assert_encloses(self.triangles(source, output), volume)

    def test_a_closed_mesh_is_exported_closed(self):
        for sides, scale in ((5, 1), (7, 1e-4), (360, 1000)):
            source = (f"mesh spire\nscale {scale}\nrepeat {sides}\nface\npoint 0,2,0\npoint 1,0,0\n"
                      f"rotate y tau/{sides}\npoint 1,0,0\nend\nface\nrepeat {sides}\npoint 1,0,0\n"
                      f"rotate y -tau/{sides}\nend\nend\ntexturedModel spire")
            volume = sides * math.sin(math.tau / sides) / 2 * 2 / 3 * scale ** 3
            for output in READERS:
                with self.subTest(sides=sides, output=output):
                    self.assert_encloses(self.triangles(source, output), volume)

    def test_a_narrow_slit_stays_open(self):
        source = ("mesh m\nface\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\nface\npoint -0.001,0,0\n"
                  "point -0.001,1,0\npoint -1,0,0\nend\ntexturedModel m")
        corners = {point for points, _ in self.triangles(source, "out.stl") for point in points}
        self.assertEqual(len(corners), 6)

    def test_a_stretched_normal(self):
        source = ("mesh slope\nface\npoint 1,0,0\npoint 0,1,0\npoint 0,1,1\nend\n"
                  "scale 2, 1, 1\ntexturedModel slope")
        for output in READERS:
            (_, normal), = self.triangles(source, output)
            self.assertLess(math.dist(normal, (0.447, 0.894, 0)), 1e-3)

    def test_what_has_no_area_is_left_out(self):
        for output in READERS:
            found = self.triangles(f"scale y 0\n{BOX}translate x 9\nscale 0\n{BOX}", output)
            self.assertEqual((len(found), bounds(found)), (4, [0, 0, 0, 1, 0, 3]))

    def test_warnings(self):
        source = "camera\nlight 1,1,1\nsky 0,0,1, 1,1,1\ndrawSprite 1"
        for output, lost in ("out.stl", ["sprites"]), ("out.obj", ["camera", "lights", "sky"]):
            messages = self.export(source, output, "--fps", 5)
            self.assertEqual(re.findall(r"--fps|cannot hold (?:a )?(\w+)", messages), ["", *lost])
        self.assertIn("nothing is drawn", self.export("", "out.obj"))


class LoadedBack(ExportCase):
    def picture(self, source, *options):
        self.write("shown.mm", STAGE + source)
        self.mm("render", "shown.mm", "-o", "shown.png", "--size", "320x180", *options)
        return subprocess.check_output(["convert", "shown.png", "-depth", "8", "rgb:-"],
                                       cwd=self.folder)

    def assert_same_picture(self, source, output):
        self.export(source, output, "--time", 0.5)
        original = self.picture(source, "--time", 0.5)

        def changed_share(other):
            return sum(abs(a - b) > 12 for a, b in zip(original, other)) / len(original)

        self.assertGreater(changed_share(self.picture("")), 0.05)
        self.assertLess(changed_share(self.picture(f'texturedModel "{output}"')), 0.004)

    def test_an_obj_gives_the_same_picture(self):
        self.folder.joinpath("é f").mkdir()
        self.assert_same_picture(SCENE, "é f/-my scene.obj")

    def test_see_through_solids_give_the_same_picture(self):
        self.assert_same_picture("drawPlane 3, 3\ncolor 1, 0.5, 0, 0.5\ntranslate -1, 1.3, 0\n"
                                 "drawSphere 1.2\ntranslate 2.3, -1, 0\ndrawCylinder 1, 2",
                                 "out.obj")

    def test_an_stl_gives_the_same_picture(self):
        self.assert_same_picture(f"rotate y t\nscale -2, 1, 1\n{BOX}translate x -1\n"
                                 "drawCylinder 0.7, 3", "out.stl")

    def test_the_bounds_are_the_same(self):
        for output, read in READERS.items():
            self.export(SCENE, output)
            self.write("back.mm", f'texturedModel "{output}"')
            self.mm("export", "back.mm", "-o", "back.stl")
            self.assertLess(math.dist(bounds(read_stl(self.folder / "back.stl")),
                                      bounds(read(self.folder / output))), 1e-5)


class Files(ExportCase):
    def test_an_obj_brings_its_materials_and_each_texture_once(self):
        self.export(SCENE, "out.obj")
        self.assertEqual(self.outputs(), ["out.mtl", "out.obj", "out_1.png"])

    def test_files_that_were_not_named_are_left_alone(self):
        self.write("out_1.png", "a frame of a film")
        self.write("out.mtl", "newmtl mine")
        for _ in range(2):
            messages = self.export(SCENE, "out.obj")
            self.assertRegex(messages, r"out.mtl: warning: .*out_1.mtl")
            self.assertRegex(messages, r"out_1.png: warning: .*out_2.png")
            self.assertEqual(self.outputs(),
                             ["out.mtl", "out.obj", "out_1.mtl", "out_1.png", "out_2.png"])
        self.assertEqual((self.folder / "out_1.png").read_text(), "a frame of a film")
        self.assertEqual((self.folder / "out.mtl").read_text(), "newmtl mine")
        self.assertIn("mtllib out_1.mtl", (self.folder / "out.obj").read_text())
        self.assertIn("map_Kd out_2.png", (self.folder / "out_1.mtl").read_text())

    def test_an_earlier_exports_materials_are_replaced_unless_they_were_edited(self):
        self.export(BOX, "out.obj")
        self.assertEqual(self.export("color 1, 0, 0\n" + BOX, "out.obj"), "")
        edited = (self.folder / "out.mtl").read_text().replace("Kd 1 0 0", "Kd 0 0 1")
        self.write("out.mtl", edited)
        self.assertIn("out_1.mtl", self.export(BOX, "out.obj"))
        self.assertEqual((self.folder / "out.mtl").read_text(), edited)

    def test_a_file_past_the_limit_is_refused_before_it_is_written(self):
        for output in READERS:
            messages = self.export("repeat 100000\ndrawSphere 1\nend", output, status=1)
            self.assertRegex(messages, r"about [12]\d(\.\d)? GB.*8589934592.*--limit output")
        self.export(BOX, "out.stl", "--limit", "output=599", status=1)
        self.export(BOX, "out.glb", "--limit", "output=599", status=1)
        self.assertEqual(self.outputs(), [])
        self.export(BOX, "out.stl", "--limit", "output=684")

    def test_if_one_file_fails_none_is_replaced(self):
        self.write("out.obj", "earlier")
        self.write("out.mtl", "earlier")
        self.folder.joinpath("out_1.png").mkdir()
        self.assertIn("out_1.png", self.export(SCENE, "out.obj", status=1))
        self.assertEqual(self.outputs(), ["out.mtl", "out.obj", "out_1.png"])
        for name in ("out.obj", "out.mtl"):
            self.assertEqual((self.folder / name).read_text(), "earlier")

    def test_no_input_is_replaced(self):
        self.write("out_1.png", ASSETS["flag.png"])
        self.assertIn("out_1.png", self.export('coin "out_1.png"', "out.obj", status=1))
        self.assertEqual(self.outputs(), ["out_1.png"])
        self.export(BOX, "box.stl")
        self.export('texturedModel "box.stl"', "box.stl", status=1)


if __name__ == "__main__":
    unittest.main()

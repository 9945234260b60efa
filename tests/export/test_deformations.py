"""Moving meshes, models in a pose, and the lights and cameras beside them, as exported."""
import math
import re
import unittest

from checkers import needs_checkers, run_checker
from exports import READERS, ExportCase, Glb
from harness import SAMPLE_DATA, needs_sample_data

BLOCKS = """
duration 1
rotate y t
joint "turntable"
surface 6, 4 as u, v
  translate u, 0.2*sin(6*u + 3*t), -v
end
curve 8, 0.1 as u
  translate u, 1 + u*min(t, 0.5), 0
end
mesh
  repeat 1 + floor(2*t) as i
    face
    point i, 2, 0
    point i + 1, 2, t
    point i, 3, 0
  end
end
"""
TORUS = """
surface 48, 32 as u, v
  rotate y tau*u
  translate x 2
  rotate z tau*v
  translate x 0.5
end
"""
TIMES = [i / 5 for i in range(6)]


class Blocks(ExportCase):
    @needs_checkers
    def test_they_play_by_morph_targets(self):
        self.assertEqual(self.export(BLOCKS, "out.glb", "--fps", 5), "")
        self.assert_plays("scene.mm", TIMES)
        targets = [len(mesh["primitives"][0].get("targets", []))
                   for mesh in Glb(self.folder / "out.glb").json["meshes"]]
        self.assertEqual(targets, [5, 5, 2, 1, 0])

    def test_a_still_block_has_no_targets_and_changing_colours_get_a_warning(self):
        self.assertIn("colour", self.export("surface 1, 1 as u, v\ntranslate u, v, 0\n"
                                            "color t, u, v\nend", "out.glb", "--duration", 1))
        self.assertNotIn("animations", Glb(self.folder / "out.glb").json)

    def test_a_closed_surface_is_a_closed_solid(self):
        for output, read in READERS.items():
            self.export(TORUS, output)
            self.assert_encloses(read(self.folder / output), 2 * math.pi ** 2 * 2 * 0.25)


class Fixtures(ExportCase):
    SOURCE = ("orthoCamera 4\npointLight 1,1,1, 5\nspotLight 1,0,0, 6, 1\nambient 0,0,0\n"
              'label 0.1, "a"\ndrawLine 0,0,0, 1,1,1\nunlit\ndrawBox 0,0,0, 1,1,1')

    def test_what_gltf_holds_is_kept_and_the_rest_is_named(self):
        messages = self.export(self.SOURCE, "out.glb", "--duration", 0)
        self.assertEqual(re.findall(r"cannot hold (?:a )?(\w+)", messages),
                         ["ambient", "label", "drawLine"])
        document = Glb(self.folder / "out.glb").json
        point, spot = document["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual((point["type"], point["range"], spot["spot"]["outerConeAngle"]),
                         ("point", 5, 0.5))
        self.assertEqual(document["cameras"][0]["orthographic"]["ymag"], 2)
        self.assertIn("KHR_materials_unlit", document["materials"][0]["extensions"])
        self.assertIn("unlit", self.export(self.SOURCE, "out.obj"))
        self.assertIn("drawLine", self.export(self.SOURCE, "out.stl"))

    @needs_checkers
    def test_they_are_valid(self):
        self.export(self.SOURCE, "out.glb", "--duration", 0)
        self.assert_plays("scene.mm", [0])


@needs_checkers
@needs_sample_data
class Skins(ExportCase):
    def assert_replays(self, model, poses, size):
        """three.js puts each vertex where our own skinning does, as an OBJ shows it."""
        source = (f'duration 1\nmesh m = "{SAMPLE_DATA / model}"\nrotate y t\njoint "stand"\n'
                  f"scale 1, 2, 1\nuseRig m\n{poses}\ntexturedModel m")
        self.export(source, "out.glb", "--fps", 5)
        trace = self.mm("trace", "scene.mm", "--json", "--time", "0,0.6").stdout
        result = run_checker("export/play.js", self.folder / "out.glb",
                             self.write("trace.jsonl", trace), "vertices")
        self.assertEqual([fault for fault in result["faults"] if fault["severity"] == 0], [])
        self.assertLess(result["worst"]["gap"], 1e-4 * size, result["worst"])
        self.assertEqual(len(Glb(self.folder / "out.glb").json["skins"]), 1)
        self.assertGreater(max(map(math.dist, *(shapes[0] for shapes in result["vertices"]))),
                           0.01 * size)
        for time, (played,) in zip((0, 0.6), result["vertices"]):
            self.export(source, "out.obj", "--time", time)
            ours = [tuple(map(float, line.split()[1:4]))
                    for line in (self.folder / "out.obj").read_text().splitlines()
                    if line.startswith("v ")]
            self.assertEqual(len(ours), len(played))
            self.assertLess(max(map(math.dist, ours, played)), 1e-4 * size)

    def test_a_blend_with_a_moved_and_a_reaching_bone(self):
        self.assert_replays("gltf/Fox/Fox.glb", 'play "Walk", t\nplay "Run", t, 0.4\n'
                            'moveBone "b_Head_05"\nrotate y t\nend\n'
                            'reachBone "b_LeftHand_011", 10, 40, 40', 150)

    def test_morph_targets(self):
        self.assert_replays("mesh/AnimatedMorphCube.gltf", "play 0, 2*t", 2)

    def test_rigid_parts(self):
        self.assert_replays("gltf/BoxAnimated/BoxAnimated.glb", "play 0, 2*t", 2)


if __name__ == "__main__":
    unittest.main()

"""mm export to .glb."""
import math
import random
import signal
import subprocess
import time
import unittest

from checkers import needs_checkers
from exports import ExportCase, Glb
from harness import MM

BOX = "drawBox -0.5,0,-0.25, 1,2,0.5\n"
ARM = f"""
duration 1
translate 30, 1, -20
rotate 1, 2, 3, 0.7
joint "shoulder"
{BOX}translate y 2
rotate z sin(3*t)
joint "elbow {{}}", "\\"é\\""
{BOX}translate y 2
rotate x 0.4
joint "wrist"
drawSphere 0.3
"""


class GlbCase(ExportCase):
    def glb(self, source, *options):
        self.assertEqual(self.export(source, "out.glb", *options), "")
        return Glb(self.folder / "out.glb")


class Structure(GlbCase):
    def test_nodes_follow_the_joints(self):
        glb = self.glb(ARM)
        self.assertEqual(glb.children("shoulder"), ['elbow "é"', "drawBox (line 6)"])
        self.assertEqual(glb.children('elbow "é"'), ["wrist", "drawBox (line 10)"])
        self.assertEqual([mesh["name"] for mesh in glb.json["meshes"]], ["box mesh", "sphere mesh"])

    def test_only_what_moves_has_a_channel(self):
        self.assertEqual(list(self.glb(ARM).channels()), [('elbow "é"', "rotation")])
        self.assertNotIn("animations", self.glb(BOX).json)

    def test_samples_run_from_zero_to_the_duration(self):
        for options, expected in (((), [i / 30 for i in range(31)]),
                                  (("--fps", 4, "--duration", 0.6), [0, 0.25, 0.5, 0.6]),
                                  (("--fps", 10, "--duration", 0.3), [0, 0.1, 0.2, 0.3])):
            (times, _), = self.glb(ARM, *options).channels().values()
            self.assertEqual([round(at, 6) for at in times], [round(at, 6) for at in expected])

    def test_time_moves_the_start(self):
        glb = self.glb('translate x t\njoint "a"', "--time", 2, "--duration", 1, "--fps", 1)
        self.assertEqual(glb.channels()["a", "translation"], ([0, 1], [(2, 0, 0), (3, 0, 0)]))

    def test_a_small_motion_is_no_constant(self):
        glb = self.glb('scale 1e-6\ntranslate x t\njoint "a"\ndrawSphere 1')
        self.assertEqual(list(glb.channels()), [("a", "translation")])

    def test_materials(self):
        glb = self.glb(f"color 0.5, 1, 0, 0.25\nmaterial 1, 0.5, 2\n{BOX}drawSphere 1")
        material, = glb.json["materials"]
        base = material["pbrMetallicRoughness"]
        self.assertLess(math.dist(base["baseColorFactor"], (0.214, 1, 0, 0.25)), 1e-3)
        self.assertEqual((base["metallicFactor"], base["roughnessFactor"]), (1, 0.5))
        self.assertEqual(material["alphaMode"], "BLEND")
        self.assertEqual(material["emissiveFactor"], base["baseColorFactor"][:3])
        self.assertEqual(material["extensions"]["KHR_materials_emissive_strength"],
                         {"emissiveStrength": 2})

    def test_a_texture_is_embedded_once_and_the_right_way_up(self):
        glb = self.glb('useTexture "flag.png", 3\ndrawPlane 2, 2\n'
                       'projectTexture "flag.png", 4\ntranslate x 1\ndrawPlane 2, 2')
        self.assertEqual([image["mimeType"] for image in glb.json["images"]], ["image/png"])
        far_right = []
        for mesh in glb.json["meshes"]:
            attributes = mesh["primitives"][0]["attributes"]
            corner = glb.floats(attributes["POSITION"]).index((0.5, 0, -0.5))
            far_right.append(glb.floats(attributes["TEXCOORD_0"])[corner])
        self.assertEqual(far_right, [(3, 1 - 3), (0.5, 1 - 0.25)])

    def test_the_camera_and_lights(self):
        document = self.glb("light 1, 0, 0\ncamera 0.5").json
        self.assertEqual(document["cameras"][0]["perspective"]["yfov"], 0.5)
        light, = document["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual((light["type"], light["color"]), ("directional", [1, 0, 0]))

    def test_the_camera_sees_what_is_close_in_a_large_scene(self):
        glb = self.glb("camera\ndrawBox 0,0,-1000, 1000,1000,-2000\n"
                       "translate z -0.5\ndrawSphere 0.2")
        self.assertLess(glb.json["cameras"][0]["perspective"]["znear"], 0.3)

    def test_bytecode_gives_the_same_bytes(self):
        self.glb(ARM + 'coin "flag.png"')
        self.mm("asm", "scene.mm", "-o", "scene.mmb")
        self.mm("export", "scene.mmb", "-o", "again.GLB", "--threads", 3)
        self.assertEqual((self.folder / "again.GLB").read_bytes(),
                         (self.folder / "out.glb").read_bytes())


class Warnings(GlbCase):
    def test_what_is_lost_is_named_once_at_its_line(self):
        for line, words in (("sky 0,0,1, 1,1,1", "sky"), ("fog 1,1,1, 50", "fog"),
                            ('text 0, 0, 0.1, "hi"', "text"), ("drawRect 0,0, 1,1", "drawRect"),
                            ("drawSprite 1", "sprites"), ("camera 1 + t/10", "field of view"),
                            ("light t/5, 1, 1", "light"), ("if t > 1\nlight 1,1,1\nend", "light"),
                            (f"color t/5, 0, 0\n{BOX}", "colour"),
                            (f'projectTexture "flag.png", 1\ntranslate x t\n{BOX}', "projected")):
            with self.subTest(line):
                messages = self.export(line, "out.glb")
                self.assertRegex(messages, rf"^scene\.mm:\d+:\d+: warning: glTF .*{words}")
                self.assertEqual(messages.count("warning:"), 1)

    def test_what_fades_in_keeps_its_most_solid_paint(self):
        self.export(f"color 1, 1, 1, t/10\n{BOX}", "out.glb")
        material, = Glb(self.folder / "out.glb").json["materials"]
        self.assertEqual(material["pbrMetallicRoughness"]["baseColorFactor"], [1, 1, 1, 0.5])

    def test_a_wheel_turns_the_right_way_or_gets_a_warning(self):
        for degrees in (10, 120, 170, 190, 240, 350, 360, 720, -240):
            for wheel in (BOX, f'joint "wheel"\n{BOX}'):
                with self.subTest(degrees=degrees, wheel=wheel):
                    messages = self.export(f"rotate z 30*t*{degrees}deg\n{wheel}", "out.glb")
                    self.assertEqual("raise --fps" in messages, abs(degrees) > 180)
                    for (_, path), (_, turns) in Glb(self.folder / "out.glb").channels().items():
                        if path == "rotation":
                            self.assertGreaterEqual(min(sum(p * q for p, q in zip(a, b))
                                                        for a, b in zip(turns, turns[1:])), 0)

    def test_a_sudden_turn_is_not_too_fast(self):
        self.glb(f"rotate y select(t > 1.01, pi, 0)\n{BOX}")

    def test_prints_come_once_a_sample(self):
        self.assertEqual(self.export('print "{}", t', "out.glb", "--fps", 1, "--duration", 2),
                         "0\n1\n2\n")


class Faults(GlbCase):
    def test_a_failure_leaves_the_earlier_file(self):
        for source, options, words in (("translate x 1/(t - 1)", (), "scene.mm:1:"),
                                       (BOX, ("--duration", 1e9), "more than a .glb can hold"),
                                       (f"scale 1e37\n{BOX}", (), "too large")):
            self.write("out.glb", "earlier")
            self.assertIn(words, self.export(source, "out.glb", *options, status=1))
            self.assertEqual((self.folder / "out.glb").read_text(), "earlier")
            self.assertEqual(self.outputs(), ["out.glb"])

    def test_an_interrupt_leaves_the_earlier_file(self):
        self.write("out.glb", "earlier")
        self.write("scene.mm", f"duration 60000\nrepeat 1000\n{BOX}end")
        with subprocess.Popen([MM, "export", "scene.mm", "-o", "out.glb"], cwd=self.folder) as run:
            while len(self.outputs()) < 2 and run.poll() is None:
                time.sleep(0.01)
            run.send_signal(signal.SIGINT)
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertEqual(self.outputs(), ["out.glb"])
        self.assertEqual((self.folder / "out.glb").read_text(), "earlier")

    def test_an_unwritable_place(self):
        self.assertIn("No such file", self.export(BOX, "nowhere/out.glb", status=1))

    def test_wrong_calls(self):
        self.export(BOX, "out.fbx", status=2)
        for option in (("--fps", 0), ("--duration", -1), ("--time", "soon")):
            self.export(BOX, "out.glb", *option, status=2)


@needs_checkers
class Playback(GlbCase):
    def plays(self, source, *options):
        self.export("duration 2\n" + source, "out.glb", *options)
        return self.assert_plays("scene.mm", [i / 30 for i in range(61)], *options)

    def test_nothing_at_all(self):
        self.plays("")

    def test_every_shape(self):
        self.plays(f"""
            terrain hill = bump, 4, 3
            func bump(px, pz) = sin(px)*pz
            push
              translate t, 2, 9
              lookAt 0, 0, 0
              camera
              light 2, 1, 1
            pop
            rotate 1, 1, 0, t
            {BOX}drawSphere 1 + t
            drawCylinder 0.5, 1 - t
            drawCone 0.5, t - 1
            drawRod t, 1 - t, sin(3*t), 0.1
            drawPlane 300, 200
            drawSprite 1
            drawSprite 1, "flag.png"
            texturedModel hill, "flag.png"
            texturedModel "flake.obj"
            coin "flag.png", none, 3 + floor(2*t)
            """)

    def test_mirrored_and_zero_scales(self):
        scales = ("x -1", "-1", "y cos(3*t)", "1 - t", "0", "z 0", "0, 0, 1", "1 - t, 1 - t, 1")
        self.plays("".join(f'push\nrotate y t\nscale {scale}\njoint "a"\n{BOX}'
                           f'translate 1, 2, 3\nrotate x 2*t\njoint "b"\n{BOX}pop\n'
                           for scale in scales))

    def test_a_shear_is_right_between_samples_too(self):
        self.plays("scale 2, 1, 1\nrotate z t\ndrawBox -1,-1,-1, 1,1,1")
        self.assert_plays("scene.mm", [i / 70 for i in range(141)])

    def test_names_that_three_js_could_confuse(self):
        self.plays('repeat 4 as i\ncoin none\ntranslate x t\njoint "coin {}", i\nend')

    def test_a_stretched_normal(self):
        normal, = self.plays("mesh slope\nface\npoint 1,0,0\npoint 0,1,0\npoint 0,1,1\nend\n"
                             "scale 2, 1, 1\ntexturedModel slope")["normals"]
        self.assertLess(math.dist(normal, (0.447, 0.894, 0)), 1e-3)

    def test_shapes_come_go_and_change(self):
        self.plays(f"""
            def branch depth
              if depth > 0
                translate y 1
                joint "twig {{}}", depth
                repeat 2 as i
                  push
                    rotate z (i - 0.5)*t
                    branch depth - 1
                  pop
                end
                drawCone 0.1, 1
              end
            end
            repeat 5*abs(1 - t) as i
              translate x 1 + t
              color i % 2, t > 1.5, 0
              {BOX}end
            if fract(3*t) < 0.5
              joint "sometimes"
            end
            branch floor(2*t)
            """)
        materials = Glb(self.folder / "out.glb").json["materials"]
        colors = sorted(each["pbrMetallicRoughness"]["baseColorFactor"][:3] for each in materials)
        self.assertEqual(colors, [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])

    def test_actors_driven_by_input(self):
        self.write("input.txt", "0.2 down space\n0.25 up space\n0.5 down left\n1 down space\n")
        self.plays(f"""
            actor shot
              on tick
                translate z -5*dt
                if self.age > 0.7
                  despawn
                end
              end
              on draw
                drawSphere 0.1
              end
            end
            actor gun
              on tick
                rotate y turningLeft*dt
                if pressed("space")
                  spawn shot
                end
              end
              on draw
                {BOX}translate y 1
                joint "sight"
                drawCone 0.1, 0.2
              end
            end
            on start
              spawn gun
            end
            """, "--input", "input.txt")
        glb = Glb(self.folder / "out.glb")
        self.assertIn("sight", glb.children("gun 1"))
        self.assertAlmostEqual(glb.channels()["shot 3", "translation"][0][0], 1)

    def test_random_chains(self):
        chance = random.Random(3)

        def value():
            return chance.choice(("0", "-1", "1", "1", "0.5", "1.2", "sin(2*t)", "1 - t", "t/2"))

        def step():
            return chance.choice((f"translate {value()}, {value()}, {value()}", BOX, 'joint "j"',
                                  f"rotate 1, {value()}, {value()}, 3*({value()})",
                                  f"scale {chance.choice('xyz')} {value()}"))

        self.plays("".join("push\n" + "".join(step() + "\n" for _ in range(20)) + "pop\n"
                           for _ in range(40)))


if __name__ == "__main__":
    unittest.main()

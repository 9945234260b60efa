"""`mm import` of a URDF."""
import random
import re
import struct
import unittest

from harness import SAMPLE_DATA, Case, needs_sample_data
from robots import Robot, random_robot

TRIANGLE = ("solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\n"
            "endloop\nendfacet\nendsolid\n")
COLLADA = """<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>{}_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 2 0 0 0 4 6</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"""
LIMIT = '<limit lower="-1" upper="1"/>'


def robot(*parts):
    return '<?xml version="1.0"?>\n<robot name="r">\n' + "\n".join(parts) + "\n</robot>\n"


def links(*names):
    return "".join(f'<link name="{name}"/>' for name in names)


def joint(name, parent, child, inside=LIMIT, kind="revolute"):
    return (f'<joint name="{name}" type="{kind}"><parent link="{parent}"/>'
            f'<child link="{child}"/>{inside}</joint>')


def shaped(geometry, more="", name="a", tag="visual"):
    return f'<link name="{name}"><{tag}><geometry>{geometry}</geometry>{more}</{tag}></link>'


class Importing(Case):
    def convert(self, text, *options, path="a.urdf", status=0):
        """Its messages. The program must assemble with none."""
        self.write(path, text)
        messages = self.mm("import", path, "-o", "a.mm", *options, status=status).stderr
        if status == 0:
            self.assertEqual(self.mm("check", "a.mm").stderr, "")
        return messages

    def program(self):
        return (self.folder / "a.mm").read_text()

    def joints(self, *options):
        frame, = self.trace("a.mm", *options)
        return {each["name"]: each["matrix"] for each in frame["joints"]}

    def assertNear(self, found, expected, tolerance=1e-5):
        self.assertLess(max(abs(a - b) for a, b in zip(found, expected, strict=True)), tolerance,
                        (found, expected))

    def assertBounds(self, low, high):
        """Along the URDF's own axes."""
        self.mm("export", "a.mm", "-o", "a.stl")
        data = (self.folder / "a.stl").read_bytes()
        points = [row[i:i + 3] for row in struct.iter_unpack("<12x9f2x", data[84:])
                  for i in (0, 3, 6)]
        columns = list(zip(*((x, -z, y) for x, y, z in points)))
        self.assertNear([*map(min, columns), *map(max, columns)], [*low, *high], 1e-4)


class Kinematics(Importing):
    def check(self, path, chance, poses):
        self.assertEqual(self.mm("import", path, "-o", "a.mm").stderr, "")
        reference = Robot(path)
        for _ in range(poses):
            pose = reference.random_pose(chance)
            found = self.joints(*(f"--set={name}={value}" for name, value in pose.items()))
            self.assertCountEqual(found, reference.links)
            for link in reference.links:
                self.assertNear(found[link], reference.matrix(link, pose))

    def test_random_trees(self):
        chance = random.Random(1)
        for count in range(1, 25):
            self.check(self.write("a.urdf", random_robot(chance, count)), chance, 2)

    @needs_sample_data
    def test_real_robots(self):
        paths = sorted(SAMPLE_DATA.glob("urdf/**/*.urdf"))
        self.assertGreater(len(paths), 3)
        for path in paths:
            with self.subTest(path.name):
                self.check(path, random.Random(2), 3)

    def test_a_joint_starts_at_zero_and_is_held_to_its_limits(self):
        self.convert(robot(links("a", "b", "c"), joint("wheel", "b", "c", "", "continuous"),
                           joint("j", "a", "b", '<limit lower="0.5" upper="1"/>')))
        self.assertIn("param wheel = 0, -pi, pi\nparam j = 0.5, 0.5, 1\n", self.program())
        self.assertIn("hinge x wheel\n", self.program())
        self.assertEqual(self.joints("--set", "j=2"), self.joints("--set", "j=1"))

    def test_a_long_chain_needs_no_deep_stack(self):
        self.convert(robot(links(*range(6001)), *(
            joint(f"j{i}", i, i + 1, '<origin xyz="1 0 0"/>', "fixed") for i in range(6000))))
        self.assertEqual(self.joints()["6000"][12], 6000)

    def test_two_robots_share_a_program(self):
        self.write("t.stl", TRIANGLE)
        self.write("a.urdf", robot(shaped('<mesh filename="t.stl"/>'), links("b"),
                                   joint("j", "a", "b")))
        for name in ("left", "right"):
            self.mm("import", "a.urdf", "-o", f"{name}.mm", "--name", name, "--no-call")
        self.assertEqual(self.trace("left.mm")[0]["draws"], [])
        self.write("a.mm", 'include "left.mm"\ninclude "right.mm"\nleft_robot\nright_robot\n')
        frame, = self.trace("a.mm", "--set", "left_j=1")
        self.assertEqual([round(each["matrix"][5], 3) for each in frame["joints"]], [0, .841, 0, 0])


class Names(Importing):
    def test_a_joints_name_is_made_fit_for_a_param(self):
        names = {"a-b": "a_b", "a.b": "_a_b", "a/b": "__a_b", "2nd": "_2nd", "x": "_x", "T": "_T",
                 "end": "_end", "self": "_self", "sin": "_sin", "ñandú": "ñandú", "肘×2": "肘_2",
                 "a&#10;print 1": "a_print_1", "robot": "robot"}
        self.convert(robot(links(*range(len(names) + 1)),
                           *(joint(name, i, i + 1) for i, name in enumerate(names))))
        self.assertEqual(re.findall(r"^param (\S+)", self.program(), re.M), list(names.values()))

    def test_names_that_clash_keep_their_prefix(self):
        self.convert(robot(links(0, 1, 2), joint("1 j", 0, 1), joint("1-j", 1, 2)), "--name", "A")
        self.assertEqual(re.findall(r"^param (\S+)", self.program(), re.M), ["A_1_j", "A__1_j"])

    def test_a_links_name_stays_a_string(self):
        self.convert(robot(links("a&quot;, print {} \\ # ;", "肘 {{", "two&#10;lines")))
        self.assertEqual(list(self.joints()), ['a", print {} \\ # ;', "肘 {{", "two lines"])


class Shapes(Importing):
    def test_primitives_are_centred_and_stand_along_z(self):
        origin = '<origin xyz="10 0 0"/>'
        for geometry, reach in (('<box size="2 4 6"/>', (1, 2, 3)),
                                ('<sphere radius="2"/>', (2, 2, 2)),
                                ('<cylinder radius="1" length="6"/>', (1, 1, 3)),
                                ('<capsule radius="1" length="6"/>', (1, 1, 4))):
            with self.subTest(geometry):
                self.convert(robot(shaped(geometry, origin)))
                x, y, z = reach
                self.assertBounds((10 - x, -y, -z), (10 + x, y, z))

    def test_a_mesh_keeps_its_axes_and_takes_its_scale(self):
        self.write("t.stl", TRIANGLE)
        self.convert(robot(shaped('<mesh filename="t.stl" scale="2 -1 1"/>')))
        self.assertBounds((0, -2, 0), (2, 0, 3))

    def test_collada_keeps_its_axes_whichever_it_calls_up(self):
        for up in "XYZ":
            with self.subTest(up):
                self.write("t.dae", COLLADA.format(up))
                self.convert(robot(shaped('<mesh filename="t.dae"/>')))
                self.assertBounds((0, 0, 0), (1, 2, 3))

    def test_a_colour_is_found_by_name(self):
        ball = '<sphere radius="1"/>'
        self.convert(robot(
            shaped(ball, '<material name="top"/>', "a"), shaped(ball, '<material name="c"/>', "b"),
            shaped(ball, '<material name="c"><color rgba="0 1 0 0.5"/></material>', "c"),
            '<material name="top"><color rgba="1 0 0 1"/></material>'))
        self.assertEqual([draw["color"] for draw in self.trace("a.mm")[0]["draws"]],
                         [[1, 0, 0, 1], [0, 1, 0, 0.5], [0, 1, 0, 0.5]])

    def test_a_robot_with_no_visuals_shows_its_collision_shapes(self):
        self.convert(robot(shaped('<box size="2 2 2"/>', tag="collision")))
        self.assertBounds((-1, -1, -1), (1, 1, 1))

    def test_where_a_mesh_is_looked_for(self):
        for place, written, options in (
                ("ws/arm/meshes/1.stl", "package://arm/meshes/1.stl", []),
                ("ws/other/2.stl", "package://other/2.stl", []),
                ("ws/arm/meshes/3.stl", "package://renamed/meshes/3.stl", []),
                ("far/4.stl", "package://arm/4.stl", ["--package", "a=ws", "--package=arm=far"]),
                ("ws/arm/meshes/5.STL", "..\\meshes\\5.stl", []),
                ("far/6 {}.stl", f"file://{self.folder}/far/6 {{}}.stl", [])):
            with self.subTest(written):
                self.write(place, TRIANGLE)
                self.assertEqual(self.convert(robot(shaped(f'<mesh filename="{written}"/>')),
                                              *options, path="ws/arm/urdf/a.urdf"), "")
                self.assertIn(f'= "{place}"\n', self.program())

    def test_paths_count_from_the_program(self):
        self.write("in/t.stl", TRIANGLE)
        self.write("in/a.urdf", robot(shaped('<mesh filename="t.stl"/>')))
        (self.folder / "out/deep").mkdir(parents=True)
        self.mm("import", "in/a.urdf", "-o", "out/deep/a.mm")
        self.assertIn('"../../in/t.stl"', (self.folder / "out/deep/a.mm").read_text())


class Files(Importing):
    def test_as_people_save_it(self):
        text = robot(links("é", "b"), joint("j", "é", "b", '<origin xyz=" 1\t+2\n3. "/>' + LIMIT))
        self.convert(text)
        clean = self.program()
        for form in (text.encode("utf-16"), text.encode("utf-8-sig"), text.encode("latin-1"),
                     text.replace("\n", "\r\n"), "\n <!-- ----- Licence -- -->\n" + text):
            self.convert(form)
            self.assertEqual(self.program(), clean)

    def test_what_is_left_out_gets_a_warning(self):
        two = links("a", "b")
        for parts, warning in (
                ([shaped('<mesh filename="package://arm/m.stl"/>')], "--package arm=DIR"),
                ([shaped('<mesh filename="m.stl"/>')], "a.urdf:3:34: warning: cannot find 'm.stl'"),
                ([shaped("<cone/>")], "no box, sphere"),
                ([shaped('<sphere radius="1"/>', '<material name="m"/>')], "no material 'm'"),
                ([two], "no joint connects 'b' to 'a'"),
                ([two, joint("j", "a", "b", "")], "no <limit>, so it moves freely"),
                ([two, joint("j", "a", "b", '<limit lower="1"/>')], "lower limit above"),
                ([two, joint("j", "a", "b", "", "floating")], "held at its origin")):
            with self.subTest(warning):
                self.assertIn(warning, self.convert(robot(*parts)))

    def test_a_fault_gets_an_error_and_writes_nothing(self):
        abc = links("a", "b", "c")
        laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        for text, error in (
                ("", "no element found"),
                (robot(abc)[:-5], "a.urdf:4:1: error: cannot read this as XML"),
                ("<sdf/>", "starts with <robot>, not <sdf>"),
                (robot(), "no <link>"),
                (robot("<link/>"), "this link has no name"),
                (robot(links("a", "a")), "also named 'a'"),
                (robot(abc, joint("j", "a", "d")), "no link 'd' to be the child of 'j'"),
                (robot(abc, '<joint name="j" type="fixed"/>'), "needs a <parent"),
                (robot(abc, joint("j", "a", "b", kind="ball")), "is 'ball', but must be"),
                (robot(abc, joint("j", "a", "a")), "a loop"),
                (robot(abc, joint("j", "b", "c"), joint("k", "c", "b")), "a loop"),
                (robot(abc, joint("j", "a", "c"), joint("k", "b", "c")), "a loop"),
                (robot(abc, joint("j", "a", "b", '<axis xyz="0 0 0"/>')), "no direction"),
                (robot(abc, joint("j", "a", "b", '<mimic joint="k"/>')), "no joint 'k'"),
                (robot(abc, joint("j", "a", "b", '<mimic joint="k"/>'),
                       joint("k", "b", "c", '<mimic joint="j"/>')), "mimics itself"),
                (robot(shaped("<box/>")), "a box needs a size"),
                (robot(shaped('<box size="1 2"/>')), "three numbers"),
                (robot(shaped('<sphere radius="0,5"/>')), "radius is '0,5'"),
                (robot(shaped('<sphere radius="1e99"/>')), "must be a number"),
                (robot(shaped('<sphere radius="${r}"/>')), "xacro FILE > robot.urdf"),
                (robot('<xacro:include filename="b"/>'), "xacro FILE > robot.urdf"),
                (f'<!DOCTYPE r [<!ENTITY e0 "ha">{laughs}]><robot name="&e12;"/>', "expand"),
                ('<!DOCTYPE r [<!ENTITY e "&e;">]><robot name="&e;"/>', "recursive entity")):
            with self.subTest(error):
                self.assertIn(error, self.convert(text, status=1))
                self.assertFalse((self.folder / "a.mm").exists())

    def test_wrong_calls(self):
        for options in (["--name", "2a"], ["--name", "a b"], ["--name", ""], ["--scale", "2"],
                        ["--package", "a"], ["--package", "a=absent"]):
            with self.subTest(options):
                self.convert(robot(links("a")), *options, status=2)


if __name__ == "__main__":
    unittest.main()

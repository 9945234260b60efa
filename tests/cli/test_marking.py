"""mm test --against."""
import json
import os
import random
import subprocess
import unittest

from harness import MM, Case

ARM = """duration 4
rotate z tau*t/2
translate x {k}
joint "elbow"
drawBox 0,0,0, {k},0.2*{k},0.1*{k}
translate x {k}
joint "hand"
drawSphere 0.3*{k}
"""
RIGHT = {
    "colour": "color 1, 0, 0\nmaterial 1, 0.2\n" + ARM,
    "order": "rotate z pi*t\ntranslate x 2*{k}\ndrawSphere 0.3*{k}\ntranslate x -{k}\n"
             "drawBox 0,0,0, {k},0.2*{k},0.1*{k}\n",
    "centred": ARM.replace("drawBox 0,0,0, {k},0.2*{k},0.1*{k}",
                           "push\nscale {k}\ntranslate 0.5, 0.1, 0.05\n"
                           "drawBox -0.5,-0.1,-0.05, 0.5,0.1,0.05\npop"),
    "corners": ARM.replace("0,0,0, {k},0.2*{k},0.1*{k}", "{k},0,0.1*{k}, 0,0.2*{k},0"),
    "turned": ARM.replace("drawSphere 0.3*{k}", "rotate y t\nscale 0.3*{k}\ndrawSphere 1"),
    "hidden": ARM + "scale 0\ndrawCone 1, 1\n",
}
WRONG = {
    "swapped": (ARM.replace("rotate z tau*t/2\ntranslate x {k}", "translate x {k}\nrotate z pi*t"),
                "swapped.mm:5: "),
    "still": (ARM.replace("tau*t/2", "0"), "but the drawBox of ref.mm:5 is at"),
    "aliased": (ARM.replace("tau*t/2", "tau*t/2 + 2*tau*t"), "aliased.mm:5: "),
    "thicker": (ARM.replace("0.3*{k}", "0.301*{k}"), "sized or shaped otherwise"),
    "missing": (ARM.replace("drawSphere", "#"), "nothing matches the drawSphere of ref.mm:8"),
    "extra": (ARM + "drawCone {k}, {k}\n", "extra.mm:9: at time 0, this drawCone"),
    "faulty": (ARM + "drawSpere 1\n", "faulty.mm:9: "),
    "runaway": ("repeat 1e12\nrotate x 1\nend\n", "instructions"),
}


class Marking(Case):
    def mark(self, *arguments, status):
        done = self.mm("test", "--against", "ref.mm", "--json", "--limit", "instructions=100000",
                       *arguments, status=status)
        self.assertEqual(done.stderr, "")
        return {row["file"]: row for row in map(json.loads, done.stdout.splitlines())}

    def passes(self, reference, answer, options=""):
        self.write("ref.mm", reference)
        self.write("a.mm", answer)
        self.mm("check", "a.mm")
        lines = subprocess.run([MM, "test", "--against", "ref.mm", "a.mm", *options.split()],
                               cwd=self.folder, capture_output=True, text=True).stdout
        self.assertRegex(lines, r"^(ok  |FAIL)  a.mm.*\n. passed")
        return lines.startswith("ok")

    def test_right_answers_pass_and_wrong_ones_fail_at_any_scale(self):
        for k in ("1", "0.00001", "100000"):
            self.write("ref.mm", ARM.format(k=k))
            for name, text in RIGHT.items():
                self.write(f"{name}.mm", text.format(k=k))
            for name, (text, _) in WRONG.items():
                self.write(f"{name}.mm", text.format(k=k))
            before = sorted(self.folder.iterdir())
            rows = self.mark(*(f"{name}.mm" for name in (*WRONG, *RIGHT)), status=1)
            self.assertEqual([name for name, row in rows.items() if row["passed"]],
                             [f"{name}.mm" for name in RIGHT])
            for name, (_, reason) in WRONG.items():
                self.assertIn(reason, rows[f"{name}.mm"]["reason"])
            self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_one_solid_has_many_spellings(self):
        square = "mesh m\nface\npoint -1,0,1\npoint 1,0,1\npoint 1,0,-1\npoint -1,0,-1\nend\n"
        for a, b, same in [
            ("drawCylinder 1, 2", "translate y 2\nrotate x pi\nrotate y 1\ndrawCylinder 1,2", True),
            ("drawCylinder 1, 2", "translate y 2\ndrawCylinder 1, -2", True),
            ("drawCone 1, 2", "translate y 2\nrotate x pi\ndrawCone 1, 2", False),
            ("drawCone 1, 2", "drawCylinder 1, 2", False),
            ("drawRod 1,1,0, 0.1", "translate 1,1,0\ndrawRod -1,-1,0, 0.1", True),
            ("drawRod 0,0,0, 1", "drawSphere 1", True),
            ("drawSphere 1", "drawSprite 2", False),
            ("drawSphere 1", "drawBox -1,-1,-1, 1,1,1", False),
            ("drawPlane 2, 4", "drawBox -1,0,-2, 1,0,2", True),
            ("drawBox 0,0,0, 1,2,3", "rotate y pi/2\ndrawBox -3,0,0, 0,2,1", True),
            ("drawBox 0,0,0, 1,1,1", "scale -1, 1, 1\ndrawBox -1,0,0, 0,1,1", True),
            ("drawBox -1,-1,-1, 1,1,1", "rotate y 0.01\ndrawBox -1,-1,-1, 1,1,1", False),
            ("coin none, none, 6", "rotate x tau/6\ncoin none, none, 6", True),
            ("coin none, none, 6", "rotate x tau/12\ncoin none, none, 6", False),
            ("drawPlane 2, 2", square + "texturedModel m", True),
            ("drawPlane 2, 2", square.replace("point 1,0,1\n", "point 0,0,0\npoint 1,0,1\n")
             + "texturedModel m", False),
        ]:
            with self.subTest(a=a, b=b):
                self.assertEqual(self.passes(a, b), same)

    def test_shuffled_shapes_pass_and_any_one_that_moves_is_found(self):
        rng = random.Random(5)
        lines = [f"push; translate {rng.randrange(5)}, {rng.randrange(5)}, {i % 7}; "
                 f"rotate y {rng.random()}; {rng.choice(['drawCone 1, 2', 'drawBox 0,0,0, 1,2,3'])}"
                 "; pop\n".replace("; ", "\n") for i in range(200)]
        self.write("ref.mm", "".join(lines))
        rng.shuffle(lines)
        self.write("class/same.mm", "".join(lines))
        for i in range(0, 200, 20):
            moved = lines[i].replace("push\n", "push\ntranslate z 0.01\n")
            self.write(f"class/{i}.mm", "".join([*lines[:i], moved, *lines[i + 1:]]))
        rows = self.mark("class", "--time", "0", status=1)
        self.assertTrue(rows.pop("class/same.mm")["passed"])
        for i in range(0, 200, 20):
            self.assertRegex(rows[f"class/{i}.mm"]["reason"], f"^class/{i}.mm:{5 * i + 5}: ")

    def test_the_teacher_is_told_that_lines_are_not_compared(self):
        self.write("ref.mm", "drawSphere 1\ndrawLine 0,0,0, 2,0,0")
        done = self.mm("test", "--against", "ref.mm", self.write("a.mm", "drawSphere 1"))
        self.assertIn("ref.mm: warning: the lines of drawLine are not compared", done.stderr)

    def test_joints_are_compared_by_name_and_whole_matrix(self):
        arm = ARM.format(k=1)
        self.assertTrue(self.passes(arm, arm.replace("draw", "#") + 'joint "own"', "--by joints"))
        for change in (('"hand"', '"paw"'), ('joint "hand"', 'rotate x 0.01\njoint "hand"'),
                       ('joint "hand"', 'scale 2\njoint "hand"')):
            self.assertFalse(self.passes(arm, arm.replace(*change), "--by joints"))

    def test_only_the_given_times_count(self):
        self.assertTrue(self.passes("drawSphere 1 + t", "drawSphere 1 + t*t", "--time 0:1:1"))
        self.assertFalse(self.passes("drawSphere 1 + t", "drawSphere 1 + t*t", "--time 0:1:0.5"))

    def test_a_reference_with_nothing_to_compare_passes_no_one(self):
        self.write("ref.mm", "drawSphere 1")
        self.write("empty.mm", "")
        for call, cause in ((("ref.mm", "--by", "joints"), "names no joint"),
                            (("empty.mm",), "draws no shape"), (("absent.mm",), "absent.mm")):
            done = self.mm("test", "empty.mm", "--against", *call, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(cause, done.stderr)

    def test_a_folder_leaves_out_the_reference_and_names_stay_on_their_lines(self):
        self.write("ref.mm", "drawSphere 1")
        self.assertIn("no .mm file", self.mark(".", status=1)["."]["reason"])
        self.write("a\nok    b.mm", 'print "chatter"')
        self.write(os.fsdecode(b"\xe9.mm"), "drawSphere 1")
        self.assertEqual(list(self.mark(".", status=1)), ["./a\nok    b.mm", "./\ufffd.mm"])
        lines = self.mm("test", "--against", "ref.mm", ".", status=1).stdout.splitlines()
        self.assertEqual([line[:4] for line in lines], ["FAIL", "ok  ", "1 pa"])

    def test_a_golden_file_beside_an_answer_points_here(self):
        self.write("ref.mm", "drawSphere 1")
        self.write("answer.mm", "drawSphere 2")
        self.mm("test", "--update", "ref.mm")
        for call in (("ref.golden", "answer.mm"), ("answer.mm", "ref.golden")):
            done = self.mm("test", *call, status=1)
            self.assertIn("mm test --against ref.mm answer.mm", done.stderr)
            self.assertNotIn("--update", done.stdout + done.stderr)
        for call in (("--against", "ref.golden"), ("--against", "ref.mm", "--update"),
                     ("--by", "joints"), ("--against", "ref.mm", "--by", "smell")):
            self.mm("test", "answer.mm", *call, status=2)


if __name__ == "__main__":
    unittest.main()

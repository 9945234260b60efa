"""Bad input and failed output: each ends with its cause, and loses nothing."""
import os
import signal
import subprocess
import unittest

from harness import MM, PROGRAMS, Case, disk_full_at

READERS = ("check", "asm", "dis", "trace", "bench")
ENDLESS_TRACE = "repeat 100000\ndrawSphere 1\nend\n"


class BadInput(Case):
    def refused(self, name, cause, commands=READERS):
        for command in commands:
            with self.subTest(command=command, name=name):
                done = self.mm(command, name, status=1)
                self.assertRegex(done.stderr, f"^{name}[:0-9]*: error: .*({cause})")
                self.assertEqual(done.stdout, "")

    def test_an_empty_program_is_valid_and_draws_nothing(self):
        self.write("empty.mm", "")
        for command in READERS:
            self.assertEqual(self.mm(command, "empty.mm").stderr, "")
        self.assertEqual(self.trace("empty.mmb")[0]["draws"], [])

    def test_a_missing_file(self):
        self.refused("gone.mm", "No such file")

    def test_a_folder(self):
        (self.folder / "folder.mm").mkdir()
        self.refused("folder.mm", "directory|folder")

    def test_a_binary_file(self):
        self.write("noise.mm", bytes(range(256)) * 4)
        self.refused("noise.mm", "text")

    def test_motion_capture_in_place_of_a_program(self):
        self.write("walk.bvh", "HIERARCHY\n")
        self.refused("walk.bvh", "mm import")

    def test_a_file_without_end(self):
        done = self.mm("check", "/dev/zero", "--limit", "source=100000", status=1)
        self.assertIn("--limit source=N", done.stderr)

    def test_an_unreadable_file(self):
        self.write("secret.mm", "").chmod(0)
        self.folder.chmod(0o755)
        done = self.mm_as_a_user("check", "secret.mm")
        self.assertEqual(done.returncode, 1)
        self.assertIn("Permission denied", done.stderr)

    def mm_as_a_user(self, *arguments):
        """Root may read anything, so it runs a copy of mm as nobody."""
        user = 65534 if os.geteuid() == 0 else None
        copy = self.write("mm", MM.read_bytes())
        copy.chmod(0o755)
        try:
            return subprocess.run([copy, *arguments], cwd=self.folder, user=user, text=True,
                                  capture_output=True)
        except PermissionError:
            self.skipTest("no other user can run a program in the temporary folder")

    def test_bytecode_that_is_cut_or_altered(self):
        self.mm("asm", PROGRAMS / "humanoid.mm", "-o", "whole.mmb")
        whole = (self.folder / "whole.mmb").read_bytes()
        altered = bytearray(whole)
        altered[len(whole) // 2] ^= 1
        for content in (b"", whole[:3], whole[:len(whole) // 2], whole[:-1], altered):
            self.write("bad.mmb", content)
            self.refused("bad.mmb", "", commands=("check", "dis", "trace"))

    def test_endless_recursion_and_a_runaway_loop(self):
        self.write("deep.mm", "def again\nagain\nend\nagain\n")
        self.refused("deep.mm", "--limit calls=N", commands=("trace", "bench"))
        self.write("long.mm", "repeat 1e15\nrotate y 0.1\nend\n")
        done = self.mm("trace", "long.mm", "--steps", "--limit", "instructions=1e6", status=1)
        self.assertIn("--limit instructions=N", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_bad_input_file(self):
        self.write("a.mm", "")
        self.write("in.txt", "0 down w\n1 jump\n")
        self.assertIn("in.txt:2:", self.mm("trace", "a.mm", "--input", "in.txt", status=1).stderr)
        self.assertIn("gone.txt", self.mm("trace", "a.mm", "--input", "gone.txt", status=1).stderr)

    def test_check_goes_through_every_file_and_passes_warnings(self):
        self.write("warns.mm", "push\n")
        self.write("one.mm", "pop\n")
        self.write("two.mm", "\n  rotat x 1\n")
        self.assertIn("warns.mm:1:1: warning: ", self.mm("check", "warns.mm").stderr)
        done = self.mm("check", "one.mm", "two.mm", "warns.mm", status=1)
        self.assertRegex(done.stderr, r"(?s)^one.mm:1:1: error: .*\ntwo.mm:2:3: error: "
                                      r"[^\n]*\n    rotat x 1\n    \^\n.*warns.mm:1:1: warning")
        self.assertEqual(done.stdout, "")


class Assembling(Case):
    def test_the_output_lies_beside_the_source_and_is_the_same_every_time(self):
        self.write("v1.0/arm.left.mm", "drawSphere 1\n")
        self.mm("asm", "v1.0/arm.left.mm")
        self.mm("asm", "arm.left.mm", "-o", "../again.mmb", cwd=self.folder / "v1.0")
        self.assertEqual((self.folder / "v1.0/arm.left.mmb").read_bytes(),
                         (self.folder / "again.mmb").read_bytes())

    def test_every_program_and_its_bytecode_give_the_same_output(self):
        for program in sorted(PROGRAMS.glob("*.mm")):
            self.mm("asm", program, "-o", "packed.mmb")
            few = ["--set", "figures=70"] if program.name == "crowd.mm" else []
            for command in (["dis"], ["trace", "--time", "0.3", *few],
                            ["trace", "--json", "--time", "0.3", *few]):
                with self.subTest(program=program.name, command=command):
                    self.assertTrue(self.mm(*command, program).stdout
                                    == self.mm(*command, "packed.mmb").stdout)

    def test_bytecode_is_known_by_its_bytes(self):
        self.write("a.mm", "drawSphere 1\n")
        self.mm("asm", "a.mm", "-o", "packed")
        self.assertEqual(self.mm("trace", "packed").stdout, self.mm("trace", "a.mm").stdout)

    @unittest.skipUnless(os.path.exists("/dev/fd"), "descriptors have no names here")
    def test_a_program_may_come_down_a_pipe(self):
        self.assertIn("drawSphere 1", self.mm("trace", "/dev/stdin", input="drawSphere 1").stdout)

    def test_strip_leaves_out_the_source_but_not_the_line(self):
        self.write("a.mm", "# private words\ntranslate x 1/t\n")
        self.mm("asm", "a.mm", "--strip")
        self.assertNotIn(b"private", (self.folder / "a.mmb").read_bytes())
        self.assertIn("a.mm:2:", self.mm("trace", "a.mmb", status=1).stderr)
        self.assertIn("  a.mm:2\n", self.mm("dis", "a.mmb").stdout)


class FailedOutput(Case):
    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def loses_nothing(self, *call, cause, **options):
        before = self.contents()
        self.assertIn(cause, self.mm(*call, status=1, **options).stderr)
        self.assertEqual(self.contents(), before)

    def test_a_failed_assembly(self):
        self.write("a.mm", "pop\n")
        self.write("a.mmb", "earlier")
        self.loses_nothing("asm", "a.mm", cause="a.mm:1:1: error")

    def test_an_output_that_is_an_input_under_any_name(self):
        self.write("a.mm", 'include "part.txt"\n')
        self.write("part.txt", "drawSphere 1\n")
        self.mm("asm", "a.mm")
        (self.folder / "soft.mmb").symlink_to("a.mm")
        os.link(self.folder / "a.mm", self.folder / "hard.mmb")
        (self.folder / "a.golden").symlink_to("a.mm")
        for output in ("a.mm", "./a.mm", "soft.mmb", "hard.mmb", "part.txt"):
            self.loses_nothing("asm", "a.mm", "-o", output, cause="would replace the input")
        self.loses_nothing("asm", "a.mmb", cause="would replace the input")
        self.loses_nothing("test", "--update", "a.mm", "--steps", cause="would replace the input")

    def test_an_output_named_as_source(self):
        self.write("a.mm", "")
        self.write("b.mm", "drawSphere 1\n")
        self.loses_nothing("asm", "a.mm", "-o", "b.mm", cause=".mmb")

    def test_a_missing_folder(self):
        self.write("a.mm", "")
        self.loses_nothing("asm", "a.mm", "-o", "gone/a.mmb", cause="No such file")

    def test_a_disk_that_fills(self):
        self.write("a.mm", (PROGRAMS / "humanoid-basic.mm").read_text())
        self.write("a.mmb", "earlier")
        self.write("a.golden", "earlier")
        for call in (["asm", "a.mm"], ["test", "--update", "a.mm", "--steps"]):
            self.loses_nothing(*call, cause="File too large", **disk_full_at(200))

    def test_standard_output_on_a_full_disk(self):
        self.write("a.mm", "drawSphere 1\n")
        for call in ("trace a.mm", "dis a.mm", "bench a.mm", "test --update a.mm", "--help"):
            with self.subTest(call), open("/dev/full", "w") as full:
                done = subprocess.run([MM, *call.split()], cwd=self.folder, stdout=full,
                                      stderr=subprocess.PIPE, text=True)
                self.assertEqual(done.returncode, 1)
                self.assertIn("No space left", done.stderr)

    def start(self, *call):
        return subprocess.Popen([MM, *call], cwd=self.folder, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def test_a_closed_pipe_ends_a_trace_quietly(self):
        self.write("a.mm", ENDLESS_TRACE)
        with self.start("trace", "a.mm", "--time", ",".join(["0"] * 10000)) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.stderr.read(), b"")
            self.assertEqual(process.wait(), 0)

    def test_ctrl_c_keeps_what_is_finished_and_leaves_the_rest_as_it_was(self):
        self.write("a.mm", "drawSphere 1\n")
        self.write("b.mm", 'print "begun"\nrepeat 1e15*t\nrotate y 0.1\nend\n')
        self.write("b.golden", "earlier")
        with self.start("test", "--update", "a.mm", "b.mm", "--time", "0,1",
                        "--limit", "instructions=1e15") as process:
            self.assertEqual(process.stderr.readline(), b"begun\n")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertCountEqual(self.contents(), ["a.mm", "a.golden", "b.mm", "b.golden"])
        self.assertEqual(self.contents()["b.golden"], b"earlier")
        self.mm("test", "a.mm")


if __name__ == "__main__":
    unittest.main()

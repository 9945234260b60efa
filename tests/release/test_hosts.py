"""C programs that were written against the release build against the present libraries."""
import os
import re
import shlex
import tempfile
from pathlib import Path

from releases import BUILD, NEW, OLD, RELEASE, SOURCE, Case, run

NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
RELEASED_HEADERS = [f"-I{RELEASE / part}/include" for part in ("vm", "grammar", "render")]


class Hosts(Case):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.new, cls.old = Path(scratch.name) / "new", Path(scratch.name) / "old"
        run("cmake", "--install", BUILD, "--prefix", cls.new)
        run("cmake", "--install", RELEASE / "build", "--prefix", cls.old)

    def build(self, prefix, source, package, *flags):
        folder = next(prefix.rglob("motionmachine.pc")).parent
        found = run("pkg-config", "--cflags", "--libs", *package.split(),
                    env={**os.environ, "PKG_CONFIG_PATH": str(folder)})
        run("cc", "-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types",
            *flags, f"-I{RELEASE}", source, *shlex.split(found), "-o", self.folder / "host")
        return self.folder / "host"

    def check(self, source, package, *arguments, stdin=os.devnull):
        """The host prints what it did. With the released headers, it stands for an object file
        that nobody has compiled again."""
        outputs = []
        for prefix, flags in ((self.old, []), (self.new, []), (self.new, RELEASED_HEADERS)):
            with open(stdin, "rb") as stream:
                outputs.append(run(self.build(prefix, source, package, *flags), *arguments,
                                   stdin=stream, env=NO_DISPLAY))
        self.assertTrue(outputs[0])
        self.assertEqual(outputs, outputs[:1] * 3)

    def assembled(self, name):
        run(OLD, "asm", RELEASE / f"programs/{name}.mm", "-o", self.folder / "a.mmb")
        return self.folder / "a.mmb"

    def test_the_example_with_a_loop_of_its_own(self):
        self.check(RELEASE / "programs/c/embed.c", "motionmachine", self.assembled("humanoid"),
                   "stride")

    def test_a_game_played_with_input_gives_the_same_bits(self):
        self.check(RELEASE / "tests/ports/replay.c", "motionmachine", stdin=self.assembled("coins"))

    def test_the_benchmarks_give_the_same_bits(self):
        programs = sorted(RELEASE.glob("tests/bench/crowd/*.mm"))
        self.assertGreater(len(programs), 5)
        digests = []
        for prefix, mm in ((self.new, NEW), (self.old, OLD)):
            host = self.build(prefix, RELEASE / "tests/ports/replay.c", "motionmachine", "-O1")
            digests.append({})
            for program in programs:
                run(mm, "asm", program, "-o", self.folder / "a.mmb")
                with open(self.folder / "a.mmb", "rb") as stream:
                    digests[-1][program.name] = run(host, stdin=stream)
        self.assertEqual(*digests)

    def test_the_releases_own_tests_of_the_matrix_machine(self):
        self.check(RELEASE / "tests/vm/machine.c", "motionmachine-grammar cmocka")

    def test_the_manuals_examples(self):
        examples = re.findall(r"```c\n([^`]*)```\n+```\n",
                              (RELEASE / "docs/embedding.md").read_text())
        self.assertEqual(len(examples), 2)
        for example in examples:
            (self.folder / "example.c").write_text(example)
            self.check(self.folder / "example.c", "motionmachine-grammar")

    def test_the_viewer(self):
        self.check(RELEASE / "tests/package/consumer/render.c", "motionmachine-render")
        self.build(self.new, RELEASE / "programs/c/humanoid.c", "motionmachine-render")

    def test_the_cmake_targets(self):
        run("cmake", "-S", RELEASE / "tests/package/consumer", "-B", self.folder,
            f"-DCMAKE_PREFIX_PATH={self.new}", "-DPARTS=vm;grammar;render")
        run("cmake", "--build", self.folder)
        self.assertEqual(run(self.folder / "uses_grammar"), "7\n")

    def test_every_public_name_is_still_public(self):
        now, then = (set((tree / "tests/package/symbols.txt").read_text().split())
                     for tree in (SOURCE, RELEASE))
        self.assertEqual(then - now, set())

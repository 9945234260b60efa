"""Programs, commands and stored files that worked with the release still work, and alike."""
import functools
import re

from releases import CORRECTED, NEW, OLD, RELEASE, SOURCE, Case, attempt, files_of, run

TIMES = ["--time", "0,0.37,1.5"]
# For programs whose traces would otherwise be very long or slow.
SHORTER = {"crowd.mm": [*TIMES, "--set", "figures=40"], "aim.mm": ["--time", "0.04"]}


@functools.cache
def released_programs(tree, pattern="*.mm"):
    """Those of the tree that the release assembles. The rest are parts, or use newer words.
    The benchmarks draw too much to trace, so test_hosts.py compares digests of them."""
    found = [path for path in files_of(tree, pattern) if "bench" not in path.relative_to(tree).parts
             and attempt(OLD, "check", path).returncode == 0]
    assert len(found) >= 5, found
    return found


def trace(mm, file, program, *options):
    return run(mm, "trace", file, "--seed", 7, *SHORTER.get(program.name, TIMES), *options)


@functools.cache
def released_trace(program):
    return trace(OLD, program, program, "--json")


def uncorrected():
    return [path for path in released_programs(RELEASE)
            if str(path.relative_to(RELEASE)) not in CORRECTED]


class Sources(Case):
    def test_each_gives_the_same_trace(self):
        for program in uncorrected():
            with self.subTest(program):
                self.assertSameText(trace(NEW, program, program, "--json"), released_trace(program))

    def test_each_instruction_gives_the_same_steps_as_text_and_as_json(self):
        for program in files_of(RELEASE, "instructions/*.mm"):
            for form in ([], ["--json"]):
                with self.subTest((program, form)):
                    self.assertSameText(*(trace(mm, program, program, "--steps", *form)
                                          for mm in (NEW, OLD)))

    def test_a_correction_is_listed_only_if_it_changes_the_trace(self):
        for name in CORRECTED:
            program = RELEASE / name
            self.assertNotEqual(trace(NEW, program, program, "--json"), released_trace(program))

    def test_a_word_that_is_new_to_the_language_still_serves_as_a_name(self):
        def words(tree):
            tables = ("vm/program/opcode_table.h", "grammar/tree/words.h")
            return {word for table in tables
                    for word in re.findall(r'"([A-Za-z]\w*)"', (tree / table).read_text())}

        uses = ("var {0} = t + 2\ntranslate x {0}\ndrawSphere 1\n",
                "func {0}(a) = a + 2\ntranslate x {0}(t)\ndrawSphere 1\n",
                "push\n  {0} 2\npop\ndef {0} size\n  drawSphere size\nend\n")
        program = self.folder / "a.mm"
        for word in ["unclaimed", *sorted(words(SOURCE) - words(RELEASE))]:
            for use in uses:
                program.write_text(use.format(word))
                then = attempt(OLD, "trace", program, "--json")
                self.assertTrue(then.returncode == 0 or word != "unclaimed", then.stderr)
                if then.returncode == 0:
                    with self.subTest(program.read_text()):
                        self.assertSameText(run(NEW, "trace", program, "--json"), then.stdout)


class Stored(Case):
    def test_bytecode_that_the_release_writes(self):
        for program in uncorrected():
            with self.subTest(program):
                run(OLD, "asm", program, "-o", self.folder / "a.mmb")
                self.assertSameText(trace(NEW, self.folder / "a.mmb", program, "--json"),
                                    released_trace(program))

    def test_bytecode_that_the_release_holds(self):
        for file in files_of(RELEASE, "*.mmb"):
            with self.subTest(file):
                self.assertSameText(*(run(mm, "trace", file, "--json", "--time", "0,1.5")
                                      for mm in (NEW, OLD)))

    def test_golden_files(self):
        goldens = [path for path in files_of(RELEASE, "*.golden")
                   if path.with_name(path.name.split(".")[0] + ".mm") in uncorrected()]
        self.assertGreater(len(goldens), 10)
        run(NEW, "test", *goldens)

    def test_input_recordings(self):
        for recording in files_of(RELEASE, "*.input"):
            for program in ("programs/coins.mm", "tests/cli/version1/steer.mm"):
                with self.subTest((recording, program)):
                    now, then = (attempt(mm, "trace", RELEASE / program, "--input", recording,
                                         "--time", "0.5,3", "--json") for mm in (NEW, OLD))
                    self.assertEqual(now.returncode, then.returncode, now.stderr)
                    self.assertSameText(now.stdout, then.stdout)


class Backwards(Case):
    def test_the_release_plays_new_bytecode_that_uses_no_new_word(self):
        for program in uncorrected() + released_programs(SOURCE, "programs/*.mm"):
            with self.subTest(program):
                run(NEW, "asm", program, "-o", self.folder / "a.mmb")
                self.assertSameText(trace(OLD, self.folder / "a.mmb", program, "--json"),
                                    released_trace(program))


class Commands(Case):
    def test_every_command_option_and_limit_is_still_there(self):
        def listed(mm, *topic):
            return set(re.findall(r"^  (?:-\w, )?([-\w]+)", run(mm, "help", *topic), re.M)) - {"mm"}

        self.assertIn("trace", listed(OLD))
        for topic in [[], ["limits"], *([command] for command in listed(OLD))]:
            with self.subTest(topic):
                self.assertEqual(listed(OLD, *topic) - listed(NEW, *topic), set())

    def test_no_limit_is_lower(self):
        now, then = (dict(re.findall(r"^  (\w+) +(\d+)", run(mm, "help", "limits"), re.M))
                     for mm in (NEW, OLD))
        self.assertIn("stack", then)
        for name, value in then.items():
            self.assertGreaterEqual(int(now[name]), int(value), name)

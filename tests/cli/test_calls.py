"""Help, the version, wrong calls, and the options that commands share."""
import re
import shlex
import unittest

from harness import SOURCE, Case

COMMANDS = "run render export import check trace test asm dis bench fmt lsp".split()


class Help(Case):
    def test_the_overview_lists_every_command(self):
        for word in ("--help", "-h", "help"):
            done = self.mm(word)
            self.assertCountEqual(re.findall(r"^  (\w+) ", done.stdout, re.M), COMMANDS)
            self.assertEqual(done.stderr, "")

    def test_each_command_has_help_that_fits_a_terminal(self):
        for command in COMMANDS:
            text = self.mm(command, "--help").stdout
            self.assertTrue(text.startswith(f"Usage: mm {command} "), text)
            self.assertEqual(self.mm("help", command).stdout, text)
            self.assertLessEqual(max(map(len, text.splitlines())), 100, command)

    def test_the_version_is_the_projects(self):
        version = re.search(r"project\(\w+ VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())
        for call in (["--version"], ["trace", "--version"]):
            self.assertEqual(self.mm(*call).stdout, f"Motion Machine {version[1]}\n")

    def test_limits_are_listed_with_their_defaults(self):
        self.assertRegex(self.mm("help", "limits").stdout, r"\n  stack +4096 ")


class WrongCalls(Case):
    def test_each_says_why_and_has_status_2(self):
        self.write("a.mm", "param stride = 1, 0, 2\n")
        for call, cause in [
            ("", "Usage: mm"),
            ("tarce a.mm", "did you mean 'trace'"),
            ("--verison", "did you mean '--version'"),
            ("frobnicate", "unknown command 'frobnicate'"),
            ("help frobnicate", "unknown command 'frobnicate'"),
            ("a.mm", "mm run a.mm"),
            ("trace", "no file is named"),
            ("trace ''", "name is empty"),
            ("trace a.mm b.mm", "it takes one file"),
            ("trace a.mm --tmie 1", "did you mean '--time'"),
            ("trace a.mm --wobble", "unknown option '--wobble'"),
            ("trace a.mm --time", "needs a value"),
            ("trace a.mm --time 1,", "needs seconds"),
            ("trace a.mm --time 1s", "needs seconds"),
            ("trace a.mm --time nan", "needs seconds"),
            ("trace a.mm --time 1e999", "needs seconds"),
            ("trace a.mm --time 1 --time 2", "in one list"),
            ("trace a.mm --json=1", "takes no value"),
            ("trace a.mm --set stride", "name and a number"),
            ("trace a.mm --set stride=1,5", "name and a number"),
            ("trace a.mm --set strid=1", "did you mean 'stride'"),
            ("trace a.mm --set unheard=1", "'mm dis' lists them"),
            ("trace a.mm --seed -1", "whole number"),
            ("trace a.mm --seed 18446744073709551616", "64 bits"),
            ("trace a.mm --threads 1025", "from 1 to 1024"),
            ("trace a.mm --limit stack=0", "above 0"),
            ("trace a.mm --limit stack=1.5", "whole number"),
            ("trace a.mm --limit heap=5", "one of instructions"),
            ("trace a.mm --input=", "a file's name"),
            ("check a.mm --seed 1", "unknown option"),
            ("bench a.mm --frames 0", "from 1 to"),
        ]:
            with self.subTest(call):
                done = self.mm(*shlex.split(call), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")


class SharedOptions(Case):
    def x_of(self, *arguments):
        return self.trace("a.mm", *arguments)[0]["draws"][0]["matrix"][12]

    def test_set_outranks_the_program_and_an_event_outranks_set(self):
        self.write("a.mm", "var far = 1\ntranslate x far\ndrawSphere 1\n")
        self.write("in.txt", "1 set far 7\n")
        self.assertEqual(self.x_of(), 1)
        self.assertEqual(self.x_of("--set", "far=2", "--set=far=-3"), -3)
        self.assertAlmostEqual(self.x_of("--set", "far=180deg"), 3.141593, 5)
        self.assertEqual(self.x_of("--set", "far=2", "--input", "in.txt", "--time", 0.5), 2)
        self.assertEqual(self.x_of("--set", "far=2", "--input", "in.txt", "--time", 1), 7)

    def test_the_seed_chooses_the_run(self):
        self.write("a.mm", "state r = 0\non start\nset r = random()\nend\n"
                           "translate x r\ndrawSphere 1\n")
        self.assertEqual(self.x_of(), self.x_of("--seed", 0))
        self.assertNotEqual(self.x_of("--seed", 2**64 - 1), self.x_of())

    def test_a_limit_holds_to_its_value(self):
        self.write("a.mm", "repeat 10\ndrawSphere 1\nend\n")
        self.mm("trace", "a.mm", "--limit", "draws=1e1")
        refused = self.mm("trace", "a.mm", "--limit", "draws=9", status=1)
        self.assertIn("--limit draws=N", refused.stderr)

    def test_options_may_come_first_and_a_file_may_start_with_a_dash(self):
        self.write("-a.mm", "drawSphere 1\n")
        self.assertIn("time 2", self.mm("trace", "--time=2", "--", "-a.mm").stdout)


if __name__ == "__main__":
    unittest.main()

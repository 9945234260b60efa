"""What `cmake --install` and `cpack` give, used from outside the checkout."""
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from consuming import ANSWERS, NO_DISPLAY, PackageCase, run
from harness import BUILD, PROGRAMS, SOURCE


class Installed(PackageCase):
    @classmethod
    def setUpClass(cls):
        """The tree is moved once it is installed, as an unpacked archive is."""
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        first = Path(scratch.name) / "first"
        run("cmake", "--install", BUILD, "--prefix", first)
        cls.prefix = first.rename(first.with_name("moved here"))
        cls.command = cls.prefix / "bin/mm"

    def test_mm_finds_all_that_the_examples_need_and_renders_one(self):
        examples = self.prefix / "share/motionmachine/programs"
        run(self.command, "check", *(examples / path.name for path in PROGRAMS.glob("*.mm")))
        run(self.command, "render", examples / "coins.mm", "-o", "a.png", "--size", "96x54",
            cwd=self.folder, env=NO_DISPLAY)
        size, colours = run("identify", "-format", "%wx%h %k", self.folder / "a.png").split()
        self.assertEqual(size, "96x54")
        self.assertGreater(int(colours), 100)
        self.assertIn("Usage: mmplay", run(self.prefix / "bin/mmplay", "--help"))

    def test_no_text_names_the_checkout(self):
        found = subprocess.run(["grep", "-rlIF", "-e", SOURCE, "-e", BUILD, self.prefix],
                               capture_output=True, text=True)
        self.assertEqual((found.returncode, found.stdout), (1, ""))

    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        headers = sorted(path.name for path in self.prefix.glob("include/motionmachine/*"))
        self.assertEqual(headers, sorted(path.name for path in SOURCE.glob("*/include/*/*.h")))
        for header in headers:
            for compiler in (["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]):
                run(*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only",
                    "-I", self.prefix / "include", "-",
                    input=f"#include <motionmachine/{header}>\n" * 2)

    def test_find_package(self):
        self.check_consumer(list(ANSWERS), f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_pkg_config_from_c_and_cpp(self):
        folder = next(self.prefix.rglob("motionmachine.pc")).parent
        for part, answer in ANSWERS.items():
            package = "motionmachine" if part == "vm" else f"motionmachine-{part}"
            flags = shlex.split(run("pkg-config", "--cflags", "--libs", package,
                                    env={**os.environ, "PKG_CONFIG_PATH": str(folder)}))
            source = shutil.copy(SOURCE / f"tests/package/consumer/{part}.c", self.folder)
            for compiler in ("cc", "c++"):
                run(compiler, source, *flags, "-o", self.folder / "a")
                self.assertEqual(run(self.folder / "a", env=NO_DISPLAY), answer)

    def test_the_shared_library_from_c_and_from_python(self):
        folder = next(self.prefix.rglob("libmotionmachine.so.1")).parent
        found = dict(os.environ, LD_LIBRARY_PATH=str(folder),
                     PKG_CONFIG_PATH=str(folder / "pkgconfig"))
        flags = run("pkg-config", "--cflags", "--libs", "motionmachine-shared", env=found)
        run("cc", SOURCE / "tests/package/consumer/grammar.c", *shlex.split(flags), "-o",
            self.folder / "a")
        self.assertEqual(run(self.folder / "a", env=found), ANSWERS["grammar"])

        script = [sys.executable, self.prefix / "share/motionmachine/programs/python/joints.py"]
        arm = self.write("arm.mm", 'rotate z t\ntranslate 2, 0, 1\njoint "hand"\n')
        self.assertEqual(run(*script, arm, math.pi / 6, env=found), "hand: 1.7321 1.0000 1.0000\n")
        with self.assertRaisesRegex(AssertionError, "bad.mm:1:1: error"):
            run(*script, self.write("bad.mm", "rotat z t"), 0, env=found)

    def test_the_language_server_answers(self):
        messages = [json.dumps({"jsonrpc": "2.0", **message}) for message in (
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"id": 2, "method": "shutdown"}, {"method": "exit"})]
        self.assertIn("hoverProvider", run(self.command, "lsp", input="".join(
            f"Content-Length: {len(text)}\r\n\r\n{text}" for text in messages)))

    @unittest.skipUnless((BUILD / "web/player.html").exists(), "./dev web has not been run")
    def test_mm_finds_the_player_and_exports_a_page(self):
        run(self.command, "export", PROGRAMS / "coins.mm", "-o", self.folder / "a.html")
        self.assertGreater((self.folder / "a.html").stat().st_size,
                           (BUILD / "web/player.html").stat().st_size)

    @unittest.skipUnless(shutil.which("groff"), "groff is absent")
    def test_the_manual_page_is_well_formed_and_has_every_option(self):
        done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou",
                               self.prefix / "share/man/man1/mm.1"], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        for command in re.findall(r"^  (\w+) ", run(self.command, "--help"), re.M):
            self.assertIn(f"   mm {command} ", done.stdout)
            for option in re.findall(r"^  (-[-\w]+)", run(self.command, command, "--help"), re.M):
                self.assertRegex(done.stdout, rf"\n +{option}\b")
        self.assertIn("stack=4096", done.stdout)

    def completions(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_mm "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}";'
                  'printf "%s\\n" "${COMPREPLY[@]}"')
        installed = self.prefix / "share/bash-completion/completions" / words[0]
        return sorted(run("bash", "-c", script, installed, self.prefix / "bin" / words[0],
                          *words[1:], cwd=self.folder).splitlines())

    @unittest.skipUnless(os.path.exists("/dev/fd"), "descriptors have no names here")
    def test_completion(self):
        for name in ("a b.mm", "a.mmb", "a.bvh", "a.txt", "arm/b.mm"):
            self.write(name, "")
        self.assertEqual(self.completions("mm", "t"), ["test", "trace"])
        self.assertEqual(self.completions("mm", "help", "li"), ["limits"])
        self.assertEqual(self.completions("mm", "trace", "--s"), ["--seed", "--set", "--steps"])
        self.assertEqual(self.completions("mm", "asm", "--o"), ["--output"])
        self.assertEqual(self.completions("mm", "run", "--limit", "st"), ["stack="])
        self.assertEqual(self.completions("mm", "run", "a"), ["a b.mm", "a.mmb", "arm"])
        self.assertEqual(self.completions("mm", "import", "a"), ["a.bvh", "arm"])
        self.assertEqual(self.completions("mm", "run", "--input", "a.t"), ["a.txt"])
        self.assertEqual(self.completions("mmplay", "a"), ["a.mmb", "arm"])

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "Debian's packaging tools are absent")
    def test_the_debian_package_holds_the_same_and_names_what_it_needs(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        package, = self.folder.glob("motionmachine_*.deb")
        run("dpkg-deb", "--extract", package, self.folder / "root")

        def files(prefix):
            return sorted(path.relative_to(prefix) for path in prefix.rglob("*") if path.is_file())

        self.assertEqual(files(self.folder / "root/usr"), files(self.prefix))
        for needed in ("libassimp", "libglfw", "libgl1-mesa-dri"):
            self.assertIn(needed, run("dpkg-deb", "--field", package, "Depends"))
        self.assertEqual(run(self.folder / "root/usr/bin/mm", "--version"),
                         run(self.command, "--version"))


if __name__ == "__main__":
    unittest.main()

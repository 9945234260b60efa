"""What `./dev setup` asks of each package manager. Scripts that take notes stand in for them."""
import re
import shutil
import subprocess
import unittest

from harness import SOURCE, Case

# Each has cmake installed already, and does not offer flex.
MANAGERS = {
    "apt-get": {"dpkg-query": '[ "$3" = cmake ] && echo installed', "apt-get": "",
                "apt-cache": '[ "$2" = flex ] || echo offered'},
    "dnf": {"rpm": '[ "$3" = cmake ]', "dnf": '[ "$4" = flex ] || echo offered'},
    "pacman": {"pacman": 'case "$*" in *test?cmake) ;; --deptest*|*print?flex) false; esac'},
    "brew": {"brew": 'case "$*" in list*cmake) ;; list*|info*flex) false; esac'},
}


class Setup(Case):
    def run_with(self, commands, user=0):
        """dev's messages, and the words of the last call that it made."""
        tools = self.folder / "bin"
        shutil.rmtree(tools, ignore_errors=True)
        tools.mkdir()
        for name in ("awk", "dirname", "env", "getconf", "grep", "tr"):
            (tools / name).symlink_to(shutil.which(name))
        for name, body in {"id": f"echo {user}", **commands}.items():
            script = f'#!/bin/sh\necho {name} "$@" >"{self.folder}/last"\n{body}\n'
            self.write(tools / name, script).chmod(0o755)
        last = self.write("last", "")
        done = subprocess.run([shutil.which("bash"), SOURCE / "dev", "setup"], text=True,
                              env={"PATH": str(tools)}, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr, last.read_text().split()

    def test_each_installs_what_is_missing_and_offered_by_its_own_names(self):
        for manager, glfw in zip(MANAGERS, ("libglfw3-dev", "glfw-devel", "glfw", "glfw")):
            with self.subTest(manager):
                messages, call = self.run_with(MANAGERS[manager])
                self.assertIn(f"{manager} has no flex", messages)
                self.assertEqual(call[0], manager)
                self.assertLessEqual({glfw, "bison"}, set(call))
                self.assertFalse({"cmake", "flex", "-"} & set(call))

    def test_it_says_what_to_install_where_it_cannot(self):
        self.assertRegex(self.run_with({})[0], "Install what Debian calls: .*libglfw3-dev")
        self.assertRegex(self.run_with(MANAGERS["dnf"], user=1000)[0], "As root, .*glfw-devel")

    def test_each_row_has_a_name_for_each_manager(self):
        tables = re.findall(r"_packages='\n(.*?)\n'", (SOURCE / "dev").read_text(), re.S)
        self.assertEqual({len(row.split()) for table in tables for row in table.splitlines()}, {4})


if __name__ == "__main__":
    unittest.main()

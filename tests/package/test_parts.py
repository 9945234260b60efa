"""Other builds of the source: its parts alone, and inside a host's own project."""
import os
import shutil
import unittest

from consuming import ANSWERS, NO_DISPLAY, PackageCase, build, run
from harness import PROGRAMS, SOURCE


class Parts(PackageCase):
    def check_parts(self, name, parts, packages):
        """pkg-config knows only `packages` here."""
        known = self.folder / "packages"
        known.mkdir()
        for package in packages:
            folder = run("pkg-config", "--variable=pcfiledir", package).strip()
            shutil.copy(f"{folder}/{package}.pc", known)
        bare = dict(os.environ, PKG_CONFIG_LIBDIR=str(known), PKG_CONFIG_PATH="")
        build(SOURCE, self.folder / "build", f"-DMM_PARTS={name}", "-DCMAKE_BUILD_TYPE=None",
              env=bare)
        prefix = self.folder / "prefix"
        run("cmake", "--install", self.folder / "build", "--prefix", prefix)
        self.assertCountEqual([path.name for path in prefix.rglob("*.a")],
                              [f"libmotionmachine-{part}.a" for part in parts])
        self.check_consumer(parts, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertNotRegex(run("ldd", self.folder / f"consumer/build/uses_{parts[-1]}"),
                            "GL|glfw|X11")

    def test_the_vm_alone(self):
        self.check_parts("vm", ["vm"], [])

    def test_the_vm_and_the_assembler(self):
        self.check_parts("assembler", ["vm", "grammar"], ["assimp", "stb"])

    def test_fetch_content_from_a_git_url_and_without_egl(self):
        """One build serves both, since it is a long one."""
        clone = self.folder / "repository"
        for name in ("vm", "formats", "grammar", "render", "cli", "programs"):
            shutil.copytree(SOURCE / name, clone / name)
        shutil.copy(SOURCE / "CMakeLists.txt", clone)
        for command in ("init --initial-branch=main", "add .",
                        "-c user.name=test -c user.email= commit --message=Copy"):
            run("git", *command.split(), cwd=clone)
        self.check_consumer(list(ANSWERS), f"-DREPOSITORY={clone.as_uri()}", "-DMM_EGL=OFF")

        run("cmake", "--build", self.folder / "consumer/build", "--target", "mm")
        mm = self.folder / "consumer/build/_deps/motionmachine-build/mm"
        self.assertNotIn("libEGL", run("readelf", "--dynamic", mm))
        run("xvfb-run", "-a", mm, "render", PROGRAMS / "humanoid.mm", "-o", self.folder / "a.png",
            "--size", "96x54", env=NO_DISPLAY)
        self.assertGreater(int(run("identify", "-format", "%k", self.folder / "a.png")), 50)


if __name__ == "__main__":
    unittest.main()

"""The committed assets are the ones that assets/make.py makes, and the scenes use them all."""
import subprocess
import sys
import unittest

from harness import PROGRAMS, SOURCE, Case

ASSETS = SOURCE / "assets"
FILES = sorted(path.name for path in ASSETS.iterdir() if path.suffix in (".png", ".obj", ".glb"))


class Art(Case):
    def make(self, *names):
        return subprocess.run([sys.executable, ASSETS / "make.py", "-o", self.folder, *names],
                              capture_output=True, text=True)

    def test_each_file_has_a_recipe_and_a_scene(self):
        recipes = self.make("unknown.png").stderr.split("there are ")[1].strip().split(", ")
        self.assertEqual(sorted(recipes), FILES)
        scenes = "".join(path.read_text() for path in PROGRAMS.rglob("*.mm"))
        self.assertEqual([name for name in FILES if f'assets/{name}"' not in scenes], [])

    def test_the_models_are_up_to_date(self):
        models = [name for name in FILES if not name.endswith(".png")]
        self.assertEqual(self.make(*models).returncode, 0)
        for name in models:
            self.assertTrue((self.folder / name).read_bytes() == (ASSETS / name).read_bytes(), name)


if __name__ == "__main__":
    unittest.main()

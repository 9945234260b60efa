"""mm lsp with a real client."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import MM, Case


@unittest.skipUnless(shutil.which("nvim"), "Neovim is absent")
class Neovim(Case):
    def test_fix_rename_format_hover_complete_and_jump(self):
        self.write("a.mm", 'include "std/moves.mm"\nconst size = 2\npush\nprint "😀 {}", sizee\n'
                   "moveUp size\ndrawSphere 1\npop\n")
        shutil.copy(Path(__file__).with_name("neovim.lua"), self.folder)
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "DATA", "STATE")}
        subprocess.run(["nvim", "--headless", "--clean", "-n", "a.mm", "-S", "neovim.lua"],
                       cwd=self.folder, env=dict(os.environ, MM=str(MM), **homes), check=True,
                       stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        seen = json.loads((self.folder / "seen.json").read_text())
        self.assertIsNone(seen.get("failure"))
        self.assertEqual(seen["underlined"], "sizee")
        self.assertEqual(seen["text"], 'include "std/moves.mm"\nconst reach = 2\npush\n'
                         '  print "😀 {}", reach\n  moveUp reach\n  drawSphere 1\npop')
        self.assertIn("Origin at t = 0: (0, 2, 0)", seen["hover"])
        self.assertIn("drawBox", seen["completions"])
        self.assertEqual(seen["definition"], "def moveUp distance")


if __name__ == "__main__":
    unittest.main()

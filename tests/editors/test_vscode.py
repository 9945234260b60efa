"""The .vsix, unpacked, with a stand-in for VS Code."""
import json
import shutil
import subprocess
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from harness import BUILD, MM, Case


@unittest.skipUnless(shutil.which("node"), "Node.js is absent")
class Extension(Case):
    def run_with(self, command):
        with zipfile.ZipFile(BUILD / "editors/motionmachine.vsix") as package:
            package.extractall(self.folder)
        ElementTree.parse(self.folder / "[Content_Types].xml")
        asset = ElementTree.parse(self.folder / "extension.vsixmanifest").find(".//{*}Asset")
        extension = (self.folder / asset.get("Path")).parent
        return json.loads(subprocess.check_output(
            ["node", Path(__file__).with_name("vscode.cjs"), extension, command], timeout=600))

    def test_it_starts_the_server_and_answers_everything(self):
        seen = self.run_with(MM)
        self.assertNotIn("failure", seen)
        self.assertEqual([name for name, answer in seen.items() if not answer], [])
        self.assertEqual(len(seen), 14)
        self.assertEqual(seen["diagnostics"][0]["Diagnostic"][::2], [{"Range": [4, 0, 4, 9]}, 0])
        self.assertEqual(seen["provideDefinition"],
                         [{"Location": ["file:///absent/a.mm", {"Range": [0, 6, 0, 7]}]}])
        self.assertEqual(seen["provideColorPresentations"], [{"ColorPresentation": ["0, 1, 0"]}])

    def test_it_says_when_mm_is_not_found(self):
        self.assertIn("motionmachine.command", self.run_with(self.folder / "absent")["failure"])


if __name__ == "__main__":
    unittest.main()

"""Highlighting: each editor gives each word of the language its kind."""
import json
import re
import shutil
import unittest

from consuming import run
from harness import BUILD, SOURCE, Case

EDITORS = BUILD / "editors"
TABLE = (SOURCE / "vm/program/opcode_table.h").read_text()
SHAPES = {"INSTRUCTION": "  {} 1", "FUNCTION": "a {}(1)", "VALUE": "a {}"}

# Lines, and the kind of the word that starts in the third column of each.
SAMPLES = [(SHAPES[form].format(name), form.title())
           for name, form in re.findall(r'"(\w+)", +(INSTRUCTION|FUNCTION|VALUE),', TABLE)] + [
    ("  REPEAT 2", "Statement"), ("  on tick", "Statement"), ("  DrawBox", "Instruction"),
    ("a 1.5e3deg", "Number"), ("a .5", "Number"), ("a y", "Axis"), ("a and b", "Operator"),
    ('a "# \\" b"', "String"), ("# push", "Comment"), ("; pop", "Comment"), ("//sin(", "Comment"),
    ("a end", ""), ("  pushed", ""), ("a height", ""), ("a coin", ""), ("ab2", "")]

SCOPES = {"support.type": "Instruction", "support.function": "Function",
          "constant.language": "Value", "keyword.control": "Statement",
          "constant.numeric": "Number", "variable.language": "Axis", "keyword.operator": "Operator",
          "string.quoted": "String", "comment.line": "Comment"}


class Editors(Case):
    def vim(self, text, expression):
        self.write("a.mm", text)
        run("vim", "-Nesu", "NONE", "-i", "NONE", "--cmd", f"let &rtp .= ',{EDITORS}/vim'",
            "--cmd", "filetype plugin on | syntax on", "a.mm",
            "-c", f"call writefile({expression}, 'out')", "-c", "quit", cwd=self.folder)
        return (self.folder / "out").read_text().splitlines()

    @unittest.skipUnless(shutil.which("vim"), "Vim is absent")
    def test_vim(self):
        kinds = self.vim("".join(line + "\n" for line, _ in SAMPLES),
                         "map(range(1, line('$')), "
                         "{_, n -> synIDattr(synID(n, 3, 1), 'name')[2:]})")
        self.assertEqual(list(zip((line for line, _ in SAMPLES), kinds)), SAMPLES)

    @unittest.skipUnless(shutil.which("vim"), "Vim is absent")
    def test_vim_leaves_objective_cpp_alone(self):
        self.assertEqual(self.vim("#import <Cocoa/Cocoa.h>\n", "[&filetype]"), ["objcpp"])

    def test_vs_code(self):
        folder = EDITORS / "vscode"
        parts = json.loads((folder / "package.json").read_text())["contributes"]
        json.loads((folder / parts["languages"][0]["configuration"]).read_text())
        rules = json.loads((folder / parts["grammars"][0]["path"]).read_text())["patterns"]
        self.assertGreater(len(SAMPLES), 100)
        for line, kind in SAMPLES:
            scopes = [".".join(rule["name"].split(".")[:2]) for rule in rules
                      for match in re.finditer(rule["match"], line)
                      if match.start() <= 2 < match.end()]
            self.assertEqual(SCOPES[scopes[0]] if scopes else "", kind, line)


if __name__ == "__main__":
    unittest.main()

"""The manual is true: its programs assemble, its commands run and its links lead somewhere.

Each page is followed from top to bottom, in a folder that holds programs/ and assets/.
"""
import re
import shlex
import shutil
import subprocess
import unittest

from harness import BUILD, SOURCE, Case

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
COMMAND = re.compile(r"(?:\./)?(?:build/)?(mm|mmplay) (.*)", re.S)


def blocks(page):
    """Each fenced block's line, language and text, with the paragraph before it."""
    text = page.read_text()
    for match in BLOCK.finditer(text):
        before = text[:match.start()]
        yield before.count("\n") + 1, match[1], match[2], before.rstrip().split("\n\n")[-1]


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def words_of(command):
    """Its words up to a pipe or redirection; None unless it is a call of mm or mmplay."""
    match = COMMAND.match(command.strip())
    if not match:
        return None
    lexer = shlex.shlex(match[2], posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = [match[1]]
    for word in lexer:
        if word in ("|", ">", "&&", ";"):
            break
        words.append(word)
    return words


class Examples(Case):
    def follow(self, page):
        self.setUp()
        for name in ("programs", "assets"):
            shutil.copytree(SOURCE / name, self.folder / name)
        for line, language, text, introduction in blocks(page):
            with self.subTest(f"{page.name}:{line}"):
                if language == "mm":
                    self.check_program(text, introduction)
                elif language == "xml":
                    self.write(re.findall(r"`([\w-]+\.urdf)`", introduction)[-1], text)
                elif language == "sh":
                    for command in text.replace("\\\n", " ").splitlines():
                        self.check_command(words_of(command))
                elif language == "console":
                    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                        self.check_output(words_of(command), shown)

    def check_program(self, text, introduction):
        names = re.findall(r"`([\w-]+\.mm)`", introduction) + re.findall(r"\A# ([\w-]+\.mm)", text)
        path = self.write(names[-1] if names else "example.mm", text)
        self.assertEqual(self.mm("check", path).stderr, "")
        self.mm("trace", path, "--time", "0,1")

    def call(self, words):
        return subprocess.run([BUILD / words[0], *words[1:]], cwd=self.folder, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)

    def check_command(self, words):
        if not words:
            return
        inputs = [word for before, word in zip(words, words[1:])
                  if re.search(r"\.(mmb?|bvh|urdf|glb|txt|input)$", word)
                  and before not in ("-o", "--record")]
        absent = [name for name in inputs if not list(self.folder.glob(name))]
        self.assertEqual([name for name in absent if name.startswith("programs/")], [])
        lacks_player = words[-1].endswith(".html") and not (BUILD / "web/player.html").exists()
        if absent or lacks_player or words[0] == "mmplay" or words[1] == "run":
            words = [*words, "--help"]  # which checks the options before it
        elif words[1] == "render":
            words = [*words, "--size", "64x36"]
        done = self.call([found for word in words for found in self.expanded(word)])
        self.assertEqual(done.returncode, 0, f"{shlex.join(words)}\n{done.stdout[-2000:]}")

    def expanded(self, word):
        return sorted(map(str, self.folder.glob(word))) if "*" in word else [word]

    def check_output(self, words, shown):
        if words:
            pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
            self.assertRegex(self.call(words).stdout.strip(), rf"(?s)\A{pattern}\Z")

    def test_programs_and_commands(self):
        self.assertTrue(any(block[1] == "mm" for block in blocks(PAGES[0])))
        for page in PAGES:
            self.follow(page)


class References(Case):
    def test_links_resolve(self):
        for page in PAGES:
            text = re.sub(r"`[^`\n]*`", "", prose(page))
            for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)', text):
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor and target.suffix == ".md":
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_leads_to_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name}", prose(PAGES[0]))

    def test_every_command_and_option_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in PAGES)
        for command in re.findall(r"^  (\w+) ", self.mm("--help").stdout, re.M):
            self.assertIn(f"`mm {command} ", (SOURCE / "docs/commands.md").read_text())
            for option in re.findall(r"^  (-[-\w]+)", self.mm(command, "--help").stdout, re.M):
                self.assertTrue(option == "-h" or option in manual, f"mm {command} {option}")


if __name__ == "__main__":
    unittest.main()

"""The manual is true: its programs run, so do its commands, and its links lead somewhere.

Each page is followed from top to bottom, in a folder that holds programs/ and assets/.
"""
import re
import shlex
import shutil
import subprocess
import unittest
import wave

from examples import BLOCK, blocks, words_of
from harness import BUILD, SOURCE, Case

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(Case):
    def follow(self, page):
        self.setUp()
        for name in ("programs", "assets"):
            shutil.copytree(SOURCE / name, self.folder / name)
        for block in blocks(page):
            with self.subTest(f"{page.name}:{block.line}"):
                self.check_block(block)

    def check_block(self, block):
        path = block.save(self.folder)
        if path and block.language in ("mm", "asm", "diff"):
            self.assertEqual(self.mm("check", path).stderr, "")
            self.mm("trace", path, "--time", "0,1")
        if block.is_excerpt():
            self.assert_shown((self.folder / block.file_name()).read_text(), block.text)
        for words in block.commands():
            if words[0] in ("mm", "mmplay"):
                self.check_command(words)
            elif words[0] == "ffmpeg":
                self.check_ffmpeg(words)
        if block.language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M):
                words = words_of(command)
                if words[0] == "mm":
                    self.assert_shown(self.call(words).stdout, shown)

    def assert_shown(self, text, shown):
        """`...` stands for any text."""
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        self.assertRegex(text.strip(), rf"(?s)\A{pattern}\Z")

    def call(self, words):
        return subprocess.run([BUILD / words[0], *words[1:]], cwd=self.folder, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)

    def check_command(self, words):
        opens_window = words[0] == "mmplay" or words[1] == "run"
        if opens_window:
            self.mm("check", next(word for word in words if re.search(r"\.mmb?$", word)))
        if "--record" in words:
            self.write(words[words.index("--record") + 1], "0.1 down up\n")
        lacks_player = words[-1].endswith(".html") and not (BUILD / "web/player.html").exists()
        if opens_window or lacks_player:
            words = [*words, "--help"]  # which checks the options before it
        elif words[1] == "render":
            is_long = words[words.index("-o") + 1].endswith((".mp4", ".webm", ".gif", "d.png"))
            words = [*words, "--size", "64x36", *(["--frames", "0:4"] if is_long else [])]
        done = self.call([found for word in words for found in self.expanded(word)])
        self.assertEqual(done.returncode, 0, f"{shlex.join(words)}\n{done.stdout[-2000:]}")

    def check_ffmpeg(self, words):
        with wave.open(str(self.folder / "music.wav"), "wb") as music:
            music.setparams((1, 2, 44100, 0, "NONE", ""))
            music.writeframes(bytes(20000))
        done = subprocess.run(words, cwd=self.folder, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=600)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])

    def expanded(self, word):
        return sorted(map(str, self.folder.glob(word))) if "*" in word else [word]

    def test_programs_and_commands(self):
        self.assertTrue(any(block.language == "mm" for block in blocks(PAGES[0])))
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

    def test_every_picture_is_shown(self):
        manual = "".join(page.read_text() for page in PAGES)
        for path in (SOURCE / "docs/pictures").iterdir():
            if path.suffix in (".png", ".jpg", ".gif", ".svg"):
                self.assertTrue(f"pictures/{path.name}" in manual, path.name)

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

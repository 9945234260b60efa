"""Reads the examples in the manual, for its tests and for the script that makes its pictures.

A fenced block's language says what it is:

    mm         a whole program, which the playground can run too
    asm        a program that needs a file which a command made; or, with `...`, parts of a file
    diff       changes to a file, with `...` between them
    text       a program with a fault, or no program at all
    bvh, xml   a file to import
    sh         commands
    console    commands, each after `$ `, and what they print

A file's name is in the paragraph before its block, or in the comment that starts a program.
"""
import re
import shlex
from pathlib import Path
from typing import Iterator, NamedTuple

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
PICTURE = re.compile(r"\s*!\[[^]]*\]\(pictures/(.*)\)")
SUFFIXES = {"mm": "mm", "asm": "mm", "diff": "mm", "text": "mm", "bvh": "bvh", "xml": "urdf"}


class Block(NamedTuple):
    line: int
    language: str
    text: str
    introduction: str
    picture: str  # the one straight after it, or ""

    def is_excerpt(self) -> bool:
        return self.language == "asm" and "...\n" in self.text

    def file_name(self) -> str:
        suffix = SUFFIXES[self.language]
        names = re.findall(rf"`([\w-]+\.{suffix})`", self.introduction)
        names += re.findall(r"\A# ([\w-]+\.mm)", self.text)
        return str(names[-1]) if names else f"example.{suffix}"

    def save(self, folder: Path) -> Path | None:
        """Does as a reader would: writes the file, or makes the changes. None if it is no file."""
        if self.language not in SUFFIXES or self.is_excerpt():
            return None
        path = folder / self.file_name()
        is_diff = self.language == "diff"
        path.write_text(patched(path.read_text(), self.text) if is_diff else self.text)
        return path

    def commands(self) -> Iterator[list[str]]:
        if self.language == "sh":
            yield from filter(None, map(words_of, self.text.replace("\\\n", " ").splitlines()))


def blocks(page: Path) -> Iterator[Block]:
    text = page.read_text()
    for match in BLOCK.finditer(text):
        before = text[:match.start()]
        picture = PICTURE.match(text, match.end())
        yield Block(before.count("\n") + 1, match[1], match[2], before.rstrip().split("\n\n")[-1],
                    picture[1] if picture else "")


def patched(text: str, diff: str) -> str:
    for change in diff.split("...\n"):
        lines = change.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        if text.count(old) != 1:
            raise ValueError(f"the file does not have these lines once:\n{old}")
        text = text.replace(old, new)
    return text


def words_of(command: str) -> list[str]:
    """Its words up to a pipe or redirection, with no folder before the first."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = []
    for word in lexer:
        if word in ("|", ">", "&&", ";"):
            break
        words.append(word)
    return [Path(words[0]).name, *words[1:]] if words else []

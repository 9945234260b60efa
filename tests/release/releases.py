"""The two builds that these tests compare, and the results in which they may differ."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["MM_SOURCE_DIR"])
BUILD = Path(os.environ["MM_BUILD_DIR"])
RELEASE = Path(os.environ["MM_RELEASE"])
NEW = BUILD / "mm"
OLD = RELEASE / "build/mm"

# The release's programs whose traces it got wrong, by path, each with the reason.
CORRECTED = {}


def attempt(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def run(*command, **options):
    """The command's standard output. It must succeed."""
    done = attempt(*command, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def files_of(tree, pattern):
    return sorted(path for folder in ("programs", "tests") for path in (tree / folder).rglob("*")
                  if path.match(pattern) and "node_modules" not in path.parts)


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def assertSameText(self, new, old):
        """Reports only the first line that differs, since a trace can be megabytes long."""
        if new != old:
            for pair in zip(new.splitlines(), old.splitlines()):
                if pair[0] != pair[1]:
                    start = max(len(os.path.commonprefix(pair)) - 100, 0)
                    self.fail(f"now:\n{pair[0][start:][:300]}\nthen:\n{pair[1][start:][:300]}")
            self.fail(f"{len(new)} characters now, and {len(old)} then")

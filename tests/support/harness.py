"""What the command-line tests share: the built commands and a scratch folder."""
import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["MM_SOURCE_DIR"])
BUILD = Path(os.environ["MM_BUILD_DIR"])
SAMPLE_DATA = Path(os.environ["MM_SAMPLE_DATA"])
PROGRAMS = SOURCE / "programs"
MM = BUILD / "mm"
MMPLAY = BUILD / "mmplay"

needs_sample_data = unittest.skipUnless(SAMPLE_DATA.is_dir(), "the outside sample files are absent")


def disk_full_at(size):
    """Options for a process whose files cannot grow past `size`. It keeps no shader cache and no
    coverage counts, which it would leave cut short."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            "env": dict(os.environ, MESA_SHADER_CACHE_DISABLE="true", GCOV_PREFIX=os.devnull,
                        GCOV_ERROR_FILE=os.devnull)}


class Case(unittest.TestCase):
    """A test that works in a folder of its own, `self.folder`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def mm(self, *arguments, status=0, **options):
        """Runs mm in the folder and checks its exit status."""
        options = {"cwd": self.folder, "timeout": 600, **options}
        done = subprocess.run([MM, *map(str, arguments)], capture_output=True, encoding="utf-8",
                              errors="replace", **options)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-4000:])
        return done

    def trace(self, path, *arguments):
        """The frames of `mm trace --json`, as a list."""
        output = self.mm("trace", path, "--json", *arguments).stdout
        return [json.loads(line) for line in output.split("\n") if line]

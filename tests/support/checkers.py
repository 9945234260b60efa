"""The outside checkers, which `npm ci --prefix tests` installs."""
import json
import shutil
import subprocess
import unittest

from harness import SOURCE

TESTS = SOURCE / "tests"

needs_checkers = unittest.skipUnless(
    shutil.which("node") and (TESTS / "node_modules" / "three").is_dir(),
    "Node or the npm checkers are absent; run 'npm ci --prefix tests'")


def run_checker(script, *arguments):
    """The JSON that a script under tests/ prints."""
    done = subprocess.run(["node", TESTS / script, *map(str, arguments)], capture_output=True,
                          encoding="utf-8", timeout=600)
    if done.returncode != 0:
        raise AssertionError(done.stderr[-4000:])
    return json.loads(done.stdout)

"""What the package tests share: running tools, and building the consumer outside the checkout."""
import os
import shutil
import subprocess

from harness import SOURCE, Case

# What each of the consumer's programs prints.
ANSWERS = {"vm": "-1\n", "grammar": "7\n", "render": "no display\n"}
NO_DISPLAY = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}


def run(*command, **options):
    """The command's standard output. It must succeed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def build(source, folder, *options, targets=("all",), **settings):
    run("cmake", "-S", source, "-B", folder, *options, **settings)
    run("cmake", "--build", folder, "--parallel", os.cpu_count(), "--target", *targets, **settings)


class PackageCase(Case):
    def check_consumer(self, parts, *options):
        source = shutil.copytree(SOURCE / "tests/package/consumer", self.folder / "consumer")
        build(source, source / "build", f"-DPARTS={';'.join(parts)}", *options,
              targets=[f"uses_{part}" for part in parts])
        for part in parts:
            self.assertEqual(run(source / f"build/uses_{part}", env=NO_DISPLAY), ANSWERS[part])

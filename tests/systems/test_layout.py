"""Includes run as the table in docs/architecture.md says, and never in a circle of folders."""
import graphlib
import re
import unittest
from pathlib import Path

from harness import SOURCE

# What each folder may include besides itself. The longest match is the one that counts.
MAY_USE = {
    "vm": [],
    "formats": ["vm"],
    "grammar": ["vm", "formats/files", "formats/import"],
    "render": ["vm", "formats"],
    "render/studio": ["vm", "formats", "render/include", "render/scene", "render/gl"],
    "cli": ["vm", "formats", "grammar", "render"],
    "web": ["vm", "formats", "grammar", "render"],
}
# The outside libraries that only some folders may use, by how their headers' paths start.
KEPT_TO = {
    "glad/": ["render"],
    "EGL/": ["render/context"],
    "GLFW/": ["render/context", "render/viewer"],
    "imgui": ["render/viewer"],
    "assimp/": ["formats/import"],
}
# These read frames as any host does. Besides the public headers, all that they may reach of vm/,
# even through another header, is utilities, cameras, and the running of a world.
HOSTS = ["render/scene", "render/gl", "render/film", "formats/export"]
FOR_HOSTS = ["vm/include", "vm/base", "vm/maths", "vm/view/view.h", "vm/view/framing.h",
             "vm/world/control.h"]


def within(path, folders):
    return any(Path(path).is_relative_to(folder) for folder in folders)


def read_includes(tree):
    """Each (file, header) of the product. One of its own headers is named from the root."""
    public = {"/".join(path.parts[-2:]): str(path.relative_to(tree))
              for path in tree.glob("*/include/*/*.h")}
    for part in {name.split("/")[0] for name in MAY_USE}:
        for path in (tree / part).rglob("*"):
            if path.suffix in (".c", ".cpp", ".h", ".l", ".y") and "node_modules" not in path.parts:
                for header in re.findall(r'^# *include [<"](.+?)[>"]', path.read_text(), re.M):
                    yield str(path.relative_to(tree)), public.get(header, header)


def forbidden(includes):
    found = []
    for file, header in includes:
        rule = max((folder for folder in MAY_USE if within(file, [folder])), key=len)
        is_own = within(header, MAY_USE)
        if ".." in Path(header).parts or is_own and not within(header, [rule, *MAY_USE[rule]]) or \
                any(header.startswith(start) and not within(file, KEPT_TO[start])
                    for start in KEPT_TO):
            found.append(f"{file} includes {header}")
    return found


def private_to_hosts(includes):
    """The includes by which the code of HOSTS comes to a private header of the VM."""
    headers_of = {}
    for file, header in includes:
        headers_of.setdefault(file, []).append(header)
    waiting = [file for file in headers_of if within(file, HOSTS)]
    seen, found = set(waiting), []
    for file in waiting:
        for header in headers_of.get(file, []):
            if within(header, ["vm"]) and not within(header, FOR_HOSTS):
                found.append(f"{file} includes {header}")
            elif header not in seen:
                seen.add(header)
                waiting.append(header)
    return found


def circle(includes):
    """The includes of one circle among folders, or nothing if there is none."""
    uses = {}
    for file, header in includes:
        user, used = Path(file).parent, Path(header).parent
        if user != used and within(header, MAY_USE):
            uses.setdefault(user, {})[used] = f"{file} includes {header}"
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        folders = error.args[1]
        return [uses[user][used] for used, user in zip(folders, folders[1:])]
    return []


class Layout(unittest.TestCase):
    includes = sorted(read_includes(SOURCE))
    maxDiff = None

    def test_each_folder_includes_only_what_it_may(self):
        self.assertGreater(len(self.includes), 500)
        self.assertEqual(forbidden(self.includes), [])

    def test_the_renderer_and_exporters_read_frames_through_the_public_headers(self):
        self.assertEqual(private_to_hosts(self.includes), [])

    def test_no_folders_include_each_other(self):
        self.assertEqual(circle(self.includes), [])

    def test_the_rules_catch_what_breaks_them(self):
        for include in (("vm/a.c", "formats/files/file.h"), ("grammar/a.c", "formats/export/png.h"),
                        ("render/studio/a.c", "render/viewer/gui.h"), ("web/c/a.c", "cli/a.h"),
                        ("formats/a.c", "glad/gl.h"), ("render/studio/a.c", "GLFW/glfw3.h"),
                        ("vm/a.c", "../cli/a.h")):
            self.assertEqual(len(forbidden([include])), 1, include)
        self.assertEqual(private_to_hosts([("render/gl/a.c", "vm/view/view.h"),
                                           ("vm/view/view.h", "vm/frame/frame.h"),
                                           ("render/studio/a.c", "vm/world/inspect.h")]),
                         ["vm/view/view.h includes vm/frame/frame.h"])
        self.assertEqual(len(circle([("vm/a/x.c", "vm/b/x.h"), ("vm/b/y.c", "vm/c/x.h"),
                                     ("vm/c/y.c", "vm/a/y.h")])), 3)


if __name__ == "__main__":
    unittest.main()

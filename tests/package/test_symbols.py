"""The libraries' names. Whatever symbols.txt lists is public for good: lines are only added."""
import re
import unittest

from consuming import run
from harness import BUILD, SOURCE

LIBRARIES = [BUILD / part / f"libmotionmachine-{part}.a" for part in ("vm", "grammar", "render")]
PUBLIC = (SOURCE / "tests/package/symbols.txt").read_text().split()


def defined():
    """The name, binding and visibility of each symbol that another file can link to."""
    rows = (line.split() for line in run("readelf", "--syms", "--wide", *LIBRARIES).splitlines())
    return {(row[7], row[4], row[5]) for row in rows
            if len(row) == 8 and row[4] in ("GLOBAL", "WEAK", "UNIQUE") and row[6] != "UND"}


def declared(pattern):
    text = "".join(path.read_text() for path in SOURCE.glob(pattern))
    return set(re.findall(r"^MM_API [^(]*\b(\w+)\(", text, re.M))


class Symbols(unittest.TestCase):
    def test_the_libraries_export_the_list(self):
        """The C++ library's templates are visible too, but weak."""
        exported = {name for name, *linkage in defined() if linkage == ["GLOBAL", "DEFAULT"]}
        self.assertEqual(exported, set(PUBLIC))

    def test_the_headers_declare_the_list(self):
        self.assertEqual(declared("*/include/*/*.h"), set(PUBLIC))

    def test_the_shared_library_exports_all_but_the_viewer_and_nothing_else(self):
        library = BUILD / "libmotionmachine.so"
        viewer = declared("render/include/*/*.h")
        self.assertEqual(set(run("nm", "--dynamic", "--defined-only", "-j", library).split()),
                         set(PUBLIC) - viewer)
        described = run("readelf", "--dynamic", library)
        self.assertIn("soname: [libmotionmachine.so.1]", described)
        self.assertNotRegex(described, "GL|glfw")

    def test_no_name_can_clash_with_a_hosts(self):
        """The weak ones are C++'s inline functions, of which the linker keeps one. A C++ name
        must be in a namespace that starts with mm_."""
        strong = {name for name, binding, _ in defined() if binding == "GLOBAL"}
        self.assertGreater(len(strong), len(PUBLIC))
        self.assertEqual({name for name in strong if not re.match(r"mm_|_Z\D*\d+mm_", name)}, set())


if __name__ == "__main__":
    unittest.main()

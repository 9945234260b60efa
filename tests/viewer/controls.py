"""Finds the studio's controls and words by name, in a build of mm that lists them (probe.cpp)."""
import re
from pathlib import Path
from typing import NamedTuple, Optional

from desktop import Viewer

PROBED = Path("tests", "viewer", "mm_probed")  # in the build folder


class Control(NamedTuple):
    panel: str
    is_text: bool
    x: float
    y: float
    width: float
    height: float
    name: str

    def at(self, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """The pixel that is a share of the way across it and down."""
        return round(self.x + across * self.width), round(self.y + down * self.height)

    def overlaps(self, other: "Control") -> bool:
        """By more than a pixel each way."""
        return (min(self.x + self.width, other.x + other.width) - max(self.x, other.x) > 1 and
                min(self.y + self.height, other.y + other.height) - max(self.y, other.y) > 1)


class Controls:
    """Those of a viewer that runs in `folder`."""

    def __init__(self, viewer: Viewer, folder: Path) -> None:
        self.viewer = viewer
        self.path = folder / "controls"

    def all(self) -> list[Control]:
        text = self.path.read_text(errors="replace") if self.path.exists() else ""
        rows = (line.split("\t", 6) for line in text.splitlines())
        return [Control(panel, is_text == "1", float(x), float(y), float(w), float(h), name)
                for panel, is_text, x, y, w, h, name in rows]

    def search(self, name: str, after: Optional[str] = None,
               panel: Optional[str] = None) -> Optional[Control]:
        """The first whose whole name matches a pattern, once one that is named `after` is past."""
        for control in self.all():
            is_candidate = after is None and panel in (None, control.panel)
            if is_candidate and re.fullmatch(name, control.name):
                return control
            if control.name == after:
                after = None
        return None

    def find(self, name: str, after: Optional[str] = None, panel: Optional[str] = None) -> Control:
        """Waits until there is one."""
        return self.viewer.wait(lambda: self.search(name, after, panel), f"a control {name!r}")

    def click(self, name: str, after: Optional[str] = None, panel: Optional[str] = None) -> None:
        self.viewer.desktop.click(*self.find(name, after, panel).at())

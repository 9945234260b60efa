"""Tools for models: skins stretched over rings, and an OBJ writer."""
from collections.abc import Sequence
from math import cos, hypot, pi, sin, tau
from typing import NamedTuple

Point = tuple[float, float, float]
Patch = tuple[float, float, float, float]  # of a texture: left, bottom, right, top

WHOLE: Patch = (0, 0, 1, 1)


class Ring(NamedTuple):
    """An ellipse across the z axis."""

    z: float
    y: float
    half_width: float
    half_height: float
    x: float = 0


def rounded(rings: Sequence[Ring]) -> list[Ring]:
    """Twice as many rings, with the new ones on a curve through the old."""
    padded = [rings[0], *rings, rings[-1]]
    result = [rings[0]]
    for four in zip(padded, padded[1:], padded[2:], padded[3:]):
        result += [Ring(*((9 * (b + c) - a - d) / 16 for a, b, c, d in zip(*four))), four[2]]
    return result


class Model:
    """Smooth triangles with texture coordinates."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.places: list[tuple[float, float]] = []
        self.triangles: list[tuple[int, int, int]] = []

    def loft(self, rings: Sequence[Ring], sides: int, patch: Patch = WHOLE) -> None:
        """A skin over rings of rising z. The seam is underneath; a ring of no size closes it."""
        left, bottom, right, top = patch
        for row, ring in enumerate(rings):
            for side in range(sides + 1):
                angle = tau * side / sides
                self.points.append((ring.x + ring.half_width * sin(angle),
                                    ring.y - ring.half_height * cos(angle), ring.z))
                self.places.append((left + (right - left) * side / sides,
                                    bottom + (top - bottom) * row / (len(rings) - 1)))
                last = len(self.points)
                if row and side:
                    behind = last - sides - 1
                    if rings[row - 1].half_width:
                        self.triangles.append((behind - 1, behind, last))
                    if ring.half_width:
                        self.triangles.append((behind - 1, last, last - 1))

    def ellipsoid(self, centre: Point, radii: Point, sides: int, patch: Patch = WHOLE) -> None:
        x, y, z = centre
        angles = [pi * row / (sides // 2) for row in range(sides // 2 + 1)]
        self.loft([Ring(z - radii[2] * cos(angle), y, radii[0] * round(sin(angle), 6),
                        radii[1] * round(sin(angle), 6), x) for angle in angles], sides, patch)

    def normals(self) -> list[list[float]]:
        """Points in one place share a normal, so that seams and tips are smooth."""
        places = [tuple(round(value, 5) for value in point) for point in self.points]
        sums = {place: [0.0, 0.0, 0.0] for place in places}
        for triangle in self.triangles:
            a, b, c = (places[corner - 1] for corner in triangle)
            for axis, i, j in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
                area = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])
                for place in (a, b, c):
                    sums[place][axis] += area
        return [[value / hypot(*sums[place]) for value in sums[place]] for place in places]

    def obj(self) -> bytes:
        def row(word: str, numbers: Sequence[float]) -> str:
            return " ".join([word, *(f"{round(number, 3) + 0.0:g}" for number in numbers)])

        lines = ["# Made by make.py"]
        lines += [row("v", point) for point in self.points]
        lines += [row("vt", place) for place in self.places]
        lines += [row("vn", normal) for normal in self.normals()]
        lines += [f"f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}" for a, b, c in self.triangles]
        return "\n".join([*lines, ""]).encode()

"""Tools for textures: noise that tiles, colour ramps, and a PNG writer."""
import math
import struct
import zlib
from collections.abc import Callable
from functools import cache

Color = bytes  # red, green, blue, alpha
Painter = Callable[[float, float], Color]  # from (0, 0) at the bottom left to (1, 1)


def mix(a: float, b: float, k: float) -> float:
    return a + (b - a) * k


def clamp(value: float) -> float:
    return min(1.0, max(0.0, value))


def smoothstep(low: float, high: float, value: float) -> float:
    k = clamp((value - low) / (high - low))
    return k * k * (3 - 2 * k)


@cache
def chance(*keys: int) -> float:
    """A number in [0, 1) that depends only on the keys."""
    bits = 0
    for key in keys:
        for _ in range(2):
            bits = (bits ^ bits >> 15 ^ key) * 0x2C1B3C6D + 0x297A2D39 & 0xFFFFFFFF
    return bits / 2**32


def noise(u: float, v: float, across: int, up: int, seed: int = 0) -> float:
    """Smooth noise in [-1, 1] that tiles, with that many bumps across and up."""
    column, row = math.floor(u * across), math.floor(v * up)
    right, above = smoothstep(0, 1, u * across - column), smoothstep(0, 1, v * up - row)
    low, high = (mix(chance(column % across, line % up, seed),
                     chance((column + 1) % across, line % up, seed), right)
                 for line in (row, row + 1))
    return 2 * mix(low, high, above) - 1


def clouds(u: float, v: float, bumps: int, octaves: int, seed: int = 0) -> float:
    """Noise with ever finer and fainter noise added."""
    return sum(noise(u, v, bumps << i, bumps << i, seed + i) * 0.6**i for i in range(octaves)) / 2


def cells(u: float, v: float, count: int) -> tuple[float, float]:
    """In crazy paving that tiles: how far the nearest crack is, and a chance for this stone."""
    x, y = u * count, v * count
    sites = sorted((math.hypot(column + chance(column % count, row % count, 1) - x,
                               row + chance(column % count, row % count, 2) - y),
                    chance(column % count, row % count, 3))
                   for column in range(math.floor(x) - 1, math.floor(x) + 2)
                   for row in range(math.floor(y) - 1, math.floor(y) + 2))
    return sites[1][0] - sites[0][0], sites[0][1]


class Ramp:
    """Turns 0 to 1 into one of a few colours, which keeps the files small."""

    def __init__(self, stops: str, steps: int = 48) -> None:
        colors = [bytes.fromhex(stop.ljust(8, "f")) for stop in stops.split()]
        self.shades: list[Color] = []
        for step in range(steps):
            place = step / (steps - 1) * (len(colors) - 1)
            first = min(int(place), len(colors) - 2)
            self.shades.append(bytes(round(mix(a, b, place - first))
                                     for a, b in zip(colors[first], colors[first + 1])))

    def __call__(self, k: float) -> Color:
        return self.shades[round(clamp(k) * (len(self.shades) - 1))]


def png(painter: Painter, width: int = 256, height: int = 256) -> bytes:
    """A picture of at most 256 colours."""
    palette: dict[Color, int] = {}
    rows = bytearray()
    for row in reversed(range(height)):
        rows.append(0)
        for column in range(width):
            color = painter((column + 0.5) / width, (row + 0.5) / height)
            rows.append(palette.setdefault(color, len(palette)))

    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 3, 0, 0, 0),
              b"PLTE" + b"".join(color[:3] for color in palette)]
    if any(color[3] < 255 for color in palette):
        chunks.append(b"tRNS" + bytes(color[3] for color in palette))
    chunks += [b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)

"""Each texture is a function from a place in the picture to a colour."""
from collections.abc import Callable
from functools import partial
from math import atan2, cos, floor, hypot, pi, sin, sqrt, tau

from .painting import Color, Ramp, cells, chance, clouds, noise, png, smoothstep

# ---- Coins ------------------------------------------------------------------------------------

Emblem = Callable[[float, float], float]  # how far a point is inside it; the coin's radius is 1

GOLD = Ramp("6b4210 c8922c f7cf62 fffbe0")
SILVER = Ramp("48505e a3acba e2e8f0 ffffff")
COPPER = Ramp("5e2a16 c06c40 f5ab7c fff0e0")


def wedge(x: float, y: float, count: int) -> tuple[float, float]:
    """Folds the plane like a paper snowflake, so what is drawn upwards repeats all round."""
    angle = (atan2(x, y) + pi / count) % (tau / count) - pi / count
    return hypot(x, y) * abs(sin(angle)), hypot(x, y) * cos(angle)


def star(x: float, y: float) -> float:
    x, y = wedge(x, y, 5)
    return 0.34 * (0.64 - y) - 0.94 * x


def sun(x: float, y: float) -> float:
    across, out = wedge(x, y, 12)
    return max(0.29 - hypot(x, y), min(out - 0.34, 0.26 * (0.65 - out) - across))


def moon(x: float, y: float) -> float:
    crescent = min(0.56 - hypot(x, y), hypot(x - 0.22, y - 0.12) - 0.44)
    craters = (hypot(x + 0.4, y - 0.02) - 0.05, hypot(x + 0.2, y + 0.34) - 0.07)
    return min(crescent, *craters)


def flower(x: float, y: float) -> float:
    across, out = wedge(x, y, 6)
    return max(0.13 - hypot(x, y), 0.14 - hypot(across, (out - 0.4) / 1.65))


def crown(x: float, y: float) -> float:
    tooth = abs((x + 0.18) % 0.36 - 0.18)
    points = min(0.45 * (0.36 - y - 2 * tooth), y + 0.24, 0.42 - abs(x))
    pearls = min(0.075 - hypot(tooth, y - 0.34), 0.5 - abs(x))
    return max(points, pearls, min(0.42 - abs(x), 0.06 - abs(y + 0.35)))


def spiral(x: float, y: float) -> float:
    turn = (hypot(x, y) / 0.24 + 2 * atan2(y, x) / tau) % 1
    return min(0.24 * (0.3 - abs(turn - 0.5)), 0.6 - hypot(x, y))


def coin(emblem: Emblem, metal: Ramp, enamel: str) -> bytes:
    """An emblem, a ring of beads and a rim, embossed on enamel and lit from the top left."""
    field = Ramp(enamel)

    def raised(x: float, y: float) -> float:
        across, out = wedge(x, y, 32)
        return max(emblem(x, y), 0.036 - hypot(across, out - 0.72), hypot(x, y) - 0.8)

    def paint(u: float, v: float) -> Color:
        x, y = 2 * u - 1, 2 * v - 1
        inside = raised(x, y)
        if inside < 0:
            shadow = smoothstep(-0.05, 0.01, max(inside, raised(x - 0.025, y + 0.025)))
            return field(0.95 - 0.45 * hypot(x, y) + 0.07 * cos(48 * atan2(y, x)) - 0.5 * shadow)
        slope = min(raised(x + 0.006, y - 0.006), 0.05) - min(inside, 0.05)
        return metal(smoothstep(-0.012, 0.012, inside) * (0.66 + 0.08 * (y - x) + 36 * slope))

    return png(paint)


def milling(u: float, v: float) -> Color:
    ridges = smoothstep(0.46, 0.36, abs(v - 0.5))
    return GOLD(0.7 - 0.25 * ridges * (1 + cos(8 * tau * u)))


# ---- Grounds, which tile ----------------------------------------------------------------------

MARBLES = Ramp("24445c 345c78 5884a0"), Ramp("34647c 487e94 74a8b4")
GRASS = Ramp("386c2c 58943a 80b44a bcd870", 24)
ROCK = Ramp("30284c 5c5080 9080a8 d0b4c4", 32)
SAND = Ramp("7c4830 a86c44 cc9660 e4c08c", 32)


def tiles(u: float, v: float) -> Color:
    square = floor(2 * u) + floor(2 * v)
    if min(2 * u % 1, -2 * u % 1, 2 * v % 1, -2 * v % 1) < 0.012:
        return GOLD(0.3)
    vein = abs(sin(tau * (u + 2 * v) + 5 * clouds(u, v, 4, 5, square))) ** 0.3
    return MARBLES[square % 2](0.85 - 0.55 * vein)


def grass(u: float, v: float) -> Color:
    bend = 0.012 * noise(u, v, 24, 24, 9)
    blades = max(noise(u + bend, v, 128, 28, 1), noise(u, v + bend, 28, 128, 2))
    return GRASS(0.45 + 0.2 * blades + 0.16 * clouds(u, v, 4, 4))


def rock(u: float, v: float) -> Color:
    crack, stone = cells(u + 0.02 * clouds(u, v, 8, 3, 4), v + 0.02 * clouds(u, v, 8, 3, 8), 7)
    face = 0.55 + 0.14 * stone + 0.14 * clouds(u, v, 8, 5)
    return ROCK(face - 0.26 * smoothstep(0.09, 0, crack))


def sand(u: float, v: float) -> Color:
    ripple = tau * (12 * v + 2 * u) + 7 * clouds(u, v, 4, 2)
    grain = 0.05 * noise(u, v, 200, 200) + 0.08 * clouds(u, v, 3, 3, 5)
    return SAND(0.58 + 0.11 * sin(ripple + 0.6 * sin(ripple)) + grain)


# ---- Animals ----------------------------------------------------------------------------------

GINGER = Ramp("9a4a26 d88048 ffbc8c fff0e8", 32)
MOUSE_GREY = Ramp("ffffff d8d2d0 9c9498", 24)
MOUSE_PINK = bytes.fromhex("ffb4bcff")
MOUSE_BLACK = bytes.fromhex("141014ff")


def fur(u: float, v: float) -> Color:
    """A tabby from above. The spine runs up the edge where the picture repeats."""
    flank = min(u, 1 - u)
    wave = sin(8 * tau * v + 9 * flank + 1.6 * noise(u, v, 10, 8) + 0.5 * noise(u, v, 90, 12, 3))
    stripe = smoothstep(0, 0.8, wave) * smoothstep(0.3, 0.08, flank)
    return GINGER(0.6 + 0.7 * flank - 0.45 * stripe + 0.07 * noise(u, v, 128, 20, 1))


def mouse(u: float, v: float) -> Color:
    """The coat, from belly to back to belly, and at the top a patch each of pink and black."""
    if v > 0.75:
        return MOUSE_PINK if u < 0.5 else MOUSE_BLACK
    return MOUSE_GREY(0.55 - 0.4 * cos(tau * u) + 0.15 * noise(u, v, 48, 10))


# ---- Skies, which go once round, from the horizon to the zenith -------------------------------

PLANET = Ramp("3a2c6800 5a4488ff d08c98 ffd8b8 fff8e8", 96)
VAPOUR = Ramp("fff8f000 fff8f0f0", 32)


def planet(x: float, y: float) -> Color:
    along, above = 0.94 * x + 0.34 * y, 0.94 * y - 0.34 * x
    orbit = hypot(along, 4 * above)
    ring = smoothstep(0.62, 0.68, orbit) * smoothstep(0.98, 0.9, orbit)
    ring *= 0.7 + 0.15 * sin(40 * orbit)
    radius = hypot(x, y) / 0.48
    if radius < 1 and (above > 0 or ring < 0.4):
        depth = sqrt(1 - radius**2)
        bands = 0.08 * noise(0, above + 0.1 * depth + 0.006 * sin(14 * along), 1, 18)
        return PLANET(smoothstep(1, 0.96, radius) * (0.54 + 0.18 * depth - 0.5 * x + bands))
    return VAPOUR(ring)


def space(u: float, v: float) -> Color:
    around, up = tau * (u - 0.075), pi / 2 * v
    x, y = around * cos(up) / 0.3, (up - 0.3) / 0.3
    if hypot(x, 2 * y) < 1.25:
        return planet(x, y)
    column, row = floor(256 * u), floor(64 * v)
    if chance(column, row) > 0.1 * cos(up):
        return VAPOUR(0)
    away = hypot(256 * u % 1 - 0.2 - 0.6 * chance(column, row, 1),
                 64 * v % 1 - 0.2 - 0.6 * chance(column, row, 2))
    return VAPOUR(smoothstep(0.16, 0, away) * smoothstep(0.08, 0.3, v))


def fair_weather(u: float, v: float) -> Color:
    band = smoothstep(0, 0.08, v) * smoothstep(0.7, 0.25, v)
    return VAPOUR(band * smoothstep(0.05, 0.5, clouds(u, sqrt(v), 14, 4)))


TEXTURES: dict[str, Callable[[], bytes]] = {
    "coin-star.png": partial(coin, star, GOLD, "300810 c82838"),
    "coin-sun.png": partial(coin, sun, GOLD, "081c48 2878e0"),
    "coin-moon.png": partial(coin, moon, SILVER, "140c38 5848b8"),
    "coin-flower.png": partial(coin, flower, COPPER, "042820 18a078"),
    "coin-crown.png": partial(coin, crown, GOLD, "280830 a030a0"),
    "coin-spiral.png": partial(coin, spiral, SILVER, "401404 f07820"),
    "coin-edge.png": partial(png, milling, 64, 32),
    "tiles.png": partial(png, tiles),
    "grass.png": partial(png, grass),
    "rock.png": partial(png, rock, 512, 512),
    "sand.png": partial(png, sand),
    "fur.png": partial(png, fur),
    "mouse.png": partial(png, mouse, 64, 64),
    "space.png": partial(png, space, 2048, 512),
    "clouds.png": partial(png, fair_weather, 1024, 256),
}

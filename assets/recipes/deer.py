"""A deer with a skeleton, a walk and a run. It faces -z, and stands about 1 at the shoulder.

All of its motion is turning about x, so a place is worked with as the complex number y + iz.
"""
from cmath import phase, rect
from collections.abc import Sequence
from math import acos, cos, hypot, pi, sin, tau
from typing import NamedTuple

from .gltf import Bone, Colour, Key, Vertex, skinned_glb
from .modelling import Point

COAT: Colour = (0.74, 0.45, 0.24)
BACK: Colour = (0.6, 0.34, 0.18)
CREAM: Colour = (0.97, 0.91, 0.8)
DARK: Colour = (0.16, 0.11, 0.09)
HORN: Colour = (0.9, 0.82, 0.66)

SIDES = {"left": -1, "right": 1}
# For each end of the body: the bone that its legs hang from, and their three joints as y, z.
LEGS = {"front": ("chest", (0.86, -0.32), (0.45, -0.37), (0.07, -0.32)),
        "hind": ("hips", (0.88, 0.4), (0.47, 0.55), (0.07, 0.43))}
JOINTS = ("thigh", "shin", "hoof")

BONES = {"hips": Bone(None, (0, 0.94, 0.36)), "chest": Bone("hips", (0, 0.92, -0.1)),
         "neck": Bone("chest", (0, 1.0, -0.42)), "head": Bone("neck", (0, 1.42, -0.62)),
         "tail": Bone("hips", (0, 1.03, 0.56))}
for end, (body, *places) in LEGS.items():
    for side, sign in SIDES.items():
        above = body
        for joint, (height, along) in zip(JOINTS, places):
            BONES[f"{side} {end} {joint}"] = Bone(above, (0.12 * sign, height, along))
            above = f"{side} {end} {joint}"


class Section(NamedTuple):
    """A ring of a tube, which follows one bone, or two equally."""

    centre: Point
    width: float
    depth: float
    bones: str
    colour: Colour = COAT
    underside: Colour | None = None


def cross(a: Sequence[float], b: Sequence[float]) -> list[float]:
    product = [a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))]
    return [part / hypot(*product) for part in product]


class Hide:
    def __init__(self) -> None:
        self.vertices: list[Vertex] = []
        self.triangles: list[tuple[int, int, int]] = []

    def tube(self, sides: int, *sections: Section) -> None:
        """A section of no width closes it."""
        for row, ring in enumerate(sections):
            before = sections[max(row - 1, 0)].centre
            after = sections[min(row + 1, len(sections) - 1)].centre
            ahead = [b - a for a, b in zip(before, after)]
            up = cross((1, 0, 0), ahead)
            right = cross(ahead, up)
            bones = ring.bones.split("+")
            weights = dict.fromkeys(bones, 1 / len(bones))
            first = len(self.vertices)
            for corner in range(sides):
                across, rise = sin(tau * corner / sides), cos(tau * corner / sides)
                x, y, z = (c + ring.width * across * r + ring.depth * rise * u
                           for c, r, u in zip(ring.centre, right, up))
                colour = ring.underside if ring.underside and rise < -0.5 else ring.colour
                colour = BACK if ring.underside and colour == COAT and rise > 0.9 else colour
                self.vertices.append(Vertex((x, y, z), colour, weights))
                own, next_one = first + corner, first + (corner + 1) % sides
                if row and sections[row - 1].width:
                    self.triangles.append((own - sides, next_one - sides, next_one))
                if row and ring.width:
                    self.triangles.append((own - sides, next_one, own))

    def spike(self, base: Point, tip: Point, width: float, depth: float, colour: Colour) -> None:
        """Of the head: widest a third of the way along."""
        x, y, z = (a + (b - a) / 3 for a, b in zip(base, tip))
        self.tube(4, Section(base, 0.6 * width, 0.6 * depth, "head", colour),
                  Section((x, y, z), width, depth, "head", colour),
                  Section(tip, 0, 0, "head", colour))


def add_body(hide: Hide) -> None:
    hide.tube(10, Section((0, 0.96, 0.63), 0, 0, "hips", CREAM),
              Section((0, 0.95, 0.58), 0.12, 0.13, "hips", CREAM),
              Section((0, 0.94, 0.42), 0.18, 0.19, "hips", COAT, CREAM),
              Section((0, 0.93, 0.14), 0.17, 0.17, "hips+chest", COAT, CREAM),
              Section((0, 0.9, -0.14), 0.19, 0.21, "chest", COAT, CREAM),
              Section((0, 0.93, -0.36), 0.17, 0.22, "chest", COAT, CREAM),
              Section((0, 1.07, -0.5), 0.12, 0.16, "chest+neck", COAT, CREAM),
              Section((0, 1.25, -0.57), 0.08, 0.1, "neck", COAT, CREAM),
              Section((0, 1.42, -0.62), 0.07, 0.08, "neck+head", COAT, CREAM))
    hide.tube(8, Section((0, 1.47, -0.53), 0, 0, "head"),
              Section((0, 1.47, -0.58), 0.08, 0.08, "head", COAT, COAT),
              Section((0, 1.46, -0.69), 0.095, 0.095, "head", COAT, CREAM),
              Section((0, 1.42, -0.8), 0.055, 0.06, "head", COAT, CREAM),
              Section((0, 1.4, -0.88), 0.04, 0.042, "head", CREAM),
              Section((0, 1.405, -0.895), 0.032, 0.03, "head", DARK),
              Section((0, 1.41, -0.92), 0, 0, "head", DARK))
    hide.tube(6, Section((0, 1.03, 0.53), 0.03, 0.03, "hips"),
              Section((0, 1.07, 0.65), 0.06, 0.035, "tail", CREAM),
              Section((0, 1.07, 0.76), 0, 0, "tail", CREAM))
    for s in SIDES.values():
        hide.spike((0.06 * s, 1.52, -0.6), (0.23 * s, 1.63, -0.55), 0.05, 0.018, COAT)  # an ear
        hide.spike((0.075 * s, 1.485, -0.715), (0.1 * s, 1.49, -0.735), 0.022, 0.022, DARK)
        hide.tube(4, Section((0.04 * s, 1.53, -0.66), 0.018, 0.018, "head", HORN),
                  Section((0.11 * s, 1.7, -0.62), 0.016, 0.016, "head", HORN),
                  Section((0.2 * s, 1.84, -0.56), 0.013, 0.013, "head", HORN),
                  Section((0.18 * s, 2.02, -0.58), 0, 0, "head", HORN))
        hide.spike((0.07 * s, 1.61, -0.64), (0.09 * s, 1.73, -0.78), 0.013, 0.013, HORN)
        hide.spike((0.15 * s, 1.77, -0.59), (0.13 * s, 1.92, -0.7), 0.012, 0.012, HORN)


def add_leg(hide: Hide, leg: str, body: str, girth: float) -> None:
    thigh, shin, hoof = (f"{leg} {joint}" for joint in JOINTS)
    (x, top, top_z), (_, knee, knee_z), (_, _, z) = (BONES[n].place for n in (thigh, shin, hoof))
    hide.tube(6, Section((0.8 * x, top + 0.14, top_z), 0, 0, body),
              Section((x, top, top_z), 0.08, 1.5 * girth, f"{body}+{thigh}"),
              Section((x, (top + knee) / 2, 0.7 * top_z + 0.3 * knee_z), 0.055, girth, thigh),
              Section((x, knee, knee_z), 0.034, 0.04, f"{thigh}+{shin}"),
              Section((x, 0.14, 0.8 * z + 0.2 * knee_z), 0.022, 0.025, shin, BACK),
              Section((x, 0.07, z), 0.03, 0.033, f"{shin}+{hoof}", DARK),
              Section((x, 0.004, z - 0.01), 0.036, 0.046, hoof, DARK),
              Section((x, 0, z - 0.01), 0, 0, hoof, DARK))


class Gait(NamedTuple):
    seconds: float
    stride: float  # how far the ground goes by in that time
    stance: float  # the share of it for which a hoof is down
    lift: float
    bound: float  # how much the body rocks and rises
    landings: dict[str, float]


GAITS = {"walk": Gait(1, 0.9, 0.62, 0.12, 0, {"left hind": 0, "left front": 0.25,
                                              "right hind": 0.5, "right front": 0.75}),
         "run": Gait(0.6, 2.4, 0.27, 0.3, 1, {"left hind": 0, "right hind": 0.14,
                                              "left front": 0.42, "right front": 0.56})}


def flat(bone: str) -> complex:
    return complex(*BONES[bone].place[1:])


def step(gait: Gait, cycle: float) -> complex:
    """A hoof, from where it rests. While it is down, it keeps pace with the ground."""
    reach = gait.stride * gait.stance / 2
    if cycle < gait.stance:
        return complex(0, reach * (2 * cycle / gait.stance - 1))
    swing = (cycle - gait.stance) / (1 - gait.stance)
    return complex(gait.lift * sin(pi * swing),
                   reach * (cos(pi * swing) + 0.5 * gait.bound * sin(tau * swing)))


def leg_pitches(leg: str, top: complex, goal: complex, body_pitch: float) -> dict[str, float]:
    """The law of cosines, with the knee on the side that it rests on."""
    thigh, shin, hoof = (f"{leg} {joint}" for joint in JOINTS)
    upper, lower = flat(shin) - flat(thigh), flat(hoof) - flat(shin)
    span = min(abs(goal - top), 0.999 * (abs(upper) + abs(lower)))
    opening = acos((abs(upper) ** 2 + span ** 2 - abs(lower) ** 2) / (2 * abs(upper) * span))
    side = 1 if phase(upper / lower) > 0 else -1
    knee = top + rect(abs(upper), phase(goal - top) + side * opening)
    first, second = phase((knee - top) / upper), phase((goal - knee) / lower)
    curl = 3 * (goal - flat(hoof)).real  # level on the ground, and tucked under in the air
    return {thigh: first - body_pitch, shin: second - first, hoof: -second - curl}


def pose(gait: Gait, cycle: float) -> Key:
    angle = tau * cycle
    rise = -0.06 + 0.012 * cos(2 * angle) * (1 - gait.bound) + 0.06 * gait.bound * cos(angle + 0.5)
    rock = gait.bound * sin(angle + 0.9)
    nod = 0.04 * sin(2 * angle) * (1 - gait.bound)
    pitches = {"hips": 0.1 * rock, "chest": -0.04 * rock, "tail": 0.2 * rock - 0.9 * gait.bound,
               "neck": nod - 0.1 - 0.35 * gait.bound - 0.14 * rock,
               "head": 0.1 - nod + 0.3 * gait.bound + 0.06 * rock}
    hips = flat("hips") + rise
    chest = hips + (flat("chest") - flat("hips")) * rect(1, pitches["hips"])
    for leg, landing in gait.landings.items():
        body = LEGS[leg.split()[1]][0]
        origin, pitch = (hips, 0.0) if body == "hips" else (chest, pitches["chest"])
        pitch += pitches["hips"]
        top = origin + (flat(f"{leg} thigh") - flat(body)) * rect(1, pitch)
        goal = flat(f"{leg} hoof") + step(gait, (cycle - landing) % 1)
        pitches |= leg_pitches(leg, top, goal, pitch)
    return Key(gait.seconds * cycle, pitches, rise)


def deer() -> bytes:
    hide = Hide()
    add_body(hide)
    for side in SIDES:
        add_leg(hide, f"{side} front", "chest", 0.065)
        add_leg(hide, f"{side} hind", "hips", 0.1)
    clips = {name: [pose(gait, key / 24) for key in range(25)] for name, gait in GAITS.items()}
    return skinned_glb(BONES, hide.vertices, hide.triangles, clips)

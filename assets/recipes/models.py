"""The animals. Each faces -z, with y up."""
from collections.abc import Callable
from math import sin

from .modelling import Model, Patch, Ring, rounded

# Where these lie in mouse.png.
COAT: Patch = (0, 0.05, 1, 0.7)
PINK: Patch = (0.2, 0.85, 0.3, 0.9)
BLACK: Patch = (0.7, 0.85, 0.8, 0.9)


def lofted(sides: int, *rings: Ring) -> bytes:
    model = Model()
    model.loft(rounded(rings), sides)
    return model.obj()


def cat_body() -> bytes:
    return lofted(16,
                  Ring(-0.6, 0.16, 0, 0),
                  Ring(-0.55, 0.11, 0.13, 0.17),  # the neck
                  Ring(-0.4, 0.02, 0.205, 0.255),
                  Ring(-0.2, -0.02, 0.225, 0.25),  # the chest
                  Ring(0.08, 0.02, 0.195, 0.205),  # the waist
                  Ring(0.33, 0.03, 0.215, 0.225),  # the hips
                  Ring(0.5, 0.04, 0.15, 0.165),
                  Ring(0.57, 0.06, 0, 0))


def cat_head() -> bytes:
    return lofted(16,
                  Ring(-0.245, -0.05, 0, 0),
                  Ring(-0.215, -0.035, 0.115, 0.105),
                  Ring(-0.14, -0.005, 0.225, 0.185),
                  Ring(-0.01, 0, 0.28, 0.22),  # the cheeks
                  Ring(0.14, 0, 0.205, 0.18),
                  Ring(0.215, 0, 0, 0))


def cat_limb() -> bytes:
    """From a joint at the origin, where its radius is 1, to one at z = 1, where it is 0.6."""
    return lofted(10,
                  Ring(-0.36, 0, 0, 0),
                  Ring(-0.24, 0, 0.7, 0.7),
                  Ring(0.1, 0, 1, 1),
                  Ring(0.65, 0, 0.72, 0.72),
                  Ring(1.05, 0, 0.56, 0.56),
                  Ring(1.18, 0, 0, 0))


def mouse() -> bytes:
    model = Model()
    model.loft(rounded([Ring(-0.38, 0.12, 0, 0),
                        Ring(-0.3, 0.135, 0.055, 0.055),
                        Ring(-0.17, 0.16, 0.11, 0.11),
                        Ring(0.08, 0.17, 0.165, 0.155),
                        Ring(0.24, 0.14, 0.115, 0.11),
                        Ring(0.3, 0.11, 0, 0)]), 10, COAT)
    model.ellipsoid((0, 0.122, -0.38), (0.026, 0.024, 0.026), 6, PINK)  # the nose
    model.loft([Ring(0.27 + 0.065 * i, 0.1 + 0.002 * i * i, 0.003 * (8 - i), 0.003 * (8 - i),
                     0.05 * sin(0.8 * i)) for i in range(9)], 4, PINK)  # the tail
    for side in (-1, 1):
        model.ellipsoid((0.11 * side, 0.29, -0.13), (0.088, 0.092, 0.02), 10, COAT)  # an ear
        model.ellipsoid((0.113 * side, 0.293, -0.142), (0.066, 0.07, 0.016), 8, PINK)
        model.ellipsoid((0.055 * side, 0.195, -0.265), (0.022, 0.024, 0.022), 6, BLACK)  # an eye
        for x, z in ((0.08, -0.14), (0.125, 0.1)):  # feet
            model.ellipsoid((x * side, 0.03, z), (0.035, 0.033, 0.07), 6, PINK)
    return model.obj()


def bone() -> bytes:
    model = Model()
    model.loft([Ring(z, 0.075, 0.04 + 0.3 * z * z, 0.04 + 0.2 * z * z)
                for z in (-0.26, -0.15, 0, 0.15, 0.26)], 8)
    for x in (-0.055, 0.055):
        for z in (-0.28, 0.28):
            model.ellipsoid((x, 0.075, z), (0.075, 0.075, 0.075), 10)
    return model.obj()


MODELS: dict[str, Callable[[], bytes]] = {
    "cat-body.obj": cat_body,
    "cat-head.obj": cat_head,
    "cat-limb.obj": cat_limb,
    "mouse.obj": mouse,
    "bone.obj": bone,
}

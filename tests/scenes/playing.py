"""Plays a scene by writing input events and reading traces, as a person uses keys and eyes."""
import math

from harness import PROGRAMS, Case

TICK = 1 / 60


def origin(thing):
    return thing["matrix"][12:15]


def axis(thing, number):
    return thing["matrix"][4 * number:4 * number + 3]


def ahead(thing):
    return [-value for value in axis(thing, 2)]


def minus(a, b):
    return [p - q for p, q in zip(a, b)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def local(thing, direction):
    """A world direction, in the axes of an actor, a joint or a camera."""
    return [dot(direction, axis(thing, number)) for number in range(3)]


def gap(a, b):
    return math.dist(origin(a), origin(b))


def bearing(thing, point):
    """The angle from straight ahead to a point, positive to the right."""
    x, _, z = local(thing, minus(point, origin(thing)))
    return math.atan2(x, -z)


def actors(frame, kind):
    return [actor for actor in frame["actors"] if actor["kind"] == kind]


def the(frame, kind):
    [actor] = actors(frame, kind)
    return actor


def joints(frame):
    return {joint["name"]: joint for joint in frame["joints"]}


def lowest(draw, points):
    """The least world height of some points of a shape."""
    return min(origin(draw)[1] + dot(draw["matrix"][1:12:4], point) for point in points)


class SceneCase(Case):
    """A game of `program`, which has been played up to `self.now`."""

    program = None

    def setUp(self):
        super().setUp()
        self.source = PROGRAMS / self.program
        self.mm("asm", self.source, "-o", "scene.mmb")
        self.begin()

    def begin(self, *options):
        self.options = options
        self.events = []
        self.now = 0

    def send(self, event, delay=0):
        """The event falls just before a tick, so rounding cannot move it to another."""
        self.events.append((self.now + delay + TICK / 2, event))

    def hold(self, key, seconds):
        self.send(f"down {key}")
        self.send(f"up {key}", seconds)

    def tap(self, key):
        self.hold(key, TICK)

    def script(self):
        events = sorted(self.events, key=lambda event: event[0])
        return "".join(f"{time:.3f} {event}\n" for time, event in events)

    def frames(self, times, *options):
        return self.trace("scene.mmb", "--input", self.write("keys.txt", self.script()),
                          "--time", ",".join(map(repr, times)), *self.options, *options)

    def wait(self, seconds=0):
        """Lets time pass, and gives the frame that it ends on."""
        self.now = round((self.now + seconds) * 60) / 60
        return self.frames([self.now])[0]

    def watch(self, seconds, step):
        """Lets time pass, and gives a frame after each step of it."""
        times = [self.now + step * (i + 1) for i in range(round(seconds / step))]
        self.now = times[-1]
        return self.frames(times)

    def assert_near(self, actual, expected, within=1e-4):
        self.assertLessEqual(math.dist(actual, expected), within, f"{actual} is not {expected}")

"""Forward kinematics straight from a URDF, with quaternions, and random robots to try it on."""
import math
from xml.etree import ElementTree


def numbers(element, name, default):
    text = default if element is None else element.get(name, default)
    return [float(word) for word in text.split()]


def times(a, b):
    (aw, ax, ay, az), (bw, bx, by, bz) = a, b
    return (aw * bw - ax * bx - ay * by - az * bz, aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx, aw * bz + ax * by - ay * bx + az * bw)


def turned(turn, vector):
    return times(times(turn, (0, *vector)), (turn[0], -turn[1], -turn[2], -turn[3]))[1:]


def about(axis, angle):
    return (math.cos(angle / 2), *(part * math.sin(angle / 2) for part in axis))


def from_rpy(roll, pitch, yaw):
    """The closed form that ROS uses."""
    (cr, cp, cy), (sr, sp, sy) = ([f(a / 2) for a in (roll, pitch, yaw)]
                                  for f in (math.cos, math.sin))
    return (cr * cp * cy + sr * sp * sy, sr * cp * cy - cr * sp * sy,
            cr * sp * cy + sr * cp * sy, cr * cp * sy - sr * sp * cy)


def then(pose, place, turn):
    return [a + b for a, b in zip(pose[0], turned(pose[1], place))], times(pose[1], turn)


class Robot:
    def __init__(self, path):
        root = ElementTree.parse(path).getroot()
        self.links = [link.get("name") for link in root.findall("link")]
        self.joints = {joint.get("name"): joint for joint in root.findall("joint")}
        self.above = {joint.find("child").get("link"): joint for joint in self.joints.values()}

    def random_pose(self, chance):
        pose = {}
        for name, joint in self.joints.items():
            if joint.get("type") == "continuous" and joint.find("mimic") is None:
                pose[name] = chance.uniform(-7, 7)
            elif joint.get("type") != "fixed" and joint.find("mimic") is None:
                pose[name] = chance.uniform(*(numbers(joint.find("limit"), end, "0")[0]
                                              for end in ("lower", "upper")))
        return pose

    def value(self, joint, pose):
        mimic = joint.find("mimic")
        if mimic is None or joint.get("type") == "fixed":
            return pose.get(joint.get("name"), 0)
        return self.value(self.joints[mimic.get("joint")], pose) * \
            numbers(mimic, "multiplier", "1")[0] + numbers(mimic, "offset", "0")[0]

    def place(self, link, pose):
        joint = self.above.get(link)
        if joint is None:
            return [0, 0, 0], about((1, 0, 0), -math.pi / 2)
        origin = joint.find("origin")
        start = then(self.place(joint.find("parent").get("link"), pose),
                     numbers(origin, "xyz", "0 0 0"), from_rpy(*numbers(origin, "rpy", "0 0 0")))
        if joint.get("type") == "fixed":
            return start
        axis = numbers(joint.find("axis"), "xyz", "1 0 0")
        axis, value = [part / math.hypot(*axis) for part in axis], self.value(joint, pose)
        if joint.get("type") == "prismatic":
            return then(start, [part * value for part in axis], (1, 0, 0, 0))
        return then(start, (0, 0, 0), about(axis, value))

    def matrix(self, link, pose):
        """By columns, as in a trace."""
        place, turn = self.place(link, pose)
        return [part for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
                for part in (*turned(turn, axis), 0)] + [*place, 1]


def random_robot(chance, count):
    def some(size):
        return " ".join(f"{chance.uniform(-size, size):.4f}" for _ in range(3))

    parts = [f'<link name="link{i}"/>' for i in range(count + 1)]
    for i in range(1, count + 1):
        kind = chance.choice(["revolute", "revolute", "continuous", "prismatic", "fixed"])
        axis = chance.choice(["1 0 0", "0 0 1", "0 -1 0", "0 2 0", some(1), some(1)])
        mimic = f'<mimic joint="j{chance.randrange(1, i)}" multiplier="-0.5" offset="-0.1"/>' \
            if i > 1 and chance.random() < 0.2 else ""
        parts.append(f'''<joint name="j{i}" type="{kind}">
            <parent link="link{chance.randrange(max(i - 3, 0), i)}"/><child link="link{i}"/>
            <origin xyz="{some(0.3)}" rpy="{some(3)}"/><axis xyz="{axis}"/>{mimic}
            <limit lower="{chance.uniform(-1, 0.2)}" upper="{chance.uniform(0.3, 1)}"/></joint>''')
    chance.shuffle(parts)
    return f'<robot name="random">{"".join(parts)}</robot>'

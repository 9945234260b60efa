"""Forward kinematics for plainly written BVH files, sharing nothing with the importer."""
import math
from dataclasses import dataclass, field


@dataclass
class Joint:
    name: str
    parent: int
    offset: list = field(default_factory=list)
    channels: list = field(default_factory=list)


def turn(axis, degrees, point):
    i, j = ("xyz".index(axis) + 1) % 3, ("xyz".index(axis) + 2) % 3
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turned = list(point)
    turned[i] = cosine * point[i] - sine * point[j]
    turned[j] = sine * point[i] + cosine * point[j]
    return turned


class Capture:
    def __init__(self, text):
        self.joints, self.rows = [], []
        stack, joint = [-1], None
        for words in filter(None, map(str.split, text.splitlines())):
            if words[0] in ("ROOT", "JOINT"):
                joint = Joint(" ".join(words[1:]), stack[-1])
                self.joints.append(joint)
            elif words[0] == "End":
                joint = Joint("", -1)
            elif words[0] == "{":
                stack.append(len(self.joints) - 1)
            elif words[0] == "}":
                stack.pop()
            elif words[0] == "OFFSET":
                joint.offset = [float(word) for word in words[1:]]
            elif words[0] == "CHANNELS":
                joint.channels = [word.lower() for word in words[2:]]
            elif words[0] == "Frame":
                self.frame_time = float(words[2])
            elif words[0] not in ("HIERARCHY", "MOTION", "Frames:"):
                self.rows.append([float(word) for word in words])

    def positions(self, row, add_offsets=False):
        """Carries each joint's origin out through its ancestors, one turn at a time."""
        values, moves, turns = iter(row), [], []
        for joint in self.joints:
            move = list(joint.offset)
            turns.append([])
            for channel, value in zip(joint.channels, values):
                if channel.endswith("position"):
                    axis = "xyz".index(channel[0])
                    move[axis] = value + (move[axis] if add_offsets else 0)
                else:
                    turns[-1].insert(0, (channel[0], value))
            moves.append(move)
        found = []
        for joint, point in zip(self.joints, moves):
            while joint.parent >= 0:
                for axis, degrees in turns[joint.parent]:
                    point = turn(axis, degrees, point)
                point = [a + b for a, b in zip(point, moves[joint.parent])]
                joint = self.joints[joint.parent]
            found.append(point)
        return found

    def size(self):
        rest = self.positions([0] * len(self.rows[0]), add_offsets=True)
        return max(max(axis) - min(axis) for axis in zip(*rest))

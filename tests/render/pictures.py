"""What the tests of pictures share."""
from harness import Case
from images import Image, png

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
WHITE = (255, 255, 255, 255)


def quarters(top_left, top_right, bottom_left, bottom_right):
    return png([[top_left] * 8 + [top_right] * 8] * 8
               + [[bottom_left] * 8 + [bottom_right] * 8] * 8)


def hue(pixel):
    """The channels that are lit: "r", "g", "b" or "rgb"."""
    return "".join(name for name, value in zip("rgb", pixel) if value > 100)


class PictureCase(Case):
    def render(self, source, *options, size="80x80"):
        self.write("scene.mm", source)
        self.mm("render", "scene.mm", "-o", "out.png", "--size", size, *options)
        return Image(self.folder / "out.png")

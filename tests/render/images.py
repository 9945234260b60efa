"""Reading pictures through ImageMagick, and writing small PNG files by hand."""
import struct
import subprocess
import zlib


class Image:
    def __init__(self, path):
        pam = subprocess.run(["convert", str(path), "-type", "TrueColorAlpha", "-depth", "8",
                              "pam:-"], capture_output=True, check=True).stdout
        header, self.bytes = pam.split(b"ENDHDR\n", 1)
        fields = dict(line.split(b" ", 1) for line in header.splitlines()[1:])
        self.size = int(fields[b"WIDTH"]), int(fields[b"HEIGHT"])

    def at(self, x, y):
        start = 4 * (y * self.size[0] + x)
        return tuple(self.bytes[start:start + 4])

    def differences(self, other):
        assert self.size == other.size
        return [abs(a - b) for a, b in zip(self.bytes, other.bytes)]


def png(rows, color_type=6, depth=8, palette=b""):
    """`rows` hold a tuple of samples for each pixel."""
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    data = b"".join(
        b"\0" + b"".join(sample.to_bytes(depth // 8, "big") for pixel in row for sample in pixel)
        for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color_type, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + (chunk(b"PLTE", palette) if palette else b"")
            + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))

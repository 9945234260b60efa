"""Films from `mm render`: sequences, shards, sheets, GIF and MP4."""
import json
import os
import pty
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import time
import unittest
import zlib

from harness import MM, PROGRAMS, Case
from images import Image

# Its red channel tells the time.
CLOCK = "duration 1\n color t, 0.2, 0.6\n drawRect 0,0, 9,9\n"
SMALL = ("--size", "32x24")


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is absent")


class FilmCase(Case):
    def setUp(self):
        super().setUp()
        self.write("clock.mm", CLOCK)

    def names(self, pattern="*"):
        return sorted(path.name for path in self.folder.glob(pattern))

    def start(self, *arguments, **options):
        process = subprocess.Popen([MM, "render", *arguments], cwd=self.folder, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wait_for(self, process, pattern):
        while not self.names(pattern):
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def peak_memory(self, *arguments):
        """In kilobytes, of mm or of ffmpeg, whichever is more."""
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        process = self.start(*arguments, env={**os.environ, "ASAN_OPTIONS": sanitizer})
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss

    def check_flat_memory(self, output):
        short, long = (self.peak_memory("clock.mm", "-o", output, "--size", "320x240", "--quality",
                                        "medium", "--duration", seconds) for seconds in ("2", "12"))
        self.assertLess(long - short, 20_000)  # the further frames are 90 MB


class Sequences(FilmCase):
    def times(self, pattern):
        return [round(Image(self.folder / name).at(0, 0)[0] / 255, 2)
                for name in self.names(pattern)]

    def test_a_loop_does_not_repeat_its_first_frame(self):
        done = self.mm("render", "clock.mm", "-o", "f_%04d.png", "--fps", 10, *SMALL)
        self.assertEqual(self.names("*.png"), [f"f_{i:04}.png" for i in range(10)])
        self.assertEqual(self.times("*.png"), [i / 10 for i in range(10)])
        self.assertEqual(done.stdout + done.stderr, "")

    def test_time_duration_and_frames_choose_the_frames(self):
        self.mm("render", "clock.mm", "-o", "a%d.png", "--fps", 100, "--duration", 0.07,
                "--time", 0.5, *SMALL)
        self.assertEqual(self.times("a*"), [i / 100 for i in range(50, 57)])
        self.mm("render", "clock.mm", "-o", "b%%s%2d.png", "--fps", 10, "--frames", "3:5", *SMALL)
        self.assertEqual(self.names("b*"), ["b%s03.png", "b%s04.png"])
        self.assertEqual(self.times("b*"), [0.3, 0.4])

    def test_each_frame_prints_once(self):
        self.write("p.mm", 'drawSphere 1\n print "{}", t')
        done = self.mm("render", "p.mm", "-o", "%d.png", "--fps", 2, "--duration", 1, *SMALL)
        self.assertEqual(done.stderr.split(), ["0", "0.5"])

    @needs("parallel")
    def test_shards_give_the_files_of_a_whole_run(self):
        self.write("keys.txt", "0.1 down w\n0.4 mouse 60 5\n0.7 down a\n")
        for scene in ("cat", "humanoid-basic"):
            self.mm("asm", PROGRAMS / f"{scene}.mm", "-o", "film.mmb")
            call = ["render", "film.mmb", "--size", "96x54", "--fps", "6", "--input", "keys.txt"]
            self.mm(*call, "-o", "whole_%02d.png", "--duration", 1)
            subprocess.run(["parallel", "-j2", "--halt", "now,fail=1", shlex.quote(str(MM)), *call,
                            "-o", "shard_%02d.png", "--frames", "{}:$(({} + 2))",
                            ":::", "4", "0", "2"],
                           cwd=self.folder, check=True, capture_output=True,
                           env={**os.environ, "PARALLEL_HOME": str(self.folder)})
            whole, shards = ([(self.folder / name).read_bytes() for name in self.names(pattern)]
                             for pattern in ("whole_*", "shard_*"))
            self.assertEqual(len(set(whole)), 6)
            self.assertEqual(whole, shards)

    def test_a_sheet_spreads_its_frames_over_the_film(self):
        self.mm("render", "clock.mm", "-o", "sheet.png", "--sheet", 8, "--size", "400x200")
        sheet = Image(self.folder / "sheet.png")
        self.assertEqual(sheet.size, (400, 200))
        for i in range(8):
            self.assertAlmostEqual(sheet.at(i % 4 * 100 + 50, i // 4 * 100 + 30)[0], 255 * i / 8,
                                   delta=1)
        self.assertIn("do not fit", self.mm("render", "clock.mm", "-o", "sheet.png", "--sheet", 99,
                                            "--size", "5x5", status=1).stderr)

    def test_a_frame_that_cannot_be_written_ends_the_film(self):
        (self.folder / "f3.png").mkdir()
        done = self.mm("render", "clock.mm", "-o", "f%d.png", *SMALL, status=1)
        self.assertEqual(done.stderr.count("error"), 1)
        self.assertIn("f3.png", done.stderr)
        self.assertNotIn("f29.png", self.names())

    def test_ctrl_c_leaves_only_whole_frames(self):
        process = self.start("clock.mm", "-o", "f%06d.png", "--duration", "999")
        self.wait_for(process, "f000002.png")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(self.names(".*"), [])
        self.assertEqual(Image(self.folder / self.names("f*")[-1]).size, (1280, 720))

    @unittest.skipUnless(os.path.exists("/dev/pts/ptmx"), "there are no terminals here")
    def test_a_terminal_gets_a_progress_bar(self):
        self.write("game.mm", "on tick\nrepeat 10000\nrotate x 1\nend\nend")
        for call, label in ((("clock.mm", "-o", "f%06d.png", "--duration", "999"), b"rendering"),
                            (("game.mm", "-o", "a.png", "--time", "80000"), b"running ticks")):
            reader, terminal = pty.openpty()
            self.addCleanup(os.close, reader)
            process = self.start(*call, stderr=terminal)
            os.close(terminal)
            shown = b""
            while b"left: " + label not in shown:
                shown += os.read(reader, 200)
            process.kill()

    def test_a_name_that_is_numbered_by_chance_says_what_was_written(self):
        done = self.mm("render", "clock.mm", "-o", "50%done.png", "--fps", 2, *SMALL)
        self.assertEqual(self.names("*.png"), ["500one.png", "501one.png"])
        self.assertIn("500one.png to 501one.png", done.stderr)

    def test_a_film_too_long_to_use_is_refused_before_it_starts(self):
        done = self.mm("render", "clock.mm", "-o", "f%d.png", "--duration", "1e7", status=1)
        self.assertRegex(done.stderr, "300000000 frames .* --limit frames")
        call = ("render", "clock.mm", "-o", "f%d.png", "--fps", 3, *SMALL, "--limit")
        self.mm(*call, "frames=2", status=1)
        self.assertEqual(self.names(), ["clock.mm"])
        self.mm(*call, "frames=3")

    def test_a_signal_stops_a_seek_or_a_slow_frame(self):
        self.write("seek.mm", 'on tick\nif t > 4 and t < 4.02\nprint "going"\nend\n'
                              "repeat 100000\nrotate x 1\nend\nend")
        self.write("tick.mm", 'on tick\nif t > 4\nprint "going"\nrepeat 1e15\nrotate x 1\nend\n'
                              "end\nend")
        self.write("picture.mm", 'if t > 9\nprint "going"\nrepeat 3000000\ndrawSphere 1\nend\nend')
        for name, number in (("seek.mm", signal.SIGINT), ("tick.mm", signal.SIGTERM),
                             ("picture.mm", signal.SIGINT)):
            process = self.start(name, "-o", "a.png", "--time", "80000", "--limit",
                                 "instructions=4000000000000000", stderr=subprocess.PIPE)
            with process.stderr:
                self.assertIn(b"going\n", process.stderr)  # after any reports of progress
                process.send_signal(number)
                self.assertEqual(process.wait(timeout=60), -number)  # each would take hours
                self.assertNotIn(b"error", process.stderr.read())
            self.assertEqual(self.names("*.png") + self.names(".*"), [])

    def test_blur_is_the_mean_in_linear_light_from_the_frames_time_on(self):
        self.write("flash.mm", 'color t < 0.3, 0, 0.5\ndrawRect 0,0, 9,9\nprint "frame"')
        for options, share in ((("--blur", 4), 3 / 4), (("--blur", 4, "--shutter", 1), 2 / 4),
                               (("--blur", 1), 1)):
            done = self.mm("render", "flash.mm", "-o", "a.png", "--fps", 1, *options, *SMALL)
            red, _, blue = Image(self.folder / "a.png").at(5, 5)[:3]
            self.assertAlmostEqual(red, 255 * (1.055 * share ** (1 / 2.4) - 0.055), delta=1)
            self.assertAlmostEqual(blue, 127.5, delta=0.5)
            self.assertEqual(done.stderr, "frame\n")

    def test_blur_over_a_clear_background_fades_without_darkening(self):
        self.write("blink.mm", "color 1, 0.5, 0\nif t < 0.2\ndrawRect 0,0, 9,9\nend")
        self.mm("render", "blink.mm", "-o", "a.png", "--fps", 1, "--blur", 2, "--clear", *SMALL)
        for seen, wanted in zip(Image(self.folder / "a.png").at(5, 5), (255, 127.5, 0, 127.5)):
            self.assertAlmostEqual(seen, wanted, delta=0.5)

    def test_a_sheets_cells_can_keep_the_films_shape(self):
        self.mm("render", "clock.mm", "-o", "a.png", "--sheet", 2, "--size", "200x200", "--clear",
                "--cell-shape", "4x1")
        sheet = Image(self.folder / "a.png")
        across = sum(sheet.at(x, 80)[3] > 0 for x in range(200))
        down = sum(sheet.at(100, y)[3] > 0 for y in range(200))
        self.assertEqual((across, down), (196, 2 * 49))

    def test_a_huge_picture_is_never_whole_in_memory(self):
        self.write("corner.mm", "color 1, 0.5, 0\ndrawRect 1,1, 0.5,0.5")
        low, high = (self.peak_memory("corner.mm", "-o", "a.png", "--clear", "--quality", "medium",
                                      "--size", f"4100x{rows}") for rows in (4100, 8200))
        self.assertLess(high - low, 30_000)  # the further rows are 67 MB
        data = (self.folder / "a.png").read_bytes()
        self.assertEqual(struct.unpack_from(">II", data, 16), (4100, 8200))
        at, packed = 8, b""
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
            at += size + 12
        rows, stride = zlib.decompress(packed), 1 + 4 * 4100
        self.assertEqual((kind, len(rows)), (b"IEND", stride * 8200))
        # Each row is stored as its difference from the one above, so only the edge shows.
        self.assertEqual([y for y in range(8200) if rows[stride * (y + 1) - 1]], [4100])

    def test_memory_does_not_grow(self):
        self.check_flat_memory("f%d.png")


@needs("ffmpeg")
class Videos(FilmCase):
    def probe(self, name):
        output = subprocess.run(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of",
                                 "json", f"file:{name}"], cwd=self.folder, capture_output=True)
        self.assertEqual(output.stderr, b"")
        return json.loads(output.stdout)["streams"][0]

    def delays(self, name):
        output = subprocess.check_output(["identify", "-format", "%T ", name], cwd=self.folder)
        return [int(word) for word in output.split()]

    def test_a_gifs_delays_add_up(self):
        for fps, frames in ((1, 1), (7, 7), (24, 24), (30, 30), (50, 50), (60, 50)):
            with self.subTest(fps=fps):
                done = self.mm("render", "clock.mm", "-o", "a.gif", "--fps", fps, *SMALL)
                delays = self.delays("a.gif")
                self.assertEqual((len(delays), sum(delays)), (frames, 100))
                self.assertGreaterEqual(min(delays), 2)
                self.assertEqual("dropped" in done.stderr, frames < fps)

    def test_a_gifs_palette_is_made_for_all_its_frames(self):
        self.mm("render", "clock.mm", "-o", "a.gif", "--fps", 10, *SMALL)
        for frame in (0, 9):
            pixel = Image(f"{self.folder}/a.gif[{frame}]").at(5, 5)
            for seen, wanted in zip(pixel, (25.5 * frame, 51, 153)):
                self.assertAlmostEqual(seen, wanted, delta=1)

    def test_a_clear_gif_leaves_no_trail(self):
        self.write("slide.mm", "duration 1\n drawRect 2*t,0, 0.3,1")
        self.mm("render", "slide.mm", "-o", "a.gif", "--fps", 2, "--clear", *SMALL)
        subprocess.run(["convert", "a.gif", "-coalesce", "%d.png"], cwd=self.folder, check=True)
        last = Image(self.folder / "1.png")
        self.assertEqual((last.at(1, 5)[3], last.at(30, 5)[3]), (0, 255))

    def test_an_mp4_of_odd_size_plays_in_its_colours(self):
        done = self.mm("render", "clock.mm", "-o", "a.mp4", "--size", "853x481", "--fps", 4,
                       "--time", 0.25)
        self.assertIn("854x482", done.stderr)
        stream = self.probe("a.mp4")
        self.assertEqual([stream[key] for key in ("codec_name", "pix_fmt", "nb_read_frames")],
                         ["h264", "yuv420p", "4"])
        self.assertEqual(float(stream["duration"]), 1)
        self.assertEqual([stream[f"color_{key}"] for key in ("space", "primaries", "transfer")],
                         ["bt709", "bt709", "iec61966-2-1"])
        subprocess.run(["ffmpeg", "-v", "error", "-i", "a.mp4", "-frames:v", "1", "a.png"],
                       cwd=self.folder, check=True, stdin=subprocess.DEVNULL)
        for seen, wanted in zip(Image(self.folder / "a.png").at(853, 481), (64, 51, 153)):
            self.assertAlmostEqual(seen, wanted, delta=4)

    def test_a_webm_keeps_its_transparency(self):
        self.write("half.mm", "duration 1\ncolor 1, 0.5, 0\ndrawRect 0,0, 0.5,1")
        self.mm("render", "half.mm", "-o", "a.webm", "--fps", 3, "--clear", "--size", "65x33")
        stream = self.probe("a.webm")
        self.assertEqual((stream["codec_name"], stream["nb_read_frames"]), ("vp9", "3"))
        subprocess.run(["ffmpeg", "-v", "error", "-c:v", "libvpx-vp9", "-i", "a.webm", "-frames:v",
                        "1", "a.png"], cwd=self.folder, check=True, stdin=subprocess.DEVNULL)
        picture = Image(self.folder / "a.png")
        self.assertLess(picture.at(60, 16)[3], 4)
        for seen, wanted in zip(picture.at(4, 16), (255, 128, 0, 255)):
            self.assertAlmostEqual(seen, wanted, delta=5)

    def test_any_name_is_only_a_name(self):
        folder = "-é $(touch x); 'a':%d"
        (self.folder / folder).mkdir()
        for name in (f"{folder}/a:b.gif", f"{folder}/a:b.mp4"):
            self.mm("render", "clock.mm", f"--output={name}", "--fps", 3, *SMALL)
            self.assertEqual(self.probe(name)["nb_read_frames"], "3")
        self.assertEqual(self.names(), [folder, "clock.mm"])

    def test_ctrl_c_keeps_the_earlier_film(self):
        self.write("p.mm", CLOCK + 'print "frame"')
        for name in ("a.gif", "a.mp4"):
            earlier = self.write(name, "earlier")
            process = self.start("p.mm", "-o", name, "--duration", "9999", *SMALL,
                                 stderr=subprocess.PIPE, start_new_session=True)
            with process.stderr:
                process.stderr.read(6 * 100)
                os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to ffmpeg too
                self.assertNotIn(b"error", process.stderr.read())
            self.assertEqual(process.wait(), -signal.SIGINT)
            self.assertEqual((earlier.read_text(), self.names(".*")), ("earlier", []))

    @unittest.skipUnless(os.path.exists("/dev/full"), "/dev/full is absent")
    def test_a_full_disk_is_reported(self):
        for name in ("a.gif", "a.mp4"):
            (self.folder / name).symlink_to("/dev/full")
            done = self.mm("render", "clock.mm", "-o", name, "--fps", 2, *SMALL, status=1)
            self.assertIn("No space left", done.stderr)

    def test_a_gifs_memory_does_not_grow(self):
        self.check_flat_memory("a.gif")


class BrokenFfmpeg(FilmCase):
    def check_failure(self, script, cause):
        if script:
            self.write("bin/ffmpeg", f"#!{sys.executable}\nimport os, sys\n{script}\n").chmod(0o755)
        for name in ("a.gif", "a.mp4"):
            earlier = self.write(name, "earlier")
            done = self.mm("render", "clock.mm", "-o", name, "--size", "200x200", status=1,
                           env={**os.environ, "PATH": str(self.folder / "bin")})
            self.assertIn(f"{name}: error: {cause}", done.stderr)
            self.assertEqual((earlier.read_text(), self.names(".*")), ("earlier", []))

    def test_it_lacks_x264(self):
        for listed, cause in (("libopenh264", "given -c:v libopenh264 -b:v"),
                              ("libx264rgb", "built without the encoder libx264")):
            self.write("bin/ffmpeg", f"""#!{sys.executable}
import sys
if "-encoders" not in sys.argv:
    sys.exit("given " + " ".join(sys.argv[sys.argv.index("-c:v"):]))
print("Encoders:\\n V....D {listed}   like libx264 \\n A....D aac  AAC")
""").chmod(0o755)
            done = self.mm("render", "clock.mm", "-o", "a.mp4", *SMALL, status=1,
                           env={**os.environ, "PATH": str(self.folder / "bin")})
            self.assertIn(cause, done.stderr)

    def test_it_is_missing(self):
        self.check_failure(None, "ffmpeg was not found")

    def test_it_fails_halfway(self):
        self.check_failure("sys.stdin.buffer.read(2_000_000)\nsys.exit('out of cheese')",
                           "ffmpeg failed with status 1: out of cheese")

    def test_it_is_killed(self):
        self.check_failure("os.kill(os.getpid(), 9)", "ffmpeg was ended by signal 9")

    def test_it_stops_reading(self):
        self.check_failure("pass", "ffmpeg stopped early")

    def test_it_writes_nothing(self):
        self.check_failure("sys.stdin.buffer.read()", "ffmpeg wrote nothing")


if __name__ == "__main__":
    unittest.main()

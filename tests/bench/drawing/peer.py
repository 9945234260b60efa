"""three.js in Chromium, timed by the processor time of all the browser's processes (Linux only)."""
import os
import signal
import subprocess
import tempfile
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote

HERE = Path(__file__).resolve().parent
THREE = HERE.parents[1] / "node_modules/three"
PAGE = ('<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>'
        '<script type="module" src="/peer.js"></script>')
FLAGS = ["--headless", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-gpu-watchdog", *(["--no-sandbox"] if os.geteuid() == 0 else [])]


def processor_ms(group: int) -> float:
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == group:
                total += sum(int(path.read_text().split()[0])
                             for path in process.glob("task/*/schedstat"))
        except OSError:
            pass  # it has ended
    return total / 1e6


def draw(model: Path, query: str) -> tuple[list[float], bytes]:
    """The milliseconds of each frame, and the last one's pixels, bottom row first."""
    if not THREE.is_dir():
        raise SystemExit(f"{THREE} is missing; tests/bench/run installs it.")
    laps: list[float] = []
    results: list[tuple[str, bytes]] = []
    done = threading.Event()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        site = Path(name)
        (site / "index.html").write_text(PAGE)
        (site / "scene.glb").symlink_to(model)
        (site / "peer.js").symlink_to(HERE / "peer.js")
        (site / "three").symlink_to(THREE)

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments: Any) -> None:
                super().__init__(*arguments, directory=name)

            def log_message(self, *_: Any) -> None:
                pass

            def do_POST(self) -> None:
                if self.path == "/lap":
                    laps.append(processor_ms(browser.pid))
                else:
                    body = self.rfile.read(int(self.headers["Content-Length"]))
                    results.append((unquote(self.path), body))
                    done.set()
                self.send_response(204)
                self.end_headers()

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            browser = subprocess.Popen(
                ["chromium", *FLAGS, f"--user-data-dir={site / 'profile'}",
                 f"http://127.0.0.1:{server.server_port}/?{query}"],
                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                done.wait(600)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                browser.wait()
                server.shutdown()
    said, pixels = results[0] if results else ("no answer", b"")
    if "llvmpipe" not in said or len(set(pixels[::97])) < 20:
        raise SystemExit(f"three.js did not draw the scene with llvmpipe: {said}")
    return [after - before for before, after in zip(laps, laps[1:])], pixels

"""Serves the fictional web beside this file on loopback, and gathers it into demo.db."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).parent / "web"
SEEDS = ("soilsense2027/", "soilsense2026/", "~nokafor/", "fieldlab/")
DATABASE = "demo.db"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder: Path = WEB) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> int:
    for suffix in ("", "-wal", "-shm"):
        Path(DATABASE + suffix).unlink(missing_ok=True)
    with served() as root:
        arguments = ["gather", *(root + seed for seed in SEEDS), "--delay", "0.1", "--db", DATABASE]
        return subprocess.run([sys.executable, "-m", "ontocrawl", *arguments], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

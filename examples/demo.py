"""Serve two fictional sites on loopback: extract a shop's products, and gather a small web into demo.db."""

import shlex
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

WEB = Path(__file__).parent / "web"
SHOP = Path(__file__).parent / "shop"
PRODUCTS = ("products/kettle.html", "products/grinder.html")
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


def run(*arguments: str) -> int:
    print("$ ontocrawl", shlex.join(arguments), flush=True)
    return subprocess.run([sys.executable, "-m", "ontocrawl", *arguments, "--delay", "0.1"], check=False).returncode


def main() -> int:
    with served(SHOP) as root:
        pages = [root + page for page in PRODUCTS]
        if status := run("extract", *pages, "--fields", "name, price, brand, rating", "--format", "text"):
            return status
    print()
    for suffix in ("", "-wal", "-shm"):
        Path(DATABASE + suffix).unlink(missing_ok=True)
    with served() as root:
        return run("gather", *(root + seed for seed in SEEDS), "--db", DATABASE)


if __name__ == "__main__":
    sys.exit(main())

"""The manual's examples for Scrapy and pandas run as they are written."""

import json
import re
import runpy
import subprocess
import sys
from contextlib import chdir
from decimal import Decimal

from gathering import ROOT


def example(heading):
    manual = (ROOT / "docs" / "extracting.md").read_text("utf-8")
    return re.search(rf"### {heading}\s+```python\n(.*?)```", manual, re.S)[1]


def test_in_a_scrapy_callback(tmp_path):
    demo = runpy.run_path(str(ROOT / "examples" / "demo.py"))
    # Nothing but the shop is asked: without cookies, Scrapy fetches no list of public suffixes.
    settings = [f"--set={name}_ENABLED=0" for name in ("COOKIES", "HTTPPROXY", "TELNETCONSOLE")]
    with demo["served"](demo["SHOP"]) as root:
        (tmp_path / "shop.py").write_text(example("Scrapy").replace("https://shop.example/", root))
        command = [sys.executable, "-m", "scrapy", "runspider", "shop.py", "-o", "rows.json", "-L", "ERROR", *settings]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    rows = {row["name"]: row for row in json.loads((tmp_path / "rows.json").read_text("utf-8"))}
    assert len(rows) == 4
    assert rows["Wren Stoneware Teapot"].items() >= {"price": "34.5", "brand": "Oakhollow", "quote": "£34.50"}.items()


def test_with_pandas(capsys):
    with chdir(ROOT):
        exec(example("pandas"), names := {})
    assert names["frame"]["price"].sum() == Decimal("184.40")
    assert re.search(r"Hartwell +77.9", capsys.readouterr().out)

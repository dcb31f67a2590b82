"""PostScript, by way of Ghostscript's conversion to PDF."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from ontocrawl.page.errors import UnreadablePage, UnsupportedFormat
from ontocrawl.page.model import Page
from ontocrawl.page.pdf.document import parse_pdf

#: PostScript is a program, and may never end.
MOST_SECONDS = 20
MOST_MEMORY_KIB = 512 * 1024

_PROGRAMS = ("gs", "gswin64c")
_OPTIONS = ("-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", f"-K{MOST_MEMORY_KIB}", "-sDEVICE=pdfwrite", "-dFILTERIMAGE")


def parse_postscript(body: bytes, url: str, seconds: float = MOST_SECONDS) -> Page:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise UnsupportedFormat("application/postscript (install Ghostscript to read it)")
    with TemporaryDirectory(prefix="ontocrawl-") as folder:
        Path(folder, "in.ps").write_bytes(body)
        try:
            subprocess.run(
                [program, *_OPTIONS, "-sOutputFile=out.pdf", "in.ps"],
                cwd=folder,
                env={**os.environ, "TMPDIR": folder, "TEMP": folder},  # -dSAFER leaves the temporary folder open
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=seconds,
                check=True,
            )
            converted = Path(folder, "out.pdf").read_bytes()
        except subprocess.TimeoutExpired:
            raise UnreadablePage(f"the PostScript ran for more than {seconds:g} s") from None
        except (subprocess.CalledProcessError, FileNotFoundError):
            raise UnreadablePage("broken PostScript: Ghostscript could not run it") from None
    return parse_pdf(converted, url, "postscript")

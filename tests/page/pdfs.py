"""Writes small PDFs in the standard fonts. Places are in points from the top left corner of the page."""

import textwrap

PROSE = (
    "We study how garden snails find their way home, and we show that a simple rule does as well as the best known "
    "ones while it asks far less of their memory. Our trials in three walled gardens confirm that the gains hold in "
    "wet and in dry weather, and for young snails as well as for old ones."
)


def line(text: str, top: float, size: float = 10, left: float = 72, bold: bool = False) -> str:
    """Text between two carets is a superscript."""
    parts = []
    for place, part in enumerate(text.split("^")):
        font = f"/{'B' if bold else 'R'} " + (f"{0.7 * size} Tf {0.4 * size} Ts" if place % 2 else f"{size} Tf 0 Ts")
        parts.append(f"{font} <{part.encode('cp1252').hex()}> Tj")
    return f"BT {left} {-top} Td {' '.join(parts)} ET\n"


def paragraph(text: str, top: float, size: float = 10, left: float = 72, letters: int = 90) -> str:
    rows = textwrap.wrap(text, letters)
    return "".join(line(row, top + 1.2 * size * number, size, left) for number, row in enumerate(rows))


def sideways(text: str) -> str:
    return f"BT /R 20 Tf 0 1 -1 0 30 -600 Tm ({text}) Tj ET\n"


def pdf(*pages: str, size: tuple[int, int] = (612, 792), page_entries: str = "", info: str = "") -> bytes:
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>"
        for name, font in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    objects.append(f"<< {info} >>")
    for content in pages:
        stream = f"1 0 0 1 0 {size[1]} cm\n{content}"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] /Contents {len(objects) + 2} 0 R"
            f" /Resources << /Font << {fonts} >> >> {page_entries} >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"<< /Size {len(objects) + 1} /Root 1 0 R /Info 3 0 R >>"
    return f"{body}xref\n0 {len(objects) + 1}\n{table}trailer\n{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()

"""PDF and PostScript to a Page: glyphs to words, words to lines, lines to paragraphs, paragraphs to a document."""

from ontocrawl.page.pdf.document import parse_pdf
from ontocrawl.page.pdf.postscript import parse_postscript

__all__ = ["parse_pdf", "parse_postscript"]

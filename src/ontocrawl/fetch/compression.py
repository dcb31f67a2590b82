"""Undoes a Content-Encoding. aiohttp's own decoder takes a gzip stream that stops halfway for a whole one."""

import zlib

ACCEPTED = "gzip, deflate"

_GZIP_START = b"\x1f\x8b"
_ANY_HEADER, _NO_HEADER = zlib.MAX_WBITS | 32, -zlib.MAX_WBITS


def inflated(data: bytes, encoding: str, most: int) -> bytes:
    """Return at most `most` decompressed bytes of a body. Raise ValueError if it is damaged or incomplete."""
    encoding = encoding.strip().lower()
    if encoding in ("br", "zstd", "compress"):
        raise ValueError("an encoding that was not asked for")
    if not data or encoding not in ("gzip", "x-gzip", "deflate"):  # some servers name their charset here
        return data[:most]
    is_bare = encoding == "deflate" and data[0] & 0x0F != zlib.DEFLATED
    body = bytearray()
    while True:
        stream = zlib.decompressobj(_NO_HEADER if is_bare else _ANY_HEADER)
        try:
            body += stream.decompress(data, most - len(body))
        except zlib.error as error:
            raise ValueError("damaged") from error
        if len(body) < most and not stream.eof:
            raise ValueError("incomplete")
        data = stream.unused_data
        if len(body) >= most or not data.startswith(_GZIP_START):
            return bytes(body)

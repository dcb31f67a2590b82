"""Turns plain data into bytes and back, as MessagePack, or as JSON where that can't hold it."""

import json
import re
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")

_ENCODER, _JSON_ENCODER = msgspec.msgpack.Encoder(), msgspec.json.Encoder()
_NOT_JSON = re.compile(r'("(?:[^"\\]|\\.)*")|Infinity|NaN')


class Packing(Generic[T]):
    """Packs and unpacks data of one `shape`, which is a type of tuples.

    MessagePack is unpacked as `skimmed` instead, if that is given: the shape with `msgspec.Raw` for what isn't needed.
    """

    def __init__(self, shape: Any, skimmed: Any = None) -> None:
        self._shape, self._decoder = shape, msgspec.msgpack.Decoder(skimmed or shape)

    def pack(self, data: T) -> bytes:
        try:
            return _ENCODER.encode(data)
        except (OverflowError, TypeError, UnicodeEncodeError):  # a vast number, a subclass, half a surrogate pair
            return json.dumps(data, default=msgspec.structs.astuple).encode()

    def unpack(self, packed: bytes) -> T:
        is_json = packed.startswith(b"[")
        data: T = msgspec.convert(json.loads(packed), self._shape) if is_json else self._decoder.decode(packed)
        return data


def json_of(value: Any) -> str:
    """Return a value as JSON that both database systems accept.

    JSON has no word for infinity, but Python reads a number that large as one. msgspec would make null of it.
    """
    try:
        if "null" not in (quick := msgspec.json.format(_JSON_ENCODER.encode(value), indent=0).decode()):
            return quick
    except (TypeError, UnicodeEncodeError):  # a subclass, half a surrogate pair
        pass
    text = json.dumps(value)
    return _NOT_JSON.sub(_finite, text) if "Infinity" in text or "NaN" in text else text


def _finite(found: re.Match[str]) -> str:
    return found[1] or ("null" if found[0] == "NaN" else "1e999")

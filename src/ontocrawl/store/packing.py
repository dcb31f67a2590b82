"""Turns plain data into bytes and back, as MessagePack, or as JSON where that can't hold it."""

import json
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")

_ENCODER = msgspec.msgpack.Encoder()


class Packing(Generic[T]):
    """Packs and unpacks data of one `shape`, which is a type of tuples."""

    def __init__(self, shape: Any) -> None:
        self._shape, self._decoder = shape, msgspec.msgpack.Decoder(shape)

    def pack(self, data: T) -> bytes:
        try:
            return _ENCODER.encode(data)
        except (OverflowError, TypeError, UnicodeEncodeError):  # a vast number, a subclass, half a surrogate pair
            return json.dumps(data, default=msgspec.structs.astuple).encode()

    def unpack(self, packed: bytes) -> T:
        is_json = packed.startswith(b"[")
        data: T = msgspec.convert(json.loads(packed), self._shape) if is_json else self._decoder.decode(packed)
        return data

"""The arrays in IDX and NumPy files. Each one's size is known before any of it is read."""

import gzip
import math
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.sets.members import DAMAGE, Member

IDX_NAME = re.compile(r"(?i).*(idx\d[-.]?u?byte|-ubyte|\.idx\d?)(\.gz)?")
_IDX_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}
_HEADERS = {1: np.lib.format.read_array_header_1_0, 2: np.lib.format.read_array_header_2_0}


class Header(NamedTuple):
    shape: tuple[int, ...]
    by_column: bool
    dtype: np.dtype[Any]


def _header(file: IO[bytes], member: Member) -> Header:
    if member.name.endswith(".npy"):
        return Header(*_HEADERS[np.lib.format.read_magic(file)[0]](file))
    zero, kind, axes = struct.unpack(">HBB", file.read(4))
    if zero or kind not in _IDX_TYPES:
        raise ValueError("it does not begin as an IDX file does")
    return Header(
        struct.unpack(f">{axes}I", file.read(4 * axes)), False, np.dtype(_IDX_TYPES[kind])
    )


@contextmanager
def _opened(member: Member) -> Iterator[tuple[Header, Any]]:
    try:
        with member.open() as stored:
            is_packed = stored.read(2) == b"\x1f\x8b"  # browsers unpack a .gz and keep its name
            stored.seek(0)
            file: Any = gzip.GzipFile(fileobj=stored) if is_packed else stored
            yield _header(file, member), file
    except (*DAMAGE, KeyError, struct.error) as error:
        raise UserError(f"{member} is damaged ({error}).") from None


def header_of(member: Member) -> Header:
    with _opened(member) as (header, _):
        return header


def array_in(member: Member, most_bytes: int) -> Array:
    with _opened(member) as ((shape, by_column, dtype), file):
        if dtype.hasobject:
            raise UserError(
                f"{member} holds pickled Python objects, which are never opened, since they can "
                "run code. Save it as an array of numbers or of text."
            )
        size = math.prod(shape) * dtype.itemsize
        if size > most_bytes or min(shape, default=0) < 0:
            raise UserError(f"{member} is over the limit of {most_bytes / 1e6:,.0f} MB, unpacked.")
        content = file.read(size)
        if len(content) < size:
            raise ValueError("it is cut short")
        file.read(1)  # at its end, a packed file checks its sum
        return np.frombuffer(content, dtype).reshape(shape, order="F" if by_column else "C")

"""The files of a folder, a zip or an upload, all alike. Nothing is ever unpacked to disk."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from seqmnist.errors import UserError
from seqmnist.sets.labelled import Limits
from seqmnist.sets.names import shown

# What is raised by reading a file that is not what it should be.
DAMAGE = (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_SYSTEM_FILE = re.compile(r"(?i)\..+|__MACOSX|Thumbs\.db|desktop\.ini|__pycache__|Icon\r")
_FILES_A_PICTURE = 3  # macOS adds one beside each
# A folder of bare BMP files packs to a three-hundredth, and deflate can do no better than 1,032.
_SWELLING, _FREE_SWELLING = 400, 200_000_000


class Member(NamedTuple):
    path: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]

    def __str__(self) -> str:
        return shown("/".join(self.path))[-200:]

    @property
    def name(self) -> str:
        return self.path[-1].lower()

    @property
    def system_name(self) -> str:
        """What marks it as the operating system's own, if anything does."""
        return next(filter(_SYSTEM_FILE.fullmatch, self.path), "")


def of_file(path: Path, within: tuple[str, ...] = ()) -> Member:
    return Member((*within, path.name), path.stat().st_size, lambda: path.open("rb"))


def of_bytes(name: str, content: bytes) -> Member:
    return Member((name,), len(content), partial(io.BytesIO, content))


def in_folder(root: Path, limits: Limits) -> Iterator[Member]:
    """Links are followed, but to no folder twice."""
    seen, count = set(), 0
    for folder, inner, names in os.walk(root, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            inner.clear()
            continue
        seen.add(real)
        inner.sort()
        within = Path(folder).relative_to(root).parts
        if within and _SYSTEM_FILE.fullmatch(within[-1]):
            inner.clear()  # a .git may hold any number, so it stands for them all
            yield Member(within, 0, io.BytesIO)
            continue
        limits.check(pictures=(count := count + len(names)) // _FILES_A_PICTURE)
        paths = (Path(folder, name) for name in names)
        yield from (of_file(path, within) for path in paths if path.is_file())


def in_zip(file: IO[bytes], size: int, limits: Limits) -> list[Member]:
    try:  # macOS writes names in UTF-8 without saying so
        archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(file)
    entries = [one for one in archive.infolist() if not one.filename.endswith(("/", "\\"))]
    limits.check(pictures=len(entries) // _FILES_A_PICTURE)
    # zipfile stops at a member's stated size, but for other methods only after unpacking more.
    if {one.compress_type for one in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise UserError("This zip is packed in an unusual way. Zip it again with Deflate.")
    if any(one.flag_bits & 1 for one in entries):
        raise UserError("This zip has a password. Zip it again without one.")
    if (whole := sum(one.file_size for one in entries)) > _SWELLING * size + _FREE_SWELLING:
        raise UserError(
            f"This zip would swell to {whole / 1e6:,.0f} MB, over the limit of {_SWELLING} "
            "times its own size."
        )
    return [
        Member(_path(one.filename), one.file_size, partial(archive.open, one)) for one in entries
    ]


def _path(name: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")) or (".",)

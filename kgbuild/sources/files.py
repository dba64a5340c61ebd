"""Opening an input file, compressed or not, with errors that name it."""

from __future__ import annotations

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import chardet

from kgbuild.core.errors import InputError

MAX_BYTES = 512 * 2**20  # of a file that is read whole, once unpacked
_SUFFIXES = (".gz", ".bz2", ".xz")
_OPENERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open, b"\xfd7z": lzma.open}
# What spreadsheets and editors save text in.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be gb18030 big5 cp932 cp949 cp1251 cp1252"


def plain_name(path: Path) -> Path:
    """The path without the suffix of its compression."""
    return path.with_suffix("") if path.suffix.lower() in _SUFFIXES else path


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """The file's unpacked bytes. Content tells the compression, as browsers unpack files and keep the name."""
    try:
        with path.open("rb") as file:
            magic = file.read(3)
        with _OPENERS.get(magic, open)(path, "rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError(path, "no such file; check the path") from None
    except IsADirectoryError:
        raise InputError(path, "this is a folder; name a file in it") from None
    except PermissionError:
        raise InputError(path, "may not be read; check its permissions, and close it in other programs") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(path, f"damaged or cut short ({error}); copy or download it again") from None


def first_bytes(path: Path, count: int = 8192) -> bytes:
    with opened(path) as file:
        return file.read(count)


def read_bytes(path: Path) -> bytes:
    with opened(path) as file:
        return b"".join(bounded_blocks(path, file))


def bounded_blocks(path: Path, file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while block := file.read(2**20):
        check_size(path, size := size + len(block))
        yield block


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(path, f"larger than {MAX_BYTES >> 20} MiB unpacked; check that it is the file you meant")


def read_text(path: Path) -> str:
    """A text file's content, with every line ending as a line feed."""
    data = read_bytes(path)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split(), no_match_encoding=None)
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeError as error:
        raise InputError(path, "not text in one known encoding; save it as UTF-8 or .xlsx") from error
    if "\0" in text:
        raise InputError(path, "not a text file; give UTF-8 text or .xlsx")
    if not text.strip():
        raise InputError(path, "the file is empty; check that it was saved or downloaded whole")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")

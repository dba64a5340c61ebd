"""A file's bytes, block by block, whatever it is compressed with."""

from __future__ import annotations

import codecs
import lzma
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from isal import igzip, isal_zlib

from kgbuild.core.errors import InputError

BLOCK = 1 << 21
_MAGIC = {b"BZh": "bz2", b"\x1f\x8b": "gz", b"7z\xbc\xaf\x27\x1c": "7z", b"\xfd7zXZ\0": "xz"}
_DAMAGE: Any = (OSError, EOFError, RuntimeError, ValueError, lzma.LZMAError, isal_zlib.error)


def compression(path: Path) -> str:
    """By content, since browsers unpack and rename downloads; "" for none."""
    try:
        with path.open("rb") as file:
            start = file.read(10)
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror}): check the path and its permissions") from error
    return next((name for magic, name in _MAGIC.items() if start.startswith(magic)), "")


def blocks(path: Path, size: int = BLOCK, threads: int = 1) -> Generator[bytes, None, None]:
    """Every block but the last has `size` bytes."""
    method, done = compression(path), 0
    try:
        with _opened(path, method, threads) as stream:
            while block := stream.read(size):
                done += len(block)
                yield block
    except _DAMAGE as error:
        problem = f"its {method or 'file'} data is cut short or corrupt after {done:,} bytes: download it again"
        raise InputError(path, problem) from error


def utf8_blocks(path: Path, size: int = BLOCK, threads: int = 1) -> Generator[bytes, None, None]:
    """Like `blocks`, less any byte-order mark, and with UTF-16 turned into UTF-8."""
    with closing(blocks(path, size, threads)) as stream:
        first = next(stream, b"")
        encoding = _UTF16.get(first[:2])
        if encoding is None:
            yield first.removeprefix(codecs.BOM_UTF8)
            yield from stream
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(_after(first, stream), encoding))
        except UnicodeError as error:
            raise InputError(path, "its UTF-16 text is cut short or corrupt: download it again") from error


def head_of(path: Path) -> bytes:
    with closing(utf8_blocks(path, 1 << 16)) as stream:
        return next(stream, b"")


_UTF16 = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}


def _after(first: bytes, rest: Iterator[bytes]) -> Iterator[bytes]:
    yield first
    yield from rest


def _opened(path: Path, method: str, threads: int) -> Any:
    if method == "bz2":
        import indexed_bzip2

        return indexed_bzip2.open(str(path), parallelization=max(1, threads // 2))  # one thread feeds two workers
    if method == "gz":
        return igzip.open(path)
    if method == "7z":
        from kgbuild.sources.wikis.sevenzip import unpacked

        return unpacked(path)
    return lzma.open(path) if method == "xz" else path.open("rb")

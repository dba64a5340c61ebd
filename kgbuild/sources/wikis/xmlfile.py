"""A MediaWiki XML file as its header and shards of whole pages, each of which can be parsed alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from kgbuild.core.errors import InputError
from kgbuild.sources.wikis.compression import BLOCK, utf8_blocks

MAX_PAGE_BYTES = 16 << 20  # of one revision's XML; MediaWiki stops at 2 MiB of text
_MAX_HEADER = 1 << 20
_PAGE = re.compile(rb"<page[\s>]|</mediawiki>")
_TIMESTAMP = re.compile(rb"<timestamp>([^<]*)")
_BETWEEN_EXPORTS = re.compile(rb"</mediawiki>\s*(?:<\?xml[^<>]*>\s*)?<mediawiki[^<>]*>")
_END = re.compile(rb"</mediawiki>\s*(?:<!--.*-->\s*)?\Z", re.DOTALL)
_AGAIN = "download or export it again"


@dataclass(frozen=True)
class Header:
    language: str
    name: str
    database: str
    base: str  # the main page's address
    namespaces: tuple[tuple[int, str], ...]
    case_sensitive: frozenset[int]


class Shard(NamedTuple):
    path: Path
    line: int  # on which `xml` starts
    xml: bytes


class Record(NamedTuple):
    """A page at its last revision."""

    title: str
    namespace: int | None  # old dumps give none
    page_id: int
    timestamp: str
    redirect: str | None
    text: str | None  # None past MAX_PAGE_BYTES


def read_header(path: Path) -> Header:
    with closing(utf8_blocks(path, 1 << 16)) as stream:
        head = _head(path, stream)[0]
    if b"<!DOCTYPE" in head:
        raise InputError(path, f"has a DOCTYPE, which MediaWiki never writes: {_AGAIN}")
    root = _parsed(path, 1, re.sub(rb"^\s*<\?xml[^>]*>", b"", head) + b"</mediawiki>")
    listed = {_integer(path, 1, entry.get("key")): entry for entry in root.iterfind(".//{*}namespace")}
    case = root.findtext(".//{*}case")
    cases = dict.fromkeys((0, 10, 14), case) | {key: entry.get("case", case) for key, entry in listed.items()}
    return Header(
        root.get("{http://www.w3.org/XML/1998/namespace}lang", ""),
        *(root.findtext(f".//{{*}}{tag}", "").strip() for tag in ("sitename", "dbname", "base")),  # type: ignore[arg-type]
        namespaces=tuple((key, entry.text or "") for key, entry in listed.items()),
        case_sensitive=frozenset(key for key, case in cases.items() if case == "case-sensitive"),
    )


def shards(path: Path, threads: int = 1) -> Iterator[Shard]:
    """Memory stays bounded however long a page's history or text is."""
    with closing(utf8_blocks(path, BLOCK, threads)) as stream:
        head, rest = _head(path, stream)
        line = 1 + head.count(b"\n")
        block: bytes | None = b""
        while block is not None:
            rest += block
            if (end := rest.rfind(b"</page>")) >= 0:
                whole, rest = rest[: end + 7], rest[end + 7 :]
                yield Shard(path, line, whole)
                line += whole.count(b"\n")
            elif len(rest) > BLOCK:
                lines = rest.count(b"\n")
                rest = _shortened(path, line, rest)
                line += lines - rest.count(b"\n")
            block = next(stream, None)
    end_tag = _END.search(rest)
    if end_tag is None:
        raise InputError(
            path, f"the XML ends before </mediawiki>, so it is cut short: {_AGAIN}", line + rest.count(b"\n")
        )
    if rest[: end_tag.start()].strip():
        yield Shard(path, line, rest[: end_tag.start()])


def records(shard: Shard) -> Iterator[Record]:
    xml = _BETWEEN_EXPORTS.sub(b"", shard.xml) if b"</mediawiki>" in shard.xml else shard.xml
    for page in _parsed(shard.path, shard.line, b"<pages>" + xml + b"</pages>").iterfind("page"):
        title, namespace, redirect = page.findtext("title"), page.findtext("ns"), page.find("redirect")
        if not title:
            raise InputError(shard.path, f"a page at or after this line has no title: {_AGAIN}", shard.line)
        # Special:Export can list revisions newest first.
        last = max(reversed(page.findall("revision")), key=lambda r: r.findtext("timestamp", ""), default=page)
        text: str | None = last.findtext("text", "") if last.findtext("model", "wikitext") == "wikitext" else ""
        if last.find("text[@oversize]") is not None or len(text or "") > MAX_PAGE_BYTES:
            text = None
        yield Record(
            title,
            None if namespace is None else _integer(shard.path, shard.line, namespace),
            _integer(shard.path, shard.line, page.findtext("id") or "-1"),
            last.findtext("timestamp", ""),
            None if redirect is None else redirect.get("title", ""),
            text,
        )


def pages_with(shard: Shard, marker: bytes) -> Iterator[Record]:
    """The pages whose XML holds `marker`, found without parsing the others."""
    xml, line, at = shard.xml, shard.line, 0
    while (found := xml.find(marker, at)) >= 0:
        start, stop = max(at, xml.rfind(b"<page", at, found)), xml.find(b"</page>", found)
        if stop < 0:
            return
        line += xml.count(b"\n", at, start)
        yield from records(Shard(shard.path, line, xml[start : stop + 7]))
        line, at = line + xml.count(b"\n", start, stop), stop + 7


def _head(path: Path, stream: Iterator[bytes]) -> tuple[bytes, bytes]:
    """What comes before the first page, and what was read beyond it."""
    read = b""
    for block in stream:
        read += block
        if page := _PAGE.search(read):
            return read[: page.start()], read[page.start() :]
        if len(read) > _MAX_HEADER:
            raise InputError(path, "holds no pages: give the wiki's pages-articles dump")
    raise InputError(path, f"the XML ends before its first page, so it is cut short: {_AGAIN}", 1 + read.count(b"\n"))


def _shortened(path: Path, line: int, xml: bytes) -> bytes:
    """An unfinished page with only its newest finished revision, and without the text of an oversize one."""
    start, stop = xml.find(b"<revision"), xml.rfind(b"</revision>")
    if 0 <= start < stop:
        revisions = reversed(xml[start:stop].split(b"</revision>"))
        newest = max(revisions, key=lambda revision: stamp[1] if (stamp := _TIMESTAMP.search(revision)) else b"")
        xml = xml[:start] + newest + xml[stop:]
    opened = xml.rfind(b"<text")
    if opened > xml.rfind(b"</text>") and (len(xml) - opened > MAX_PAGE_BYTES or xml.startswith(_OVERSIZE, opened)):
        # The rest may start inside a character, an entity or the closing tag, so what is kept starts at a safe place.
        closing_tag = xml.rfind(b"<", opened + 1)
        tail = xml[closing_tag:] if closing_tag > 0 else xml[max(opened + len(_OVERSIZE), len(xml) - 64) :]
        xml = xml[:opened] + _OVERSIZE + re.sub(rb"^(?:[^&<]{0,10};|[\x80-\xbf]+)", b"", tail)
    if len(xml) > 3 * MAX_PAGE_BYTES:
        raise InputError(path, f"a page that starts here never ends, so the XML is corrupt: {_AGAIN}", line)
    return xml


_OVERSIZE = b'<text oversize="">'


def _parsed(path: Path, line: int, xml: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        problem = f"the XML is corrupt ({ErrorString(error.code)}): {_AGAIN}"
        raise InputError(path, problem, line + error.position[0] - 1) from None


def _integer(path: Path, line: int, text: str | None) -> int:
    if not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", text or ""):
        raise InputError(path, f"an id or namespace at or after this line is not a number: {_AGAIN}", line)
    return int(text or "")

"""XML dumps into a draft, in two passes: templates first, since a dump may list them after the pages that use them."""

from __future__ import annotations

import shutil
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import pyarrow as pa

from kgbuild.core.errors import InputError
from kgbuild.core.progress import progress
from kgbuild.core.workers import Workers
from kgbuild.sources.wikis.compression import compression
from kgbuild.sources.wikis.draft import Draft
from kgbuild.sources.wikis.editions import check_language, describe_site, edition
from kgbuild.sources.wikis.templates import TemplateStore
from kgbuild.sources.wikis.wikitext.expand import Template
from kgbuild.sources.wikis.wikitext.page import markup
from kgbuild.sources.wikis.wikitext.titles import CATEGORIES, MAIN, TEMPLATE, Namespaces
from kgbuild.sources.wikis.xmlfile import Shard, pages_with, read_header, shards
from kgbuild.sources.wikis.xmlpages import XmlPages
from kgbuild.sources.wikis.xmlshard import Task, read_shard, title_of

MAX_SPILL = 4 << 30  # bytes on disk that spare the second pass from unpacking again
_REMEMBERED = 5000  # computed template names that are sent with every later shard


def read_xml(
    draft: Draft, paths: Sequence[Path], overruled: Container[str], workers: Workers, scratch: Path | None
) -> pa.Table:
    """Returns each page's id, namespace and title. `overruled` names the SQL tables that will give edges instead."""
    namespaces = _read_site(draft, paths)
    reader, pages = markup(namespaces), XmlPages(draft, namespaces, overruled)
    if scratch is not None:
        scratch.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix="kgbuild-", dir=scratch) as folder,
        closing(TemplateStore(Path(folder, "templates.sqlite"), reader)) as store,
        Path(folder, "shards").open("w+b") as spill,
    ):
        source = _TwiceRead(paths, workers.jobs, spill, min(MAX_SPILL, shutil.disk_usage(folder).free // 4))
        for shard in progress(source.first(), "Finding templates", unit=" shards"):
            _keep_templates(draft, shard, namespaces, store)
        telling = store.telling(categories="categorylinks" not in overruled)
        computed: set[str] = set()

        def task(shard: Shard) -> Task:
            templates = store.reached_from(shard.xml, computed) if store.count else None
            return Task(shard, templates, telling.intersection(templates or ()))

        for batch in workers.map(read_shard, map(task, source.second()), namespaces, label="Reading pages"):

            def lookup(name: str, sent: Container[str] = batch.sent) -> Template | None:
                if name not in sent and len(computed) < _REMEMBERED:
                    computed.add(name)
                return store.get(name)

            for record in batch.postponed:
                batch.read(record, reader, lookup, telling)
            pages.add(batch)
        if not store.count and "categorylinks" not in overruled:
            draft.notes.append("the dump holds no templates, so the categories that templates add were not seen")
    return pages.finish()


def _read_site(draft: Draft, paths: Sequence[Path]) -> Namespaces:
    headers = [read_header(path) for path in paths]
    first = max(headers, key=lambda header: bool(header.namespaces))
    for path, header in zip(paths, headers, strict=True):
        check_language(path, draft.language, header.database, header.language)
        if header.database and first.database and header.database != first.database:
            raise InputError(path, f"is of {header.database}, and others of {first.database}: give one wiki's files")
    namespaces = Namespaces(
        draft.language, edition(first.database) or draft.language, first.namespaces, first.case_sensitive
    )
    cased = MAIN in first.case_sensitive
    draft.site = describe_site(first.database, first.name, first.base, namespaces.name(CATEGORIES), cased)
    return namespaces


def _keep_templates(draft: Draft, shard: Shard, namespaces: Namespaces, store: TemplateStore) -> None:
    marker = f"<ns>{TEMPLATE}</ns>" if b"<ns>" in shard.xml else f"<title>{namespaces.name(TEMPLATE)}:"
    for record in pages_with(shard, marker.encode()):
        name = title_of(record, namespaces).name
        if record.text is None or not store.add(name, record.timestamp, record.text, record.redirect):
            draft.drop("oversize templates")


class _TwiceRead:
    """The shards of some files, twice. Those that are slow to unpack wait on disk in between, as far as room allows."""

    def __init__(self, paths: Sequence[Path], threads: int, spill: IO[bytes], room: int) -> None:
        self._paths, self._threads, self._spill, self._room = paths, threads, spill, room
        self._spilled: dict[Path, list[tuple[int, int, int]]] = {}

    def first(self) -> Iterator[Shard]:
        for path in self._paths:
            # LZ4 makes a dump two to three times the size of its bz2.
            spilling = compression(path) != "" and 3 * path.stat().st_size < self._room
            kept = []
            for shard in shards(path, self._threads):
                if spilling:
                    size = self._spill.write(pa.compress(shard.xml, "lz4"))
                    kept.append((shard.line, size, len(shard.xml)))
                    self._room -= size
                    spilling = self._room > 0
                yield shard
            if spilling:
                self._spilled[path] = kept

    def second(self) -> Iterator[Shard]:
        self._spill.seek(0)
        for path in self._paths:
            if path not in self._spilled:
                yield from shards(path, self._threads)
            for line, size, length in self._spilled.get(path, ()):
                yield Shard(path, line, pa.decompress(self._spill.read(size), length, "lz4", asbytes=True))

"""One wiki, from whatever files hold it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from kgbuild.core.columns import TEXT
from kgbuild.core.wiki import ARTICLE, CATEGORY, Wiki
from kgbuild.core.workers import Workers
from kgbuild.sources.wikis.assemble import assemble
from kgbuild.sources.wikis.draft import KINDS, Draft

NAMES = ("pages", "categories", "memberships", "links", "redirects", "langlinks")


def is_wiki(path: Path) -> bool:
    return path.is_dir() or ".xml" in path.name


def wiki_files(paths: Sequence[Path]) -> list[Path]:
    return [file for path in paths for name in NAMES if (file := path / f"{name}.tsv").exists()]


def read_wiki(
    language: str,
    paths: Sequence[Path],
    workers: Workers,
    fields: Mapping[str, str] | None = None,
    scratch: Path | None = None,
) -> Wiki:
    draft = Draft(language)
    draft.informal = True
    columns = "title kind text child parent article category source target redirect language"
    for file in wiki_files(paths):
        for batch in csv.open_csv(
            file,
            csv.ReadOptions(block_size=1 << 24),
            csv.ParseOptions(delimiter="\t", quote_char=False),
            csv.ConvertOptions(column_types=dict.fromkeys(columns.split(), TEXT)),
        ):
            rows = pa.table(batch)
            if file.stem in ("pages", "langlinks"):
                for kind in KINDS:
                    add = draft.add_pages if file.stem == "pages" else draft.add_langlinks
                    add(kind, rows.filter(pc.equal(rows["kind"], kind)))
            elif file.stem == "redirects":
                draft.add_redirects(ARTICLE, rows.rename_columns(["title", "target"]))
            elif file.stem == "links":
                draft.links.add(*rows.columns)
            else:
                draft.categories[ARTICLE if file.stem == "memberships" else CATEGORY].add(*rows.columns)
    return assemble(draft)

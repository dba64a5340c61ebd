"""What `kgbuild ingest` extracts, done with the usual Python readers. They skip templates, redirects and sorting."""

from __future__ import annotations

import bz2
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO


def xml(path: Path, out: TextIO) -> None:
    with bz2.open(path) as file:
        _pages(file, out)


def _pages(file: bz2.BZ2File, out: TextIO) -> None:
    import mwxml
    import wikitextparser

    for page in mwxml.Dump.from_file(file):
        if page.namespace not in (0, 14):
            continue
        if page.redirect:
            out.write(f"redirect\t{page.title}\t{page.redirect}\n")
            continue
        *_, revision = page
        text = revision.text or ""
        for link in wikitextparser.parse(text).wikilinks:
            title = link.title.strip().replace("_", " ")
            out.write(f"{'category' if title.lower().startswith('category:') else 'link'}\t{page.title}\t{title}\n")
        lead = wikitextparser.parse(text.partition("\n==")[0]).plain_text()
        out.write(f"page\t{page.title}\t{' '.join(lead.split())[:1000]}\n")


def _rows(folder: Path, table: str) -> Iterator[Any]:
    from mwsql import Dump

    return Dump.from_file(str(next(folder.glob(f"*-{table}.sql.gz")))).rows()


def sql(folder: Path, out: TextIO) -> None:
    pages, targets = (
        {row[0]: (row[1], row[2].replace("_", " ")) for row in _rows(folder, table)} for table in ("page", "linktarget")
    )
    out.writelines(f"page\t{title}\n" for _, title in pages.values())
    for row in _rows(folder, "categorylinks"):
        out.write(f"category\t{pages[row[0]][1]}\t{targets[row[-1]][1]}\n")
    for source, namespace, target in _rows(folder, "pagelinks"):
        if namespace == "0" and (found := targets[target])[0] == "0":
            out.write(f"link\t{pages[source][1]}\t{found[1]}\n")


def rows(folder: Path, out: TextIO) -> None:
    for table in ("page", "linktarget", "categorylinks", "pagelinks"):
        out.write(f"{table}\t{sum(1 for _ in _rows(folder, table))}\n")


if __name__ == "__main__":
    with Path(sys.argv[3]).open("w", encoding="utf-8") as file:
        {"xml": xml, "sql": sql, "rows": rows}[sys.argv[1]](Path(sys.argv[2]), file)

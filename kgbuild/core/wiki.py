"""A wiki as the stages see it: pages as rows, edges as integer ids."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

import pyarrow as pa

from kgbuild.core.adjacency import Adjacency
from kgbuild.core.columns import TEXT

ARTICLE, CATEGORY = "article", "category"
KINDS = (ARTICLE, CATEGORY)


class Role(IntEnum):
    """What a page is for. Only an ordinary page can be a class or an instance."""

    ORDINARY = 0
    LIST = 1  # matches only a list
    DISAMBIGUATION = 2  # matches nothing
    HIDDEN = 3  # a hidden or maintenance category


# `text` is the clean lead, or ""; `url` and `wikidata` are null where unknown.
PAGES = pa.schema({"title": TEXT, "text": TEXT, "role": pa.int8(), "url": TEXT, "wikidata": TEXT})
# Other names of a whole page. A redirect to a section is not one.
REDIRECTS = pa.schema({"title": TEXT, "kind": pa.string(), "page": pa.int32()})
LANGLINKS = pa.schema({"kind": pa.string(), "page": pa.int32(), "language": pa.string(), "target": TEXT})


@dataclass(frozen=True)
class Site:
    """What a dump says of its wiki; "" where it says nothing."""

    name: str = ""
    database: str = ""  # such as enwiki
    page_url: str = ""  # a page's address is this and its title, unless the page has a `url`
    category_namespace: str = "Category"
    case_sensitive: bool = False  # of a title's first letter
    licence: str = ""


@dataclass(frozen=True)
class Wiki:
    """A page's id is its row; rows are sorted by title, so that ids do not depend on the form of the input.

    Redirects are already followed. A category or article that an edge names but that has no page has a row too,
    except for the target of a link.
    """

    language: str  # the wiki's code, such as zh or simple
    articles: pa.Table  # PAGES
    categories: pa.Table  # PAGES
    parents: Adjacency  # category to category
    memberships: Adjacency  # article to category
    links: Adjacency  # article to article
    redirects: pa.Table  # REDIRECTS
    langlinks: pa.Table  # LANGLINKS
    site: Site = field(default_factory=Site)
    dropped: dict[str, int] = field(default_factory=dict)  # by reason
    notes: tuple[str, ...] = ()  # what could not be seen, and which files to add

    def pages(self, kind: str) -> pa.Table:
        return self.articles if kind == ARTICLE else self.categories

    def edges(self, kind: str) -> Adjacency:
        """The edges from pages of this kind to their categories."""
        return self.memberships if kind == ARTICLE else self.parents

    def sizes(self) -> dict[str, int]:
        parts = ("articles", "categories", "parents", "memberships", "links", "redirects")
        return {part.replace("parents", "category edges"): len(getattr(self, part)) for part in parts}

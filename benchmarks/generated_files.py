"""The generated pair on disk: zh/, en/, seeds.tsv, and the planted truth as reference files for `kgbuild evaluate`."""

from xml.sax.saxutils import escape

import numpy as np
import pyarrow as pa
import pyarrow.csv as csv

from kgbuild.core.wiki import ARTICLE, CATEGORY
from kgbuild.core.workers import spans

JUDGED = 50_000  # edges of each language and kind in the is-a reference
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="{0}">
<siteinfo><sitename>Generated</sitename><dbname>generated_{0}</dbname><case>first-letter</case><namespaces>
<namespace key="0" case="first-letter" /><namespace key="14" case="first-letter">Category</namespace>
</namespaces></siteinfo>
"""
PAGE = "<page><title>{}</title><ns>{}</ns><id>{}</id><revision><text>{}</text></revision></page>\n"


def write_tsv(path, header, chunks):
    options = csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    with path.open("wb") as file:
        file.write("\t".join(header).encode() + b"\n")
        for columns in chunks:
            length = max(len(column) for column in columns if not isinstance(column, str))
            columns = [pa.repeat(column, length) if isinstance(column, str) else column for column in columns]
            csv.write_csv(pa.table(columns, names=header), file, options)


def titled(edges, sources, targets):
    ids = edges.sources()
    for start, stop in spans(len(edges), 2_000_000):
        yield sources["title"].take(ids[start:stop]), targets["title"].take(edges.targets[start:stop])


def write_tables(wiki, folder):
    pages = [(wiki.pages(kind)["title"], kind, wiki.pages(kind)["text"]) for kind in (ARTICLE, CATEGORY)]
    write_tsv(folder / "pages.tsv", ["title", "kind", "text"], pages)
    write_tsv(folder / "categories.tsv", ["child", "parent"], titled(wiki.parents, wiki.categories, wiki.categories))
    members = titled(wiki.memberships, wiki.articles, wiki.categories)
    write_tsv(folder / "memberships.tsv", ["article", "category"], members)
    write_tsv(folder / "links.tsv", ["source", "target"], titled(wiki.links, wiki.articles, wiki.articles))


def write_xml(wiki, folder):
    articles, categories = wiki.articles["title"].to_pylist(), wiki.categories["title"].to_pylist()
    with (folder / "pages-articles.xml").open("w", encoding="utf-8") as file:
        file.write(HEADER.format(wiki.language))
        for page, (title, lead) in enumerate(zip(articles, wiki.articles["text"], strict=True)):
            links = "".join(f"* [[{articles[target]}]]\n" for target in wiki.links[page])
            tags = "".join(f"[[Category:{categories[target]}]]\n" for target in wiki.memberships[page])
            file.write(PAGE.format(escape(title), 0, page + 1, escape(f"{lead}\n\n== Links ==\n{links}{tags}")))
        for page, title in enumerate(categories):
            tags = "".join(f"[[Category:{categories[target]}]]\n" for target in wiki.parents[page])
            file.write(PAGE.format(escape(f"Category:{title}"), 14, len(articles) + page + 1, escape(tags)))
        file.write("</mediawiki>\n")


def match_reference(pair, kind, truth, known):
    """Every Chinese page that is no seed, with its partner or an empty cell."""
    zh, en = pair.zh.pages(kind)["title"], pair.en.pages(kind)["title"]
    judged = np.setdiff1d(np.arange(len(zh)), known)
    partners = truth.partners(len(zh))[judged]
    return [(zh.take(judged), en.take(pa.array(partners, mask=partners < 0)).fill_null(""), kind)]


def isa_reference(pair):
    random = np.random.default_rng(0)
    for wiki in (pair.zh, pair.en):
        for kind, relation in ((CATEGORY, "subClassOf"), (ARTICLE, "instanceOf")):
            edges, truth = wiki.edges(kind), pair.isa[wiki.language][kind]
            judged = np.sort(random.choice(len(edges), min(JUDGED, len(edges)), replace=False))
            child = wiki.pages(kind)["title"].take(edges.sources()[judged])
            parent = wiki.categories["title"].take(edges.targets[judged])
            yield wiki.language, kind, child, parent, pa.array(np.where(truth[judged], relation, "none"))


def write_pair(pair, folder, xml=False):
    for wiki in (pair.zh, pair.en):
        (folder / wiki.language).mkdir(parents=True, exist_ok=True)
        (write_xml if xml else write_tables)(wiki, folder / wiki.language)
    header = ["zh", "en", "kind"]
    seeds = pair.zh.articles["title"].take(pair.seeds.left), pair.en.articles["title"].take(pair.seeds.right), ARTICLE
    write_tsv(folder / "seeds.tsv", header, [seeds])
    write_tsv(folder / "gold-articles.tsv", header, match_reference(pair, ARTICLE, pair.articles, pair.seeds.left))
    write_tsv(folder / "gold-categories.tsv", header, match_reference(pair, CATEGORY, pair.categories, []))
    write_tsv(folder / "gold-isa.tsv", ["language", "kind", "child", "parent", "relation"], isa_reference(pair))

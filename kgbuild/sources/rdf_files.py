"""RDF files in any syntax, as a stream of statements. Nothing that a file points to is fetched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from pyoxigraph import NamedNode, Quad, RdfFormat, parse

from kgbuild.core.errors import InputError
from kgbuild.sources.files import first_bytes, opened, plain_name, read_bytes

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"

_BY_SUFFIX = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".n3": RdfFormat.N3,
    ".jsonld": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.TURTLE,  # these three are RDF/XML only if they begin as XML does
    ".rdfs": RdfFormat.TURTLE,
    ".owl": RdfFormat.TURTLE,
}
_XML = re.compile(r"\s*<(?:[?!]|[\w.-]+(?::[\w.-]+)?\s)")
_TURTLE = re.compile(
    r"(?i)(?:\s|#.*\n)*+(?:@?prefix\s+\S*:\s*<|@?base\s+<|(?:<\w+:[^\s>]*>|_:\S+)\s+<\w+:[^\s>]*>\s+[<\"_].*\.\s)"
)
_JSON_LD = re.compile(r'(?s)\s*[\[{].*"@(?:context|id|graph)"\s*:')


def rdf_format(path: Path) -> RdfFormat | None:
    """The file's RDF syntax, by its beginning and its suffix, or None if it is not RDF."""
    # Only ASCII matters here.
    head = first_bytes(path).replace(b"\0", b"").decode("ascii", "ignore")
    by_suffix = _BY_SUFFIX.get(plain_name(path).suffix.lower())
    if _XML.match(head):
        return RdfFormat.RDF_XML if by_suffix or (RDF in head and "<mediawiki" not in head) else None
    if _JSON_LD.match(head) and by_suffix not in (RdfFormat.TRIG, RdfFormat.N3):
        return RdfFormat.JSON_LD
    return by_suffix or (RdfFormat.TRIG if _TURTLE.match(head) else None)


def statements(path: Path) -> Iterator[Quad]:
    """The statements of all the file's graphs. IRIs come unchecked, so that one bad IRI does not cost the file."""
    syntax = rdf_format(path)
    if syntax is None:
        raise InputError(path, "not RDF; give Turtle, N-Triples, N-Quads, TriG, RDF/XML or JSON-LD")
    try:
        if syntax == RdfFormat.RDF_XML:
            yield from parse(_checked_xml(path), syntax, lenient=True)
            return
        with opened(path) as file:
            if file.read(3) != b"\xef\xbb\xbf":
                file.seek(0)
            yield from parse(file, syntax, lenient=True)
    except SyntaxError as error:
        problem = " ".join(re.sub(r"^Parser error [^:]*: ", "", error.msg).split())[:200]
        remedy = "correct it, or export the file again in UTF-8"
        if "remote context" in problem:
            problem, remedy = "its @context is a URL, which is never fetched", "put the context in the file"
        raise InputError(path, f"not readable as {syntax.name}: {problem}; {remedy}", error.lineno) from None


def _checked_xml(path: Path) -> bytes:
    """expat refuses a file that is cut short or whose entities multiply, which the RDF parser does not."""
    data = read_bytes(path)
    try:
        expat.ParserCreate().Parse(data, True)
    except expat.ExpatError as error:
        problem = f"broken XML ({expat.ErrorString(error.code)}); correct it, or download the file again"
        raise InputError(path, problem, error.lineno) from None
    return data


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True

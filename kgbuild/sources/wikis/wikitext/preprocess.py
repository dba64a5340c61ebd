"""MediaWiki's first pass over a page: comments, tags that hide their content, and braces. All in linear time."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

# Neither can occur in XML or in a title, so a link that holds one is no link.
OPAQUE = "\x02"  # stands where a tag hid its content
UNKNOWN = "\x01"  # stands for what could not be expanded

_HIDING = (
    "nowiki|pre|math|chem|ce|source|syntaxhighlight|templatedata|score|timeline|hiero|graph|mapframe|maplink|"
    "inputbox|categorytree|charinsert|dpl|dynamicpagelist"
)
_TAG = re.compile(
    rf"&lt;(?!/?ref|br|/?s[mu])(?:!--|(/?)((?ai:{_HIDING}|includeonly|noinclude|onlyinclude))(?=[\s/]|&gt;)"
    r"(?:[^&]++|&(?![lg]t;))*+&gt;)"
)
_MARKUP = {ord(character): f"&#{ord(character)};" for character in "[]{}|<>'=_*:"}
_BRACES = re.compile(r"\{\{(?:[^{}]++\}\}(?!\})|\{*)|\}\}+")
_TOKEN = re.compile(r"(\{\{+|\}\}+|\[\[|\]\]|\||=|<ref\s[^<>{}]*>)")


class Part(NamedTuple):
    """What stands between two bars. `equals` is the place of its first `=` in `nodes`, or -1."""

    nodes: list[Node]
    equals: int


class Braces(NamedTuple):
    """A call in two braces, or a parameter in three."""

    is_parameter: bool
    parts: list[Part]


Node = str | Braces


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescaped(text: str) -> str:
    if "&" not in text:
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"').replace("&amp;", "&")


def visible(text: str, included: bool = False) -> str:
    """The text that is markup when the page is viewed, or else when it is included in another.

    Both it and the result are escaped as in an XML dump, since most of a page need never be unescaped.
    """
    if included and "&lt;onlyinclude&gt;" in text and "&lt;/onlyinclude&gt;" in text:
        text = "".join(piece.partition("&lt;/onlyinclude&gt;")[0] for piece in text.split("&lt;onlyinclude&gt;")[1:])
    left_out = "noinclude" if included else "includeonly"
    kept: list[str] = []
    unclosed: set[str] = set()
    at = 0
    while tag := _TAG.search(text, at):
        kept.append(text[at : tag.start()])
        at = tag.end()
        if tag[2] is None:
            end = text.find("--&gt;", at)
            at = len(text) if end < 0 else end + 6
            if text.endswith("\n", 0, tag.start()) and text.startswith("\n", at):
                at += 1
            continue
        name = tag[2].lower()
        if "include" in name and (name != left_out or tag[1] or tag[0].endswith("/&gt;")):
            continue
        if tag[1] or tag[0].endswith("/&gt;"):
            kept.append(OPAQUE)
        elif name not in unclosed and (closing := _closing_tag(name).search(text, at)):
            if name != left_out:
                shown = unescaped(text[at : closing.start()]).translate(_MARKUP) if name == "nowiki" else ""
                kept.append(OPAQUE + escaped(shown))
            at = closing.end()
        elif name == left_out:
            at = len(text)
        else:
            unclosed.add(name)
            kept.append(OPAQUE)
    return "".join([*kept, text[at:]]) if kept else text


@cache
def _closing_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"&lt;/(?i:{name})\s*&gt;")


def outer_braces(text: str) -> list[tuple[int, int]]:
    """The (start, stop) of each call or parameter that lies within no other."""
    spans: list[tuple[int, int]] = []
    opened: list[list[int]] = []  # where, and how many braces are still open there
    for token in _BRACES.finditer(text):
        start, stop = token.span()
        if text[stop - 1] == "{":
            opened.append([start, stop - start])
        elif text[start] == "{":
            spans.append((start, stop))
        else:
            while opened and stop - start >= 2:
                width = min(3, stop - start, opened[-1][1])
                opened[-1][1] -= width
                first, start = sum(opened[-1]), start + width
                if opened[-1][1] < 2:
                    opened.pop()
                while spans and spans[-1][0] >= first:
                    spans.pop()
                spans.append((first, start))
    return spans


class _Open:
    """Braces that have not been closed yet."""

    __slots__ = ("brackets", "equals", "nodes", "parts", "width")

    def __init__(self, width: int, nodes: list[Node]) -> None:
        self.width, self.nodes, self.equals, self.brackets = width, nodes, -1, 0
        self.parts: list[Part] = []

    def end_part(self) -> None:
        self.parts.append(Part(self.nodes, self.equals))
        self.nodes, self.equals = [], -1


def parse(text: str) -> list[Node]:
    """Match braces as MediaWiki does: from the inside out, three where it can, and not within an open link."""
    stack = [_Open(0, [])]
    for token in filter(None, _TOKEN.split(text)):
        top = stack[-1]
        if token.startswith("{{"):
            stack.append(_Open(len(token), []))
        elif top.width == 0:
            top.nodes.append(token)
        elif token == "[[" or top.brackets:
            top.brackets += (token == "[[") - (token == "]]")
            top.nodes.append(token)
        elif token == "|":
            top.end_part()
        elif token.startswith("}}"):
            _close(stack, len(token))
        else:
            if token == "=" and top.equals < 0:
                top.equals = len(top.nodes)
            top.nodes.append(token)
    nodes = stack[0].nodes
    for unclosed in stack[1:]:
        nodes.append("{" * unclosed.width)
        for part in unclosed.parts:
            nodes += [*part.nodes, "|"]
        nodes += unclosed.nodes
    return nodes


def _close(stack: list[_Open], braces: int) -> None:
    while braces >= 2 and stack[-1].width and not stack[-1].brackets:
        top = stack.pop()
        top.end_part()
        width = min(3, braces, top.width)
        braces, rest, node = braces - width, top.width - width, Braces(width == 3, top.parts)
        if rest >= 2:
            stack.append(_Open(rest, [node]))
        else:
            stack[-1].nodes += ["{", node] if rest else [node]
    if braces:
        stack[-1].nodes.append("}" * braces)

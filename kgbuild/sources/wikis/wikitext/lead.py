"""A page's opening prose as plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kgbuild.sources.wikis.wikitext.expand import Expander
from kgbuild.sources.wikis.wikitext.preprocess import OPAQUE, UNKNOWN, outer_braces, unescaped
from kgbuild.sources.wikis.wikitext.titles import CATEGORIES, FILE, LANGUAGE_CODES, Namespaces, decode_entities

MAX_LEAD = 1000  # characters
ENOUGH = 100  # a shorter paragraph is followed by the next
_SEARCHED = 100_000  # characters of wikitext in which prose is looked for
_LONGEST_PARAGRAPH = 20_000

_HEADING = re.compile(r"\n==[^\n]*=[ \t]*(?=\n|$)|\n=[^\n=|{}]+=[ \t]*(?=\n|$)")
_ASIDES = "ref|references|gallery|imagemap|table|indicator|style|infobox"
_CLOSING = {name: re.compile(rf"</(?i:{name})\s*>") for name in _ASIDES.split("|")}
_ASIDE = re.compile(rf"<((?ai:{_ASIDES}))(?=[\s/>])[^<>]*>")
_CALL = re.compile("\x03([0-9]+)\x04")
_HAS_WORD = re.compile(r"[^\W_]")
_BLOCK = re.compile(r"\n|\{\||^[:*#;]|<(?i:div|table)")
_LINK = re.compile(r"\[\[:?(?:[^\[\]|]*+\|(?!\]))?([^\[\]]*?)\|?\]\]")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]")
_VARIANTS = re.compile(r"-\{([^{}]*+)\}-")
_VARIANT = re.compile(r"(?:^|;)(?:[^;]*=>)?\s*+(zh(?:-[a-z]+)?)\s*:([^;]*)")
_NOTE = re.compile(r"<sup[^<>]*+>(?:<[^<>]*+>|')*+(?:\[|&#91;).{0,500}?</sup>")
_BREAK = re.compile(r"</?(?i:br|p|div|li|hr|table|t[rdh]|h[1-6])(?=[\s/>])[^<>]*+>")
_FORMATTING = re.compile(
    r"''(?:'''|'?(?!'))|__[A-Z_]{3,30}__|</?(?i:a|abbr|b|bdi|big|blockquote|center|cite|code|d[dlt]|del|"
    r"dfn|em|font|i|ins|kbd|mark|[ou]l|poem|q|r[bpt]|ref|ruby|s|samp|section|small|span|strike|strong|su[bp]|time|"
    r"templatestyles|translate|tt|u|var|wbr)(?=[\s/>])[^<>]*+>|\[\[|\]\]|\{\{+|\}\}+"
)
# What templates leave behind when they render as nothing: "Alabama ( )", "Ada (; born 1901)".
_HAS_LEFTOVERS = re.compile(r"[(（,;:，；：、](?: ?[,;:，；：、)）]|(?<=[(（]) )")
_LEFTOVERS = (
    (re.compile(r"([(（;；])[^()（）;；:：,，]{1,30}+[:：] ?(?=[;；)）])"), r"\1"),
    (re.compile(r"([(（])[ ,;:，；：、]++"), r"\1"),
    (re.compile(r"([:：,;，；])(?: ?[,;，；])++"), r"\1"),
    (re.compile(r"[,;，；、] ?(?=[)）])"), ""),
    (re.compile(r"（）|\((?<![A-Za-z0-9]\()\)"), ""),
)
_STRAY_SPACE = re.compile(r" (?=[ ,;)）]|\.(?: |$))")
_SENTENCES = re.compile(r".*(?:[。！？]|[.!?](?= ))")

# Wikimedia's commonest templates within sentences, most of them in Lua: their name, and the arguments they show.
_INLINE = (
    (re.compile("Lang|Langx|Script|Transl|Transliteration|Tlit|Font color|Color"), "last"),
    (re.compile("Convert|Cvt|Circa|C\\."), "quantity"),
    (
        re.compile(
            "Lang-[a-z-]+|Nowrap|Nobr|Nobold|Noitalic|Small|Big|Smaller|Sc|Smallcaps|Em|Strong|Var|Mvar|Math|Code|"
            "Abbr|Tooltip|Nihongo|Ill|Interlanguage link|Link-[a-z]+|Le|Lj|Linktext|Val|Native name|Sic|Flag"
        ),
        "first",
    ),
)
_SYMBOLS = {"Ndash": "–", "Mdash": "—", "Snd": " – ", "Spaced ndash": " – ", "Nbsp": " ", "'": "&#39;", "'s": "&#39;s"}
_NO_PROSE = ("|", "!", "----", "<tr", "<td", "<th", "</t")
_RANGE_WORDS = frozenset({"-", "–", "to", "and", "or", "by", "x"})


class Leads:
    """Finds leads under one wiki's namespace names."""

    def __init__(self, namespaces: Namespaces) -> None:
        prefixes = "|".join(namespaces.prefix_pattern(namespace) for namespace in (FILE, CATEGORIES))
        picture = r"[^\[\]|:]{1,30}:[^\[\]|]{1,250}\.(?i:jpe?g|png|svg|gif)"  # under an alias that nothing lists
        self._unshown = re.compile(
            rf"\[\[(?:{prefixes}|{picture}|(?P<code>[a-z-]{{2,12}}):)"
            r"(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|\](?!\]))*+\]\]"
        )

    def of(self, text: str, expander: Expander) -> str:
        """The first paragraph of prose, or the first few if they are short. `text` has been through `visible`."""
        text, start = "\n" + text if text.startswith("=") else text, 0
        for _ in range(3):  # many small wikis open with a heading
            heading = _HEADING.search(text, start, _SEARCHED)
            lead = self._section(text[start : heading.start() if heading else _SEARCHED], expander)
            if lead or not heading:
                break
            start = heading.end()
        return shortened(lead)

    def _section(self, text: str, expander: Expander) -> str:
        text = _without_asides(unescaped(text))
        calls: list[str] = []
        pieces, at = [], 0
        for start, stop in outer_braces(text):
            pieces += [text[at:start], f"\x03{len(calls)}\x04"]
            calls.append(text[start:stop])
            at = stop
        lead = ""
        for paragraph in _paragraphs(self._shown("".join([*pieces, text[at:]]))):
            if calls:
                paragraph = _CALL.sub(lambda call: self._inline(calls[int(call[1])], expander), paragraph)
            plain = _plain(paragraph[:_LONGEST_PARAGRAPH])
            if _HAS_WORD.search(plain):
                lead = f"{lead} {plain}" if lead else plain
            if len(lead) >= ENOUGH:
                break
        return lead

    def _shown(self, text: str) -> str:
        return self._unshown.sub(
            lambda link: link[0] if link["code"] and link["code"] not in LANGUAGE_CODES else "", text
        )

    def _inline(self, call: str, expander: Expander) -> str:
        if (name := expander.absent_template(call)) and not _shown_by(name) and name not in _SYMBOLS:
            return ""
        expander.calls.clear()
        text = expander.expand(call)
        if UNKNOWN in text:
            text = _by_name(expander).replace(UNKNOWN, "")
        text = self._shown(_without_asides(text[:_LONGEST_PARAGRAPH]))
        return "" if _BLOCK.search(text.strip()) else text


def shortened(text: str) -> str:
    """As many whole sentences as fit in MAX_LEAD."""
    if len(text) <= MAX_LEAD:
        return text
    sentences = _SENTENCES.match(text, 0, MAX_LEAD)
    return sentences[0] if sentences else text[:MAX_LEAD].rstrip()


def _shown_by(template: str) -> str | None:
    return next((shown for pattern, shown in _INLINE if pattern.fullmatch(template)), None)


def _by_name(expander: Expander, depth: int = 0) -> str:
    """What a well-known template shows, where its own code could not be run."""
    if not expander.calls:
        return ""
    name, frame = next(iter(expander.calls.items()))
    shown = _shown_by(name)
    if shown is None:
        return _SYMBOLS.get(name, "")
    values = []
    for key in ("1", "2", "3", "4", "text"):
        if key in frame.arguments:
            expander.calls.clear()
            value = expander.argument(frame, key) or ""
            values.append(_by_name(expander, depth + 1) if value == UNKNOWN and depth < 3 else value.strip())
    if shown == "quantity":
        return " ".join(values[: 4 if len(values) > 1 and values[1] in _RANGE_WORDS else 2])
    return "".join(values[:1] if shown == "first" else values[-1:])


def _without_asides(text: str) -> str:
    kept, unclosed, at = [], set(), 0
    while tag := _ASIDE.search(text, at):
        kept.append(text[at : tag.start()])
        at, name = tag.end(), tag[1].lower()
        if not tag[0].endswith("/>") and name not in unclosed:
            if closing := _CLOSING[name].search(text, at):
                at = closing.end()
            else:
                unclosed.add(name)
    return "".join([*kept, text[at:]])


def _paragraphs(text: str) -> Iterator[str]:
    """Runs of lines that are no table, list, indented note or template standing alone."""
    lines: list[str] = []
    tables = 0
    for line in [*text.split("\n"), ""]:
        line = line.strip()
        bare = _CALL.sub("", line).strip() if "\x03" in line else line
        tables += bare.lstrip(": ").startswith("{|")
        if bare and not tables and not bare.startswith(_NO_PROSE) and line[0] not in "*#:;":
            lines.append(line)
        elif lines:
            yield " ".join(lines)
            lines = []
        if tables and bare.startswith("|}"):
            tables -= 1


def _plain(text: str) -> str:
    if "-{" in text:
        text = _VARIANTS.sub(_one_variant, _VARIANTS.sub(_one_variant, text))
    if "<" in text:
        text = _BREAK.sub(" ", _NOTE.sub("", text))
    text = _FORMATTING.sub("", _LINK.sub(r"\1", _WEB_LINK.sub(r"\1", text)))
    text = " ".join(decode_entities(text.replace(OPAQUE, "")).split())
    if _HAS_LEFTOVERS.search(text):
        for pattern, replacement in _LEFTOVERS:
            text = pattern.sub(replacement, text)
    return _STRAY_SPACE.sub("", text).strip()


def _one_variant(rule: re.Match[str]) -> str:
    """The Simplified reading of a conversion rule."""
    flags, bar, text = rule[1].partition("|")
    if not bar or not re.fullmatch(r"[A-Za-z;\s-]*", flags):
        flags, text = "", rule[1]
    if flags.strip() in ("H", "T", "D", "-"):
        return ""
    readings = dict(_VARIANT.findall(text)) if flags.strip() != "R" else {}
    preferred = [readings[code] for code in ("zh-hans", "zh-cn", "zh-sg", "zh") if code in readings]
    return [*preferred, *readings.values(), text][0].strip()

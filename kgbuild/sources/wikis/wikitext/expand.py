"""Template expansion, within limits. What cannot be known comes out as UNKNOWN, and so does what depends on it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from kgbuild.sources.wikis.wikitext.arithmetic import calculate
from kgbuild.sources.wikis.wikitext.preprocess import UNKNOWN, Node, Part, parse
from kgbuild.sources.wikis.wikitext.titles import TEMPLATE, Namespaces, Title, decode_entities

MAX_DEPTH = 100  # braces within braces, counting through templates; MediaWiki's own limit
MAX_STEPS = 200_000  # pieces of text and calls visited, per page
MAX_CHARACTERS = 8_000_000  # produced per page, counted again at every level of nesting

_SUBST = re.compile(r"(?i:safesubst|msg|raw):\s*")
_PLAIN_CALL = re.compile(r"\{\{([^{}|:#]++)\|")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_CASES: dict[str, Callable[[str], str]] = {
    "lc": str.lower,
    "uc": str.upper,
    "lcfirst": lambda text: text[:1].lower() + text[1:],
    "ucfirst": lambda text: text[:1].upper() + text[1:],
}
_SILENT = frozenset({"defaultsort", "defaultsortkey", "defaultcategorysort", "displaytitle", "shortdesc"})


@dataclass(frozen=True)
class Template:
    body: str  # as it is included
    redirect: str = ""  # the template that it stands for instead


@dataclass
class Frame:
    """A call's arguments. Each is expanded in the caller's frame, when first used."""

    template: str = ""
    caller: Frame | None = None
    arguments: dict[str, str | Part] = field(default_factory=dict)


_parsed = lru_cache(maxsize=2048)(parse)


class Expander:
    """Expands the calls of one page, which share one budget."""

    def __init__(self, page: Title, namespaces: Namespaces, lookup: Callable[[str], Template | None]) -> None:
        self._page, self._namespaces, self._lookup = page, namespaces, lookup
        self._steps = self._characters = self._depth = 0
        self.hit_limit = False
        self.calls: dict[str, Frame] = {}  # the first call of each template

    def expand(self, text: str) -> str:
        return self._text(parse(text), Frame())

    def absent_template(self, call: str) -> str:
        """The name of the template that `call` plainly calls, if there is no such template; known without parsing."""
        plain = _PLAIN_CALL.match(call)
        title = plain and self._namespaces.parse_cached(plain[1].strip(), TEMPLATE)
        return title.name if title and self._lookup(title.name) is None else ""

    def argument(self, frame: Frame, name: str) -> str | None:
        value = frame.arguments.get(name)
        if isinstance(value, Part):
            text = self._text(value.nodes[value.equals + 1 :], frame.caller or Frame())
            value = frame.arguments[name] = text if value.equals < 0 else text.strip()
        return value

    def _text(self, nodes: list[Node], frame: Frame) -> str:
        self._steps += len(nodes) + 1
        if self._steps > MAX_STEPS or self._depth > MAX_DEPTH:
            self.hit_limit = True
            return UNKNOWN
        self._depth += 1
        pieces = []
        for node in nodes:
            if not isinstance(node, str):
                node = self._parameter(node.parts, frame) if node.is_parameter else self._call(node.parts, frame)
            self._characters += len(node)
            if self._characters > MAX_CHARACTERS:
                self.hit_limit, pieces = True, [UNKNOWN]
                break
            pieces.append(node)
        self._depth -= 1
        return "".join(pieces)

    def _parameter(self, parts: list[Part], frame: Frame) -> str:
        name = self._text(parts[0].nodes, frame).strip()
        if UNKNOWN in name:
            return UNKNOWN
        if (value := self.argument(frame, name)) is not None:
            return value
        return self._text(parts[1].nodes, frame) if len(parts) > 1 else "{{{" + name + "}}}"

    def _call(self, parts: list[Part], frame: Frame) -> str:
        self._steps += len(parts)
        name = self._text(parts[0].nodes, frame).strip()
        if modifier := _SUBST.match(name):
            name = name[modifier.end() :]
        function, colon, first = name.partition(":")
        if colon and (result := self._function(function.lower(), first.strip(), parts[1:], frame)) is not None:
            return result
        if (colon or len(parts) == 1) and (result := self._variable(function, first)) is not None:
            return result
        title = self._namespaces.parse_cached(name, TEMPLATE)
        if title is None or title.namespace != TEMPLATE or title.language:
            return UNKNOWN
        return self._include(title.name, parts[1:], frame)

    def _include(self, name: str, parts: list[Part], caller: Frame) -> str:
        frame, position = Frame(name, caller), 0
        for part in parts:
            position += part.equals < 0
            key = str(position) if part.equals < 0 else self._text(part.nodes[: part.equals], caller).strip()
            frame.arguments[key] = part
        for _ in range(3):  # MediaWiki follows two redirects
            self.calls.setdefault(frame.template, frame)
            template = self._lookup(frame.template)
            if template is None:
                break
            if not template.redirect:
                return UNKNOWN if _is_loop(frame) else self._text(_parsed(template.body), frame)
            frame.template = template.redirect
        return UNKNOWN

    def _function(self, name: str, first: str, parts: list[Part], frame: Frame) -> str | None:
        """The result of a parser function, or None if `name` is not one."""
        if name == "#if":
            # Anything known beside what is not is enough to make the test true.
            truth = True if first.replace(UNKNOWN, "").strip() else None if first else False
            return self._branch(parts, truth, frame)
        if name in _SILENT:
            return ""
        if UNKNOWN in first:
            return UNKNOWN
        if name == "#ifeq":
            second = self._branch(parts, True, frame)
            return self._branch(parts[1:], None if UNKNOWN in second else _value(first) == _value(second), frame)
        if name == "#switch":
            return self._switch(_value(first), parts, frame)
        if name in ("#expr", "#ifexpr"):
            self._steps += len(first) // 2
            number = calculate(first) if self._steps <= MAX_STEPS else None
            if name == "#ifexpr":
                return self._branch(parts, None if number is None else bool(number), frame)
            return UNKNOWN if number is None else f"{number + 0:.14g}" if first else ""
        if name in _CASES:
            return _CASES[name](first)
        if name == "ns":
            namespace = int(first) if re.fullmatch(r"-?[0-9]{1,9}", first) else self._namespaces.number(first)
            return self._namespace_name(namespace) if first else ""
        return UNKNOWN if name.startswith("#") else None

    def _branch(self, parts: list[Part], truth: bool | None, frame: Frame) -> str:
        if truth is None:
            return UNKNOWN
        chosen = 0 if truth else 1
        return self._text(parts[chosen].nodes, frame).strip() if chosen < len(parts) else ""

    def _switch(self, value: str | float, parts: list[Part], frame: Frame) -> str:
        default: list[Node] = []
        found = is_default = False
        label = ""
        for part in parts:
            if not found or part.equals < 0:
                label = self._text(part.nodes if part.equals < 0 else part.nodes[: part.equals], frame).strip()
                if UNKNOWN in label and not found:
                    return UNKNOWN
                found |= _value(label) == value
                is_default |= label.lower() == "#default"
            if part.equals >= 0 and found:
                return self._text(part.nodes[part.equals + 1 :], frame).strip()
            if part.equals >= 0 and is_default:
                default, is_default = part.nodes[part.equals + 1 :], False
        return label if parts and parts[-1].equals < 0 else self._text(default, frame).strip()

    def _variable(self, name: str, of: str) -> str | None:
        if name in ("!", "="):
            return "|" if name == "!" else "="
        if not name.endswith(("PAGENAME", "NAMESPACE", "NAMESPACENUMBER")):
            return None
        page = self._namespaces.parse(of) if of else self._page
        if page is None:
            return UNKNOWN
        prefix = self._namespace_name(page.namespace)
        if name in ("PAGENAME", "BASEPAGENAME", "ROOTPAGENAME", "SUBPAGENAME"):
            return page.name  # articles and categories have no subpages
        if name == "FULLPAGENAME":
            return f"{prefix}:{page.name}" if prefix else page.name
        return {"NAMESPACE": prefix, "NAMESPACENUMBER": str(page.namespace)}.get(name)

    def _namespace_name(self, namespace: int | None) -> str:
        return "" if namespace == 0 else (namespace is not None and self._namespaces.name(namespace)) or UNKNOWN


def _value(text: str) -> str | float:
    """Parser functions compare numbers as numbers: 01 equals 1.0."""
    return float(text) if _NUMBER.fullmatch(text) else decode_entities(text)


def _is_loop(frame: Frame) -> bool:
    caller = frame.caller
    while caller is not None and caller.template != frame.template:
        caller = caller.caller
    return caller is not None

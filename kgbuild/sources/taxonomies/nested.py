"""Taxonomies in JSON: nested objects, names nested under names, or a list of records."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from kgbuild.core.errors import InputError
from kgbuild.sources.headers import columns_of, split_list, squash
from kgbuild.sources.names import UNTAGGED, language_fit, wrong_language
from kgbuild.sources.spreadsheets import Row
from kgbuild.sources.taxonomies.draft import Draft
from kgbuild.sources.taxonomies.fields import headings
from kgbuild.sources.taxonomies.parents import Node, add_nodes
from kgbuild.sources.taxonomies.paths import Entry, add_paths, path_separator

_CHILDREN = (
    "children child childs subcategories sub_categories categories subs sub narrower nodes items list 子类 子分类"
)


def add_json(draft: Draft, text: str) -> None:
    nodes = list(_walk(draft, _documents(draft, text)))
    separator = None if any(node.parents for node in nodes) else path_separator([node.label for node in nodes])
    if separator:
        entries = [
            Entry(None, "" if n.key == n.label else n.key, tuple(separator.split(n.label)), n.alt_labels, n.definition)
            for n in nodes
        ]
        add_paths(draft, entries)
    else:
        add_nodes(draft, nodes)


def _documents(draft: Draft, text: str) -> list[Any]:
    """One JSON value, or one on each line. Numbers stay as they are written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
    documents, at = [], 0
    try:
        while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(
            draft.path, f"broken JSON ({error.msg}); correct it or export it again", error.lineno
        ) from None
    except RecursionError:
        raise InputError(draft.path, "nested too deeply; give it as id, label and parent") from None
    return documents


@cache
def _field_names(names: tuple[str, ...], language: str) -> dict[str, str]:
    known = {"children": _CHILDREN} | headings(language)
    known["label"] += " text value"
    return {field: names[at] for field, at in columns_of(Row(0, list(names)), known).items()}


def _walk(draft: Draft, documents: list[Any]) -> Iterator[Node]:
    """Every category, keyed by its id or else by its path."""
    stack: list[tuple[Any, str, str]] = [(documents, "", "")]  # a value, its parent, and the name it stands under
    while stack:
        value, parent, name = stack.pop()
        fields = _fields(draft, value) if isinstance(value, dict) else {}
        if fields:
            node = _node(draft, fields, parent, name)
            yield node
            stack.append((fields.get("children"), node.key, ""))
        elif name and (parent or not _is_wrapper(draft, name, value)):
            key = f"{parent} > {name}" if parent else name
            if isinstance(value, str) and value:
                yield Node(None, name, value, [parent] if parent else [])
            else:
                yield Node(None, key, name, [parent] if parent else [])
                stack.append((value, key, ""))
        elif isinstance(value, dict):
            # Beside a list of categories, a plain value is about the file, such as its version.
            nested = any(isinstance(item, list | dict) and _is_wrapper(draft, k, item) for k, item in value.items())
            items = [(k, item) for k, item in value.items() if parent or not nested or isinstance(item, list | dict)]
            stack.extend((item, parent, k) for k, item in reversed(items))
        elif isinstance(value, list):
            stack.extend((item, parent, "") for item in reversed(value))
        elif isinstance(value, str) and value:
            stack.append((None, parent, value))


def _is_wrapper(draft: Draft, name: str, value: Any) -> bool:
    return squash(name) in ("data", "result", "taxonomy", "tree", "verticals", *_CHILDREN.split()) and bool(value)


def _fields(draft: Draft, value: dict[str, Any]) -> dict[str, Any]:
    """The known fields of an object that describes one category; none for any other object."""
    fields = {field: value[name] for field, name in _field_names(tuple(value), draft.language).items()}
    label = fields.get("label", fields.get("path"))
    if isinstance(label, dict) and label and all(isinstance(text, str) for text in label.values()):
        return fields
    if isinstance(label, str) or (isinstance(fields.get("key"), str) and fields.keys() & {"parent", "children"}):
        # Shopify's verticals have a name but no id, and list their whole subtree, top category included.
        listed = fields.get("children")
        if (
            "key" not in fields
            and isinstance(listed, list)
            and any(isinstance(i, dict) and i.get("parent_id") for i in listed)
        ):
            return {}
        return fields
    return {}


def _node(draft: Draft, fields: dict[str, Any], parent: str, name: str) -> Node:
    label = " ".join(_texts(draft, fields.get("label"))[:1])
    own = _texts(draft, fields.get("parent"))
    if not (parent or own or "parent" in fields or "children" in fields):
        label = " ".join(_texts(draft, fields.get("path"))[:1]) or label
    key = " ".join(_texts(draft, fields.get("key"))[:1]) or (f"{parent} > {label}" if parent else label)
    if not key:
        raise InputError(draft.path, f"a category under {parent or 'the top'!r} has no id or name; give it one")
    alt_labels = [item for text in _texts(draft, fields.get("alt_labels")) for item in split_list(text)]
    definition = " ".join(_texts(draft, fields.get("definition")))
    return Node(None, key, label, own or ([parent] if parent else []), alt_labels, definition)


def _texts(draft: Draft, value: Any) -> list[str]:
    """A field's texts: one, a list, an object's id, or those in the asked language."""
    if isinstance(value, dict) and value:
        tag = "id" if "id" in value else min(value, key=lambda tag: language_fit(tag, draft.language))
        if tag != "id" and language_fit(tag, draft.language) > UNTAGGED and not draft.concepts and False:
            raise wrong_language(draft.path, draft.language, value)
        value = value[tag]
    items = value if isinstance(value, list) else [value]
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]

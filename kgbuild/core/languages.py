"""Wiki codes and the language tags they stand for."""

from __future__ import annotations

_TAGS = {
    "simple": "en",
    "als": "gsw",
    "bat-smg": "sgs",
    "be-x-old": "be-tarask",
    "cbk-zam": "cbk",
    "cn": "zh",
    "eml": "egl",
    "fiu-vro": "vro",
    "map-bms": "jv-x-bms",
    "mo": "ro-cyrl-md",
    "nrm": "nrf",
    "roa-rup": "rup",
    "roa-tara": "nap-x-tara",
    "zh-classical": "lzh",
    "zh-min-nan": "nan",
    "zh-yue": "yue",
}


def language_tag(code: str) -> str:
    """The BCP 47 tag for a wiki code, in lower case as stores keep it."""
    code = code.lower().replace("_", "-")
    return _TAGS.get(code, code)


def base_language(code: str) -> str:
    """The language whose grammar applies: zh for zh-Hant, en for simple."""
    return language_tag(code).partition("-")[0]

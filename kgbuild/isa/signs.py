"""The values that the signs on an edge can take."""

from __future__ import annotations

from enum import IntEnum


class Heads(IntEnum):
    DIFFERENT = 0
    SAME_ENDING = 1  # the last word or character only
    SAME = 2
    ENDS_WITH_PARENT = 3
    SAME_NAME = 4


class Mention(IntEnum):
    """One name in the other, but not as its head: "River ports" under "Rivers"."""

    NONE = 0
    CHILD_HEAD = 1
    PARENT_HEAD = 2
    WHOLE_PARENT = 3


class Fit(IntEnum):
    """How the sorts of the two heads compare."""

    CHILD_UNKNOWN = 0
    PARENT_UNKNOWN = 1
    COVERED = 2
    SAME_SORT = 3
    MAY_BE_SAME = 4
    SAME_FAMILY = 5
    CLASH = 6


class Said(IntEnum):
    """How the child's definition compares with the parent."""

    NOTHING = 0
    GUIDE = 1
    PARENT_HEAD = 2
    MENTIONS = 3
    COVERED = 4
    SAME_SORT = 5
    OTHER_SORT = 6
    UNCLEAR = 7


class Standing(IntEnum):
    """Whether a name is that of a kind."""

    UNSURE = 0
    KIND = 1
    LIKELY_KIND = 2
    NO_KIND = 3


class Direct(IntEnum):
    """What the two pages say of their edge, with no help from their neighbours."""

    SILENT = 0
    FOR = 1
    AGAINST = 2

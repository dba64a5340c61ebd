"""What can be chosen about matching."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class MatchSettings:
    paper: bool = False  # the method of Wang et al., unimproved
    seed: int = 0
    structure: bool = True  # use neighbours, categories, types and values
    names: bool = True
    threshold: float = 0.8  # the probability from which a pair is asserted
    max_rounds: int = 12

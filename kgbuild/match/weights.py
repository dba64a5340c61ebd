"""What each piece of evidence is taken to be worth until the seeds say otherwise, in log odds."""

from __future__ import annotations

import numpy as np

from kgbuild.match.scoring import FEATURES

_WEIGHTS = {
    "shared neighbours": 3,
    "share of the fewer neighbours": 1,
    "rarity of shared neighbours": 2,
    "number of shared neighbours": 0.5,
    "neighbours by corresponding relations": 2,
    "functional relations shared": 1.5,
    "expected neighbours missing": -0.5,
    "expected neighbours missing on both sides": -0.7,
    "difference in links": -0.3,
    "links": 0,
    "name accounted for": 2,
    "name accounted for in both directions": 3,
    "words translated": 0.5,
    "rarity of words accounted for": 2,
    "rarest word unaccounted for": -1.5,
    "sounds alike": 0.5,
    "characters read alike": 0.5,
    "qualifier agrees": 1,
    "qualifier unaccounted for": -0.5,
    "numbers shared": 0.5,
    "number on one side only": -1.5,
    "numbers conflict": -2,
    "source name accounted for": 1.5,
    "source left": -0.5,
    "identical name": 3,
    "identical name elsewhere": -2,
    "shared categories": 3,
    "categories not shared": -0.5,
    "shared types": 1,
    "types not shared": -1,
    "shared values or lead words": 4,
    "values or lead words not shared": -0.3,
    "names and neighbours both agree": 0,
    "shared two hops away": 2,
    "corresponding relations": 1,
    "encoder similarity": 5,
}
PAIR_WEIGHTS = np.array([*(_WEIGHTS[name] for name in FEATURES), -7.0])  # the last is the intercept

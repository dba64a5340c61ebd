"""The arithmetic of #expr and #ifexpr, with which templates work out decades and centuries."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable

_TOKEN = re.compile(r"[0-9.]+|[a-z]+|[<>!]=|<>|\S")
_PREFIX = 9  # binds more tightly than any infix operator
_UNARY: dict[str, Callable[[float], float]] = {
    "-": operator.neg,
    "+": operator.pos,
    "not": operator.not_,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
}
_BINARY: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "^": (8, math.pow),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, lambda a, b: math.fmod(int(a), int(b))),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, lambda a, b: math.copysign(math.floor(abs(a) * 10.0 ** int(b) + 0.5), a) / 10.0 ** int(b)),
    "=": (4, operator.eq),
    "!=": (4, operator.ne),
    "<>": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda a, b: bool(a and b)),
    "or": (2, lambda a, b: bool(a or b)),
}


def calculate(expression: str) -> float | None:
    """The value, by the shunting-yard method; None for an error or an operator that is not supported."""
    values: list[float] = []
    waiting: list[tuple[int, str]] = []

    def reduce(precedence: int) -> None:
        while waiting and waiting[-1][0] >= precedence:
            rank, name = waiting.pop()
            right = values.pop()
            values.append(float(_UNARY[name](right) if rank == _PREFIX else _BINARY[name][1](values.pop(), right)))

    after_value = False
    try:
        for token in _TOKEN.findall(expression.lower().replace("−", "-")) or ["0"]:
            if after_value and token == ")":
                reduce(1)
                waiting.pop()
            elif after_value:
                reduce(_BINARY[token][0])
                waiting.append((_BINARY[token][0], token))
                after_value = False
            elif token == "(" or token in _UNARY:
                waiting.append((0 if token == "(" else _PREFIX, token))
            else:
                values.append(float(token))
                after_value = True
        reduce(1)
    except (ArithmeticError, LookupError, ValueError):
        return None
    return values[0] if after_value and not waiting and math.isfinite(values[0]) else None

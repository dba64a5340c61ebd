"""The draw of one topic, written with explicit vectors, which LLVM maps to whatever the processor has."""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kgbuild.core.kernels import kernel

LANES = 16
_FLOAT, _INT, _INDEX = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_FLOATS, _INTS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INT, LANES)
_ZEROS = ir.Constant(_FLOATS, [0.0] * LANES)


@kernel()
def aligned_zeros(size: int) -> np.ndarray:
    """int32 zeros that start on a cache line, so that no vector straddles two. Zero as float32 has the same bits."""
    padded = np.zeros(size + LANES, np.int32)
    skip = -(np.int64(padded.ctypes.data) // 4) % LANES
    return padded[skip : skip + size]


def _splat(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), None)
    return builder.shuffle_vector(builder.insert_element(empty, value, _INT(0)), empty, ir.Constant(_INTS, None))


def _block(builder: Any, row: Any, start: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(row, [start]), kind.as_pointer())


def _running_sums(builder: Any, values: Any) -> Any:
    for step in (1, 2, 4, 8):
        moved = ir.Constant(_INTS, [lane - step if lane >= step else LANES for lane in range(LANES)])
        values = builder.fadd(values, builder.shuffle_vector(values, _ZEROS, moved))
    return values


def _lane_sums(builder: Any, rows: Any, priors: Any, factors: Any, old: Any, width: Any, scratch: Any) -> Any:
    """Weigh every topic but `old`, block by block. `scratch` keeps each lane's sum so far, after each block."""
    sums = cgutils.alloca_once(builder, _FLOATS)
    builder.store(_ZEROS, sums)
    with cgutils.for_range_slice(builder, _INDEX(0), width, _INDEX(LANES)) as (start, _):
        weights = builder.load(_block(builder, factors, start, _FLOATS), align=4)
        for row, prior in zip(rows, priors, strict=True):
            counts = builder.sitofp(builder.load(_block(builder, row, start, _INTS), align=4), _FLOATS)
            weights = builder.fmul(weights, builder.fadd(counts, _splat(builder, prior)))
        lane_of_old = _splat(builder, builder.trunc(builder.sub(old, start), _INT))
        others = builder.icmp_signed("!=", ir.Constant(_INTS, list(range(LANES))), lane_of_old)
        builder.store(builder.fadd(builder.load(sums), builder.select(others, weights, _ZEROS)), sums)
        builder.store(builder.load(sums), _block(builder, scratch, start, _FLOATS), align=4)
    return builder.load(sums)


def _search(builder: Any, sums: Any, running: Any, rest: Any, width: Any, scratch: Any) -> Any:
    """The topic at which the weights pass `rest`: first its lane, then its block, with no branch to mispredict."""
    passed = builder.bitcast(builder.fcmp_ordered(">", running, _splat(builder, rest)), ir.IntType(LANES))
    lane = builder.zext(builder.cttz(passed, cgutils.false_bit), _INDEX)
    within = builder.and_(lane, _INDEX(LANES - 1))
    rest = builder.fadd(rest, builder.extract_element(builder.fsub(sums, running), within))
    topic = cgutils.alloca_once(builder, _INDEX)
    builder.store(lane, topic)
    with cgutils.for_range_slice(builder, _INDEX(0), width, _INDEX(LANES)) as (start, _):
        below = builder.fcmp_ordered("<=", builder.load(builder.gep(scratch, [builder.add(start, within)])), rest)
        builder.store(builder.add(builder.load(topic), builder.select(below, _INDEX(LANES), _INDEX(0))), topic)
    return builder.select(builder.icmp_signed("<", lane, _INDEX(LANES)), builder.load(topic), width)


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    def array(at: int) -> Any:
        return context.make_array(signature.args[at])(context, builder, arguments[at])

    scratch = array(11)
    width, (old, own, chance) = scratch.nitems, arguments[8:11]
    *rows, factors = (builder.gep(array(at).data, [builder.mul(arguments[at + 1], width)]) for at in (0, 3, 6))
    sums = _lane_sums(builder, rows, (arguments[2], arguments[5]), factors, old, width, scratch.data)
    running = _running_sums(builder, sums)
    total = builder.fadd(builder.extract_element(running, _INT(LANES - 1)), own)
    rest = builder.fsub(builder.fmul(chance, total), own)
    drawn = cgutils.alloca_once(builder, _INDEX)
    builder.store(old, drawn)
    with builder.if_then(builder.fcmp_ordered(">=", rest, _FLOAT(0))):
        topic = _search(builder, sums, running, rest, width, scratch.data)
        # Once in millions of draws, rounding runs past the last topic or into the padding; the old topic then stays.
        with builder.if_then(builder.icmp_signed("<", topic, width), likely=True):
            real = builder.fcmp_ordered(">", builder.load(builder.gep(factors, [topic])), _FLOAT(0))
            with builder.if_then(real, likely=True):
                builder.store(topic, drawn)
    return builder.load(drawn)


def _draw(
    typing: Any,
    first: Any,
    first_row: Any,
    first_prior: Any,
    second: Any,
    second_row: Any,
    second_prior: Any,
    factors: Any,
    factors_row: Any,
    old: Any,
    own: Any,
    chance: Any,
    scratch: Any,
) -> Any:
    """A topic k, in proportion to (first[k] + its prior) * (second[k] + its prior) * factors[k] in the given rows.

    The `old` topic has the weight `own` instead, so its counts need not be taken out first and put back if it stays.
    Rows are as long as `scratch`, a multiple of LANES, and `factors` is 0 in the padding.
    """
    counts, index, real = types.int32[:, ::1], types.int64, types.float32
    return index(counts, index, real, counts, index, real, real[:, ::1], index, index, real, real, real[::1]), _generate


draw: Any = intrinsic(_draw)

"""Products of sparse matrices that stay small: only the best entries of a row, or only the wanted ones."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array, eye_array

from kgbuild.core.kernels import kernel
from kgbuild.core.pairs import Alignment

Rows = tuple[np.ndarray, np.ndarray, np.ndarray]


def rows_of(matrix: csr_array) -> Rows:
    """A matrix as the kernels take it, always in the same types so that each is compiled once."""
    return (
        matrix.indptr.astype(np.int64, copy=False),
        matrix.indices.astype(np.int32, copy=False),
        matrix.data.astype(np.float32, copy=False),
    )


def matrix_of(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """Repeated entries add up."""
    at = np.asarray(rows, dtype=np.int32), np.asarray(columns, dtype=np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, dtype=np.float32), at[0].shape), at), shape=shape)


def identity(size: int) -> csr_array:
    return eye_array(size, dtype=np.float32, format="csr")


def row_numbers(matrix: csr_array) -> np.ndarray:
    """The row of every stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return csr_array(diags_array(factors.astype(np.float32)) @ matrix)


def scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    data = (matrix.data * factors[matrix.indices]).astype(np.float32)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1, so that their products are cosines."""
    squares = np.bincount(row_numbers(matrix), matrix.data**2, matrix.shape[0])
    return scale_rows(matrix, 1 / np.sqrt(np.maximum(squares, 1e-12)))


def mean_rows(matrix: csr_array) -> csr_array:
    """Rows that sum to 1."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-12))


def best_products(left: csr_array, right: csr_array, keep: int, largest: bool = False) -> csr_array:
    """The `keep` greatest entries of each row of `left @ right`; with `largest`, a maximum replaces the sum."""
    bound = np.bincount(row_numbers(left), np.diff(right.indptr)[left.indices], left.shape[0]).clip(max=keep).sum()
    starts = np.zeros(left.shape[0] + 1, dtype=np.int64)
    columns, values = np.empty(int(bound), dtype=np.int32), np.empty(int(bound), dtype=np.float32)
    width = right.shape[1]
    scratch = np.zeros(width, np.float32), np.empty(width, np.int32)
    _best_products(*rows_of(left), *rows_of(right), keep, largest, *scratch, starts, columns, values)
    end = starts[-1]
    offsets = starts.astype(np.int32) if end < 2**31 else starts
    return csr_array((values[:end].copy(), columns[:end].copy(), offsets), shape=(left.shape[0], width))


def strongest(matrix: csr_array, keep: int) -> csr_array:
    """The `keep` greatest entries of each row."""
    return best_products(identity(matrix.shape[0]), matrix, keep)


def pair_products(left: csr_array, right: csr_array, pairs: Alignment) -> np.ndarray:
    """The dot product of `left[i]` and `right[j]` for each pair (i, j)."""
    out = np.zeros(len(pairs), dtype=np.float32)
    _pair_products(*rows_of(left), *rows_of(right), pairs.left, pairs.right, np.zeros(left.shape[1], np.float32), out)
    return out


def dense_pair_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The same for dense float32 rows."""
    out = np.zeros(len(rows), dtype=np.float32)
    _dense_pair_products(np.ascontiguousarray(left), np.ascontiguousarray(right), rows, columns, out)
    return out


def greatest_by(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """The greatest value of each group, or 0 if that is more."""
    best = np.zeros(size, dtype=values.dtype)
    np.maximum.at(best, groups, values)
    return best


def leads_within(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """By how much each value exceeds the greatest other of its group, taken as at least 0."""
    size = int(groups.max(initial=0)) + 1
    best = greatest_by(groups, values, size)
    leads = values == best[groups]
    second = np.where(np.bincount(groups[leads], minlength=size) > 1, best, greatest_by(groups, values * ~leads, size))
    return values - np.where(leads, second[groups], best[groups])


def ranks_within(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each entry's place in its group, from 0 for the highest score. Ties go to the earlier entry."""
    bits = (np.asarray(scores, dtype=np.float32) + np.float32(0)).view(np.int32)
    # One integer sort is several times faster than sorting by two keys.
    ascending = bits ^ ((bits >> 31) & 0x7FFFFFFF)
    order = np.argsort((groups.astype(np.int64) << 33) - ascending, kind="stable")
    sizes = np.bincount(groups)
    ranks = np.empty(len(groups), dtype=np.int32)
    ranks[order] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return ranks


@kernel()
def _best_products(  # type: ignore[no-untyped-def]
    starts, middles, weights, row_starts, columns, values, keep, largest, sums, met, out_starts, out_columns, out_values
):
    for row in range(len(starts) - 1):
        n_met = 0
        for i in range(starts[row], starts[row + 1]):
            for j in range(row_starts[middles[i]], row_starts[middles[i] + 1]):
                column, product = columns[j], weights[i] * values[j]
                if product > 0:
                    if sums[column] == 0:
                        met[n_met] = column
                        n_met += 1
                    sums[column] = max(sums[column], product) if largest else sums[column] + product
        first, size = out_starts[row], 0
        for i in range(n_met):
            column, value = met[i], sums[met[i]]
            sums[column] = 0
            if size < keep:
                size += 1
            elif value <= out_values[first + size - 1]:
                continue
            at = first + size - 1
            while at > first and out_values[at - 1] < value:
                out_values[at], out_columns[at] = out_values[at - 1], out_columns[at - 1]
                at -= 1
            out_values[at], out_columns[at] = value, column
        out_starts[row + 1] = first + size


@kernel()
def _pair_products(starts, columns, values, other_starts, other_columns, other_values, left, right, dense, out):  # type: ignore[no-untyped-def]
    for pair in range(len(left)):
        row = left[pair]
        if pair == 0 or left[pair - 1] != row:
            for i in range(starts[row], starts[row + 1]):
                dense[columns[i]] = values[i]
        if starts[row + 1] > starts[row]:
            total = np.float32(0)
            for i in range(other_starts[right[pair]], other_starts[right[pair] + 1]):
                total += dense[other_columns[i]] * other_values[i]
            out[pair] = total
        if pair + 1 == len(left) or left[pair + 1] != row:
            for i in range(starts[row], starts[row + 1]):
                dense[columns[i]] = 0


@kernel(fastmath=True)
def _dense_pair_products(left, right, rows, columns, out):  # type: ignore[no-untyped-def]
    for pair in range(len(rows)):
        one, other, total = left[rows[pair]], right[columns[pair]], np.float32(0)
        for i in range(len(one)):
            total += one[i] * other[i]
        out[pair] = total

"""Make a whole, checked matrix out of a square or a triangle of numbers. Blanks are NaN."""

import numpy as np
import pandas as pd

from tracer.data.arrays import Bools, Floats
from tracer.data.errors import InputError
from tracer.data.points import LARGEST
from tracer.data.reading.grid import shown

_NOISE = 1e-12  # of the largest value: what arithmetic leaves where there should be nothing


def shape_of(values: Floats) -> str | None:
    """Whether rows that each hold a number form a "lower" or "upper" triangle, or a "square"."""
    m = len(values)
    given = ~np.isnan(values)
    if m == 0 or not given.any(axis=1).all():
        return None
    starts = given.argmax(axis=1)
    ends = values.shape[1] - given[:, ::-1].argmax(axis=1)
    flush_left, flush_right = (starts == starts[0]).all(), (ends == ends[0]).all()
    if flush_left and (ends - starts == np.arange(1, m + 1)).all():
        return "lower"
    if (flush_left or flush_right) and (ends - starts == np.arange(m, 0, -1)).all():
        return "upper"
    if ends.max() <= m:
        diagonal = np.zeros(m, dtype=bool)
        diagonal[: values.shape[1]] = given.diagonal()
        if (given.sum(axis=1) - diagonal == m - 1).all() and len(set(diagonal)) == 1:
            return "square"
    return None


def squared_up(values: Floats, labels: list[str]) -> tuple[Floats, str]:
    """The rows in a square array, and their shape. A half that is all zeros is only padding."""
    m, shape = len(values), shape_of(values)
    square = np.full((m, m), np.nan)
    if shape in ("lower", "upper"):
        for i, row in enumerate(values):
            given = np.flatnonzero(~np.isnan(row))
            run = row[given[0] : given[-1] + 1]
            start = 0 if shape == "lower" else i
            square[i, start : start + len(run)] = run
        return square, shape
    counts = (~np.isnan(values)).sum(axis=1)
    if shape is None:
        _refuse_shape(values, counts.tolist(), labels)
    square[:, : values.shape[1]] = values[:, :m]
    above, below = np.triu(square, 1).any(), np.tril(square, -1).any()  # a gap is not a zero
    return square, "square" if above == below else "upper" if above else "lower"


def _refuse_shape(values: Floats, counts: list[int], labels: list[str]) -> None:
    """Name the first row that breaks the likeliest shape. A square's gaps are named later."""
    m = len(counts)
    shapes = ([m] * m, list(range(1, m + 1)), list(range(m, 0, -1)), [m - 1] * m)
    nearest = min(shapes, key=lambda shape: np.abs(np.subtract(shape, counts)).sum())
    if len(set(counts)) == 1 and counts[0] != m:
        raise InputError("not_square", rows=m, columns=counts[0])
    if counts in (list(range(2, m + 2)), list(range(m + 1, 1, -1))):
        raise InputError("no_shortest_row", row=labels[counts.index(2)])
    if nearest == shapes[0] and values.shape[1] >= m and np.isnan(values[:, m:]).all():
        return
    row = next((i for i in range(m) if counts[i] != nearest[i]), None)
    if row is None:
        raise InputError("not_square", rows=m, columns=values.shape[1])
    raise InputError("matrix_row_length", row=labels[row], given=counts[row], needed=nearest[row])


def has_diagonal(square: Floats, shape: str, kind: str) -> bool:
    """Whether a triangle's long edge is the diagonal, going by its values alone."""
    edge = square.diagonal()
    inner = (np.tril(square, -1) if shape == "lower" else np.triu(square, 1))[~np.isnan(square)]
    ones = len(edge) > 1 and np.allclose(edge, 1) and (np.abs(inner) <= 1).all()
    if kind == "similarity":
        if len(edge) > 1 and (ones or not edge.any()):
            return True
        if len(edge) == 1 or not dominates(square) or edge.max() < 1:
            return False
        if np.ptp(edge) == 0:
            return True
    elif not edge.any():
        return True
    elif 2 * np.count_nonzero(edge) > len(edge) and not ones:
        return False
    raise InputError("unclear_diagonal", rows=len(edge), more=len(edge) + 1)


def dominates(square: Floats) -> bool:
    """Whether each value on the diagonal is the largest of its row and its column."""
    edge = square.diagonal() * (1 + _NOISE)
    return not ((square > edge) | (square > edge[:, None])).any()


def mirrored(square: Floats, shape: str, diagonal: bool) -> Floats:
    """The whole matrix of a triangle, with NaN on the diagonal if that was left out."""
    lower = np.tril(square if shape == "lower" else square.T)
    if not diagonal:
        lower = np.pad(lower, ((1, 0), (0, 1)))
        np.fill_diagonal(lower, np.nan)
    return lower + np.tril(lower, -1).T


def checked(matrix: Floats, names: pd.Index, kind: str) -> Floats:
    """The matrix with its diagonal filled in, or an error that names the first wrong cell."""

    def refuse(code: str, wrong: Bools) -> None:
        if wrong.any():
            i, j = np.unravel_index(wrong.argmax(), wrong.shape)
            value, mirror = shown(matrix[i, j]), shown(matrix[j, i])
            raise InputError(code, row=names[i], column=names[j], value=value, mirror=mirror)

    on_diagonal = np.eye(len(matrix), dtype=bool)
    refuse("matrix_gap", np.isnan(matrix) & ~on_diagonal)
    refuse("matrix_huge_value", np.abs(matrix) > LARGEST)
    largest = np.nanmax(matrix, initial=0)
    noise = _NOISE * np.nanmax(np.abs(matrix), initial=0)
    blank = np.isnan(matrix.diagonal())
    matrix[blank, blank] = max(1, largest) if kind == "similarity" else 0
    refuse("asymmetric", np.abs(matrix - matrix.T) > noise + 1e-9 * np.abs(matrix))
    if kind == "similarity":
        if largest > 0 and not matrix.diagonal().any():
            raise InputError("zero_similarity_diagonal")
    else:
        refuse("nonzero_diagonal", on_diagonal & (np.abs(matrix) > noise))
        refuse("negative_distance", matrix < -noise)
        matrix = np.where(on_diagonal, 0, np.maximum(matrix, 0))
    return (matrix + matrix.T) / 2

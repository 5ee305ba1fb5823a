"""Checking a table once, and the simple things done with it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tracer

TABLE = pd.DataFrame({"x": [1, 2, 5], "y": [2.0, 3.0, 6.0]}, index=list("ABC"))


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        TABLE.to_numpy(),
        TABLE.to_numpy().tolist(),
        TABLE.astype(str),
        TABLE.convert_dtypes(),
        TABLE.astype("category"),
    ],
)
def test_any_form_of_table_gives_the_same(data):
    assert tracer.distances(data, "manhattan").matrix[0].tolist() == [0, 2, 8]


@pytest.mark.parametrize(
    "metric, value", [("euclidean", 5), ("sqeuclidean", 25), ("manhattan", 7), ("chebyshev", 4)]
)
def test_metrics(metric, value):
    assert tracer.distances([[0, 0], [3, -4]], metric).to_frame().loc[0, 1] == value


def test_z_scores_with_either_divisor():
    assert tracer.standardize([2, 4, 6])["x1"].tolist() == [-1, 0, 1]
    assert tracer.standardize([2, 4, 6], ddof=0)["x1"].tolist() == approx(
        [-(1.5**0.5), 0, 1.5**0.5]
    )
    assert list(tracer.standardize(TABLE).index) == ["A", "B", "C"]


@pytest.mark.parametrize("column", [[7, 7, 7], [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_column_is_named(column):
    with pytest.raises(tracer.InputError, match="'z' has the same value"):
        tracer.standardize(TABLE.assign(z=column))


@pytest.mark.parametrize(
    "data, options, words",
    [
        (TABLE.assign(y=[2, None, 6]), {}, "Row 'B' has no value in column 'y'"),
        (TABLE.assign(y=[2, "3o", 6]), {}, "Row 'B' has '3o' in column 'y'"),
        (TABLE.assign(y=[2, np.inf, 6]), {}, "Row 'B' has inf in column 'y'"),
        (TABLE.reset_index(names="city"), {}, "table.set_index('city')"),
        (TABLE.assign(y=pd.date_range("2020", periods=3)), {}, "Column 'y' does not hold numbers"),
        (TABLE * 1e-200, {}, "smaller unit"),
        (TABLE.iloc[:0], {}, "no rows"),
        ([[1, 2], [3]], {}, "Row 1 (counting from 0) has length 1"),
        ("cafe", {}, "tracer.dataset('cafe')"),
        ({"A": [1, 2], "B": [3, 4]}, {}, "rows or columns"),
        (tracer.agglomerate(TABLE), {}, "this Tree is not one"),
        (7, {}, "this int is not one"),
        ([[0, 2, 6], [2, 0, 5], [6, 5, 0]], {}, "tracer.read_distances"),
        ([[0, 0, 0], [2, 0, 0], [6, 5, 0]], {}, "tracer.read_distances"),
        (TABLE.assign(z=[4, 1, 0]).corr(), {}, "tracer.read_distances"),
        (TABLE, {"names": ["A"]}, "the length of names is 1"),
        (TABLE, {"weights": [1, 0, 1]}, "The weight of row 'B' is 0"),
        (TABLE, {"weights": "size"}, "no single column"),
        (TABLE, {"weights": pd.Series([1, 2, 3], list("XYZ"))}, "do not match the rows"),
    ],
)
def test_bad_input_names_its_cause(data, options, words):
    with pytest.raises(tracer.InputError) as caught:
        tracer.agglomerate(data, **options)
    assert words in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)

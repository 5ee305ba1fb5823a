import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import tracer
from tests.examples import blobs, reference

CINEMA, TABLE = reference("printed/cinema"), tracer.dataset("cinema")


def test_the_printed_descriptives():
    theirs = pd.DataFrame(CINEMA["cuadro_8"]).T
    assert tracer.check_up(TABLE).variables[theirs.columns].to_numpy() == approx(
        theirs.to_numpy(), abs=0.005
    )


@pytest.mark.parametrize("name, table", [("raw", TABLE), ("square_root", np.sqrt(TABLE))])
def test_the_outliers(name, table):
    for column, flags in tracer.check_up(table).outliers.items():
        assert (np.flatnonzero(flags) + 1).tolist() == CINEMA["exact_outliers"][name][column]


def test_the_printed_correlations():
    report, theirs = tracer.check_up(np.sqrt(TABLE)), CINEMA["cuadro_9"]
    assert report.correlations.to_numpy() == approx(np.array(theirs["r"]), abs=0.0005)
    assert report.p_values.to_numpy() == approx(
        np.array(theirs["p"], float), abs=0.0005, nan_ok=True
    )


@pytest.mark.parametrize("seed", range(4))
def test_scipy(seed):
    points = np.exp(blobs(3 + 9 * seed, 2, seed) / 5)
    report = tracer.check_up(points)
    assert report.variables["skewness"].tolist() == approx(stats.skew(points, bias=False))
    assert report.ladder["log"].tolist() == approx(stats.skew(np.log(points), bias=False))
    assert report.p_values.iloc[0, 1] == approx(stats.pearsonr(*points.T).pvalue)


def test_a_value_on_a_fence_is_no_outlier():
    assert not tracer.check_up([0.1, 0.1, 0.2, 0.3, 0.6]).outliers.any().any()
    assert tracer.check_up([0.1, 0.1, 0.2, 0.3, 0.61]).outliers["x1"].tolist() == [False] * 4 + [
        True
    ]


def test_constant_and_dominant_variables():
    table = pd.DataFrame({"age": [20, 40, 60], "income": [1000, 3000, 2000], "year": 2020})
    report = tracer.check_up(table)
    assert (list(report.constant), list(report.dominant)) == (["year"], ["income"])
    assert list(tracer.check_up(tracer.standardize(table.drop(columns="year"))).dominant) == []
    assert list(tracer.check_up(table["income"]).dominant) == []
    assert "income holds 100.0%" in tracer.explain(report, -1).replace("\n", " ")

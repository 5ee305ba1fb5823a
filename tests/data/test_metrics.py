"""Every metric, against R, SciPy and small cases by hand."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.distance import pdist, squareform

import tracer
from tests.examples import blobs, cinema_scores, reference
from tracer.data.geometry import flaw_of
from tracer.data.metrics import measure
from tracer.data.metrics.binary import COEFFICIENTS

R_METRICS = {
    "euclidean": {},
    "manhattan": {"metric": "manhattan"},
    "maximum": {"metric": "chebyshev"},
    "canberra": {"metric": "canberra"},
    "minkowski_1.5": {"metric": "minkowski", "p": 1.5},
    "minkowski_3": {"metric": "minkowski", "p": 3},
}
MIXED = pd.DataFrame(
    {"age": [20, 30, 60], "city": ["León", "León", "Lugo"], "smokes": ["no", "no", "sí"]}
)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(measure, "BLOCK", 150)


def condensed(data, *arguments, **options):
    return squareform(tracer.distances(data, *arguments, **options).matrix)  # this checks symmetry


@pytest.mark.parametrize("name", R_METRICS)
@pytest.mark.parametrize("case", reference("r/dist")["cases"], ids=lambda case: case["note"])
def test_dist(case, name):
    expected = [0 if value is None else value for value in case[name]]  # R has NA for two zero rows
    assert condensed(case["X"], missing="skip", **R_METRICS[name]) == approx(expected)


@pytest.mark.parametrize("number, name", list(enumerate(COEFFICIENTS, start=1)))
@pytest.mark.parametrize("case", reference("r/dist_binary")["cases"])
def test_dist_binary(case, number, name):
    assert condensed(case["X"], name) == approx(case["distance"][str(number)])


@pytest.mark.parametrize("case", reference("r/gower")["cases"])
def test_daisy(case):
    types = {"ord": "ordinal", "sym": "nominal", "asym": "asymmetric"}
    options = {"types": types, "variable_weights": case["weights"], "missing": "skip"}
    assert condensed(pd.DataFrame(case["columns"]), "gower", **options) == approx(
        case["dissimilarity"]
    )


@pytest.mark.parametrize("seed", range(3))
def test_scipy(seed):
    points, weights = blobs(12, 5, seed) * [1, 10, 1e3, 1e6, 1], [1, 2, 3, 0.5, 1]
    assert condensed(points, "mahalanobis") == approx(
        pdist(points / points.std(axis=0), "mahalanobis")
    )
    points = blobs(12, 5, seed).round()  # with tied ranks
    assert condensed(points, "cosine") == approx(pdist(points, "cosine"), abs=1e-12)
    assert condensed(points, variable_weights=weights) == approx(pdist(points, w=weights))
    for name, r in (
        ("pearson", stats.pearsonr),
        ("spearman", stats.spearmanr),
        ("kendall", stats.kendalltau),
    ):
        expected = pdist(points, lambda x, y, r=r: r(x, y).statistic)
        assert condensed(points, name) == approx(1 - expected, abs=1e-12)
        assert condensed(points.T, name, of="variables", absolute=True) == approx(
            1 - abs(expected), abs=1e-12
        )


def test_chi_square_by_hand():
    # Profiles (1/4, 3/4) and (3/4, 1/4); the columns hold 7/12 and 5/12 of the counts.
    assert condensed([[1, 3], [6, 2]], "chisquare") == approx(
        [(0.25 * 12 / 7 + 0.25 * 12 / 5) ** 0.5]
    )


def test_ward_on_chi_square_distances_shares_out_the_chi_square_statistic():
    (smokers,) = (
        case["input"] for case in reference("textbook") if case["id"] == "greenacre-smoke"
    )
    tree = tracer.agglomerate(
        smokers["table"], "ward", "chisquare", weights=np.sum(smokers["table"], axis=1)
    )
    assert tree.heights().sum() == approx(16.441643072)


def test_gower_finds_the_types():
    assert condensed(MIXED, "gower") == approx([1 / 12, 1, 11 / 12])
    assert condensed(MIXED, "gower", types={"smokes": "asymmetric"}) == approx([1 / 8, 1, 11 / 12])
    sizes = pd.Categorical(["low", "mid", "high"], ["low", "mid", "high"], ordered=True)
    assert condensed(pd.DataFrame({"size": sizes}), "gower") == approx([0.5, 1, 0.5])


def test_the_forms_of_a_similarity():
    answers = pd.DataFrame([["yes", "Sí", "no", "no"], ["yes", "no", "yes", "no"]])
    values = [
        tracer.distances(answers, "jaccard", form=form).matrix[0, 1]
        for form in ("similarity", "complement", None)
    ]
    assert values == approx([1 / 3, 2 / 3, (2 / 3) ** 0.5])
    assert condensed([[0, 0], [0, 0]], "jaccard").tolist() == [0]


def test_a_function_is_a_metric():
    tree = tracer.agglomerate(blobs(9), "average", lambda x, y: abs(x - y).sum())
    assert tree.heights() == approx(tracer.agglomerate(blobs(9), "average", "manhattan").heights())


def test_variables_can_be_clustered():
    table = tracer.dataset("cinema")
    tree = tracer.agglomerate(tracer.distances(table, "pearson", of="variables"), "average")
    assert tree.level(1).merge.left + tree.level(1).merge.right == ("spectators_foreign", "takings")
    assert "The variables are compared, across 17 rows" in " ".join(tracer.explain(tree, 0).split())


def test_parallel_rows_tie_whatever_their_length():
    assert (
        tracer.agglomerate([[1, 2, 4], [0.3, 0.6, 1.2], [7, 14, 28], [5, 1, 0]], "single", "cosine")
        .level(1)
        .n_ties
        == 2
    )


def test_rounding_is_allowed_for_before_a_matrix_is_called_not_euclidean():
    tan = tracer.read_distances(reference("textbook")[0]["input"]["lower_triangle"])
    cinema = tracer.read_distances(reference("printed/cinema")["cuadro_11"], kind="squared")
    manhattan = tracer.read_distances(reference("printed/six_points")["distance_lower"])
    assert [round(100 * flaw_of(x).share, 3) for x in (tan, cinema, manhattan)] == [
        1.147,
        0.025,
        3.255,
    ]
    assert flaw_of(tracer.distances(cinema_scores())) is None

    def opening(matrix, linkage="ward"):
        return " ".join(tracer.explain(tracer.agglomerate(matrix, linkage), 0).split())

    assert "cannot be" not in opening(tan) + opening(cinema) + opening(manhattan, "average")
    assert "They cannot be, unless they were rounded to whole numbers" in opening(
        manhattan, "centroid"
    )
    assert "even allowing for their rounding" in opening(tracer.read_distances([[1], [1, 5]]))
    assert "even allowing for" in opening(tracer.read_distances(manhattan.matrix * 1.01), "median")


@pytest.mark.parametrize("seed", range(20))
def test_no_rounded_euclidean_matrix_is_called_impossible(seed):
    flaw = flaw_of(
        tracer.read_distances(tracer.distances(blobs(4 + seed, 2, seed)).matrix.round(seed % 3))
    )
    assert flaw is None or not flaw.beyond_rounding


@pytest.mark.parametrize(
    "data, metric, options, code",
    [
        ([[1, 2], [3, None]], "euclidean", {}, "missing_value"),
        (MIXED.assign(age=[1, None, 2]), "gower", {}, "missing_for_metric"),
        ([[1, None], [None, 2]], "euclidean", {"missing": "skip"}, "no_distance"),
        (MIXED.assign(age=["20", "3o", "60"]), "gower", {}, "not_a_number"),
        (MIXED, "gower", {"types": {"city": "ordinal"}}, "no_order"),
        (MIXED, "gower", {"types": {"town": "nominal"}}, "no_such_column"),
        (MIXED, "gower", {"types": ["nominal"]}, "bad_types"),
        (MIXED, "gower", {"types": {"city": "asymmetric"}}, "not_binary"),
        ([[1, 2], [0, 1]], "jaccard", {}, "not_binary"),
        ([[1, 1], [0, 1]], "phi", {}, "no_distance"),
        ([1, 2], "minkowski", {}, "bad_power"),
        ([1, 2], "euclidean", {"p": 3}, "not_for_metric"),
        ([1, 2], "euclidean", {"variable_weights": [1, 2]}, "one_per_column"),
        ([1, 2], "euclidean", {"variable_weights": [-1]}, "bad_variable_weight"),
        ([[1, 2], [3, 5]], "mahalanobis", {}, "too_few_for_covariance"),
        ([[1, 2], [2, 4], [4, 8]], "mahalanobis", {}, "singular"),
        ([[1, 2], [0, 0]], "cosine", {}, "no_direction"),
        ([[1, 2], [3, 3]], "pearson", {}, "no_variation"),
        ([[1, 2], [-3, 3]], "chisquare", {}, "negative_count"),
        ([[1, 0], [3, 0]], "chisquare", {}, "no_counts"),
        ([1, 2], lambda x, y: x[0] - y[0], {}, "function_result"),
        ([1, 2], lambda x, y: x[0], {}, "function_asymmetric"),
        (np.arange(2001), lambda x, y: 0, {}, "function_too_slow"),
        (blobs(15_000), "kendall", {"of": "variables"}, "kendall_too_large"),
    ],
)
def test_bad_input(data, metric, options, code):
    with pytest.raises(tracer.InputError) as caught:
        tracer.distances(data, metric, **options)
    assert caught.value.code == code
    assert caught.value.translate("es") != str(caught.value)

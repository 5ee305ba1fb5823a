"""Agreement with R and SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import tracer
from tests.examples import LINKAGES, blobs, reference

# R's name for a method: our linkage, and the convention of its heights.
R_METHODS = {"ward.D2": ("ward", "r"), "ward.D": ("ward", "ward.D"), "mcquitty": ("weighted", "r")}


def results(file):
    return [
        (case, result) for case in reference(f"r/{file}")["cases"] for result in case["results"]
    ]


def merges_like_r(tree):
    n = len(tree.names)
    pairs = tree.to_scipy()[:, :2].astype(int).tolist()
    return [{-(node + 1) if node < n else node - n + 1 for node in pair} for pair in pairs]


def both_ways(case, result):
    linkage, convention = R_METHODS.get(result["method"], (result["method"], "r"))
    yield tracer.agglomerate(case["X"], linkage, result["metric"]), convention
    yield tracer.agglomerate(tracer.distances(case["X"], result["metric"]), linkage), convention


def assert_same_tree(tree, convention, result):
    assert merges_like_r(tree) == list(map(set, result["merge"]))
    assert tree.heights(convention) == approx(result["height"])
    for k, labels in result.get("cutree", {}).items():
        assert tree.cut(k=int(k)).tolist() == labels


@pytest.mark.parametrize("case, result", results("hclust_tie_free"))
def test_hclust(case, result):
    for tree, convention in both_ways(case, result):
        assert_same_tree(tree, convention, result)
        ultrametric = squareform(tree.cophenetic(convention).matrix)
        distances = squareform(tracer.distances(case["X"], result["metric"]).matrix)
        assert np.corrcoef(ultrametric, distances)[0, 1] == approx(result["cophenetic_correlation"])
        if "cophenetic" in result:
            assert ultrametric == approx(result["cophenetic"])


@pytest.mark.parametrize("case, result", results("hclust_ties"))
def test_hclust_with_ties(case, result):
    for tree, convention in both_ways(case, result):
        pairs = tree.schedule()[["cluster_1", "cluster_2"]].to_numpy().tolist()
        assert pairs == result["lowest_pair_rule_merges"]
        if result["lowest_pair_rule_matches"]:
            assert_same_tree(tree, convention, result)


@pytest.mark.parametrize(
    "case, result", [x for x in results("agnes_flexible") if x[1]["method"] == "flexible"]
)
def test_agnes_flexible(case, result):
    assert_same_tree(tracer.agglomerate(case["X"], "flexible", beta=result["beta"]), "r", result)


@pytest.mark.parametrize("case", reference("r/ward_weighted")["cases"])
def test_weighted_ward(case):
    for data in (case["X"], tracer.distances(case["X"])):
        tree = tracer.agglomerate(data, weights=case["weights"])
        assert_same_tree(tree, "factominer", case)
        assert tree.level(1).total / sum(case["weights"]) == approx(case["total_inertia"])


@pytest.mark.parametrize(
    "case, result", [x for x in results("kmeans") if x[1]["algorithm"] == "Lloyd"]
)
def test_lloyd(case, result):
    run = tracer.kmeans(case["X"], init=case["initial_centers"])
    assert run.labels.tolist() == result["labels"]
    assert run.centers.to_numpy() == approx(np.array(result["centers"]))
    assert len(run) == result["iter"]
    assert [run.within, run.between, run.total] == approx(
        [result[x] for x in ("tot_withinss", "betweenss", "totss")]
    )


@pytest.mark.parametrize("linkage", [name for name in LINKAGES if name != "flexible"])
@pytest.mark.parametrize("seed", range(6))
def test_scipy(linkage, seed):
    points = blobs(10 + 37 * seed, 1 + seed, seed)
    theirs = hierarchy.linkage(points, linkage)
    for data in (points, tracer.distances(points)):
        ours = tracer.agglomerate(data, linkage).to_scipy()
        assert hierarchy.is_valid_linkage(ours)
        assert ours == approx(theirs)

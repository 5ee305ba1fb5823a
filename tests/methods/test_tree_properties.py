"""Seeded property tests of agglomeration, against its definition in exact fractions."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

import tracer
from tests import oracle
from tests.examples import LINKAGES, blobs, grid
from tracer.methods.agglomeration import pairs

pytestmark = pytest.mark.parametrize("linkage", LINKAGES)


def metric_for(linkage):
    return "euclidean" if linkage in ("ward", "centroid", "median") else "manhattan"


def merges(tree):
    return [(level.merge.left, level.merge.right) for level in tree]


@pytest.mark.parametrize("seed", range(12))
def test_every_level_matches_exact_fractions(linkage, seed, monkeypatch):
    monkeypatch.setattr(pairs, "BLOCK", 1 + 20 * seed)  # so that blocks end in many places
    rows = (grid(seed) / 10 + 1000 * (seed % 2)).round(1)
    weights = (
        np.random.default_rng(seed).integers(1, 4, len(rows)).tolist() if seed % 3 == 0 else None
    )
    exact = oracle.agglomerate(rows.tolist(), linkage, weights)
    power, metric = 2 if linkage in ("centroid", "median") else 1, metric_for(linkage)
    for data, given in ((rows, metric), (tracer.distances(rows, metric), None)):
        for level, theirs in zip(
            tracer.agglomerate(data, linkage, given, weights), exact, strict=True
        ):
            ours, names = level.candidates(), [(left, right) for _, left, right in theirs]
            assert (level.merge.left, level.merge.right) == names[0]
            assert list(zip(ours["left"], ours["right"], strict=True)) == names
            assert (ours["cost"] ** power).tolist() == approx(
                [float(c) for c, _, _ in theirs], abs=1e-12
            )
            assert level.candidates(top=3).equals(ours.head(3))
            tied = [(left, right) for cost, left, right in theirs[1:] if cost == theirs[0][0]]
            assert [(tie.left, tie.right) for tie in level.ties] == tied
            assert level.n_ties == len(tied)
            assert (level.margin == 0) == bool(tied)


@pytest.mark.parametrize("seed", range(10))
def test_a_common_factor_or_a_shift_changes_no_merge(linkage, seed):
    rows, metric = grid(seed), metric_for(linkage)
    expected = tracer.agglomerate(rows, linkage, metric).hierarchy.pairs.tolist()
    for changed in (
        rows * 0.1,
        rows * 1e-30,
        rows * np.pi * 1e20,
        rows / 3 + 100,
        rows / 10 + 1e9,
        rows / 100 - 123456.78,
    ):
        assert tracer.agglomerate(changed, linkage, metric).hierarchy.pairs.tolist() == expected


@pytest.mark.parametrize("seed", range(5))
def test_row_order_changes_nothing_without_ties(linkage, seed):
    rows, order = blobs(25, 3, seed), np.random.default_rng(seed).permutation(25)
    tree, shuffled = (
        tracer.agglomerate(rows, linkage),
        tracer.agglomerate(rows[order], linkage, names=order),
    )
    assert shuffled.heights() == approx(tree.heights())
    assert [set(a + b) for a, b in merges(shuffled)] == [set(a + b) for a, b in merges(tree)]


@pytest.mark.parametrize("seed", range(4))
def test_weights_act_as_repeated_rows(linkage, seed):
    rows, weights = blobs(9, 2, seed), np.random.default_rng(seed).integers(1, 4, 9)
    # Flexible linkage moves a cluster even when it joins equal rows, so its rule ignores weights.
    repeated = rows if linkage == "flexible" else np.repeat(rows, weights, axis=0)
    heights = tracer.agglomerate(rows, linkage, weights=weights).heights()
    assert heights == approx(tracer.agglomerate(repeated, linkage).heights()[-8:])


@pytest.mark.parametrize("seed", range(4))
def test_the_update_gives_the_next_matrix(linkage, seed):
    levels = list(tracer.agglomerate(blobs(8, 2, seed), linkage, weights=range(1, 9)))
    power = 2 if linkage in ("centroid", "median") else 1
    for level, following in pairwise(levels):
        update, union = level.update(), tuple(sorted(level.merge.left + level.merge.right))
        row = following.matrix().iloc[following.clusters.index(union)]
        assert update["cost"].tolist() == approx(row[update.index].tolist())
        left, right = update["to_left"] ** power, update["to_right"] ** power
        by_hand = update["alpha_left"] * left + update["alpha_right"] * right
        by_hand += update["beta"] * level.merge.cost**power + update["gamma"] * abs(left - right)
        assert by_hand.tolist() == approx((update["cost"] ** power).tolist())


@pytest.mark.parametrize("seed", range(4))
def test_inertia_is_that_of_the_partition(linkage, seed):
    rows = grid(seed)
    points, weights = oracle.exact(rows.tolist()), list(range(1, len(rows) + 1))
    for data in (rows, tracer.distances(rows)):
        tree = tracer.agglomerate(data, linkage, weights=weights)
        for level in tree:
            labels = tree.cut(k=len(rows) - level.number)
            groups = labels.groupby(labels).groups.values()
            within = sum(oracle.sum_of_squares(points, weights, list(group)) for group in groups)
            total = oracle.sum_of_squares(points, weights, range(len(rows)))
            expected = [float(within), float(total - within), float(total)]
            assert [level.within, level.between, level.total] == approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_a_cut_has_exactly_k_clusters_numbered_by_first_appearance(linkage, seed):
    tree = tracer.agglomerate(grid(seed), linkage)
    for k in range(1, len(tree.names) + 1):
        assert tree.cut(k=k).unique().tolist() == list(range(1, k + 1))

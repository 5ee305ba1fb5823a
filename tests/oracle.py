"""The methods as their definitions state them, slowly and in exact fractions."""

from fractions import Fraction
from functools import cache
from itertools import combinations


def exact(rows):
    return [[Fraction(str(x)) for x in row] for row in rows]


def square(one, other):
    return sum((x - y) ** 2 for x, y in zip(one, other, strict=True))


def manhattan(one, other):
    return sum(abs(x - y) for x, y in zip(one, other, strict=True))


def mean(points, weights, rows):
    total = sum(weights[i] for i in rows)
    return [sum(weights[i] * points[i][j] for i in rows) / total for j in range(len(points[0]))]


def sum_of_squares(points, weights, rows):
    center = mean(points, weights, rows)
    return sum(weights[i] * square(points[i], center) for i in rows)


def agglomerate(rows, linkage, weights=None, beta=Fraction(-1, 4)):
    """For each level, every (cost, left, right), sorted, so that the first is the merge.

    Centroid and median costs are squares. Linkages without centres use Manhattan distance.
    """
    points, weights = exact(rows), weights or [1] * len(rows)
    parts, made = {}, {}

    def midpoint(cluster):
        if len(cluster) == 1:
            return points[cluster[0]]
        return [(x + y) / 2 for x, y in zip(*map(midpoint, parts[cluster]), strict=True)]

    @cache
    def cost(a, b):
        apart = {(i, j): manhattan(points[i], points[j]) for i in a for j in b}
        if linkage == "ward":
            union, left, right = (sum_of_squares(points, weights, c) for c in (a + b, a, b))
            return union - left - right
        if linkage == "centroid":
            return square(mean(points, weights, a), mean(points, weights, b))
        if linkage == "median":
            return square(midpoint(a), midpoint(b))
        if linkage == "single" or len(apart) == 1:
            return min(apart.values())
        if linkage == "complete":
            return max(apart.values())
        if linkage == "average":
            total = sum(weights[i] * weights[j] for i, j in apart)
            return sum(weights[i] * weights[j] * d for (i, j), d in apart.items()) / total
        older, younger = sorted((a, b), key=lambda cluster: made.get(cluster, 0))
        p, q = parts[younger]
        mix = beta if linkage == "flexible" else 0
        return (1 - mix) * (cost(p, older) + cost(q, older)) / 2 + mix * cost(p, q)

    clusters, levels = [(i,) for i in range(len(points))], []
    while len(clusters) > 1:
        levels.append(sorted((cost(a, b), a, b) for a, b in combinations(clusters, 2)))
        _, a, b = levels[-1][0]
        union = tuple(sorted(a + b))
        parts[union], made[union] = (a, b), len(levels)
        clusters = sorted([c for c in clusters if c not in (a, b)] + [union])
    return levels


def lloyd(rows, centers, weights):
    """For each iteration, the labels from 1 and both sums of squares. Empty clusters are kept."""
    points, centers, history = exact(rows), exact(centers), []
    while len(history) < 2 or history[-1][0] != history[-2][0]:
        squares = [[square(point, center) for center in centers] for point in points]
        labels = [row.index(min(row)) + 1 for row in squares]
        before, after = sum(w * min(row) for w, row in zip(weights, squares, strict=True)), 0
        for cluster in set(labels):
            members = [i for i, label in enumerate(labels) if label == cluster]
            centers[cluster - 1] = mean(points, weights, members)
            after += sum_of_squares(points, weights, members)
        history.append((labels, before, after))
    return history

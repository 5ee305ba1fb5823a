import numpy as np
from pytest import approx

from tests.examples import blobs
from tracer.methods.axes import principal_axes


def test_points_on_a_line():
    axes = principal_axes(np.array([[0.0, 0], [3, -4], [6, -8]]), np.ones(3))
    assert axes.directions[:, 0] == approx([-0.6, 0.8])  # its largest component is positive
    assert axes.eigenvalues == approx([50 / 3, 0])
    assert axes.project(np.array([[0.0, 0]]), 1).item() == approx(5)


def test_the_eigenvalues_are_those_of_the_weighted_covariance():
    points, weights = blobs(30, 4), np.arange(1.0, 31)
    covariance = np.cov(points.T, aweights=weights, bias=True)
    axes = principal_axes(points, weights)
    assert axes.eigenvalues == approx(np.linalg.eigvalsh(covariance)[::-1])
    assert np.cov(axes.project(points).T, aweights=weights, bias=True) == approx(
        np.diag(axes.eigenvalues)
    )

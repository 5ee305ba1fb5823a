"""Principal axes: the directions along which a cloud of points is most spread out."""

from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats, frozen


@dataclass(frozen=True, eq=False)
class Axes:
    """The principal axes of a weighted cloud, from most inertia to least."""

    center: Floats
    directions: Floats  # one unit vector in each column
    eigenvalues: Floats  # the variance along each axis

    def project(self, values: Floats, n_axes: int | None = None) -> Floats:
        """The coordinates of points on the first axes."""
        return (values - self.center) @ self.directions[:, :n_axes]

    @property
    def shares(self) -> Floats:
        """The share of the inertia on each axis. Points that all coincide have none to share."""
        return self.eigenvalues / (self.eigenvalues.sum() or 1)


def principal_axes(values: Floats, weights: Floats) -> Axes:
    """Decompose the centred, weighted table by its singular values.

    An axis could point either way, so it is turned to make its largest component positive (the
    first, if several are as large). Every machine then draws the same map.
    """
    masses = weights / weights.sum()
    center = masses @ values
    scaled = np.sqrt(masses)[:, None] * (values - center)
    _, singular_values, directions = np.linalg.svd(scaled, full_matrices=False)
    largest = np.abs(directions).round(9).argmax(axis=1)
    signs = np.sign(directions[np.arange(len(directions)), largest])
    return Axes(frozen(center), frozen(directions.T * signs), frozen(singular_values**2))

"""Put variables on a common scale."""

from typing import Any

import numpy as np
import pandas as pd

from tracer.data.errors import InputError, whole_number
from tracer.data.points import check_points


def standardize(data: Any, ddof: int = 1) -> pd.DataFrame:
    """Turn each column into z-scores: z = (x − mean) / standard deviation.

    Parameters
    ----------
    data : DataFrame, array, list of rows or flat list
    ddof : {1, 0}
        The variance divides by n − ddof. SPSS and R's ``scale`` use n − 1; scikit-learn and
        normed principal components use n.

    Examples
    --------
    >>> import tracer
    >>> tracer.standardize([2, 4, 6])
        x1
    0 -1.0
    1  0.0
    2  1.0
    """
    whole_number("ddof", ddof, 0, 1)
    points = check_points(data)
    values = points.centered
    # A column such as 0.3, 0.1 + 0.2 varies only by rounding error, which must not be blown up.
    constant = np.ptp(values, axis=0) <= 4 * np.spacing(np.abs(points.origin))
    if constant.any():
        raise InputError("constant_column", column=points.columns[constant.argmax()])
    scores = (values - values.mean(axis=0)) / values.std(axis=0, ddof=ddof)
    table = pd.DataFrame(scores, index=points.rows.names, columns=points.columns)
    table.attrs["reading"] = points.reading
    return table

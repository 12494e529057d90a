"""binrank's equal bins in exact arithmetic. NumPy's differ from them by its rounding."""

from fractions import Fraction

import numpy as np
from cases import widened


def exact_ends(lo, hi):
    """Short decimals as they are written. Ends that were found in float32 are np.float32."""
    written = [Fraction(str(end)) for end in (lo, hi)]
    limit = 10**6 if isinstance(lo, np.float32) else 10**8
    for places in range(13):
        digits = [end * 10**places for end in written]
        if all(each.denominator == 1 and abs(each) < limit for each in digits):
            return written
    return [Fraction(float(end)) for end in (lo, hi)]


def equal_edges(lo, hi, bins):
    lo, hi = exact_ends(lo, hi)
    return np.array([float(lo + k * (hi - lo) / bins) for k in range(bins + 1)])


def as_met(edges, values):
    """The edges as the values are compared with them."""
    rounded = edges.astype(np.float32 if widened(values).dtype == np.float32 else float)
    return np.where(np.isfinite(rounded) & (rounded != 0), rounded, edges)

"""Prints seeded calls with NumPy's answers; see cases.py."""

import warnings

import numpy as np
from cases import (
    COMMON,
    FLOATS,
    INTEGERS,
    REALS,
    case,
    length,
    near_edges,
    ordered,
    ordinary_range,
    pick,
    rng,
    sample,
    widened,
    write,
)
from edges import as_met, equal_edges

warnings.simplefilter("ignore")

RULES = ["auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"]
METHODS = [
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
    "lower",
    "higher",
    "midpoint",
    "nearest",
]


def search_cases():
    for dtype in COMMON * 2:
        row, values, side = (
            ordered(sample(dtype, length())),
            sample(dtype, (2, 3, 4)),
            pick(["left", "right"]),
        )
        case(
            "searchSorted",
            "NumPy",
            [row, values, {"side": side}],
            np.searchsorted(row, values, side).astype(np.int32),
        )
    for dtype in REALS * 2:
        values, right = sample(dtype, length()), bool(rng.integers(2))
        edges = np.sort(np.append(rng.choice(values.astype(float), 5), 0.5))[:: pick([1, -1])]
        want = np.digitize(values.astype(float), as_met(edges, values), right).astype(np.int32)
        case("digitize", "NumPy", [values, edges, {"right": right}], want)


def edges_for(values, bins, span=None):
    """NumPy's edges where they are given, and otherwise its number of bins with exact edges."""
    values = widened(values)
    if np.ndim(bins):
        return bins
    within = values if span is None else values[(values >= span[0]) & (values <= span[1])]
    if isinstance(bins, str) and np.all(within % 1 == 0):
        values = within.astype(int)  # NumPy keeps bins at least 1 wide only for integer types.
    own = np.histogram_bin_edges(values, bins, span)
    edges = equal_edges(*(span or own[[0, -1]]), len(own) - 1)
    assert np.allclose(own, edges, rtol=0, atol=4 * np.spacing(np.abs(own).max()))
    return edges


def histogram_case(values, options):
    try:
        edges = edges_for(values, options["bins"], options.get("range"))
    except ValueError:  # Edges that are not distinct: binrank widens a default range instead.
        return
    exact, weights = values.astype(float), options.get("weights", np.ones(values.size))
    met = as_met(edges, values)
    want = {"counts": np.histogram(exact, met, weights=weights)[0], "edges": edges}
    want |= {"below": weights[exact < met[0]].sum(), "above": weights[exact > met[-1]].sum()}
    case("histogram", "NumPy, on exact edges", [values, options], want)


def histogram_cases():
    for dtype in REALS * 2:
        bins, span = int(rng.integers(1, 30)), tuple(map(float, ordinary_range(dtype)))
        values = np.concatenate([near_edges(*span, bins, dtype), sample(dtype, length())])
        histogram_case(values, {"bins": bins})
        histogram_case(values, {"bins": bins, "range": span})
        histogram_case(values, {"bins": np.sort(rng.choice(values.astype(float), 6))})
        histogram_case(values, {"bins": bins, "weights": rng.integers(-8, 64, values.size) / 8})
    for rule in RULES:
        for dtype in COMMON:
            histogram_case(sample(dtype, 30 + length()), {"bins": rule})
            histogram_case(sample(dtype, length()), {"bins": rule, "range": (-10.0, 30.0)})
    for dtype in [np.dtype("float64"), np.dtype("int16")] * 4:
        x, y, mask = sample(dtype, 100), sample(np.dtype("float64"), 100), rng.random(100) < 0.7
        bins, span = (
            [int(n) for n in rng.integers(1, 12, 2)],
            tuple(map(float, ordinary_range(dtype))),
        )
        edges = [edges_for(x[mask], bins[0], span), edges_for(y[mask], bins[1])]
        counts, x_edges, y_edges = np.histogram2d(x[mask], y[mask], edges)
        options = {"x": {"bins": bins[0], "range": span}, "y": {"bins": bins[1]}, "mask": mask}
        case(
            "histogram2d",
            "NumPy, on exact edges",
            [x, y, options],
            {"counts": counts, "xEdges": x_edges, "yEdges": y_edges},
        )
    for dtype in INTEGERS:
        values, weights = rng.integers(0, 100, 80).astype(dtype), rng.integers(0, 64, 80) / 8
        counts = np.bincount(values.astype(int), minlength=90).astype(float)
        case("bincount", "NumPy", [values, {"minLength": 90}], counts)
        case(
            "bincount",
            "NumPy",
            [values, {"weights": weights}],
            np.bincount(values.astype(int), weights),
        )


def quantile_cases():
    for method in METHODS:
        for dtype in REALS:
            values = sample(dtype, length())
            if dtype in FLOATS and values.size > 3:
                values[rng.integers(values.size)] = np.nan
            q = np.concatenate([[1, 0, 0.5, 0.25, 0.1, 0.07, 0.999], rng.random(2)])
            want = np.nanquantile(values.astype(float), q, method=method)
            case("quantile", "NumPy", [values, q.tolist(), {"method": method}], want)
    for dtype in COMMON * 2:
        values, axis, mask = (
            sample(dtype, (3, 9, 4)),
            int(rng.integers(-3, 3)),
            rng.random(108) < 0.4,
        )
        exact, kept = values.astype(float), values.ravel()[mask]
        # NumPy's median is a mean, which may round differently from its quantile.
        tolerance = 1e-14 * np.abs(exact).max()
        want = np.quantile(exact, [0.9, 0.2], axis=axis)
        case("quantile", "NumPy", [values, [0.9, 0.2], {"axis": axis}], want)
        case("median", "NumPy", [values, {"axis": axis}], np.median(exact, axis=axis), tolerance)
        case("median", "NumPy", [values, {"mask": mask}], np.median(kept.astype(float)), tolerance)
        case("extent", "NumPy", [values, {"mask": mask}], [kept.min(), kept.max()])


write(search_cases, histogram_cases, quantile_cases)

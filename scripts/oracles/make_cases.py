"""Prints seeded calls with the answers of real NumPy and TensorFlow, one JSON object a line.

The committed set:

    python scripts/oracles/make_cases.py 2026 | gzip -n > wasm_tests/fixtures/reference.jsonl.gz

Needs NumPy 2.5 and TensorFlow 2.19 (conda-forge: numpy tensorflow-cpu=2.19.1).
"""

import argparse
import base64
import json
import os
import warnings

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
import ml_dtypes
import numpy as np
import tensorflow as tf

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("seed", type=int)
parser.add_argument("--batches", type=int, default=1, help="how many sets of cases to print")
parser.add_argument("--long", action="store_true", help="also draw inputs of up to 100,000 values")
arguments = parser.parse_args()

warnings.simplefilter("ignore")
rng = np.random.default_rng(arguments.seed)

INTEGERS = [np.dtype(f"{u}int{bits}") for u in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = [np.dtype(t) for t in (np.float16, ml_dtypes.bfloat16, np.float32, np.float64)]
REALS = INTEGERS + FLOATS
COMMON = [np.dtype(t) for t in ("float32", "float64", "int32", "int64")]
RULES = ["auto", "fd", "scott", "sturges", "rice", "sqrt", "doane"]
METHODS = """inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf hazen
weibull linear median_unbiased normal_unbiased lower higher midpoint nearest""".split()


def encode(value):
    if isinstance(value, np.ndarray):
        array = {"$": value.dtype.name, "bytes": base64.b64encode(value.tobytes()).decode()}
        return array if value.ndim == 1 else {**array, "shape": value.shape}
    if isinstance(value, np.generic):
        wide = value.dtype in (np.int64, np.uint64)
        return {"$": "bigint", "text": str(value)} if wide else encode(float(value))
    if isinstance(value, float) and not np.isfinite(value):
        return {"$": "number", "text": json.dumps(value)}
    if isinstance(value, dict):
        return {key: encode(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [encode(item) for item in value]
    return value


def case(call, source, args, want, tolerance=0.0):
    row = {"call": call, "from": source, "args": args, "want": want, "tolerance": float(tolerance)}
    print(json.dumps(encode(row)))


def pick(options):
    return options[rng.integers(len(options))]


def length():
    if arguments.long and rng.random() < 0.02:
        return int(rng.integers(1000, 100_000))
    return pick([1, 2, 3, 5, 8, 15, 16, 17, 33, 64, 100])


def sample(dtype, shape):
    n = int(np.prod(shape))
    if dtype in INTEGERS:
        values = rng.integers(max(np.iinfo(dtype).min, -60), pick([4, 60, 120]), n)
    else:
        values = pick([rng.normal(0, 10, n), np.round(rng.normal(3, 2, n), 1), rng.lognormal(0, 2, n).clip(0, 6e4)])
    return values.astype(dtype).reshape(shape)


def widened(values):
    """binrank reads 16-bit floats as float32."""
    return values.astype(np.float32) if values.dtype.itemsize == 2 and values.dtype in FLOATS else values


def ordered(values):
    return np.sort(widened(values)).astype(values.dtype)


def ordinary_range(dtype):
    if dtype in INTEGERS:
        lo = int(rng.integers(-20, 40))
        return lo, lo + int(rng.integers(1, 230))
    lo = pick([0.0, -1.0, round(float(rng.normal(0, 10)), 1)])
    return lo, lo + pick([1.0, 2.0, round(float(rng.uniform(1, 40)), 1)])


def near_edges(lo, hi, bins, dtype):
    edges = np.linspace(lo, hi, bins + 1)
    if dtype in INTEGERS:
        info = np.iinfo(dtype)
        return np.concatenate([edges - 1, edges, edges + 1]).clip(info.min, info.max).astype(dtype)
    edges = edges.astype(dtype)
    return np.concatenate([edges, np.nextafter(edges, dtype.type(np.inf)), np.nextafter(edges, dtype.type(-np.inf))])


def fixed_width_cases():
    for dtype in COMMON * 10:
        (lo, hi), bins = ordinary_range(dtype), int(rng.integers(1, 40))
        values = near_edges(lo, hi, bins, dtype)
        values = values[(values == 0) | (np.abs(values) > 1e-30)]  # TensorFlow flushes subnormals.
        want = tf.raw_ops.HistogramFixedWidth(values=values, value_range=np.array([lo, hi], dtype), nbins=bins)
        case("histogramFixedWidth", "TensorFlow", [values, [lo, hi], bins, {"compat": "tensorflow"}], want.numpy())


def search_cases():
    for call, op in [("upperBound", tf.raw_ops.UpperBound), ("lowerBound", tf.raw_ops.LowerBound)]:
        for dtype in REALS:
            rows, out = int(rng.integers(1, 4)), pick(["int32", "int64"])
            rows_sorted = ordered(sample(dtype, (rows, length())))
            values = np.concatenate([sample(dtype, (rows, length())), rows_sorted[:, ::3]], axis=1)
            want = op(sorted_inputs=rows_sorted, values=values, out_type=out).numpy()
            case(call, "TensorFlow", [rows_sorted, values, {"outType": out}], want)
    for dtype in COMMON * 2:
        row, values, side = ordered(sample(dtype, length())), sample(dtype, (2, 3, 4)), pick(["left", "right"])
        case("searchSorted", "NumPy", [row, values, {"side": side}], np.searchsorted(row, values, side).astype(np.int32))
    for dtype in REALS * 2:
        values, right = sample(dtype, length()), bool(rng.integers(2))
        edges = np.sort(np.append(rng.choice(values.astype(float), 5), 0.5))[:: pick([1, -1])]
        want = np.digitize(values.astype(float), edges, right).astype(np.int32)
        case("digitize", "NumPy", [values, edges, {"right": right}], want)


def selection_cases():
    for dtype in REALS * 2:
        width, reverse = length(), bool(rng.integers(2))
        n = int(pick([0, width - 1, rng.integers(width)]))
        values = sample(dtype, pick([(1, 1), (2, 1), (2, 3)]) + (width,))
        want = tf.raw_ops.NthElement(input=values, n=n, reverse=reverse).numpy()
        case("nthElement", "TensorFlow", [values, n, {"reverse": reverse}], want)
    for dtype in COMMON * 2:
        values = sample(dtype, (3, 7 + length()))
        top = tf.math.top_k(values, 7)
        case("topK", "TensorFlow", [values, 7], {"values": top.values.numpy(), "indices": top.indices.numpy()})


def histogram_case(values, options):
    try:
        counts, edges = np.histogram(widened(values), **options)
    except ValueError:  # Edges that are not distinct: binrank widens a default range instead.
        return
    exact, weights = values.astype(float), options.get("weights", np.ones(values.size))
    want = {"counts": counts.astype(float), "edges": edges.astype(float)}
    want |= {"below": weights[exact < float(edges[0])].sum(), "above": weights[exact > float(edges[-1])].sum()}
    case("histogram", "NumPy", [values, options], want)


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
        bins, span = [int(n) for n in rng.integers(1, 12, 2)], tuple(map(float, ordinary_range(dtype)))
        counts, x_edges, y_edges = np.histogram2d(x[mask], y[mask], bins, [span, None])
        options = {"x": {"bins": bins[0], "range": span}, "y": {"bins": bins[1]}, "mask": mask}
        case("histogram2d", "NumPy", [x, y, options], {"counts": counts, "xEdges": x_edges, "yEdges": y_edges})
    for dtype in INTEGERS:
        values, weights = rng.integers(0, 100, 80).astype(dtype), rng.integers(0, 64, 80) / 8
        counts = np.bincount(values.astype(int), minlength=90).astype(float)
        case("bincount", "NumPy", [values, {"minLength": 90}], counts)
        case("bincount", "NumPy", [values, {"weights": weights}], np.bincount(values.astype(int), weights))


def quantile_cases():
    for method in METHODS:
        for dtype in REALS:
            values = sample(dtype, length())
            if dtype in FLOATS and values.size > 3:
                values[rng.integers(values.size)] = np.nan
            q = np.concatenate([[1, 0, 0.5, 0.25, 0.1, 0.07, 0.999], rng.random(2)])
            want = np.nanquantile(values.astype(float), q, method=method)
            tolerance = 1e-14 * np.nanmax(np.abs(values.astype(float)))
            case("quantile", "NumPy", [values, q.tolist(), {"method": method}], want, tolerance)
    for dtype in COMMON * 2:
        values, axis, mask = sample(dtype, (3, 9, 4)), int(rng.integers(-3, 3)), rng.random(108) < 0.4
        exact, kept = values.astype(float), values.ravel()[mask]
        tolerance = 1e-14 * np.abs(exact).max()
        want = np.quantile(exact, [0.9, 0.2], axis=axis)
        case("quantile", "NumPy", [values, [0.9, 0.2], {"axis": axis}], want, tolerance)
        case("median", "NumPy", [values, {"axis": axis}], np.median(exact, axis=axis), tolerance)
        case("median", "NumPy", [values, {"mask": mask}], np.median(kept.astype(float)), tolerance)
        case("extent", "NumPy", [values, {"mask": mask}], [kept.min(), kept.max()])


for _ in range(arguments.batches):
    for write in (fixed_width_cases, search_cases, selection_cases, histogram_cases, quantile_cases):
        write()

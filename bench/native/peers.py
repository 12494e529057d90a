"""The native peers. Each operation yields (name, call) for the libraries that are installed.

Tensors are made before the timing starts, and answers are converted after it ends.
"""

import importlib
import importlib.util

import numpy as np


def optional(name):
    return importlib.import_module(name) if importlib.util.find_spec(name) else None


tf = optional("tensorflow")
fast = optional("fast_histogram")
boost = optional("boost_histogram")
pl = optional("polars")
bn = optional("bottleneck")

LIBRARIES = {"NumPy": np, "TensorFlow": tf, "fast-histogram": fast, "boost-histogram": boost}
LIBRARIES |= {"Polars": pl, "Bottleneck": bn}
VERSIONS = {name: library.__version__ for name, library in LIBRARIES.items() if library}

if tf:
    tf.config.set_visible_devices([], "GPU")
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)


def boost_counts(columns, lo, hi, bins):
    axes = [boost.axis.Regular(bins, lo, hi, underflow=False, overflow=False) for _ in columns]
    return boost.Histogram(*axes, storage=boost.storage.Int64()).fill(*columns).values()


def histogram(values, lo, hi, bins):
    yield "np.histogram", lambda: np.histogram(values, bins, (lo, hi))[0]
    if values.dtype.kind == "u" and lo == 0 and hi % bins == 0:
        yield "np.bincount", lambda: np.bincount(values, minlength=hi).reshape(bins, -1).sum(1)
    if fast:
        yield "fast-histogram", lambda: fast.histogram1d(values, bins, (lo, hi))
    if boost:
        yield "boost-histogram", lambda: boost_counts([values], lo, hi, bins)
    if tf:
        # The operation takes no small integers, so their cast is part of its work.
        dtype = tf.as_dtype(values.dtype) if values.dtype.kind == "f" else tf.int32
        tensor, ends = tf.constant(values), tf.constant([lo, hi], dtype)
        yield "TensorFlow", lambda: tf.histogram_fixed_width(tf.cast(tensor, dtype), ends, bins)


def search(row, queries):
    yield "np.searchsorted", lambda: np.searchsorted(row, queries, "right")
    if tf:
        rows, values = tf.constant(row[None]), tf.constant(queries[None])
        yield "TensorFlow", lambda: tf.raw_ops.UpperBound(sorted_inputs=rows, values=values)


def select(values, width, rank):
    rows = values.reshape(-1, width)
    yield "np.partition", lambda: np.partition(rows, rank)[:, rank]
    if len(rows) > 1:
        yield "np.sort", lambda: np.sort(rows)[:, rank]
    if tf:
        tensor = tf.constant(rows)
        yield "TensorFlow", lambda: tf.raw_ops.NthElement(input=tensor, n=rank)


def sort(values):
    yield "np.sort", lambda: np.sort(values)
    if values.itemsize <= 2:
        yield "np.sort, radix", lambda: np.sort(values, kind="stable")
    if pl:
        yield "Polars", pl.Series(values).sort


def argsort(values):
    yield "np.argsort, stable", lambda: np.argsort(values, kind="stable")
    yield "np.argsort, unstable", lambda: np.argsort(values)
    if pl:
        yield "Polars", pl.Series(values).arg_sort


def argsort_by(codes, values, labels, coded):
    if coded:
        yield "np.lexsort", lambda: np.lexsort((values, codes))
    if pl:
        strings = pl.Series(labels, dtype=pl.Enum(labels) if coded else pl.String).gather(codes)
        frame = pl.DataFrame({"a": strings, "b": values})
        yield "Polars", lambda: frame.select(pl.arg_sort_by("a", "b")).to_series()


def rank(values):
    if pl:
        yield "Polars", pl.Series(values).rank


def quantile(values, qs):
    yield "np.quantile", lambda: np.quantile(values, qs)


def weighted_quantile(values, weights, qs):
    yield "np.quantile", lambda: np.quantile(values, qs, weights=weights, method="inverted_cdf")


def group_quantile(values, first, second, q, labels):
    if pl:
        keys = pl.Series(labels).gather(first) if labels else first
        frame = pl.DataFrame({"x": values, "a": keys, "b": second})
        summary = pl.col("x").quantile(q, "linear")
        yield "Polars", lambda: frame.group_by("a", "b").agg(summary)["x"]


def group_summary(values, first, second):
    if pl:
        frame, x = pl.DataFrame({"x": values, "a": first, "b": second}), pl.col("x")
        fields = {"count": x.count(), "sum": x.sum(), "mean": x.mean()}
        fields |= {"min": x.min(), "max": x.max()}
        yield "Polars", lambda: frame.group_by("a", "b").agg(**fields)


def value_counts(values):
    yield "np.unique", lambda: np.unique(values, return_counts=True)


def auto_range(values, bins):
    yield "np.histogram", lambda: np.histogram(values, bins)[0]


def histogram2d(xs, ys, lo, hi, bins):
    ranges = [(lo, hi), (lo, hi)]
    yield "np.histogram2d", lambda: np.histogram2d(xs, ys, bins, ranges)[0]
    if fast:
        yield "fast-histogram", lambda: fast.histogram2d(xs, ys, bins, ranges)
    if boost:
        yield "boost-histogram", lambda: boost_counts([xs, ys], lo, hi, bins)


def rolling_median(values, window):
    if bn:
        yield "Bottleneck", lambda: bn.move_median(values, window)
    if pl:
        series = pl.Series(values)
        yield "Polars", lambda: series.rolling_median(window)


def rolling_by(values, by, window, q):
    if pl:
        frame = pl.DataFrame({"x": values, "by": by.astype(np.int64)}).set_sorted("by")
        rolled = pl.col("x").rolling_quantile_by(
            "by", f"{window}i", quantile=q, interpolation="linear"
        )
        yield "Polars", lambda: frame.select(rolled)["x"]


def top_k(values, k):
    yield "np.argpartition", lambda: np.argpartition(values, -k)[-k:]
    if tf:
        tensor = tf.constant(values)
        yield "tf.math.top_k", lambda: tf.math.top_k(tensor, k).indices

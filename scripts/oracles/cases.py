"""What the two case writers share: their arguments, seeded inputs and the output format.

Each prints calls with a real library's answers, one JSON object a line. The committed set:

    (python scripts/oracles/numpy_cases.py 2026; python scripts/oracles/tensorflow_cases.py 2026) |
        gzip -n > wasm_tests/fixtures/reference.jsonl.gz

It was made with NumPy 2.5 and TensorFlow 2.19, which conda-forge has in separate environments.
"""

import argparse
import base64
import json

import numpy as np

parser = argparse.ArgumentParser()
parser.add_argument("seed", type=int)
parser.add_argument("--batches", type=int, default=1, help="how many sets of cases to print")
parser.add_argument("--long", action="store_true", help="also draw inputs of up to 100,000 values")
arguments = parser.parse_args()

rng = np.random.default_rng(arguments.seed)

INTEGERS = [np.dtype(f"{u}int{bits}") for u in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = [np.dtype(t) for t in ("float16", "float32", "float64")]
REALS = INTEGERS + FLOATS
COMMON = [np.dtype(t) for t in ("float32", "float64", "int32", "int64")]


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
        values = pick(
            [
                rng.normal(0, 10, n),
                np.round(rng.normal(3, 2, n), 1),
                rng.lognormal(0, 2, n).clip(0, 6e4),
            ]
        )
    return values.astype(dtype).reshape(shape)


def widened(values):
    """binrank reads 16-bit floats as float32."""
    return values.astype(np.float32) if values.dtype.name.endswith("float16") else values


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
    return np.concatenate(
        [edges, np.nextafter(edges, dtype.type(np.inf)), np.nextafter(edges, dtype.type(-np.inf))]
    )


def write(*writers):
    for _ in range(arguments.batches):
        for writer in writers:
            writer()

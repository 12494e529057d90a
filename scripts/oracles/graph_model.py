"""Prints a graph model as TensorFlow.js loads one, with seeded inputs and TensorFlow's answers."""

import json

import numpy as np
import tensorflow as tf
from google.protobuf.json_format import MessageToDict


def model(scores, ids):
    ops = tf.raw_ops
    return {
        "counts": ops.HistogramFixedWidth(values=scores, value_range=[0.1, 0.8], nbins=7),
        "id_counts": ops.HistogramFixedWidth(values=ids, value_range=[0, 50], nbins=4),
        "third": ops.NthElement(input=scores, n=2),
        "largest_id": ops.NthElement(input=ids, n=0, reverse=True),
        "places": ops.UpperBound(sorted_inputs=[[0.2, 0.5, 0.5, 0.7]] * 3, values=scores),
    }


def described(array):
    return {"shape": array.shape, "dtype": array.dtype.name, "values": array.ravel().tolist()}


rng = np.random.default_rng(2026)
# Tenths lie on the edges, where TensorFlow's rounding shows.
inputs = {
    "scores": (rng.integers(0, 11, (3, 12)) / 10).astype(np.float32),
    "ids": rng.integers(-5, 60, 20, dtype=np.int32),
}
with tf.Graph().as_default() as graph:
    fed = {name: tf.compat.v1.placeholder(x.dtype, x.shape, name) for name, x in inputs.items()}
    for name, output in model(**fed).items():
        tf.identity(output, name=name)

# TensorFlow.js keeps constants beside the graph, as weights.
topology = graph.as_graph_def()
weights = {}
for node in topology.node:
    if node.op == "Const":
        weights[node.name] = described(tf.make_ndarray(node.attr["value"].tensor))
        node.attr["value"].tensor.ClearField("tensor_content")

fixture = {
    "modelTopology": MessageToDict(topology),
    "weights": weights,
    "inputs": {name: described(x) for name, x in inputs.items()},
    "outputs": {name: described(x.numpy()) for name, x in model(**inputs).items()},
}
print(json.dumps(fixture, sort_keys=True))

"""Writes ../fixtures. Run it as `scripts/python tensorflow tests/tensorflow/python/fixtures.py`."""

import json
import shutil
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

FIXTURES = Path(__file__).parent.parent / "fixtures"


def checkpoint() -> dict[str, object]:
    """A layer after one step of an optimiser that has slots."""
    layer = tf.Module()
    layer.kernel = tf.Variable([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
    layer.bias = tf.Variable([0.5, -0.5, 0.25])
    optimizer = tf.compat.v1.train.AdamOptimizer(0.1)
    optimizer.minimize(lambda: tf.reduce_sum((layer.kernel + layer.bias) ** 2), var_list=[layer.kernel, layer.bias])
    prefix = tf.train.Checkpoint(layer=layer, optimizer=optimizer).write(str(FIXTURES / "checkpoint" / "step"))
    reader = tf.train.load_checkpoint(prefix)
    shapes = sorted(reader.get_variable_to_shape_map().items())
    return {key: [shape, np.ravel(reader.get_tensor(key)).tolist()] for key, shape in shapes if "VARIABLE" in key}


def saved_model() -> dict[str, object]:
    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [keras.Input((4,), name="features"), keras.layers.Dense(5, "tanh"), keras.layers.Dense(3, "softmax")]
    )
    model.export(str(FIXTURES / "saved_model"), verbose=False)
    inputs = np.random.default_rng(0).normal(size=(2, 4)).astype("float32")
    return {"inputs": inputs.ravel().tolist(), "outputs": np.ravel(model(inputs)).tolist()}


def records() -> None:
    with tf.io.TFRecordWriter(str(FIXTURES / "birds.tfrecord")) as writer:
        for name, eggs, weights in [(b"wren", 6, [9.5, 10.25]), (b"k\0ea\xff", 2, [])]:
            feature = {
                "name": tf.train.Feature(bytes_list=tf.train.BytesList(value=[name])),
                "eggs": tf.train.Feature(int64_list=tf.train.Int64List(value=[eggs])),
                "weights": tf.train.Feature(float_list=tf.train.FloatList(value=weights)),
            }
            example = tf.train.Example(features=tf.train.Features(feature=feature))
            writer.write(example.SerializeToString(deterministic=True))


def regression() -> list[float]:
    """The same descent as examples/regression.rs."""
    x = tf.constant([[index / 8, index % 3] for index in range(8)], tf.float32)
    y = 2 * x[:, :1] - 3 * x[:, 1:]
    weights = tf.Variable([[0.0], [0.0]])
    for _ in range(300):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(x @ weights - y))
        weights.assign_sub(0.1 * tape.gradient(loss, weights))
    return np.ravel(weights).tolist()


if __name__ == "__main__":
    shutil.rmtree(FIXTURES, ignore_errors=True)
    FIXTURES.mkdir()
    records()
    expected = {"checkpoint": checkpoint(), "saved_model": saved_model(), "regression": regression()}
    (FIXTURES / "expected.json").write_text(json.dumps(expected) + "\n")

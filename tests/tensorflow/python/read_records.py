"""Prints each bird in a TFRecord file as JSON: its name's bytes, its eggs and its weights."""

import json
import sys

import tensorflow as tf


def bird(record: bytes) -> tuple[list[int], int, list[float]]:
    feature = tf.train.Example.FromString(record).features.feature
    name, eggs = feature["name"].bytes_list.value[0], feature["eggs"].int64_list.value[0]
    return list(name), eggs, list(feature["weights"].float_list.value)


if __name__ == "__main__":
    print(json.dumps([bird(record.numpy()) for record in tf.data.TFRecordDataset(sys.argv[1])]))

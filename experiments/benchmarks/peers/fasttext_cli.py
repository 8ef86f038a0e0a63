"""fastText with its tokenizing, on both cores.

Arguments: `words` or `subwords` with a training and a test CSV; or `label`, a model and a CSV.
"""

import json
import multiprocessing
import os
import sys
from pathlib import Path

import fasttext
import pyarrow as pa
import pyarrow.csv

from experiments.benchmarks.peers.words import spaced

SETTINGS = {
    "words": {"epoch": 25, "lr": 0.5},
    "subwords": {"epoch": 5, "lr": 1.0, "minn": 3, "maxn": 5, "bucket": 500_000},
}
LINES = pyarrow.csv.ParseOptions(newlines_in_values=True)
model = None


def predict(texts):
    labels, scores = model.predict([spaced(text) for text in texts])
    return [label[0].removeprefix("__label__") for label in labels], [s[0] for s in scores]


def label(model_path, path):
    global model
    model = fasttext.load_model(model_path)
    with multiprocessing.get_context("fork").Pool() as pool:
        table = pyarrow.csv.read_csv(path, parse_options=LINES)
        batches = (batch["text"].to_pylist() for batch in table.to_batches())
        labels, scores = zip(*pool.imap(predict, batches), strict=True)
    table = table.append_column("predicted", pa.chunked_array(labels))
    pyarrow.csv.write_csv(table.append_column("score", pa.chunked_array(scores)), "labelled.csv")


def train(kind, train_path, test_path):
    global model
    known, test = (pyarrow.csv.read_csv(p, parse_options=LINES) for p in (train_path, test_path))
    pairs = zip(known["label"].to_pylist(), known["text"].to_pylist(), strict=True)
    lines = sorted(
        (f"__label__{name.replace(' ', '_')} {spaced(t)}" for name, t in pairs), key=hash
    )
    Path("train.txt").write_text("\n".join(lines), encoding="utf-8")
    model = fasttext.train_supervised(
        "train.txt", thread=os.cpu_count(), verbose=0, **SETTINGS[kind]
    )
    model.save_model("model.bin")
    answers = zip(predict(test["text"].to_pylist())[0], test["label"].to_pylist(), strict=True)
    accuracy = sum(ours == truth.replace(" ", "_") for ours, truth in answers) / len(test)
    Path("metrics.json").write_text(json.dumps({"accuracy": accuracy}))


if __name__ == "__main__":
    label(*sys.argv[2:]) if sys.argv[1] == "label" else train(*sys.argv[1:])

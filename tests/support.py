"""Seeded documents, and the program as a user starts it."""

import csv
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np

SYLLABLES = [c + v for c in "కగచజటడతదనపబమయరలవసహ" for v in ("", "ా", "ి", "ు", "ే", "ో")]
LABELS = ("క్రీడలు", "politics", "సినిమా", "business", "health")
PROGRAM = [sys.executable, "-m", "indic_exp"]


def documents(count=150, categories=4, seed=0, signal=0.2):
    """Texts and labels. A share `signal` of the words comes from the category's own, so that
    models are well above chance and well short of perfect."""
    random = np.random.default_rng(seed)
    words = ["".join(random.choice(SYLLABLES, random.integers(1, 5))) for _ in range(600)]
    zipf = 1 / np.arange(1, 601)
    texts, labels = [], []
    for code in random.integers(categories, size=count):
        size = random.integers(8, 25)
        common = random.choice(600, size, p=zipf / zipf.sum())
        own = 50 + 25 * code + random.integers(25, size=size)
        texts.append(
            " ".join(words[i] for i in np.where(random.random(size) < signal, own, common))
        )
        labels.append(LABELS[code] if categories <= len(LABELS) else f"topic {code}")
    return texts, labels


def write_corpus(path="news.csv", texts=None, labels=None, **options):
    """Returns the override that reads it."""
    if texts is None:
        texts, labels = documents(**options)
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(texts, labels, strict=True)])
    return f"corpus.path={path}"


def read_rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def command(*arguments, **options):
    return subprocess.run(
        [*PROGRAM, *arguments], capture_output=True, text=True, timeout=240, **options
    )


def all_runs(client, kind=None):
    experiments = [experiment.experiment_id for experiment in client.search_experiments()]
    return client.search_runs(experiments, f"tags.kind = '{kind}'" if kind else "")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]

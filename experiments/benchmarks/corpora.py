"""The benchmarks' corpora, made from the Bengali articles in INDIC_EXP_DATA."""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd


def data_folder() -> Path:
    if "INDIC_EXP_DATA" not in os.environ:
        sys.exit("Set INDIC_EXP_DATA to the folder of corpora; see docs/speed.md.")
    return Path(os.environ["INDIC_EXP_DATA"]).resolve()


def large() -> Path:
    """17,100 articles in nine sections."""
    return data_folder() / "inqilab" / "articles.parquet"


def long(folder: Path) -> Path:
    """The six largest sections, every 12 articles joined: 1,345 documents."""
    articles = pd.read_parquet(large())
    rows = []
    for label in articles["label"].value_counts().index[:6]:
        texts = articles["text"][articles["label"] == label].tolist()
        rows += [(label, " ".join(texts[i : i + 12])) for i in range(0, len(texts), 12)]
    return _saved(pd.DataFrame(rows, columns=["label", "text"]), folder / "long.parquet")


def thirds(folder: Path) -> tuple[Path, Path]:
    """Two thirds of the articles to train on, and the rest."""
    articles = pd.read_parquet(large())
    rest = np.random.default_rng(0).permutation(len(articles)) % 3 == 0
    return _saved(articles[~rest], folder / "train.csv"), _saved(
        articles[rest], folder / "rest.csv"
    )


def sentences(folder: Path) -> Path:
    """SIB-200's 1,004 Telugu sentences as one file."""
    files = sorted((data_folder() / "sib200" / "tel_Telu").glob("*.tsv"))
    table = pd.concat(pd.read_csv(file, sep="\t") for file in files)
    table = table.rename(columns={"category": "label"})[["label", "text"]]
    return _saved(table, folder / "sentences.csv")


def grown(path: Path, documents: int, words: int | None = None) -> Path:
    """More documents than there are articles, with a vocabulary that keeps growing.

    Each takes runs of ten words from all over one section, to an article's length or to `words`.
    One word in fifty is new: the start of one real word joined to the end of another.
    """
    random = np.random.default_rng(0)
    articles = pd.read_parquet(large())
    parts = []
    for label, section in articles.groupby("label"):
        split = [text.split() for text in section["text"]]
        stream = np.array([word for text in split for word in text], dtype=object)
        count = round(documents * len(section) / len(articles))
        lengths = random.choice([words or max(len(text), 10) for text in split], count)
        texts = []
        for length in lengths:
            starts = random.integers(len(stream) - 10, size=-(-length // 10))
            chosen = stream[(starts[:, None] + np.arange(10)).ravel()[:length]]
            for place in np.flatnonzero(random.random(length) < 0.02):
                chosen[place] = chosen[place][:4] + stream[random.integers(len(stream))][-4:]
            texts.append(" ".join(chosen))
        parts.append(pd.DataFrame({"label": label, "text": texts}))
    return _saved(pd.concat(parts).sample(frac=1, random_state=0), path)


def _saved(table: pd.DataFrame, path: Path) -> Path:
    (table.to_csv if path.suffix == ".csv" else table.to_parquet)(path, index=False)
    return path

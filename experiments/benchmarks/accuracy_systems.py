"""The accuracy table's systems. Each learns from rows of `text` and `label`, and labels texts."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import indic_exp

System = Callable[[pd.DataFrame, list[str]], Sequence[str]]

_FASTTEXT = {"epoch": 100, "lr": 1.0, "dim": 50, "minn": 3, "maxn": 6, "bucket": 200_000}
_TUNED = ("epoch", "lr", "dim", "minn", "maxn", "bucket", "wordNgrams")
_PREFIX = "__label__"


def systems(seconds: int) -> dict[str, tuple[str, System]]:
    """Each system's title and function. The two searches get `seconds` a language, on one core."""
    characters = {"analyzer": "char_wb", "ngram_range": (2, 5), "sublinear_tf": True}
    return {
        "sklearn": ("scikit-learn's defaults", _scikit_learn),
        "chars": ("Character n-grams, LinearSVC", partial(_scikit_learn, **characters)),
        "fasttext": ("fastText", _fasttext),
        "autotune": (f"fastText autotune, {seconds} s", partial(_autotune, seconds=seconds)),
        "default": ("indic_exp's default", _ours),
        "auto": (f"`experiment=auto`, {seconds} s", partial(_auto, seconds=seconds)),
        "encoder": ("`features=encoder`", partial(_ours, overrides=["features=encoder"])),
        "hybrid": ("`features=hybrid`", partial(_ours, overrides=["features=hybrid"])),
    }


def _scikit_learn(train: pd.DataFrame, texts: list[str], **options: Any) -> Sequence[str]:
    pipeline = make_pipeline(TfidfVectorizer(**options), LinearSVC(random_state=0))
    return pipeline.fit(train["text"], train["label"]).predict(texts)


def _ours(train: pd.DataFrame, texts: list[str], overrides: Sequence[str] = ()) -> Sequence[str]:
    pipeline = indic_exp.make_pipeline(*overrides)
    return pipeline.fit(train["text"], train["label"].tolist()).predict(texts)


def _auto(train: pd.DataFrame, texts: list[str], seconds: int) -> Sequence[str]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        train[["text", "label"]].to_csv("train.csv", index=False)
        result = indic_exp.run(
            "experiment=auto", f"sweep.timeout={seconds}", "corpus.path=train.csv", "n_jobs=1"
        )
    return result.model.pipeline.predict(texts)


def _fasttext(
    train: pd.DataFrame, texts: list[str], settings: dict[str, Any] = _FASTTEXT
) -> Sequence[str]:
    with tempfile.TemporaryDirectory() as folder:
        model = _trained(_written(train, Path(folder, "train")), **settings)
    labels, _ = model.predict([_line(text) for text in texts])
    names = sorted(set(train["label"]))
    return [names[int(best.removeprefix(_PREFIX))] for (best,) in labels]


def _autotune(train: pd.DataFrame, texts: list[str], seconds: int) -> Sequence[str]:
    """Tunes on a fifth of the training texts, then trains the winner on all of them."""
    parts = train_test_split(train, test_size=0.2, stratify=train["label"], random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        most, fifth = (_written(part, Path(folder, str(i))) for i, part in enumerate(parts))
        found = _trained(most, autotuneValidationFile=fifth, autotuneDuration=seconds).f.getArgs()
    return _fasttext(train, texts, {name: getattr(found, name) for name in _TUNED})


def _trained(file: str, **settings: Any) -> Any:
    import fasttext

    # Autotune draws its progress on standard output, among the tables, whatever `verbose` says.
    tables = os.dup(1)
    os.dup2(2, 1)
    try:
        return fasttext.train_supervised(file, thread=1, verbose=0, **settings)
    finally:
        os.dup2(tables, 1)
        os.close(tables)


def _written(table: pd.DataFrame, file: Path) -> str:
    """Shuffled, since fastText reads in order."""
    table = table.sample(frac=1, random_state=0)
    codes = pd.factorize(table["label"], sort=True)[0]
    rows = zip(codes, table["text"], strict=True)
    file.write_text("".join(f"{_PREFIX}{code} {_line(text)}\n" for code, text in rows), "utf-8")
    return str(file)


def _line(text: str) -> str:
    """fastText splits on white space alone, so it gets our tokens."""
    return " ".join(indic_exp.tokenize(text))

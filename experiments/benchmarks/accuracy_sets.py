"""The accuracy table's training and test sets, read without any of indic_exp's own tidying."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

SIB200 = {
    "Assamese": "asm_Beng",
    "Bengali": "ben_Beng",
    "Gujarati": "guj_Gujr",
    "Hindi": "hin_Deva",
    "Kannada": "kan_Knda",
    "Malayalam": "mal_Mlym",
    "Odia": "ory_Orya",
    "Punjabi": "pan_Guru",
    "Tamil": "tam_Taml",
    "Telugu": "tel_Telu",
}
HEADLINES = ("Bengali", "Hindi", "Kannada", "Odia", "Tamil", "Telugu")
_COLUMNS = {"category": "label", "labels": "label", "headings": "text"}


@dataclass(frozen=True)
class Task:
    """Both tables have `text` and `label`. Test rows with one `unit` are resampled together."""

    language: str
    train: pd.DataFrame
    test: pd.DataFrame


def sib200(data: Path) -> list[Task]:
    tasks = []
    for language, code in SIB200.items():
        train, test = (_read(data / "sib200" / code / f"{name}.tsv") for name in ("train", "test"))
        tasks.append(Task(language, train, test.assign(unit=test["index_id"])))
    return tasks


def headlines(data: Path) -> list[Task]:
    tasks = []
    for language in HEADLINES:
        folder = data / "l3cube" / language / "SHC"
        train, test = (next(folder.glob(f"*_{name}.csv"), folder) for name in ("Valid", "Test"))
        tasks.append(_without_duplicates(language, train, test))
    return tasks


def inltk(data: Path) -> list[Task]:
    folder = data / "inltk_malayalam"
    return [_without_duplicates("Malayalam", folder / "train.csv", folder / "valid.csv")]


SETS = {"sib200": sib200, "headlines": headlines, "inltk": inltk}


def _without_duplicates(language: str, train_file: Path, test_file: Path) -> Task:
    """Each text once, and none of the training texts in the test."""
    train, test = (_read(file).drop_duplicates("text") for file in (train_file, test_file))
    test = test[~test["text"].isin(train["text"])]
    return Task(language, train, test.assign(unit=language + test.index.astype(str)))


def _read(file: Path) -> pd.DataFrame:
    separator = "\t" if file.suffix == ".tsv" else ","
    table = pd.read_csv(file, sep=separator, dtype=str, keep_default_na=False)
    table = table.rename(columns=_COLUMNS)
    table["text"] = table["text"].str.strip()
    return table[(table["text"] != "") & (table["label"] != "")]

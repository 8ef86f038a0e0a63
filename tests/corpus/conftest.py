import csv
import random
from pathlib import Path

import pytest


@pytest.fixture
def write_csv():
    def write(name, rows, header=("label", "text")):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return str(name)

    return write


@pytest.fixture
def words():
    """Texts of so many random Devanagari words; no two are alike."""
    generator = random.Random(0)
    letters = "कखगघचछजझटठडढतथदधनपफबभमयरलवशसह"

    def text(count=10):
        return " ".join("".join(generator.choices(letters, k=5)) for _ in range(count))

    return text


@pytest.fixture
def filler(words):
    """Twelve unremarkable rows in the categories a and b."""
    return [(label, words()) for label in "ab" * 6]

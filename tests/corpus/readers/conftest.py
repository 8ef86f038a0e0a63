import csv
import io
from pathlib import Path

import pytest

from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.options import ReadOptions


@pytest.fixture
def rows():
    return [
        ("భారత జట్టు మ్యాచ్ గెలిచింది, అభిమానులు సంబరాలు", "క్రీడలు"),
        ('मंत्री ने कहा "बजट अच्छा है" आज', "NA"),
        ("Markets rose 3.5% on Monday; banks led", "1"),
        ("கிரிக்கெட் போட்டி இன்று தொடங்குகிறது", "క్రీడలు"),
        ("ভোটের ফল আজ প্রকাশ হবে", "NA"),
        ("The café's shares fell sharply today", "1"),
    ]


@pytest.fixture(scope="session")
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="session")
def as_csv():
    def as_csv(rows, **style):
        text = io.StringIO()
        csv.writer(text, **style).writerows(rows)
        return text.getvalue()

    return as_csv


@pytest.fixture(scope="session")
def pairs():
    """The texts and labels that are read from a path."""

    def pairs(path, **options):
        read = read_labelled(path, ReadOptions(**options))
        return list(zip(read.texts.to_pylist(), read.labels, strict=True))

    return pairs

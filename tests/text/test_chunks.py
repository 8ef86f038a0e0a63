import re

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from indic_exp.text import chunks
from indic_exp.text.chunks import split_chunks


def assert_split_and_numbered(texts):
    found = split_chunks(pa.array(texts, pa.large_string()))
    names = found.lines(np.arange(len(found.keys))).split("\n")[:-1]
    assert len(set(names)) == len(names)
    for text, start, end in zip(texts, found.offsets[:-1], found.offsets[1:], strict=True):
        assert [names[i] for i in found.ids[start:end]] == re.findall("[^ \n]+", text)


@given(st.lists(st.text("ab\0\1!\x0bక \n", max_size=40), max_size=8))
def test_chunks_are_what_stands_between_spaces_and_line_ends(texts):
    assert_split_and_numbered(texts)


def test_chunks_that_differ_by_one_byte_or_in_length_stay_apart():
    assert_split_and_numbered(
        [
            f"{'a' * before}{chr(byte)}{'a' * after} {'a' * (before + after)}"
            for before in range(18)
            for after in range(18)
            for byte in range(128)
        ]
    )


def test_the_table_grows_from_batch_to_batch(monkeypatch):
    monkeypatch.setattr(chunks, "_BATCH", 8)
    assert_split_and_numbered(["0 1", " ".join(str(n % 700) for n in range(2000)), "1 last"])

import re

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from indic_exp.text import chunks
from indic_exp.text.chunks import ChunkTable, from_lines


def assert_split_and_numbered(texts):
    table, names, half = ChunkTable(), [], len(texts) // 2
    for part in (texts[:half], texts[half:]):
        ids, offsets, new = table.add(pa.array(part, pa.large_string()))
        names += new.split("\n")[:-1]
        assert len(set(names)) == len(names) == table.size
        for text, start, end in zip(part, offsets[:-1], offsets[1:], strict=True):
            assert [names[i] for i in ids[start:end]] == re.findall("[^ \n]+", text)


def test_finding_adds_nothing():
    table = ChunkTable()
    table.add(from_lines("a b\n"))
    ids, offsets = table.find(from_lines("b c\n\na\n"))
    assert (ids.tolist(), offsets.tolist(), table.size) == ([1, -1, 0], [0, 2, 2, 3], 2)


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

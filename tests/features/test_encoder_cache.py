"""What holds with or without torch."""

import signal
import subprocess
import sys

import pytest

from indic_exp.cli.main import execute
from indic_exp.features.encoder_cache import cache_file, read_cached, write_cached

KEYS = [b"%d" % number for number in range(1200)]


def test_the_oldest_entries_make_room(monkeypatch):
    monkeypatch.setenv("INDIC_EXP_CACHE_GB", str(1 / 1024))
    for first in range(0, len(KEYS), 20):
        write_cached({key: key.ljust(4000) for key in KEYS[first : first + 20]})
    kept = read_cached(KEYS)
    assert 150 < len(kept) < 263
    assert kept == {key: key.ljust(4000) for key in KEYS[-len(kept) :]}
    assert cache_file().stat().st_size < 1.2 * 2**20


def test_writers_side_by_side_and_killed_leave_whole_entries():
    script = """if True:
        import itertools, sys
        from indic_exp.features.encoder_cache import write_cached
        for turn in itertools.count():
            keys = [b"%s %d %d" % (sys.argv[1].encode(), turn, i) for i in range(50)]
            write_cached({key: key * 500 for key in keys})
            print(turn, flush=True)
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    writers = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "ab"]
    for writer in writers:
        turns = [writer.stdout.readline() for _ in range(5)]
        writer.send_signal(signal.SIGKILL)
        writer.communicate()
        assert turns == [b"%d\n" % turn for turn in range(5)]
    keys = [
        b"%c %d %d" % (name, turn, i) for name in b"ab" for turn in range(99) for i in range(50)
    ]
    found = read_cached(keys)
    assert len(found) >= 500
    assert len(found) % 50 == 0
    assert all(value == key * 500 for key, value in found.items())


@pytest.mark.parametrize("spoiled", [cache_file, lambda: cache_file().parent])
def test_an_unusable_cache_costs_one_note(spoiled, capsys):
    spoiled().parent.mkdir(exist_ok=True)
    spoiled().write_text("not a database" * 20)
    write_cached({b"key": b"value"})
    assert read_cached([b"key"]) == {}
    assert capsys.readouterr().err.count("Embeddings are not cached") == 1


@pytest.mark.parametrize("features", ["encoder", "hybrid"])
def test_the_missing_extra_is_named_before_any_document_is_read(features, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert execute([f"features={features}", "corpus.path=absent.csv"]) == 1
    assert 'pip install ".[encoders]"' in capsys.readouterr().err

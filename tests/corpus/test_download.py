import hashlib
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from indic_exp.cache import cache_folder
from indic_exp.corpus.load import load_corpus
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError, DataError

KEYS = {"language": "hindi", "source": "news.yaml"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        if self.path not in server.files:
            return self.send_error(404)
        body = server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if server.stall:
            self.wfile.write(body[: len(body) // 2])
            server.stalled.set()
            server.released.wait(60)
        else:
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(write_csv, words, monkeypatch):
    """Serves a source, described in news.yaml, on loopback. Its dev file has a git checksum."""
    monkeypatch.setenv("INDIC_EXP_DATA", "data")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.stall = {}, [], False
        server.stalled, server.released = threading.Event(), threading.Event()
        entries = {}
        for split in ("train", "dev", "test"):
            path = write_csv(f"{split}.csv", [(label, words()) for label in "ab" * 5])
            body = server.files[f"/hi/{path}"] = Path(path).read_bytes()
            blob_id = hashlib.sha1(b"blob %d\0" % len(body) + body).hexdigest()
            digest = hashlib.sha256(body).hexdigest()
            entries[split] = [
                f"hi/{path}",
                f"git:{blob_id}" if split == "dev" else f"sha256:{digest}",
            ]
        url = f"http://127.0.0.1:{server.server_port}"
        source = {"credit": "News", "terms": "Research only.", "url": url, "folder": "news"}
        Path("news.yaml").write_text(yaml.dump({**source, "languages": {"hindi": entries}}))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def load():
    return load_corpus(CorpusSpec(**KEYS))


def stored(folder="data"):
    return sorted(p.name for p in Path(folder).rglob("*") if p.is_file() and p.suffix != ".lock")


def test_only_needed_files_are_fetched_once_with_their_terms(server, capfd):
    first = load()
    assert capfd.readouterr() == ("", "Downloading News. Terms: Research only.\n")
    assert load().fingerprint == first.fingerprint
    assert capfd.readouterr() == ("", "")
    assert server.asked == ["/hi/train.csv", "/hi/dev.csv"]
    assert stored() == ["dev.csv", "train.csv"]


def test_without_a_data_folder_files_go_to_the_cache(server, monkeypatch):
    monkeypatch.delenv("INDIC_EXP_DATA")
    load()
    assert stored(cache_folder()) == ["dev.csv", "train.csv"]


def test_a_read_only_data_folder_is_read_and_the_rest_cached(server, monkeypatch):
    folder = Path("data/news/hi").absolute()
    folder.mkdir(parents=True)
    Path("train.csv").rename(folder / "train.csv")
    # Permissions do not bind root, so they are feigned.
    access = os.access
    monkeypatch.setattr(
        os, "access", lambda path, mode: (path, mode) != (folder, os.W_OK) and access(path, mode)
    )
    assert len(load()) == len(load()) == 20
    assert server.asked == ["/hi/dev.csv"]
    assert (stored(), stored(cache_folder())) == (["train.csv"], ["dev.csv"])


@pytest.mark.parametrize("name", ["train.csv", "dev.csv"])
def test_a_damaged_copy_is_fetched_again(server, name, capfd):
    fingerprint = load().fingerprint
    os.truncate(f"data/news/hi/{name}", 700)
    assert load().fingerprint == fingerprint
    assert f"{name} does not match its checksum" in capfd.readouterr().err


@pytest.mark.parametrize("name", ["train.csv", "dev.csv"])
def test_other_bytes_than_expected_are_not_kept(server, name):
    server.files[f"/hi/{name}"] = server.files["/hi/test.csv"]
    with pytest.raises(DataError, match="does not match its checksum"):
        load()
    assert set(stored()) <= {"train.csv"} - {name}


def test_a_missing_file_gives_the_servers_answer(server):
    del server.files["/hi/dev.csv"]
    with pytest.raises(DataError, match="answered 404"):
        load()


def test_offline_the_error_says_which_files_to_put_where(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(DataError, match="cannot be reached") as error:
        load()
    for name in ("train.csv", "dev.csv"):
        place = Path("data/news/hi", name).absolute()
        assert f"/hi/{name}\n    as {place}" in str(error.value)
        Path(name).rename(place)
    assert len(load()) == 20


def test_a_broken_connection_leaves_nothing(server):
    server.stall = True
    server.released.set()
    with pytest.raises(DataError, match="connection broke"):
        load()
    assert stored() == []


def test_the_run_after_a_kill_during_a_download_works(server):
    server.stall = True
    code = f"from indic_exp.corpus.load import *; load_corpus(CorpusSpec(**{KEYS}))"
    with subprocess.Popen([sys.executable, "-c", code]) as process:
        started = server.stalled.wait(60)
        process.kill()
    assert started and stored() == [".train.csv.part"]
    server.stall = False
    assert len(load()) == 20
    assert stored() == ["dev.csv", "train.csv"]


def test_runs_started_together_share_one_download(server):
    with ThreadPoolExecutor(4) as pool:
        fingerprints = set(pool.map(lambda _: load().fingerprint, range(4)))
    assert len(fingerprints) == 1
    assert sorted(server.asked) == ["/hi/dev.csv", "/hi/train.csv"]


def test_a_download_must_have_a_checksum(server):
    Path("news.yaml").write_text(Path("news.yaml").read_text().replace("sha256:", ""))
    with pytest.raises(ConfigError, match="sha256:HEX"):
        load()

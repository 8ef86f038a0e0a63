import csv
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
import yaml

from indic_exp.corpus.catalog import corpus_option, find_source, source_names
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError
from indic_exp.resources import CONF
from indic_exp.text.scripts import SCRIPTS


def test_the_fields_and_defaults_are_those_of_the_yaml():
    base = yaml.safe_load((CONF / "corpus" / "_base.yaml").read_text())
    assert {**base, "languages": ()} == {field.name: field.default for field in fields(CorpusSpec)}


@pytest.mark.parametrize("source", source_names())
def test_every_language_of_a_source_is_a_corpus_option(source):
    for language in find_source(source).languages:
        assert corpus_option(language)["language"] == language
        assert corpus_option(language)["script"] in SCRIPTS


def test_sources_agree_with_the_list_of_downloads(real_data):
    if not (real_data / "downloads.tsv").exists():
        pytest.skip("this data folder has no downloads.tsv")
    with (real_data / "downloads.tsv").open() as stream:
        listed = {
            row["file"]: (row["url"], row["sha256"] or row["git_blob"])
            for row in csv.DictReader(stream, delimiter="\t")
        }
    ours = {
        f"{source.folder}/{file.path}": (source.url + file.path, file.checksum.split(":")[1])
        for source in map(find_source, source_names())
        for files in source.languages.values()
        for file in files.values()
        if source.url
    }
    assert ours == listed


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"source": "sib20"}, "Did you mean sib200"),
        ({"source": "absent.yaml"}, "does not describe a source"),
        ({"language": "marathi"}, "no marathi documents.*corpus.source=sib200"),
        ({"language": None}, "corpus.path"),
        ({"languages": ("hindi", "marati"), "source": "sib200"}, "Did you mean marathi"),
        ({"languages": ("hindi",)}, "two or more"),
        ({"languages": ("hindi", "hindi")}, "two or more"),
        ({"languages": "hindi"}, "two or more"),
        ({"languages": ("hindi", "tamil"), "path": "a.csv"}, "does not go with"),
        ({"path": "a.csv", "source": "sib200"}, "not both"),
        ({"path": ""}, "corpus.path"),
        ({"source": "sib200", "group_column": "category"}, "grouped by index_id"),
        ({"splits": ("train", "tst")}, "Did you mean test"),
        ({"splits": 3}, "corpus.splits"),
        ({"join": 0}, "corpus.join"),
        ({"join": 2.5}, "corpus.join"),
        ({"per_category": "many"}, "corpus.per_category"),
        ({"text_column": 1.5}, "corpus.text_column"),
        ({"near_copies": "no"}, "true or false"),
    ],
)
def test_a_bad_value_is_named(keys, message):
    with pytest.raises(ConfigError, match=message):
        CorpusSpec(**{"language": "telugu", **keys})


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ({"language": "telugu"}, "telugu"),
        ({"family": "dravidian", "languages": ("kannada", "tamil", "telugu")}, "dravidian"),
        ({"family": "dravidian", "languages": ("hindi", "tamil")}, "hindi+tamil"),
        ({"language": "telugu", "path": "data/వార్తలు.csv"}, "వార్తలు"),
        ({"path": "news.csv.gz"}, "news"),
        ({"path": "news/*.csv"}, "news"),
        ({"path": "data/news_*.csv"}, "news"),
        ({"path": "v1.2/"}, "v1.2"),
        ({"path": 2024}, "2024"),
        ({"path": "-"}, "stdin"),
    ],
)
def test_name(keys, name):
    Path("v1.2").mkdir()
    assert CorpusSpec(**keys).name == name


def test_a_spec_needs_no_numpy():
    code = "import sys, indic_exp.corpus.spec; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

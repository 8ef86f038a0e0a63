import json
from collections import Counter
from pathlib import Path

import pytest
from sklearn.metrics import mutual_info_score

from indic_exp.cli.main import execute
from indic_exp.config.jobs import compose_jobs
from indic_exp.corpus.load import load_corpus
from indic_exp.text.stem import stem_all
from indic_exp.text.tokenize import tokenize
from indic_exp.workflows.stats import describe
from tests.support import all_runs, documents, read_rows, write_corpus


def described(*overrides):
    (job,) = compose_jobs(overrides)
    return describe(job, load_corpus(job.corpus))


def test_the_sample_is_described_recorded_and_marked(store, capsys):
    assert execute(["stats", "corpus=kannada", "out=o"]) == 0
    shown = capsys.readouterr().out
    (run,) = all_runs(store, "stats")
    for expected in ("Zipf exponent", "cinema", "model-written sample", run.info.run_id):
        assert expected in shown
    files = list(Path("o").glob("[!.]*"))
    assert {"zipf.svg", "vocabulary_growth.svg", "report.html"} <= {file.name for file in files}
    for file in files:
        assert "model-written sample" in file.read_text("utf-8"), file
    metrics = json.loads(Path("o/metrics.json").read_text("utf-8"))
    assert f"exponent {metrics['zipf_exponent']:.2f}" in Path("o/zipf.svg").read_text("utf-8")
    counts = [int(row["count"]) for row in read_rows("o/vocabulary.csv")]
    assert run.data.metrics["tokens"] == metrics["tokens"] == sum(counts)
    assert "model" not in run.data.params


def test_several_corpora_get_a_folder_each(store):
    assert execute(["stats", "-m", "corpus=hindi,tamil", "out=o"]) == 0
    assert sorted(path.parent.name for path in Path("o").glob("*/zipf.svg")) == ["hindi", "tamil"]


def test_the_figures_equal_a_plain_count():
    texts, labels = documents()
    found = described(write_corpus())
    counts = Counter(word for text in texts for word in tokenize(text))
    vocabulary = found.data["vocabulary"].to_pydict()
    assert dict(zip(vocabulary["term"], vocabulary["count"], strict=True)) == counts
    assert vocabulary["count"] == sorted(counts.values(), reverse=True)
    assert found.tables["frequent_terms"].rows[0][0] == counts.most_common(1)[0][0]
    assert found.metrics["words_seen_once"] == list(counts.values()).count(1)
    for category, size in found.metrics["categories"].items():
        own = [tokenize(t) for t, label in zip(texts, labels, strict=True) if label == category]
        words = [word for each in own for word in each]
        assert size == {"documents": len(own), "tokens": len(words), "vocabulary": len(set(words))}


def test_the_best_terms_have_scikit_learns_mi_and_belong_to_their_category():
    texts, labels = documents(categories=2)
    rows = described(write_corpus(categories=2)).tables["best_terms"].rows
    assert len({row[1] for row in rows}) == len(rows) == 40
    words = [set(tokenize(text)) for text in texts]
    for category, term, score, inside, outside in rows:
        holds, belongs = [term in own for own in words], [label == category for label in labels]
        assert float(score) == pytest.approx(mutual_info_score(holds, belongs), rel=1e-3)
        assert inside / sum(belongs) > outside / (len(labels) - sum(belongs))
    for first in (0, 20):
        scores = [float(row[2]) for row in rows[first : first + 20]]
        assert scores == sorted(scores, reverse=True)


def test_stop_words_stems_and_white_space_tokens_are_counted_as_a_run_would():
    corpus = write_corpus("a.csv", ["the Walking, the walked", "the runs", "runs"], ["x", "y", "y"])

    def terms(*overrides):
        return set(described(corpus, *overrides).data["vocabulary"]["term"].to_pylist())

    assert terms("features.stop_words=1", "features.stem=true") == {*stem_all(["walked", "runs"])}
    assert any(term.endswith(",") for term in terms("features.tokens=whitespace"))
    assert described(corpus).metrics["zipf_exponent"] is None


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--help"], 0, "Zipf"),
        (["model=knn"], 2, "model does not apply to stats"),
        (["corpus=kanada"], 2, "Did you mean kannada?"),
        (["corpus.path=missing.csv"], 1, "missing.csv"),
        (["features.stop_words=100000"], 1, "leaves no word"),
    ],
)
def test_help_and_mistakes(store, capsys, arguments, status, message):
    assert execute(["stats", *arguments]) == status
    assert message in "".join(capsys.readouterr())
    assert not all_runs(store)

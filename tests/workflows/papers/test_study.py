import json
import shlex
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

import indic_exp
from indic_exp.cli.main import execute
from indic_exp.config.jobs import compose_jobs
from indic_exp.corpus.load import load_corpus
from indic_exp.errors import ConfigError, DataError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.text.tokenize import tokenize
from tests.support import all_runs, documents, read_rows, write_corpus

RM, SH = "experiment=raghuveer_murthy", "experiment=swamy_hanumanthappa"
QUICK = ("paper.keep=[1.0,0.3,0.05]", "paper.k=[1,7]", "paper.gamma=1", "paper.degree=2")


def by_row(path, *keys):
    return {tuple(row[key] for key in keys): row for row in read_rows(path)}


def f_measure(truth, predicted):
    return 2 * np.sum(truth == predicted) / (len(truth) + np.sum(predicted != ""))


def test_the_first_study_equals_nested_cross_validation_done_by_hand(store):
    texts, labels = (np.array(part, dtype=object) for part in documents())
    corpus = write_corpus()
    found = indic_exp.run(RM, corpus, *QUICK, "out=o")
    (job,) = compose_jobs([RM, corpus])
    experiment = Experiment(load_corpus(job.corpus), job.protocol, 0)

    def predict(split, pipeline):
        return pipeline.fit(texts[split.train], labels[split.train]).predict(texts[split.test])

    def pooled_f(pipeline, splits):
        truth = np.concatenate([labels[split.test] for split in splits])
        return f_measure(truth, np.concatenate([predict(split, pipeline) for split in splits]))

    def svm(keep):
        return indic_exp.make_pipeline(RM, corpus, f"selector.keep={keep}")

    def other(keep, *overrides):
        kept_words = ("features=category_tfidf", "selector=mi", f"selector.keep={keep}")
        return indic_exp.make_pipeline(*kept_words, *overrides)

    svms = {keep: svm(keep) for keep in (1.0, 0.3, 0.05)}
    stored, chosen = read_rows("o/predictions.csv"), {"selector.keep": [], "model.k": []}
    for split in experiment.folds():
        inner = experiment.folds(split.train)
        keep = max(svms, key=lambda keep: pooled_f(svms[keep], inner))
        knns = {k: other(keep, "model=knn", "model.votes=majority", f"model.k={k}") for k in (1, 7)}
        k = max(knns, key=lambda k: pooled_f(knns[k], inner))
        chosen["selector.keep"].append(keep)
        chosen["model.k"].append(k)
        counts = ("features.tf=raw", "features.weight=none", "features.norm=none")
        kernel = ("model.C=1", "model.class_weight=none", "model.decision=exactly_one")
        for system, pipeline in {
            "SVM on all words": svms[1.0],
            "SVM": svms[keep],
            "kNN": knns[k],
            "NB": other(keep, *counts, "model=naive_bayes", "model.alpha=1"),
            "RBF gamma=1": other(keep, "model=svm_rbf", "model.gamma=1", *kernel),
            "poly d=2": other(keep, "model=svm_poly", "model.degree=2", *kernel),
        }.items():
            assert [stored[row][system] for row in split.test] == list(predict(split, pipeline))
    assert found.metrics["corpora"]["news"]["chosen"] == chosen
    assert min(chosen["selector.keep"]) < 1

    def printed(system):
        return f"{100 * f_measure(labels, np.array([row[system] for row in stored])):.2f}"

    def ours(table):
        return by_row(f"o/{table}.csv", "data")["ours",]

    assert ours("table2")["F"] == ours("table3")["F before"] == printed("SVM on all words")
    assert ours("table3")["F"] == ours("table5")["SVM"] == printed("SVM")
    assert (ours("table5")["NB"], ours("table5")["kNN"]) == (printed("NB"), printed("kNN"))
    assert by_row("o/table6.csv", "score")["F",]["poly d=2"] == printed("poly d=2")
    pairs = Counter((row["label"], row["SVM"] or "(rejected)") for row in stored)
    matrix = by_row("o/table4.csv", "category")
    assert {pair: int(matrix[pair[:1]][pair[1]]) for pair in pairs} == pairs
    assert "paper.second.path" in Path("o/table8.md").read_text("utf-8")
    assert "model-written" not in Path("o/report.html").read_text("utf-8")


def test_a_sample_run_has_every_table_and_says_what_it_is_on_every_output(store):
    found = indic_exp.run(RM, "corpus=odia,hindi", *QUICK, "out=o")
    names = {path.name for path in Path("o").glob("[!.]*")}
    assert names >= {f"table{n}.{kind}" for n in range(1, 9) for kind in ("md", "csv", "tex")}
    assert names >= {"report.html", "selection.svg", "config.yaml", "metrics.json", "folds.csv"}
    for name in names:
        assert "model-written sample" in Path("o", name).read_text("utf-8"), name
    assert str(found).count("model-written sample") == repr(found).count("model-written") == 1
    rows = by_row("o/table5.csv", "corpus", "data")
    assert [rows[name, "paper"]["NB"] for name in ("odia", "hindi")] == ["74.47", "68.90"]
    means = (float(rows["odia", "ours"]["NB"]) + float(rows["hindi", "ours"]["NB"])) / 2
    assert float(rows["mean", "ours"]["NB"]) == pytest.approx(means, abs=0.011)
    for number in (2, 3, 5, 6, 8, "1_published", "4_published", "7_published"):
        assert "from other data" in Path(f"o/table{number}.tex").read_text("utf-8")
    (run,) = all_runs(store, "paper")
    assert (run.info.run_id, run.info.status) == (found.run_id, "FINISHED")
    assert (run.data.params["seed"], run.data.params["corpus"]) == ("0", "odia,hindi")
    assert "model-written" in run.data.tags["notice"] and "version.numpy" in run.data.tags
    assert found.metrics["corpora"]["odia"]["fingerprint"] in run.data.tags["fingerprints"]
    assert 100 * run.data.metrics["NB.f_measure"] == pytest.approx(means, abs=0.011)
    assert {file.path for file in store.list_artifacts(found.run_id)} == names
    again = indic_exp.run(*shlex.split(run.data.tags["command"])[3:], "n_jobs=1")
    assert again.tables == found.tables


def test_one_corpus_failing_keeps_the_rest_and_fails_the_command(store, capsys):
    write_corpus("good.csv", count=60)
    paths = "corpus.path=missing.csv,good.csv"
    assert execute(["-m", RM, paths, "paper.second.path=gone.csv", *QUICK, "out=o"]) == 1
    error = capsys.readouterr().err.partition("The study is incomplete")[2]
    assert "missing.csv" in error and "gone.csv" in error and "copied to o" in error
    assert [row["corpus"] for row in read_rows("o/table1.csv")] == ["good"]
    assert "Left out: missing" in Path("o/report.html").read_text("utf-8")


def test_the_usual_second_corpus_may_be_out_of_reach(store):
    found = indic_exp.run(RM, "corpus=hindi", *QUICK, "+paper.second_for.sample.path=gone.csv")
    assert "Left out: the second corpus" in str(found)
    assert "gone" in all_runs(store, "paper")[0].data.tags["left_out"]


def test_a_fixed_threshold_a_second_file_and_a_kernel_too_large(store):
    write_corpus("other.csv", count=60, categories=2)
    small = "paper.systems.svm_rbf.model.memory_gb=1e-9"
    overrides = (small, "selector.threshold=0.01", "paper.second.path=other.csv", "out=o")
    found = indic_exp.run(RM, write_corpus(count=60), *QUICK, *overrides)
    assert list(found.metrics["corpora"]["news"]["chosen"]) == ["model.k"]
    assert by_row("o/table8.csv", "data")["ours",]["threshold"] == "1.0e-02"
    assert read_rows("o/table7.csv")[0]["documents"] == "60"
    kernels = read_rows("o/table6.csv")[0]
    assert (kernels["RBF gamma=1"], bool(kernels["poly d=2"])) == ("", True)
    assert "memory_gb" in kernels["notes"]


def test_the_second_study_agrees_with_its_predictions(store):
    texts, labels = documents(count=90, categories=3)
    labels = [{"politics": "Tamil"}.get(label, f"=<b>{label}") for label in labels]
    corpus = write_corpus("news.csv", texts, labels)
    indic_exp.run(SH, corpus, "evaluation.folds=3", "paper.k=3", "out=o")
    stored = read_rows("o/predictions.csv")
    truth, scores = [row["label"] for row in stored], read_rows("o/scores.csv")
    names = sorted(set(truth), key=lambda name: name.lstrip("'"))
    for system, file in {"kNN": "knn", "C4.5": "c45", "NB": "nb"}.items():
        predicted = [row[system] for row in stored]
        matrix = [[int(row[n]) for n in names] for row in read_rows(f"o/confusion_{file}.csv")[:3]]
        assert matrix == confusion_matrix(truth, predicted, labels=names).tolist()
        means = precision_recall_fscore_support(truth, predicted, average="macro")[:3]
        (row,) = (r for r in scores if (r["system"], r["category"]) == (system, "(mean)"))
        assert [row[key] for key in "PRF"] == [f"{100 * mean:.2f}" for mean in means]
    table = by_row("o/corpus.csv", "corpus", "category")
    tamil = [
        w for t, label in zip(texts, labels, strict=True) if label == "Tamil" for w in tokenize(t)
    ]
    row = table["news", "Tamil"]
    assert (row["tokens"], row["vocabulary"]) == (f"{len(tamil):,}", f"{len(set(tamil)):,}")
    assert (row["paper tokens"], table["paper", "kannada"]["paper tokens"]) == ("20,360", "26,315")
    assert len(list(Path("o").glob("zipf_*.svg"))) == 3
    assert "<b>" not in Path("o/report.html").read_text("utf-8")


def test_the_second_study_on_300_documents_in_its_papers_shape(store, real_data):
    shape = ("corpus.source=sib200", "corpus.splits=all", "corpus.join=10")
    indic_exp.run(SH, *shape, "paper.k=3", "out=o")
    found = json.loads(Path("o/metrics.json").read_text("utf-8"))["corpora"]["dravidian"]
    assert found["documents"] == 300
    # docs/papers.md shows why C4.5 falls short of the paper's 97.33.
    for system, least in {"kNN": 0.93, "C4.5": 0.94, "NB": 0.9767}.items():
        assert found["systems"][system]["accuracy"] >= least


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ([RM, "model=knn"], "built on model=svm_linear"),
        ([RM, "selector=none"], "with a selector"),
        ([RM, "features=char"], "would have no effect"),
        ([RM, "sweep=optuna"], "takes no sweep"),
        ([RM, "evaluation=holdout"], "cross-validation"),
        ([RM, "seed=1,2"], "lists of corpora only"),
        ([RM, "paper.corpora=[tamil]"], "with corpus="),
        ([RM, "paper.keep=[0.5,2]"], "paper.keep cannot be 2"),
        ([RM, "paper.k=[]"], "paper.k cannot be"),
        ([RM, "paper.second=news.csv"], "paper.second.KEY=VALUE"),
        ([RM, "paper.second.source=sib2000"], "paper.second.source=sib2000 is unknown"),
        ([RM, "paper.name=other"], "paper.name=other is unknown"),
        ([SH, "model=knn"], "runs kNN and C4.5 itself"),
        ([SH, "model.decision=margin"], "labels every document"),
    ],
)
def test_what_a_study_would_ignore_is_refused_before_any_run(store, overrides, message):
    with pytest.raises(ConfigError, match=message):
        indic_exp.run("corpus=hindi", *overrides)
    assert not all_runs(store)


def test_too_few_documents_for_the_inner_folds(store):
    corpus = write_corpus("few.csv", ["a b", "c d", "e f", "g h"], ["x", "x", "y", "y"])
    with pytest.raises(DataError, match=r"paper\.inner_folds"):
        indic_exp.run(RM, corpus)

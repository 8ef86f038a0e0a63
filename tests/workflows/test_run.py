import json
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
import yaml
from sklearn.metrics import f1_score

import indic_exp
from indic_exp.errors import ConfigError, StoreError
from tests.support import all_runs, documents, read_rows, write_corpus

pytestmark = pytest.mark.usefixtures("store")
TEN = "assamese,bengali,gujarati,hindi,kannada,malayalam,odia,punjabi,tamil,telugu"


def test_a_run_is_recorded_whole(store):
    result = indic_exp.run(write_corpus(), "model=svm_rbf", "selector=mi", "seed=3", "out=out")
    metrics = json.loads(Path("out/metrics.json").read_bytes())
    rows = read_rows("out/predictions.csv")
    truth, predicted = ([row[name] for row in rows] for name in ("label", "predicted"))
    assert metrics["documents"] == len({row["id"] for row in rows}) == 150
    assert metrics["accuracy"] == np.equal(truth, predicted).mean() > 0.6
    assert metrics["macro_f1"] == pytest.approx(f1_score(truth, predicted, average="macro"))
    assert yaml.safe_load(Path("out/config.yaml").read_bytes())["seed"] == 3

    (run,) = all_runs(store)
    assert (run.info.run_id, run.info.status) == (metrics["run_id"], "FINISHED")
    assert run.data.metrics["accuracy"] == metrics["accuracy"]
    assert run.data.metrics["threshold"] > 0 < run.data.metrics["seconds_training"]
    assert len(store.get_metric_history(result.run_id, "fold_accuracy")) == 3
    assert (run.data.params["model"], run.data.params["seed"]) == ("svm_rbf", "3")
    assert run.data.tags["fingerprint"] == run.inputs.dataset_inputs[0].dataset.digest
    assert "version.scikit-learn" in run.data.tags
    assert "language" not in run.data.tags
    stored = {file.path for file in store.list_artifacts(result.run_id)}
    assert stored >= {"config.yaml", "predictions.csv", "confusion.csv", "report.html", "model"}
    assert {path.name for path in Path().iterdir()} == {"mlflow.db", "mlruns", "news.csv", "out"}


def test_every_file_of_a_sample_run_says_that_it_is_one():
    indic_exp.run("corpus=hindi", "sweep.trials=3", "out=out")
    files = [path for path in Path("out").glob("[!.]*") if path.suffix not in ("", ".arrow")]
    for path in [*files, Path("out/model/model.json")]:
        text = path.read_text(encoding="utf-8")
        assert "model-written sample" in text, path
        assert "corpus.source=sib200" in text, path


@pytest.mark.parametrize("model", ["svm_linear", "svm_rbf"])
def test_the_number_of_cores_changes_nothing(model):
    corpus = write_corpus(categories=20, count=200)
    one, many = (indic_exp.run(corpus, f"model={model}", f"n_jobs={n}") for n in (1, 8))
    assert np.array_equal(one.outcome.scores, many.outcome.scores)


def test_copies_share_a_fold():
    texts, labels = documents(60)
    corpus = write_corpus("twice.csv", texts + [f"{text}।" for text in texts], labels * 2)
    folds = indic_exp.run(corpus).predictions["fold"].tolist()
    assert folds[:60] == folds[60:]


def test_a_training_copy_of_a_test_document_is_dropped():
    texts, labels = documents()
    write_corpus("test.csv", texts[90:], labels[90:])
    corpus = write_corpus("train.csv", texts[:100], labels[:100])
    figures = indic_exp.run(corpus, "corpus.test_path=test.csv").figures
    assert (figures["training_documents"], figures["scored_documents"]) == (90, 60)


@pytest.mark.parametrize("categories", [1, 3])
@pytest.mark.parametrize("extra", ["model=svm_rbf", "evaluation=holdout", "sweep.trials=3"])
def test_a_category_with_one_document_does_not_break_a_run(categories, extra):
    texts, labels = documents(40, categories)
    result = indic_exp.run(write_corpus("rare.csv", texts, ["rare", *labels[1:]]), extra)
    assert "rare" in result.model.classes_
    assert result.figures["accuracy"] > 0.4


def test_rejections_lower_coverage_and_leave_the_label_empty():
    result = indic_exp.run(write_corpus(), "model.decision=exactly_one")
    figures = result.figures
    assert figures["coverage"] == (result.predictions["predicted"] != "").mean() < 1
    assert figures["precision"] > figures["argmax_accuracy"] > figures["accuracy"]


def test_repeats_and_the_learning_curve():
    result = indic_exp.run(write_corpus(), "evaluation.repeats=2", "evaluation.learning_curve=true")
    assert result.predictions.groupby("repeat").size().tolist() == [150, 150]
    curve = result.metrics["learning_curve"]
    assert curve[-1]["documents"] == 100
    assert curve[0]["accuracy"] < curve[2]["accuracy"] < curve[-1]["accuracy"]


def test_dev_needs_a_dev_split():
    with pytest.raises(ConfigError, match="has none here"):
        indic_exp.run("evaluation=dev")


def test_out_replaces_an_earlier_runs_files_and_no_others():
    indic_exp.run("sweep.trials=2", "out=out")
    Path("out/notes.txt").write_text("mine")
    indic_exp.run("out=out")
    assert Path("out/notes.txt").exists()
    assert not Path("out/trials.csv").exists()
    Path("config.yaml").write_text("mine")
    with pytest.raises(StoreError, match="is not from a run"):
        indic_exp.run("out=.")
    assert Path("config.yaml").read_text() == "mine"


def test_ten_languages_of_sib200_reach_their_accuracy(real_data):
    results = indic_exp.run(
        "-m",
        f"corpus={TEN}",
        "corpus.source=sib200",
        "evaluation=holdout",
        "model=svm_linear,svm_rbf",
    )
    assert {result.figures["scored_documents"] for result in results} == {204}
    assert fmean(result.figures["accuracy"] for result in results[::2]) >= 0.73
    assert fmean(result.figures["accuracy"] for result in results[1::2]) >= 0.71


def test_dev_trains_on_train_and_scores_dev(real_data):
    figures = indic_exp.run("corpus.source=sib200", "evaluation=dev").figures
    assert (figures["training_documents"], figures["scored_documents"]) == (701, 99)

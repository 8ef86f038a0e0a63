import csv
import hashlib
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import indic_exp
from indic_exp.cli.main import execute

pytestmark = pytest.mark.usefixtures("store")


def run(*overrides):
    return indic_exp.run("features=tfidf", *overrides)


def write_news(seed=0, size=60):
    random = np.random.default_rng(seed)
    lines = [f"w{n % 3}x{random.integers(9)} any{n} all{n % 7},c{n % 3}" for n in range(size)]
    Path("news.csv").write_text("\n".join(["text,label", *lines]), encoding="utf-8")


def shown(capsys, *arguments, status=0):
    capsys.readouterr()
    assert execute(arguments) == status
    captured = capsys.readouterr()
    return captured.err if status else captured.out


def test_runs_on_the_same_splits_are_tested_and_others_are_not(capsys):
    good, poor = (
        run(),
        run("selector=mi", "selector.top_k=1", "model.decision=margin", "model.margin=9"),
    )
    other_folds, other_data = run("seed=1"), run("corpus=hindi")
    frame = indic_exp.compare().set_index("run_id")
    assert frame.score[good.run_id] == good.figures["accuracy"]
    assert frame.real[poor.run_id]
    assert frame.behind_by[poor.run_id] == pytest.approx(good.figures["accuracy"])
    assert frame.p_value.notna().sum() == 1
    corpora = frame.corpus[[good.run_id, other_folds.run_id, other_data.run_id]]
    assert list(corpora) == ["telugu seed=0", "telugu seed=1", "hindi"]

    outputs = [f"--output=tables/c.{suffix}" for suffix in ("md", "csv", "tex", "html")]
    text = shown(capsys, "compare", *outputs)
    assert "Real: tfidf svm_linear beats tfidf mi svm_linear selector.top_k=1" in text
    assert "covers 0%" in text
    assert all(result.run_id[:8] in text for result in (good, poor, other_folds, other_data))
    for written in (text, *(path.read_text("utf-8") for path in Path("tables").iterdir())):
        assert "only a demonstration" in written
    with Path("tables/c.csv").open(encoding="utf-8") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == list(frame.score)


def test_filters_and_ids_choose_runs(capsys):
    one, ten, knn = run("model.C=1.0"), run("model.C=10"), run("model=knn")

    def ids(*wanted):
        return set(indic_exp.compare(*wanted).run_id)

    assert ids("model.C=1") == {one.run_id}
    assert ids("model.C=1,10", "corpus=telugu") == ids("model!=knn") == {one.run_id, ten.run_id}
    assert ids(one.run_id[:8], knn.run_id) == {one.run_id, knn.run_id}
    assert indic_exp.compare("model=knn", metric="macro_f1").score[0] == pytest.approx(
        knn.figures["macro_f1"]
    )
    assert "Did you mean model.loss?" in shown(capsys, "compare", "model.los=1", status=2)
    assert "Did you mean knn?" in shown(capsys, "compare", "model=kn", status=2)
    assert "neither a run id nor a filter" in shown(capsys, "compare", "telugu", status=2)
    assert "Did you mean macro_f1?" in shown(capsys, "compare", "--metric=macro", status=2)
    assert ".html" in shown(capsys, "compare", "-o", "table.xlsx", status=2)


def test_repeated_changed_and_failed_runs(capsys, store):
    write_news()
    older, newer = run("corpus.path=news.csv"), run("corpus.path=news.csv")
    write_news(seed=1)
    changed, failed = run("corpus.path=news.csv"), run("corpus.path=news.csv", "model=knn")
    store.set_terminated(failed.run_id, "FAILED")
    frame = indic_exp.compare()
    assert set(frame.run_id) == {newer.run_id, changed.run_id}
    assert frame.corpus.nunique() == 2
    text = shown(capsys, "compare")
    assert re.search(f"{older.run_id[:8]}.*repeated by a newer run", text)
    assert re.search(f"{failed.run_id[:8]}.*failed", text)
    assert "Which differences" not in text
    assert "is failed" in shown(capsys, "rerun", failed.run_id, status=1)
    shutil.rmtree(next(Path("mlruns").rglob(changed.run_id)))
    assert re.search(f"{changed.run_id[:8]}.*its files are gone", shown(capsys, "compare"))


def test_a_study_stands_by_its_held_out_score_and_survives_a_rerun(capsys, store):
    plain, study = run("evaluation=holdout"), run("sweep=optuna", "sweep.trials=3")
    frame = indic_exp.compare().set_index("run_id")
    assert set(frame.index) == {plain.run_id, study.run_id}
    assert frame.score[study.run_id] == study.figures["accuracy"]
    assert frame.score[study.run_id] != study.figures["search_best_optimistic"]
    assert frame.p_value.notna().sum() == 1

    before = store.get_run(study.run_id)
    trial = store.search_runs([before.info.experiment_id], "tags.kind = 'trial'")[0].info.run_id
    assert study.run_id in shown(capsys, "compare", trial, status=2)
    assert "The predictions are the same" in shown(capsys, "rerun", study.run_id)
    assert store.get_run(study.run_id).info.end_time == before.info.end_time


def test_sib200_gets_a_paired_mean_of_its_languages(real_data):
    for model in ("naive_bayes", "knn"):
        run(
            "-m",
            "corpus=telugu,hindi",
            "corpus.source=sib200",
            "evaluation=holdout",
            f"model={model}",
        )
    frame = indic_exp.compare()
    mean, each = frame[frame.run_id.isna()], frame[frame.run_id.notna()]
    assert set(mean.corpus) == {"mean of 2 languages"}
    expected = each.groupby("configuration").score.mean()
    assert list(mean.score) == pytest.approx(list(expected[mean.configuration]))
    assert mean.p_value.notna().sum() == 1
    # Independent test sets would shrink the interval by the root of two.
    assert (mean.high - mean.low).mean() > 0.75 * (each.high - each.low).mean()


@pytest.mark.parametrize("command", [["compare"], ["rerun", "abcdef12"], ["ui"]])
def test_a_folder_without_runs_is_told_so_and_gets_no_store(capsys, command):
    Path("mlflow.db").unlink()
    assert "no runs here" in shown(capsys, *command, status=1)
    assert not Path("mlflow.db").exists()


def test_an_empty_store_is_told_so(capsys):
    assert "no runs yet" in shown(capsys, "compare", status=1)


def test_rerun_repeats_the_predictions_and_leaves_the_old_files(capsys):
    write_news()
    Path("news.csv").write_text(Path("news.csv").read_text().replace(",c0", ",=c0"))
    old = run(
        "corpus.path=news.csv", "out=old", "evaluation.repeats=2", "model.decision=exactly_one"
    )
    text = shown(capsys, "rerun", old.run_id[:8], "--check", "--out", "new")
    assert "The data is the same.\nThe versions are the same.\n" in text
    assert "The predictions are the same, all 120 of them." in text
    assert json.loads(Path("old/metrics.json").read_bytes())["run_id"] == old.run_id
    assert json.loads(Path("new/metrics.json").read_bytes())["run_id"] != old.run_id


def test_rerun_says_what_has_changed(capsys, store):
    write_news()
    old = run("corpus.path=news.csv")
    store.set_tag(old.run_id, "version.numpy", "1.0")
    write_news(seed=1, size=66)
    text = shown(capsys, "rerun", old.run_id)
    assert "The data has changed: 60 documents" in text
    assert f"Versions have changed: numpy 1.0 to {np.__version__}." in text
    assert re.search(r"The predictions differ: \d+ of 60 changed, 6 are new and 0 are gone", text)
    assert execute(["rerun", old.run_id, "--check"]) == 1
    Path("news.csv").unlink()
    assert "news.csv" in shown(capsys, "rerun", old.run_id, status=1)


def test_a_papers_study_is_rerun_by_its_own_command(capsys, store):
    run_id = store.create_run("0", tags={"kind": "paper"}, run_name="a study").info.run_id
    store.log_text(run_id, "paper: {name: raghuveer_murthy}", "config.yaml")
    store.set_terminated(run_id)
    assert "its own command" in shown(capsys, "rerun", run_id[:8], status=2)
    assert "see its report" in shown(capsys, "compare")


def test_a_run_on_the_users_own_source_is_compared(monkeypatch):
    write_news()
    monkeypatch.setenv("INDIC_EXP_DATA", str(Path.cwd()))
    checksum = hashlib.sha256(Path("news.csv").read_bytes()).hexdigest()
    source = {"credit": "Us", "terms": "Any", "url": "http://127.0.0.1", "folder": "."}
    source["languages"] = {"telugu": {"train": ["news.csv", f"sha256:{checksum}"]}}
    Path("mine.yaml").write_text(json.dumps(source), encoding="utf-8")
    result = run("corpus.source=mine.yaml")
    frame = indic_exp.compare()
    assert (list(frame.source), list(frame.run_id)) == (["mine"], [result.run_id])

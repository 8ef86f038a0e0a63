import shlex
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import indic_exp
from indic_exp.errors import DataError
from indic_exp.search.journal import Journal
from indic_exp.search.scoring import Scorer
from tests.support import PROGRAM, all_runs, command, documents, read_rows, write_corpus

pytestmark = pytest.mark.usefixtures("store")
STUDY = ("corpus.path=news.csv", "features=tfidf", "model=svm_rbf", "sweep=optuna")


@pytest.fixture(autouse=True)
def news(isolated):
    write_corpus()


def history(result):
    return [(trial.values, trial.state, trial.value) for trial in result.search.trials]


def journals():
    return list(Path("mlruns/.indic_exp/studies").glob("*.journal"))


def test_a_study_is_a_parent_with_a_child_for_each_trial(store):
    result = indic_exp.run(*STUDY, "sweep.trials=6", "out=out")
    (parent,), children = all_runs(store, "study"), all_runs(store, "trial")
    assert {child.data.tags["mlflow.parentRunId"] for child in children} == {parent.info.run_id}
    rows = read_rows("out/trials.csv")
    assert sorted(float(row["value"]) for row in rows) == sorted(
        child.data.metrics["trial_value"] for child in children
    )
    assert set(children[0].data.params) == {"selector.keep", "model.C", "model.gamma"}
    default = indic_exp.make_pipeline("model=svm_rbf")["model"]
    first = {"selector.keep": 1, "model.C": default.C, "model.gamma": default.gamma}
    assert result.search.trials[0].values == first
    assert parent.data.metrics["search_best_optimistic"] == max(float(r["value"]) for r in rows)
    assert result.figures["training_documents"] == 150 > 3 * result.figures["scored_documents"]
    assert parent.data.metrics["accuracy"] == result.figures["accuracy"]


def test_the_printed_command_and_best_yaml_both_give_the_winner_again():
    result = indic_exp.run(*STUDY, "sweep.trials=14", "selector.keep=interval(0.1,0.6)", "out=out")
    for arguments in (shlex.split(result.search.command)[3:], ["--config-name=out/best.yaml"]):
        again = indic_exp.run(*arguments)
        assert again.search is None
        assert np.array_equal(again.outcome.scores, result.outcome.scores)


def test_the_test_documents_have_no_part_in_the_search():
    texts, labels = documents(200)
    write_corpus("news.csv", texts[:120], labels[:120])
    results = []
    for part in (slice(120, 160), slice(160, 200)):
        write_corpus("test.csv", texts[part], labels[part])
        results.append(indic_exp.run(*STUDY, "corpus.test_path=test.csv", "sweep.trials=6"))
    assert results[0].run_id != results[1].run_id
    assert history(results[0]) == history(results[1])
    assert results[0].figures["training_documents"] == 120


@pytest.mark.parametrize("nested", ["false", "true"])
def test_no_searched_fold_holds_a_document_that_scores_its_winner(nested, monkeypatch):
    searched, start = [], Scorer.__init__

    def spy(self, runner, splits):
        searched.append({row for split in splits for row in (*split.train, *split.test)})
        start(self, runner, splits)

    monkeypatch.setattr(Scorer, "__init__", spy)
    result = indic_exp.run(*STUDY, "sweep.trials=2", f"sweep.nested={nested}")
    assert len(result.outcome.fits) == (3 if nested == "true" else 1)
    for fit, rows in zip(result.outcome.fits, searched, strict=False):
        assert rows == set(range(150)) - set(fit.split.test)


def test_a_larger_budget_extends_a_study_to_what_an_unbroken_one_gives(store):
    pruned = (*STUDY, "sweep.prune=true")
    whole = indic_exp.run(*pruned, "sweep.trials=19", "n_jobs=1")
    journals()[0].unlink()
    first = indic_exp.run(*pruned, "sweep.trials=11")
    with journals()[0].open("a") as journal:
        journal.write('{"op_code": 4, "torn')
    extended = indic_exp.run(*pruned, "sweep.trials=19", "n_jobs=4")
    assert extended.run_id == first.run_id
    assert extended.search.trials[:11] == first.search.trials
    assert history(extended) == history(whole)
    assert {trial.state for trial in whole.search.trials} == {"complete", "pruned"}
    assert len(all_runs(store, "trial")) == 2 * 19


def test_a_finished_study_survives_an_interrupted_extension(store, monkeypatch):
    first = indic_exp.run(*STUDY, "sweep.trials=3")
    add = Journal.add

    def interrupted(journal, trial, frozen):
        add(journal, trial, frozen)
        if trial.number == 9:
            raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "add", interrupted)
    with pytest.raises(KeyboardInterrupt):
        indic_exp.run(*STUDY, "sweep.trials=99")
    assert store.get_run(first.run_id).info.status == "FINISHED"
    assert indic_exp.run(*STUDY, "sweep.trials=3").search.trials == first.search.trials


def test_the_printed_command_keeps_the_users_own_option():
    Path("mine/model").mkdir(parents=True)
    Path("mine/model/hinge.yaml").write_text("defaults: [svm_linear, _self_]\nloss: hinge\n")
    result = indic_exp.run(*STUDY, "model=hinge", "--config-dir=mine", "sweep.trials=1")
    assert indic_exp.make_pipeline(*shlex.split(result.search.command)[3:])["model"].loss == "hinge"


def test_changed_data_or_space_starts_a_new_study():
    ids = [indic_exp.run(*STUDY, "sweep.trials=1").run_id]
    ids.append(indic_exp.run(*STUDY, "sweep.trials=1", "model.C=interval(1,9)").run_id)
    write_corpus(seed=1)
    ids.append(indic_exp.run(*STUDY, "sweep.trials=1").run_id)
    assert len(set(ids)) == len(journals()) == 3


def test_a_grid_is_exhaustive_and_a_failed_trial_is_recorded(store):
    grid = ("sweep=grid", "selector.threshold=0.001,9", "model.C=1,2,4", "sweep.points=2")
    trials = indic_exp.run(*STUDY, *grid).search.trials
    assert len({tuple(trial.values.values()) for trial in trials}) == len(trials) == 12
    for trial in trials:
        keeps_nothing = trial.values["selector.threshold"] == 9
        assert trial.state == ("failed" if keeps_nothing else "complete")
        assert keeps_nothing == ("keeps no term" in str(trial.error))
    assert [run.info.status for run in all_runs(store, "trial")].count("FAILED") == 6


def test_a_study_in_which_all_fails_is_an_error(store):
    with pytest.raises(DataError, match=r"Every trial failed.*keeps no term"):
        indic_exp.run(*STUDY, "selector.threshold=9", "sweep.trials=2")
    assert all_runs(store, "study")[0].info.status == "FAILED"


def test_the_first_trial_runs_however_short_the_timeout():
    result = indic_exp.run(*STUDY, "sweep.timeout=1e-6", "sweep.objective=macro_f1")
    assert [trial.state for trial in result.search.trials] == ["complete"]


def test_auto_keeps_the_default_on_labels_that_hold_nothing_to_learn():
    write_corpus(signal=0, seed=1)
    search = indic_exp.run("corpus.path=news.csv", "experiment=auto", "sweep.trials=13").search
    assert len({trial.values["model"] for trial in search.trials}) > 2
    assert max(trial.value for trial in search.trials) > search.trials[0].value
    assert search.winner.number == 0


def test_a_clear_gain_survives_the_fresh_folds():
    poor_default = ("model=knn", "model.k=choice(1,15)", "model.votes=weighted", "selector=none")
    Path("mine/model").mkdir(parents=True)
    Path("mine/model/knn1.yaml").write_text("defaults: [knn, _self_]\nk: 1\n")
    corpus = write_corpus(count=400)
    arguments = (corpus, *poor_default, "model=knn1", "--config-dir=mine", "sweep.confirm=true")
    assert indic_exp.run(*arguments, "features=tfidf").search.winner.values == {"model.k": 15}


def test_after_ctrl_c_and_kill_9_the_same_command_goes_on(store):
    arguments, finished = (*STUDY, "sweep.trials=150", "out=out"), b""
    for stop, lines in ((signal.SIGINT, 8), (signal.SIGKILL, 25)):
        process = subprocess.Popen([*PROGRAM, *arguments], stderr=subprocess.PIPE, text=True)
        while not journals() or journals()[0].read_bytes().count(b"\n") < lines:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.005)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
        assert process.returncode in (130, -signal.SIGKILL)
        assert journals()[0].read_bytes().startswith(finished)
        finished = journals()[0].read_bytes().rpartition(b"\n")[0]
        assert "RUNNING" not in {run.info.status for run in all_runs(store)}
    assert command(*arguments).returncode == 0
    assert journals()[0].read_bytes().startswith(finished)
    assert [int(row["number"]) for row in read_rows("out/trials.csv")] == list(range(150))
    assert [run.info.status for run in all_runs(store)] == ["FINISHED"] * 151

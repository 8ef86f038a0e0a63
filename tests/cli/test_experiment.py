from pathlib import Path

import pytest
import yaml

from indic_exp.cli.main import execute
from tests.support import all_runs, command, write_corpus


def test_the_main_job_prints_a_table_and_no_noise(store):
    done = command("corpus=telugu", "model=svm_rbf")
    assert done.returncode == 0
    assert all(line.startswith("telugu") for line in done.stderr.split("\r")[0].splitlines())
    (run,) = all_runs(store)
    for expected in ("cinema", "model-written sample", f"/runs/{run.info.run_id}"):
        assert expected in done.stdout
    assert f"accuracy {run.data.metrics['accuracy']:.1%}" in done.stdout


def test_one_jobs_failure_does_not_stop_the_others_and_the_status_tells(store):
    write_corpus("good.csv")
    done = command("-m", "corpus.path=missing.csv,good.csv", "model=knn,c45", "sweep.trials=2")
    assert done.returncode == 1
    assert "2 of 4 jobs failed" in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout.count("python -m indic_exp corpus.path=good.csv") == 2
    assert [run.info.status for run in all_runs(store, "study")] == ["FINISHED"] * 2


def test_help_lists_the_options_and_cfg_shows_the_config(capsys):
    assert execute(["--help"]) == 0
    assert "svm_rbf" in capsys.readouterr().out
    assert execute(["model=knn", "--cfg", "job", "model.k=3"]) == 0
    assert yaml.safe_load(capsys.readouterr().out)["model"]["k"] == 3
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("argument", "said"), [("predcit", "Did you mean predict"), ("--nope", "--help"), ("x=1", "x ")]
)
def test_a_mistyped_command_gets_one_line_and_leaves_nothing(argument, said, capsys):
    assert execute([argument]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert not list(Path().iterdir())

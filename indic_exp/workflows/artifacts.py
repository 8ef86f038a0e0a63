"""A run's files."""

import dataclasses
import json
import shutil
from pathlib import Path
from typing import Any

import pyarrow as pa

from indic_exp.config.settings import config_text
from indic_exp.errors import StoreError
from indic_exp.evaluation.confidence import Confidence
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.scored import PAIRING_FILE, Scored
from indic_exp.files import replacing
from indic_exp.pipeline.storage import save_model
from indic_exp.reports.mistakes import doubted_table
from indic_exp.reports.more_labels import learning_curve_plot
from indic_exp.reports.report import render_report
from indic_exp.reports.spreadsheet import write_csv
from indic_exp.reports.study import study_plots
from indic_exp.search.summary import SearchSummary

#: Lists the files that a run copied into `out`, which the next run there may replace.
_OWN_FILES = ".indic_exp_files"
_USUAL_FILES = ("config.yaml", "metrics.json", "predictions.csv", "report.html", "model")


def write_artifacts(result: Result, folder: Path) -> None:
    notice, outcome = result.corpus.notice, result.outcome
    _write_text(folder / "config.yaml", config_text(result.config, notice))
    _write_text(folder / "metrics.json", json.dumps(result.metrics, ensure_ascii=False, indent=2))
    write_csv(result.prediction_table(), folder / "predictions.csv", notice)
    confusion = [outcome.categories, *outcome.confusion.T]
    names = ["label", *outcome.categories, "(rejected)"]
    write_csv(pa.Table.from_arrays(confusion, names), folder / "confusion.csv", notice)
    if audit := result.corpus.audit.rows():
        write_csv(pa.Table.from_pylist(audit), folder / "audit.csv", notice)
    if search := result.search:
        write_csv(_trial_table(search), folder / "trials.csv", notice)
        _write_text(folder / "best.yaml", config_text(search.best_config, notice))
    save_model(result.model, folder / "model")
    Scored.of(outcome, result.corpus).save(folder / PAIRING_FILE)
    write_report(result, folder)


def write_report(result: Result, folder: Path) -> None:
    notice, confidence = result.corpus.notice, Confidence(result.outcome, result.model)
    report = render_report(result, confidence, config_text(result.config))
    _write_text(folder / "report.html", report)
    if len(doubted := doubted_table(result, confidence)):
        write_csv(doubted, folder / "label_errors.csv", notice)
    if result.learning_curve:
        _write_text(folder / "learning_curve.svg", learning_curve_plot(result))
    for name, plot in study_plots(result.search, notice).items() if result.search else ():
        _write_text(folder / name, plot)


def _write_text(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")


def _trial_table(search: SearchSummary) -> pa.Table:
    trials = [*search.trials, *search.outer_trials]
    rows = [{**dataclasses.asdict(trial), **trial.values} for trial in trials]
    keys = dict.fromkeys(key for trial in trials for key in trial.values)
    names = ["number", "state", "value", *keys, "features", "threshold", "elapsed", "error"]
    names += ["outer_fold"] * bool(search.outer_trials)

    def column(name: str) -> list[Any]:
        values = [row.get(name) for row in rows]
        mixed = len({type(value) for value in values if value is not None}) > 1
        return [None if value is None else str(value) for value in values] if mixed else values

    return pa.table({name: column(name) for name in names})


def check_out(out: Path) -> None:
    """Before the work: the folder can be written, and none of the user's files is in the way."""
    try:
        with replacing(out / _OWN_FILES) as new:
            _write_text(new, "\n".join(_own_files(out)))
    except OSError as error:
        raise StoreError(f"out={out} cannot be written: {error.strerror}.") from error
    _refuse_to_replace(out, _USUAL_FILES)


def copy_out(folder: Path, out: Path) -> None:
    """Replaces an earlier run's files in `out` by those in `folder`."""
    names, earlier = sorted(path.name for path in folder.iterdir()), _own_files(out)
    _refuse_to_replace(out, names)
    with replacing(out / _OWN_FILES) as new:
        _write_text(new, "\n".join({*names, *earlier}))
    for name in names:
        with replacing(out / name) as new:
            (shutil.copytree if (folder / name).is_dir() else shutil.copyfile)(folder / name, new)
    for stale in set(earlier) - set(names):
        shutil.rmtree(out / stale) if (out / stale).is_dir() else (out / stale).unlink()


def _own_files(out: Path) -> list[str]:
    listed = (out / _OWN_FILES).read_text("utf-8") if (out / _OWN_FILES).exists() else ""
    return [path.name for path in out.glob("*") if path.name in listed.splitlines()]


def _refuse_to_replace(out: Path, names: Any) -> None:
    for name in sorted(set(names) - set(_own_files(out))):
        if (out / name).exists():
            raise StoreError(f"{out / name} is not from a run, so it stays. Choose another out=.")

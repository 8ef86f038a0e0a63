"""Repeating a stored run, and saying what is no longer the same."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.csv

from indic_exp.config.settings import read_settings
from indic_exp.errors import ConfigError, IndicExpError, StoreError
from indic_exp.evaluation.result import Result
from indic_exp.reports.spreadsheet import as_inert
from indic_exp.tracking.reading import RunReader, StoredRun
from indic_exp.workflows.catalogue import named_run, stored_config
from indic_exp.workflows.jobs import run_jobs
from indic_exp.workflows.publish import versions

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

_ANSWER = ["id", "predicted"]


@dataclass(frozen=True)
class Rerun:
    result: Result
    is_same: bool
    #: What changed and what did not, in words.
    findings: list[str]


def rerun(reader: RunReader, run_id: str, store: "Store", out: Path | None = None) -> Rerun:
    """A new run; the old one and its `out` folder stay as they are."""
    old = named_run(reader, run_id)
    if old.status != "FINISHED":
        raise StoreError(
            f"Run {old.id} ({old.name}) is {old.status.lower()}, so it has no predictions to "
            "repeat. Give its command again."
        )
    config = stored_config(reader, old)
    if config.get("paper") or old.tags.get("kind") not in ("run", "study"):
        raise ConfigError(
            f"Run {old.id} ({old.name}) is a paper's study or a corpus's statistics. Repeat it "
            "with its own command, which is in its report."
        )
    before = _stored_answers(reader, old)
    config |= {"out": out and str(out), "cluster": None}
    findings = []
    if old.tags["kind"] == "study":
        # In its own experiment a study would go on in the old run, and replace that run's files.
        config["mlflow_experiment"] = f"{config['mlflow_experiment']} reruns"
        findings.append("A sweep keeps its finished trials, and trains and scores its winner anew.")
    ((_, result),) = run_jobs([read_settings(config)], store)
    if isinstance(result, IndicExpError):
        raise result
    is_same, verdict = _verdict(before, result)
    return Rerun(result, is_same, [*findings, _data(old, result), _versions(old), verdict])


def _stored_answers(reader: RunReader, run: StoredRun) -> pa.Table:
    as_text = dict.fromkeys(_ANSWER, pa.string())
    with reader.artifact(run.id, "predictions.csv") as path:
        return pyarrow.csv.read_csv(
            path,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=as_text, include_columns=_ANSWER
            ),
        )


def _data(old: StoredRun, result: Result) -> str:
    if old.tags["fingerprint"] == result.corpus.fingerprint:
        return "The data is the same."
    return (
        f"The data has changed: {old.metrics['documents']:,.0f} documents with fingerprint "
        f"{old.tags['fingerprint']} then, {result.figures['documents']:,} with "
        f"{result.corpus.fingerprint} now."
    )


def _versions(old: StoredRun) -> str:
    changed = [
        f"{name} {then} to {now}"
        for name, now in versions().items()
        if (then := old.tags.get(f"version.{name}", now)) != now
    ]
    return (
        f"Versions have changed: {', '.join(changed)}." if changed else "The versions are the same."
    )


def _verdict(before: pa.Table, result: Result) -> tuple[bool, str]:
    after = as_inert(result.prediction_table().select(_ANSWER))
    then, now = _by_document(before), _by_document(after)
    if then == now:
        return True, f"The predictions are the same, all {len(now):,} of them."
    shared = then.keys() & now.keys()
    changed = sum(then[key] != now[key] for key in shared)
    verdict = f"The predictions differ: {changed:,} of {len(shared):,} changed"
    if then.keys() != now.keys():
        verdict += f", {len(now) - len(shared):,} are new and {len(then) - len(shared):,} are gone"
    return False, f"{verdict}."


def _by_document(answers: pa.Table) -> dict[tuple[str, int], str]:
    """By id and repeat."""
    seen: Counter[str] = Counter()
    found = {}
    for id_, predicted in zip(*(answers[name].to_pylist() for name in _ANSWER), strict=True):
        found[id_, seen[id_]] = predicted
        seen[id_] += 1
    return found

"""What a study stores beside its tables, so that each figure can be traced."""

import hashlib
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
import pyarrow as pa

from indic_exp.config.overrides import as_text
from indic_exp.models.decisions import NO_LABEL
from indic_exp.tracking.entries import Entries
from indic_exp.workflows.findings import Findings
from indic_exp.workflows.papers.nested import Measured

_LOGGED_SCORES = ("f_measure", "coverage", "argmax_accuracy")


def corpus_metrics(corpus: Measured) -> dict[str, Any]:
    return {
        "source": corpus.entries.tags["source"],
        "fingerprint": corpus.entries.tags["fingerprint"],
        "documents": len(corpus.ids),
        "systems": {
            system: {**outcome.overall(), "features": corpus.features(system)}
            for system, outcome in corpus.outcomes.items()
        },
        "chosen": {key: [c.value for c in folds] for key, folds in corpus.choices.items()},
    }


def data_files(corpora: Sequence[Measured]) -> dict[str, pa.Table]:
    folds = [
        {
            "corpus": corpus.name,
            "system": system,
            "repeat": fit.split.repeat,
            "fold": fit.split.fold,
            "features": fit.features,
            "threshold": fit.threshold,
            **scores,
        }
        for corpus in corpora
        for system, outcome in corpus.outcomes.items()
        for fit, scores in zip(outcome.fits, outcome.per_fit(), strict=True)
    ]
    audit = [{"corpus": corpus.name, **row} for corpus in corpora for row in corpus.audit]
    return {
        "folds": pa.Table.from_pylist(folds),
        "predictions": pa.concat_tables(map(_predictions, corpora), promote_options="default"),
        **({"audit": pa.Table.from_pylist(audit)} if audit else {}),
    }


def _predictions(corpus: Measured) -> pa.Table:
    """A column for each system; a rejected document's cell is empty."""
    first = next(iter(corpus.outcomes.values()))
    names = np.append(first.categories, NO_LABEL)
    places = np.array([(fit.split.repeat, fit.split.fold) for fit in first.fits])
    repeats, folds = places[first.fit_numbers].T
    columns = {
        "corpus": pa.repeat(corpus.name, len(first.rows)),
        "id": corpus.ids[first.rows],
        "label": names[first.truth],
        "repeat": repeats,
        "fold": folds,
        **{system: names[outcome.predicted] for system, outcome in corpus.outcomes.items()},
    }
    return pa.table(columns).take(np.lexsort((first.rows, repeats)))


def study_entries(
    paper: str, findings: Findings, corpora: Sequence[Measured], second: Measured | None
) -> Entries:
    """Parameters and tags that all the corpora share, and each system's mean scores."""

    def shared(each: list[dict[str, Any]]) -> dict[str, Any]:
        return {k: v for k, v in each[0].items() if all(other.get(k) == v for other in each)}

    params = shared([corpus.entries.params for corpus in corpora])
    params |= {"paper": paper, "corpus": ",".join(corpus.name for corpus in corpora)}
    params |= {
        f"paper.{key}": as_text(value)
        for key, value in findings.config["paper"].items()
        if key not in ("name", "corpora") and not isinstance(value, dict | None)
    }
    scored = [*corpora, *([second] if second else [])]
    prints = {corpus.name: corpus.entries.tags["fingerprint"] for corpus in scored}
    tags = shared([corpus.entries.tags for corpus in corpora]) | {
        "kind": "paper",
        "model": paper,
        "command": findings.metrics["command"],
        "fingerprint": hashlib.sha256("".join(prints.values()).encode()).hexdigest()[:16],
        "fingerprints": ", ".join(f"{name}: {digest}" for name, digest in prints.items()),
    }
    if findings.notice:
        tags |= {"notice": findings.notice, "mlflow.note.content": findings.notice}
    if left_out := findings.metrics["left_out"]:
        tags["left_out"] = "; ".join(left_out)
    metrics: dict[str, Any] = {
        f"{system}.{score}": fmean(c.outcomes[system].overall()[score] for c in corpora)
        for system in corpora[0].outcomes
        if all(system in corpus.outcomes for corpus in corpora)
        for score in _LOGGED_SCORES
    }
    return Entries(params, metrics, tags, None if corpora[1:] else corpora[0].entries.dataset)

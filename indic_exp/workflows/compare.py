"""Setting the stored runs side by side."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from indic_exp.corpus.catalog import find_source, source_names
from indic_exp.errors import ConfigError, StoreError, choices_hint
from indic_exp.evaluation.comparison import hold_contest
from indic_exp.evaluation.scored import METRICS, PAIRING_FILE, Scored
from indic_exp.reports.comparison import RECORD_KEYS, Board, Comparison, Row
from indic_exp.reports.tables import Table
from indic_exp.tracking.reading import RunReader
from indic_exp.workflows.catalogue import Described, find_runs, system_names, telling_names

if TYPE_CHECKING:
    import pandas as pd

Key = TypeVar("Key")


def compare(*wanted: str, metric: str = "accuracy") -> "pd.DataFrame":
    """A row for each corpus and configuration: its score, and its test against the best there.

    `wanted` holds run ids, and filters such as "model=svm_rbf,knn".
    """
    import pandas as pd

    return pd.DataFrame(compare_runs(wanted, metric).records(), columns=RECORD_KEYS)


def compare_runs(wanted: Sequence[str], metric: str) -> Comparison:
    if metric not in METRICS:
        raise ConfigError(f"{metric} is not a metric. {choices_hint(metric, METRICS)}")
    reader = RunReader()
    if not (found := find_runs(reader, wanted)):
        raise StoreError("There are no runs yet. Make one with `python -m indic_exp`.")
    scored = [each for each in found if each.is_scored]
    boards = [_board(reader, runs, metric) for _, runs in sorted(_grouped(scored, _place).items())]
    shown = {run_id for board in boards for row in board.rows for run_id in row.run_ids.values()}
    return Comparison(metric, boards, _listing(found, shown, metric))


def _grouped(runs: list[Described], key: Callable[[Described], Key]) -> dict[Key, list[Described]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return groups


def _place(each: Described) -> tuple[str, str]:
    """A study stands with the runs that were scored on its held-out documents."""
    method = each.run.tags["method"].removeprefix("Nested ")
    return each.keys["source"], method.removesuffix(", set aside before the search")


def _board(reader: RunReader, runs: list[Described], metric: str) -> Board:
    by_splits = list(_grouped(runs, lambda each: each.run.tags["splits"]).values())
    seeds_vary = any(len({each.keys["seed"] for each in row}) > 1 for row in by_splits)
    names = system_names(runs, with_seed=seeds_vary)
    system_of = {each.run.id: name for each, name in zip(runs, names, strict=True)}
    rows, translations = [], {}
    for corpus, members in sorted(dict(zip(_corpora(by_splits), by_splits, strict=True)).items()):
        # Of runs with the same config, the newest counts.
        run_ids = {system_of[each.run.id]: each.run.id for each in reversed(members)}
        systems = {system: [_load(reader, run_id)] for system, run_id in sorted(run_ids.items())}
        rows.append(Row(corpus, hold_contest(systems, metric), run_ids))
        if language := members[0].keys.get("language"):
            translations[corpus] = language, systems
    source, method = _place(runs[0])
    if source in source_names() and find_source(source).sentence_column:
        rows += _mean_row(list(translations.values()), metric)
    return Board(source, method, runs[0].run.tags.get("notice"), rows)


def _mean_row(rows: list[tuple[str, dict[str, list[Scored]]]], metric: str) -> list[Row]:
    """Across translations of one corpus, for the systems that ran on all of them."""
    if len(rows) < 2 or len({language for language, _ in rows}) < len(rows):
        return []
    everywhere = [system for system in rows[0][1] if all(system in ran for _, ran in rows)]
    systems = {system: [ran[system][0] for _, ran in rows] for system in everywhere}
    return [Row(f"mean of {len(rows)} languages", hold_contest(systems, metric))] if systems else []


def _load(reader: RunReader, run_id: str) -> Scored:
    with reader.artifact(run_id, PAIRING_FILE) as path:
        return Scored.load(path)


def _corpora(by_splits: list[list[Described]]) -> list[str]:
    """A name for each row; where the configs do not tell two apart, the data has changed."""
    heads = [members[0] for members in by_splits]
    settings = [each.section("corpus") | each.section("seed") for each in heads]
    names = telling_names([each.keys["corpus"] for each in heads], settings)
    return telling_names(names, [{"data": each.run.tags["splits"][:6]} for each in heads])


def _listing(found: list[Described], shown: set[str], metric: str) -> Table:
    def state(each: Described) -> str:
        if each.run.status != "FINISHED":
            return each.keys["status"]
        if not each.is_scored:
            return "its files are gone" if "splits" in each.run.tags else "see its report"
        return each.run.tags["method"] if each.run.id in shown else "repeated by a newer run"

    rows = [
        [
            each.run.id[:8],
            time.strftime("%Y-%m-%d %H:%M", time.localtime(each.run.started)),
            each.run.name,
            each.keys.get("source"),
            state(each),
            f"{100 * each.run.metrics[metric]:.1f}" if each.is_scored else "-",
        ]
        for each in found
    ]
    notices = dict.fromkeys(filter(None, (each.run.tags.get("notice") for each in found)))
    headers = ["run", "started", "name", "source", "scoring", metric]
    return Table("Runs, newest first", headers, rows, (), " ".join(notices), text_columns=5)

"""A paper's study as one run: score each corpus, judge the claims, record the tables."""

import dataclasses
import shlex
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from indic_exp.config.settings import Settings
from indic_exp.console import note
from indic_exp.errors import ConfigError, IndicExpError, choices_hint
from indic_exp.parallel import use_threads
from indic_exp.workflows.artifacts import check_out
from indic_exp.workflows.findings import Findings
from indic_exp.workflows.papers.claims import comparison_table, verdict_table
from indic_exp.workflows.papers.nested import Measured
from indic_exp.workflows.papers.paper import Paper
from indic_exp.workflows.papers.raghuveer_murthy import RaghuveerMurthy
from indic_exp.workflows.papers.record import corpus_metrics, data_files, study_entries
from indic_exp.workflows.papers.section import check_jobs
from indic_exp.workflows.papers.swamy_hanumanthappa import SwamyHanumanthappa
from indic_exp.workflows.publish import settings_entries, versions
from indic_exp.workflows.run import Experiments, recording

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

_PAPERS = {paper.name: paper for paper in (RaghuveerMurthy, SwamyHanumanthappa)}


def run_paper(jobs: list[Settings], store: "Store") -> Findings:
    """Each job is a corpus. If some fail, the rest are recorded before the error is raised."""
    job = jobs[0]
    paper = _paper_of(jobs)
    second_spec, is_chosen = paper.second_corpus(job.corpus)
    if job.out:
        check_out(job.out)
    run_name = job.name if _is_typed("name", job) else paper.name
    run_id = store.start_run(job.mlflow_experiment, run_name, time.time())
    with recording(store, run_id), use_threads(job.n_jobs):
        corpora, failures = _measure_all(paper, jobs)
        second, missing = None, dict(failures)
        if second_spec:
            name = f"{second_spec.name} ({'second' if second_spec.path else second_spec.source})"
            try:
                second = _measure(paper, replace(job, corpus=second_spec), name, is_second=True)
            except IndicExpError as error:
                note(f"The second corpus, {name}, is left out: {error}")
                missing[f"the second corpus, {name}"] = error
        findings = _findings(paper, jobs, corpora, second, missing)
        entries = study_entries(paper.name, findings, corpora, second)
        findings.record(store, run_id, entries, job.out)
    # The usual second corpus may be out of reach offline, and the user did not ask for it.
    if failures := missing if is_chosen else failures:
        reasons = "\n".join(f"  {name}: {error}" for name, error in failures.items())
        raise IndicExpError(f"The study is incomplete. It lacks\n{reasons}\n{findings.whereabouts}")
    return findings


def _paper_of(jobs: Sequence[Settings]) -> Paper:
    check_jobs(jobs)
    name = (jobs[0].paper or {}).get("name")
    if name not in _PAPERS:
        raise ConfigError(f"paper.name={name} is unknown. {choices_hint(name, _PAPERS)}")
    return _PAPERS[name](jobs[0])


def _is_typed(key: str, job: Settings) -> bool:
    return any(argument.startswith(f"{key}=") for argument in job.arguments)


def _measure_all(
    paper: Paper, jobs: Sequence[Settings]
) -> tuple[list[Measured], dict[str, IndicExpError]]:
    corpora, failures = [], {}
    for number, (job, name) in enumerate(zip(jobs, _names(jobs), strict=True), start=1):
        try:
            corpora.append(_measure(paper, job, name, is_second=False))
            outcome = "scored"
        except IndicExpError as error:
            if len(jobs) == 1:
                raise
            failures[name], outcome = error, f"Error: {error}"
        if len(jobs) > 1:
            note(f"[{number}/{len(jobs)}] {name}: {outcome}")
    if not corpora:
        raise IndicExpError(f"None of the {len(jobs)} corpora could be scored.")
    return corpora, failures


def _names(jobs: Sequence[Settings]) -> list[str]:
    """A corpus's name, and where two share one, the arguments that tell them apart."""
    uses = Counter(job.corpus.name for job in jobs)
    names = []
    for job in jobs:
        alike = [other.arguments for other in jobs if other.corpus.name == job.corpus.name]
        own = [a.removeprefix("corpus.") for a in job.arguments if any(a not in o for o in alike)]
        names.append(job.corpus.name + f" ({', '.join(own)})" * (uses[job.corpus.name] > 1))
    return names


def _measure(paper: Paper, job: Settings, name: str, is_second: bool) -> Measured:
    experiment = Experiments().get(job)
    measured = paper.measure(experiment, is_second)
    return replace(measured, name=name, entries=settings_entries(job, experiment.corpus))


def _findings(
    paper: Paper,
    jobs: Sequence[Settings],
    corpora: Sequence[Measured],
    second: Measured | None,
    missing: dict[str, IndicExpError],
) -> Findings:
    job, scored = jobs[0], [*corpora, *([second] if second else [])]
    notice = " ".join(dict.fromkeys(corpus.notice for corpus in scored if corpus.notice)) or None
    first_name = corpora[0].name if len(corpora) == 1 else f"{len(corpora)} corpora"
    verdicts = {first_name: paper.verdicts(corpora)}
    if second:
        verdicts[second.name] = paper.verdicts([second])
    gaps = [f"Left out: {name}. {error}" for name, error in missing.items()]
    tables = {
        **paper.tables(corpora, second),
        "paired_tests": comparison_table(verdicts, paper.negligible),
        "verdicts": verdict_table(verdicts, paper.verdict_notes),
    }
    protocol, sources = job.protocol, dict.fromkeys(j.corpus.path or j.corpus.source for j in jobs)
    repeats = f", {protocol.repeats} times" * (protocol.repeats > 1)
    command = _command(jobs)
    return Findings(
        title=f"The study of {paper.authors}",
        introduction=[
            f"After “{paper.title}”, on other data: {', '.join(sources)}.",
            f"{protocol.folds}-fold cross-validation{repeats}, with seed {job.recipe.seed}. "
            f"Each fold tunes on {paper.inner_folds} inner folds of its training documents.",
            f"Command: {command}",
            *gaps,
        ],
        config=_config(jobs),
        metrics={
            "paper": paper.name,
            "command": command,
            "seed": job.recipe.seed,
            "versions": versions(),
            "corpora": {corpus.name: corpus_metrics(corpus) for corpus in corpora},
            "second_corpus": {second.name: corpus_metrics(second)} if second else {},
            "left_out": {name: str(error) for name, error in missing.items()},
            "verdicts": {k: [dataclasses.asdict(v) for v in each] for k, each in verdicts.items()},
        },
        tables={
            name: replace(table, notes=[*table.notes, *gaps], notice=notice)
            if name == "verdicts"
            else replace(table, notice=notice)
            for name, table in tables.items()
        },
        plots=paper.plots(corpora, notice),
        data=data_files(scored),
        notice=notice,
        details=[name for name in tables if name.endswith(("_published", "paired_tests"))],
    )


def _command(jobs: Sequence[Settings]) -> str:
    """The jobs' arguments, with the values of each key as a list again."""
    values: dict[str, dict[str, None]] = {}
    for job in jobs:
        for key, equals, value in (argument.partition("=") for argument in job.arguments):
            values.setdefault(key + equals, {})[value] = None
    words = [key + ",".join(listed) for key, listed in values.items() if key != "out="]
    flags = ["-m"] * any(len(listed) > 1 for listed in values.values())
    return shlex.join(["python", "-m", "indic_exp", *flags, *words])


def _config(jobs: Sequence[Settings]) -> dict[str, Any]:
    """The first job's config; the jobs differ in their corpora alone."""
    config = jobs[0].config
    return config | {"corpora": [job.config["corpus"] for job in jobs]} if jobs[1:] else config

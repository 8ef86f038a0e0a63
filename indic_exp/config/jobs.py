"""From a command line to jobs. This is the sweeper: lists make a grid of jobs, and each job may
hold a whole study."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from indic_exp.config import mistakes
from indic_exp.config.draft import Draft, draft
from indic_exp.config.implied import with_implied
from indic_exp.config.overrides import Override, read_overrides
from indic_exp.config.repository import Repository, resolve
from indic_exp.config.settings import Settings, read_settings
from indic_exp.errors import ConfigError
from indic_exp.pipeline.recipe import GROUPS

_MOST_JOBS = 10_000
_NAMED_IN_RUN = (*(f"{group}." for group in GROUPS), "seed")


def compose_jobs(
    arguments: Sequence[str],
    multirun: bool = False,
    config_dirs: Sequence[str] = (),
    config_name: str = "config",
) -> list[Settings]:
    multirun = multirun or "hydra.mode=MULTIRUN" in arguments
    repository = Repository(config_dirs, config_name)
    typed = [_unglob(o, repository) for o in read_overrides(list(arguments), multirun)]
    mistakes.check_typed(typed, repository)
    overrides = with_implied(typed, repository)
    drafts = [draft(each, repository) for each in _combinations(overrides, repository, multirun)]
    for override in typed:
        if all(override.key in each.missing for each in drafts):
            raise mistakes.unknown_key(override, drafts[0].config, repository)
    drafts = list({repr(each.config): each for each in drafts}.values())
    flags = [f"--config-dir={folder}" for folder in config_dirs]
    flags += [f"--config-name={config_name}"] * (config_name != "config")
    varied = {o.key for o in typed if len(o.values) > 1} - {*GROUPS, "corpus", "corpus.path"}
    jobs = [_settings(each, flags, varied, alone=len(drafts) == 1) for each in drafts]
    if len({bool(job.paper) for job in jobs}) > 1:
        raise ConfigError("A paper's study runs by itself. Give the other jobs their own command.")
    return jobs if len(jobs) == 1 or jobs[0].paper else list(_with_own_folders(jobs))


def _unglob(override: Override, repository: Repository) -> Override:
    if override.glob is None:
        return override
    if not (matches := override.glob.filter(repository.options(override.key))):
        raise ConfigError(f"{override} matches no option.")
    return replace(override, values=tuple(matches))


def _combinations(
    overrides: list[Override], repository: Repository, multirun: bool
) -> Iterator[list[Override]]:
    """Each job's overrides: single values, and the dimensions of its study."""
    for listed in overrides:
        # What a list means depends on the sweep, so each sweep is taken by itself.
        if multirun and listed.key in ("sweep", "experiment") and len(listed.values) > 1:
            for value in listed.values:
                fixed = [o.fixed_at(value) if o is listed else o for o in overrides]
                yield from _combinations(fixed, repository, multirun)
            return
    config = repository.compose(
        {o.key: o.values[0] for o in overrides if repository.is_group(o.key) and o.values}
    )
    sweep = config.get("sweep", {}).get("name", "none")
    axes, count = [], 1
    for override in overrides:
        key, several = override.key, len(override.values) > 1
        searched = override.searchable or (sweep == "grid" and several and "." in key)
        if sweep != "none" and searched and key.partition(".")[0] in GROUPS:
            axes.append([replace(override, searchable=True)])
        elif override.is_interval:
            raise ConfigError(
                f"{override} needs sweep=optuna or sweep=grid, and a key of features, selector or "
                "model: trials on other data or folds could not be compared."
            )
        elif several and not (multirun or "paper" in config or sweep != "none"):
            raise ConfigError(f"{override} lists several values. Add -m to run each of them.")
        else:
            axes.append([override.fixed_at(value) for value in override.values])
        if (count := count * len(axes[-1])) > _MOST_JOBS:
            raise ConfigError(f"The lists make more than {_MOST_JOBS:,} jobs. Use sweep=optuna.")
    yield from map(list, itertools.product(*axes))


def _settings(job: Draft, flags: list[str], varied: set[str], alone: bool) -> Settings:
    mistakes.check_top_level(job.config, job.applied)
    config = resolve(job.config)
    fixed = [o for o in job.applied if not (o.searchable or o.implied)]
    details = [
        f"{o.key.rpartition('.')[2]}={o.text}"
        for o in fixed
        if o.key in varied or o.key.startswith(_NAMED_IN_RUN)
    ]
    if config.get("name") and not alone and "paper" not in config:
        # One name for several jobs would not tell them apart.
        details, config = [*details, str(config["name"])], config | {"name": None}
    settings = read_settings(config, details, [*flags, *map(str, fixed)])
    mistakes.check_effect(settings, fixed)
    return settings


def _with_own_folders(jobs: list[Settings]) -> Iterator[Settings]:
    """Jobs that would share `out` each get a folder in it."""
    shared = len({job.out for job in jobs}) < len(jobs)
    taken: set[Path] = set()
    for number, job in enumerate(jobs):
        if job.out and shared:
            name = "".join("_" if c in ' /\\:*?"<>|' else c for c in job.name)[:60]
            folder = job.out / (f"{name}_{number}" if job.out / name in taken else name)
            taken.add(folder)
            job = replace(job, out=folder)
        yield job

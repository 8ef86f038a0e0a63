"""From a command line to jobs. This is the sweeper: lists make a grid of jobs, and each job may
hold a whole study."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from indic_exp.config.overrides import Override, read_overrides
from indic_exp.config.repository import Repository, resolve
from indic_exp.config.settings import Settings, read_settings
from indic_exp.corpus.catalog import corpus_option, find_source
from indic_exp.errors import ConfigError, choices_hint
from indic_exp.pipeline.recipe import GROUPS, rivals_of, set_key

_MOST_JOBS = 10_000
_NAMED_IN_RUN = (*(f"{group}." for group in GROUPS), "seed")


def compose_jobs(
    arguments: Sequence[str],
    multirun: bool = False,
    config_dirs: Sequence[str] = (),
    config_name: str = "config",
) -> list[Settings]:
    multirun = multirun or "hydra.mode=MULTIRUN" in arguments
    arguments = [
        text for text in arguments if text not in ("hydra.mode=MULTIRUN", "hydra.mode=RUN")
    ]
    repository = Repository(config_dirs, config_name)
    overrides = [_unglob(o, repository) for o in read_overrides(arguments, multirun)]
    if config_name == "config":
        overrides = _with_implied(overrides, repository)
    drafts = [
        _draft(chosen, repository) for chosen in _combinations(overrides, repository, multirun)
    ]
    for override in overrides:
        if all(override.key in draft.missing for draft in drafts):
            raise _unknown_key(override, drafts[0].config, repository)
    flags = [f"--config-dir={folder}" for folder in config_dirs]
    flags += [f"--config-name={config_name}"] * (config_name != "config")
    varied = {o.key for o in overrides if len(o.values) > 1 and o.key not in (*GROUPS, "corpus")}
    distinct = {repr(draft.config): draft for draft in drafts}.values()
    jobs = [draft.settings(flags, varied) for draft in distinct]
    return jobs if len(jobs) == 1 or jobs[0].paper else list(_with_own_folders(jobs))


def _unglob(override: Override, repository: Repository) -> Override:
    if override.glob is None:
        return override
    if not (matches := override.glob.filter(repository.options(override.key))):
        raise ConfigError(f"{override} matches no option.")
    return replace(override, values=tuple(matches))


def _with_implied(overrides: list[Override], repository: Repository) -> list[Override]:
    """Adds the options that the others make plain."""
    typed = {override.key: override for override in overrides}
    experiment = typed["experiment"].values[0] if "experiment" in typed else None
    config = repository.compose({"experiment": experiment}) if experiment else {}

    def given(key: str) -> bool:
        return key in typed and typed[key].values != (None,)

    implied: dict[str, Any] = {}
    if given("corpus.path"):
        # A file is in no language unless the user, or their own experiment, says so.
        if "corpus" not in typed and not config.get("corpus", {}).get("path"):
            implied["corpus"] = ["file"]
    elif "paper" in config and not given("corpus.languages"):
        source = typed["corpus.source"].values[0] if given("corpus.source") else "sample"
        has = find_source(str(source)).languages
        implied["corpus"] = [
            name
            for name in config["paper"].get("corpora", ())
            if name in has or not corpus_option(name).get("language")
        ]
    if given("corpus.test_path") and not experiment:
        implied["evaluation"] = ["holdout"]
    asks_for_study = any(o.is_interval or o.key.startswith("sweep.") for o in overrides)
    if asks_for_study and config.get("sweep", {}).get("name", "none") == "none":
        implied["sweep"] = ["optuna"]
    return [
        Override(group, ",".join(options), tuple(options), implied=True)
        for group, options in implied.items()
        if options and group not in typed
    ] + overrides


def _combinations(
    overrides: list[Override], repository: Repository, multirun: bool
) -> Iterator[list[Override]]:
    """Each job's overrides: single values, and the dimensions of its study."""
    first = {o.key: o.values[0] for o in overrides if repository.is_group(o.key) and o.values}
    added = [o.key for o in overrides if o.prefix.startswith("+") and o.key != "experiment"]
    config = repository.compose(first, added)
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
        elif several and not (multirun or override.implied or "paper" in config or sweep != "none"):
            raise ConfigError(f"{override} lists several values. Add -m to run each of them.")
        else:
            axes.append([override.fixed_at(value) for value in override.values])
        if (count := count * len(axes[-1])) > _MOST_JOBS:
            raise ConfigError(f"The lists make more than {_MOST_JOBS:,} jobs. Use sweep=optuna.")
    return map(list, itertools.product(*axes))


@dataclass(frozen=True)
class _Draft:
    config: dict[str, Any]
    applied: list[Override]
    #: Keys that were typed and that this job's options do not have.
    missing: set[str]

    def settings(self, flags: list[str], varied: set[str]) -> Settings:
        fixed = [o for o in self.applied if not (o.searchable or o.implied)]
        details = [
            f"{o.key.rpartition('.')[2]}={o.text}"
            for o in fixed
            if o.key != "corpus.path" and (o.key in varied or o.key.startswith(_NAMED_IN_RUN))
        ]
        return read_settings(resolve(self.config), details, [*flags, *map(str, fixed)])


def _draft(overrides: list[Override], repository: Repository) -> _Draft:
    groups = [o for o in overrides if repository.is_group(o.key)]
    chosen = {o.key: o.values[0] for o in groups}
    added = [o.key for o in groups if o.prefix.startswith("+") and o.key != "experiment"]
    config = repository.compose(chosen, added)
    if "selector" not in chosen and "word_ngrams" not in config.get("features", {}):
        config = repository.compose({**chosen, "selector": "none"}, added)
    keys = [o for o in overrides if o not in groups]
    in_recipe = [o for o in keys if o.key.partition(".")[0] in GROUPS]
    missing = {o.key for o in keys if o not in in_recipe and not _set(config, o)}

    sweep = config.get("sweep", {})
    among = sweep.get("among", {})
    for override in groups:
        if override.searchable:
            among[override.key] = list(override.values)
        else:
            among.pop(override.key, None)
    for group, names in among.items():
        if group not in GROUPS:
            raise ConfigError(f"sweep.among has {group}. {choices_hint(group, GROUPS)}")
        among[group] = {n: repository.compose({**chosen, group: n}, added)[group] for n in names}
    for group in config.keys() & GROUPS:
        sections = [config[group], *among.get(group, {}).values()]
        if group not in sweep.get("groups", ()):
            for section in sections:
                section.pop("space", None)
        for override in in_recipe:
            if override.key.startswith(f"{group}."):
                found = [_set_in_recipe(section, override) for section in sections]
                missing |= set() if any(found) else {override.key}
    return _Draft(config, [o for o in overrides if o.key not in missing], missing)


def _set(config: dict[str, Any], override: Override) -> bool:
    """False if the key does not exist and was not added with `+`."""
    *path, name = override.key.split(".")
    adds = override.prefix.startswith("+")
    for part in path:
        config = config.setdefault(part, {}) if adds else config.get(part, {})
        if not isinstance(config, dict):
            return False
    if name not in config and not adds and path != ["sweep", "among"]:
        return False
    config[name] = override.values[0]
    return True


def _set_in_recipe(section: dict[str, Any], override: Override) -> bool:
    """Either pins a key, taking it out of the search, or makes it a dimension."""
    name = override.key.partition(".")[2]
    if name not in section and not override.prefix.startswith("+"):
        return False
    for rival in rivals_of(name) if override.values != (None,) else (name,):
        section.get("space", {}).pop(rival, None)
    if override.searchable:
        section.setdefault(name, None)
        written = override.text if override.is_interval else list(override.values)
        section.setdefault("space", {})[name] = written
    elif override.prefix != "~":
        set_key(section, name, override.values[0])
    return True


def _unknown_key(override: Override, config: dict[str, Any], repository: Repository) -> Exception:
    group, _, name = override.key.partition(".")
    if name and repository.is_group(group):
        options = repository.options(group)
        owners = [o for o in options if name in repository.compose({group: o}).get(group, {})]
        if owners:
            return ConfigError(f"{override.key} applies to {group}={' or '.join(owners)} only.")
    section = config.get(group)
    if name and isinstance(section, dict):
        known = [f"{group}.{key}" for key in section if key not in ("name", "_target_", "space")]
        if known:
            return ConfigError(f"{override.key} is unknown. {choices_hint(override.key, known)}")
    for owner, section in config.items():
        if isinstance(section, dict) and override.key in section:
            return ConfigError(f"{override.key} is unknown. Did you mean {owner}.{override.key}?")
    return ConfigError(f"{group} is unknown. {choices_hint(group, [*config, 'experiment'])}")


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

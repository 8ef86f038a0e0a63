"""The stored runs as their configs describe them: to filter, and to tell apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from indic_exp.config.overrides import as_text
from indic_exp.config.repository import Repository
from indic_exp.errors import ConfigError, StoreError, choices_hint
from indic_exp.files import read_yaml
from indic_exp.pipeline.recipe import GROUPS
from indic_exp.tracking.location import RUN_ID
from indic_exp.tracking.reading import RunReader, StoredRun

_SEARCHED = "searched"


@dataclass(frozen=True)
class Described:
    run: StoredRun
    #: The config as it would be typed, such as {"model": "knn", "model.k": "7"}.
    keys: dict[str, str]
    is_scored: bool

    def section(self, group: str) -> dict[str, str]:
        return {key: value for key, value in self.keys.items() if key.partition(".")[0] == group}


def named_run(reader: RunReader, run_id: str) -> StoredRun:
    if not RUN_ID.fullmatch(run_id):
        raise ConfigError(f"{run_id} is not a run id: give six or more of its first characters.")
    run = reader.run(run_id)
    if run.tags.get("kind") == "trial":
        sweep = run.tags["mlflow.parentRunId"]
        raise ConfigError(f"{run_id} is a trial, with no held-out score. Its sweep is {sweep}.")
    return run


def stored_config(reader: RunReader, run: StoredRun) -> dict[str, Any]:
    with reader.artifact(run.id, "config.yaml") as path:
        return read_yaml(path)


def find_runs(reader: RunReader, wanted: Sequence[str]) -> list[Described]:
    """Newest first: the runs that the ids name, or all, which pass every `key=value` filter."""
    filters = [text for text in wanted if "=" in text]
    for text in wanted:
        if text not in filters and not RUN_ID.fullmatch(text):
            raise ConfigError(f"{text} is neither a run id nor a filter such as model=svm_rbf.")
    ids = [text for text in wanted if text not in filters]
    named = {run.id: run for run in (named_run(reader, text) for text in ids)}
    runs = sorted(named.values(), key=lambda run: -run.started) or reader.runs()
    described = [_describe(reader, run) for run in runs]
    known = sorted({key for each in described for key in each.keys})
    for text in filters if described else ():
        key, _, values = text.partition("=")
        negated, key = key.endswith("!"), key.removesuffix("!")
        if key not in known:
            raise ConfigError(f"No run has the key {key}. {choices_hint(key, known)}")
        allowed = {_comparable(value) for value in (values, *values.split(","))}
        kept = [d for d in described if (_comparable(d.keys.get(key)) in allowed) != negated]
        if not kept:
            found = sorted({each.keys.get(key, "null") for each in described})
            raise ConfigError(f"No run is left after {text}. {choices_hint(values, found)}")
        described = kept
    return described


def telling_names(bases: Sequence[str], settings: Sequence[Mapping[str, str]]) -> list[str]:
    """Each base, followed by those of its settings that vary among the others with that base."""
    alike = defaultdict(list)
    for base, own in zip(bases, settings, strict=True):
        alike[base].append(own)
    varying = {
        base: {key for key in set().union(*group) if len({own.get(key) for own in group}) > 1}
        for base, group in alike.items()
    }
    return [
        " ".join([base, *(f"{key}={own[key]}" for key in own if key in varying[base])])
        for base, own in zip(bases, settings, strict=True)
    ]


def system_names(runs: Sequence[Described], with_seed: bool) -> list[str]:
    """The options, then each key that is not at its default. Equal names mean equal configs."""
    repository = Repository()

    @cache
    def defaults(group: str, option: str) -> dict[str, str]:
        known = option in repository.options(group)
        return (
            dict(_flattened(repository.compose({group: option})[group], [group])) if known else {}
        )

    bases, settings = [], []
    for each in runs:
        options = {group: each.keys[group] for group in (*GROUPS, "sweep")}
        words = ["auto" if o == _SEARCHED else o for o in options.values() if o != "none"]
        own = each.section("seed") if with_seed else {}
        for group, option in options.items():
            usual = defaults(group, option) if group in GROUPS else {}
            for key, value in each.section(group).items():
                if key not in usual:
                    own[key] = value
                elif _comparable(value) == _comparable(usual[key]):
                    continue
                elif value in (_SEARCHED, "null"):
                    own[key] = value
                else:
                    words.append(f"{key}={value}")
        if each.keys["kind"] == "study":
            own |= {key: each.keys[key] for key in ("evaluation.folds", "evaluation.repeats")}
        bases.append(" ".join(dict.fromkeys(words)))
        settings.append(own)
    return telling_names(bases, settings)


def _describe(reader: RunReader, run: StoredRun) -> Described:
    """A run that failed, or whose files were deleted, is known by its parameters."""
    keys, is_scored = dict(run.params), False
    if run.status == "FINISHED" and "splits" in run.tags:
        with suppress(StoreError):
            keys, is_scored = _config_keys(run, stored_config(reader, run)), True
    keys |= {key: value for key, value in run.tags.items() if key in ("language", "source", "kind")}
    return Described(run, keys | {"name": run.name, "status": run.status.lower()}, is_scored)


def _config_keys(run: StoredRun, config: Mapping[str, Any]) -> dict[str, str]:
    keys = dict(_flattened(config)) | {key: run.params[key] for key in ("corpus", "corpus.source")}
    # A study's config holds the defaults of the keys that it searched, not what it chose.
    keys |= {key.removeprefix("best."): _SEARCHED for key in run.tags if key.startswith("best.")}
    searched = tuple(f"{group}." for group in GROUPS if keys[group] == _SEARCHED)
    return {key: value for key, value in keys.items() if not key.startswith(searched)}


def _flattened(config: Mapping[str, Any], path: Iterable[str] = ()) -> Iterator[tuple[str, str]]:
    for name, value in config.items():
        if isinstance(value, dict):
            yield from _flattened(value, [*path, str(name)])
        else:
            yield ".".join([*path, str(name)]).removesuffix(".name"), as_text(value)


def _comparable(value: str | None) -> str | float:
    """So that C=1 finds 1.0."""
    try:
        return float(value or "")
    except ValueError:
        return value or "null"

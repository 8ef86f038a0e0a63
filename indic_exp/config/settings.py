"""One job's config as typed, frozen values."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from indic_exp.config.overrides import read_dimension
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError, choices_hint
from indic_exp.evaluation.protocol import Protocol
from indic_exp.parameters import check_parameters
from indic_exp.pipeline.recipe import GROUPS, Recipe
from indic_exp.search.space import Dimension, Plan, Space

_SECTIONS = ("corpus", *GROUPS, "evaluation", "sweep")
_KEYS = ("seed", "n_jobs", "out", "name", "mlflow_experiment", "cluster")
TOP_LEVEL_KEYS = (*_SECTIONS, *_KEYS)


@dataclass(frozen=True)
class Sweep:
    plan: Plan
    space: Space


@dataclass(frozen=True)
class Settings:
    name: str
    corpus: CorpusSpec
    recipe: Recipe
    protocol: Protocol
    sweep: Sweep | None
    #: The `paper` section of a paper's study.
    paper: Mapping[str, Any] | None
    n_jobs: int
    out: Path | None
    mlflow_experiment: str
    cluster: str | None
    #: The resolved config, from which `read_settings` gives these settings again.
    config: dict[str, Any]
    #: The command-line arguments that give this job, less its study's dimensions.
    arguments: tuple[str, ...] = ()


def read_settings(
    config: dict[str, Any], details: Sequence[str] = (), arguments: Sequence[str] = ()
) -> Settings:
    """`details` tell the run's name from its neighbours', as in `C=10`."""
    for key in TOP_LEVEL_KEYS:
        if key not in config or (key in _SECTIONS and not isinstance(config[key], dict)):
            raise ConfigError(f"The config has no {key}.")
    check_parameters(config, "")
    for group in GROUPS:
        config[group].setdefault("name", f"own_{group}")
    corpus = typed_section(CorpusSpec, config["corpus"], "corpus")
    recipe = Recipe(**{group: _section(config[group]) for group in GROUPS}, seed=config["seed"])
    sweep = _sweep(config, recipe)
    if config["cluster"] and not sweep:
        raise ConfigError("cluster= spreads the trials of a sweep. Add sweep=optuna, or drop it.")
    open_groups = sweep.space.options if sweep else {}
    named = [g for g in GROUPS if g not in open_groups and (g != "selector" or recipe.selects)]
    kind = " ".join([*(str(config[g]["name"]) for g in named), *["auto"] * bool(open_groups)])
    parts = [corpus.name, kind, *details, *(["sweep"] if sweep else [])]
    name = str(config["name"] or " ".join(parts))
    return Settings(
        name=name,
        corpus=corpus,
        recipe=recipe,
        protocol=typed_section(Protocol, config["evaluation"], "evaluation"),
        sweep=sweep,
        paper=config.get("paper"),
        n_jobs=config["n_jobs"],
        out=None if config["out"] is None else Path(str(config["out"])).expanduser(),
        mlflow_experiment=str(config["mlflow_experiment"]),
        cluster=config["cluster"],
        config={key: config[key] for key in TOP_LEVEL_KEYS} | config | {"name": name},
        arguments=tuple(arguments),
    )


def config_text(config: Mapping[str, Any], notice: str | None = None) -> str:
    text = yaml.safe_dump(dict(config), allow_unicode=True, sort_keys=False)
    return f"# {notice}\n{text}" if notice else text


def typed_section(kind: Any, section: Mapping[str, Any], group: str) -> Any:
    names = [field.name for field in dataclasses.fields(kind)]
    for name in sorted(section.keys() - set(names)):
        raise ConfigError(f"{group}.{name} is unknown. {choices_hint(name, names)}")
    return kind(**{k: tuple(v) if isinstance(v, list) else v for k, v in section.items()})


def _section(section: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: value for key, value in section.items() if key != "space"}
    if isinstance(values.get("stop_words"), str):
        from indic_exp.corpus.word_list import read_word_list

        values["stop_words"] = read_word_list(values["stop_words"])
    return values


def _sweep(config: dict[str, Any], base: Recipe) -> Sweep | None:
    keys = dict(config["sweep"])
    if keys.get("name", "none") == "none":
        return None
    if config.get("paper"):
        raise ConfigError("A study takes no sweep: it searches the lists in `paper` by itself.")
    among = keys.pop("among", None) or {}
    for group in sorted(set(keys.pop("groups", ())) - set(GROUPS)):
        raise ConfigError(f"sweep.groups has {group}. {choices_hint(group, GROUPS)}")
    dimensions = []
    for group in GROUPS:
        if group in among:
            dimensions.append(Dimension(group, tuple(among[group])))
        for option, section in among.get(group, {None: config[group]}).items():
            for name, written in (section.get("space") or {}).items():
                if name not in section:
                    raise ConfigError(f"{group}.space has {name}. {choices_hint(name, section)}")
                dimensions.append(read_dimension(f"{group}.{name}", written, option))
    if not dimensions:
        raise ConfigError(
            "Every key is pinned, so the sweep has nothing to search. Drop sweep=, or give a "
            "dimension such as 'model.C=tag(log,interval(0.1,100))'."
        )
    options = {g: {name: _section(s) for name, s in found.items()} for g, found in among.items()}
    return Sweep(typed_section(Plan, keys, "sweep"), Space(base, tuple(dimensions), options))

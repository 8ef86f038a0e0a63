"""Reading the `paper` section of a study's config."""

from collections.abc import Mapping, Sequence
from typing import Any

from indic_exp.config.settings import Settings, typed_section
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError
from indic_exp.parameters import RULES
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe


class Section:
    """Whatever is wrong with a key is raised here, before any document is read."""

    def __init__(self, job: Settings) -> None:
        self._keys = job.paper or {}
        self._recipe = job.recipe

    def value(self, key: str, like: str) -> Any:
        """A value that obeys the rule of another key, such as `evaluation.folds`."""
        return _checked(key, self._keys.get(key), like)

    def values(self, key: str, like: str) -> list[Any]:
        given = self._keys.get(key)
        listed = given if isinstance(given, list) and given else [given]
        return list(dict.fromkeys(_checked(key, value, like) for value in listed))

    def system(self, name: str) -> Recipe:
        """The study's recipe with a model of its own, and maybe other weights."""
        changes = _mapping(self._keys, "systems", name)
        features = {**self._recipe.features, **changes.get("features", {})}
        model = {"name": name, **_mapping(self._keys, "systems", name, "model")}
        recipe = self._recipe.changed({"features": features, "model": model})
        assemble(recipe)
        return recipe

    def second_corpus(self, first: CorpusSpec) -> tuple[CorpusSpec | None, bool]:
        """The second corpus if there is one, and whether the user chose it."""
        if self._keys.get("second") is None:
            return None, False
        given = {k: v for k, v in _mapping(self._keys, "second").items() if v is not None}
        chosen = "source" in given or "path" in given
        if not chosen:
            usual = None if first.path else _mapping(self._keys, "second_for").get(first.source)
            if usual is None and not given:
                return None, False
            if usual is None:
                raise ConfigError(f"paper.second.{min(given)} needs paper.second.path or .source.")
        elif "path" not in given:
            usual = {"language": "telugu"}
        else:
            usual = {}
        try:
            return typed_section(CorpusSpec, {**usual, **given}, "corpus"), bool(given)
        except ConfigError as error:
            raise ConfigError(str(error).replace("corpus.", "paper.second.")) from error


def _checked(key: str, value: Any, like: str) -> Any:
    group, _, name = like.partition(".")
    if fault := "It needs a value." if value is None else RULES[group][name](value):
        raise ConfigError(f"paper.{key} cannot be {value!r}. {fault}")
    return value


def _mapping(keys: Mapping[str, Any], *path: str) -> Mapping[str, Any]:
    for depth, key in enumerate(path, start=1):
        if not isinstance(keys := keys.get(key), Mapping):  # type: ignore[assignment]
            name = ".".join(["paper", *path[:depth]])
            raise ConfigError(f"{name} holds keys, which are set as {name}.KEY=VALUE.")
    return keys


def check_jobs(jobs: Sequence[Settings]) -> None:
    """Refuses settings that a study would have to ignore."""
    first = jobs[0]
    if first.protocol.name != "cv" or first.protocol.learning_curve:
        raise ConfigError(
            "A study uses plain cross-validation. evaluation.folds and evaluation.repeats apply."
        )
    if any(argument.startswith("paper.corpora") for argument in first.arguments):
        raise ConfigError("Choose a study's corpora with corpus=, such as corpus=hindi,tamil.")
    for job in jobs:
        for key in sorted(job.config.keys() - {"corpus", "name"}):
            if job.config[key] != first.config[key]:
                raise ConfigError(
                    f"A study takes lists of corpora only, and {key} has several settings. Run it "
                    "once for each; evaluation.repeats deals the folds several times."
                )

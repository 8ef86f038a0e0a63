"""Options that the user did not type, but that their other choices make plain."""

from typing import Any

from indic_exp.config.overrides import Override
from indic_exp.config.repository import Repository
from indic_exp.corpus.catalog import corpus_option, find_source


def with_implied(overrides: list[Override], repository: Repository) -> list[Override]:
    """docs/running.md lists these. What the user or their experiment chose always stands."""
    typed = {o.key: o.values[0] if o.values else o.text for o in overrides}
    config = repository.compose({k: v for k, v in typed.items() if repository.is_group(k)})
    overlay = repository.overlay(typed.get("experiment"))

    def value(key: str) -> Any:
        group, _, name = key.partition(".")
        return typed.get(key, config.get(group, {}).get(name))

    def is_new(key: str) -> bool:
        """A stored config has already drawn the consequences of its own keys."""
        return value(key) is not None and (key in typed or not repository.stored)

    implied: dict[str, list[Any]] = {}
    if is_new("corpus.path") and not (repository.stored or overlay.sets("corpus.language")):
        implied["corpus"] = ["file"]
    elif "paper" in config and not value("corpus.languages") and not repository.stored:
        has = find_source(str(value("corpus.source"))).languages
        implied["corpus"] = [
            name
            for name in config["paper"].get("corpora", ())
            if name in has or not corpus_option(name).get("language")
        ]
    if is_new("corpus.test_path") and not value("sweep.nested"):
        implied["evaluation"] = ["holdout"]
    asks_for_study = any(o.is_interval or o.key.startswith("sweep.") for o in overrides)
    if asks_for_study and value("sweep.name") == "none":
        implied["sweep"] = ["optuna"]
    if "model.margin" in typed and value("model.decision") == "argmax":
        implied["model.decision"] = ["margin"]
    chosen = overlay.groups - {"corpus"} if "paper" in config else overlay.groups
    return [
        Override(key, ",".join(values), tuple(values), implied=True)
        for key, values in implied.items()
        if values and key not in typed and key not in chosen
    ] + overrides

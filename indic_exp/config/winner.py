"""A sweep's winner as a config, and as a command."""

import copy
import shlex
from contextlib import suppress
from typing import Any

from indic_exp.config.arguments import read_arguments
from indic_exp.config.overrides import as_text
from indic_exp.config.settings import Settings
from indic_exp.errors import ConfigError
from indic_exp.pipeline.recipe import Recipe
from indic_exp.search.space import Values

_PROGRAM = "python -m indic_exp"


def winning_config(settings: Settings, recipe: Recipe, evaluation: str) -> dict[str, Any]:
    config = copy.deepcopy(settings.config)
    config |= {group: dict(section) for group, section in recipe.sections().items()}
    config["evaluation"] |= {"name": evaluation, **({} if evaluation == "cv" else {"repeats": 1})}
    return config | {"sweep": {"name": "none"}, "name": None, "out": None, "cluster": None}


def winning_command(settings: Settings, recipe: Recipe, values: Values, evaluation: str) -> str:
    """Typed again, it gives the winner's score."""
    keys = {argument: argument.partition("=")[0].lstrip("+~") for argument in settings.arguments}
    chosen: dict[str, Any] = {"evaluation": evaluation}
    if recipe.selects and "selector" not in keys.values():
        chosen["selector"] = recipe.selector["name"]
    if {"experiment", "--config-name"} & set(keys.values()):
        chosen["sweep"] = "none"
    chosen |= values

    def stays(key: str) -> bool:
        group, _, name = key.partition(".")
        if name and group in recipe.sections() and name not in recipe.sections()[group]:
            return False
        repeats = key == "evaluation.repeats" and evaluation != "cv"
        return not (key in chosen or repeats or group in ("sweep", "out", "cluster", "name"))

    arguments = [argument for argument, key in keys.items() if stays(key)]
    arguments += [f"{key}={as_text(value)}" for key, value in chosen.items()]
    with suppress(ConfigError):
        (again,) = read_arguments(arguments).jobs()
        same_folds = again.protocol.folds == settings.protocol.folds
        if same_folds and (again.corpus, again.recipe) == (settings.corpus, recipe):
            return f"{_PROGRAM} {shlex.join(arguments)}"
    # Overrides cannot say everything, as when the settings came from a stored run.
    return f"{_PROGRAM} --config-name {shlex.quote(str(settings.out or 'RUN_FILES'))}/best.yaml"

"""The values that each parameter may take.

The command line checks them before it imports anything heavy, and the estimators check them again
for callers who set them from Python. A parameter with no rule here is passed on as it is.
"""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from indic_exp.errors import ConfigError, choices_hint

#: Returns what is wrong with a value, or None.
Rule = Callable[[Any], str | None]


def _one_of(*choices: str) -> Rule:
    return lambda value: None if value in choices else choices_hint(value, choices)


def _number(wanted: str, holds: Callable[[Any], bool], kind: type = Real) -> Rule:
    def rule(value: Any) -> str | None:
        is_number = isinstance(value, kind) and not isinstance(value, bool)
        return None if is_number and holds(value) else f"It must be {wanted}."

    return rule


def _whole(least: int, most: float = math.inf) -> Rule:
    bounds = f"{least} or more" if most == math.inf else f"from {least} to {most}"
    return _number(f"a whole number, {bounds}", lambda value: least <= value <= most, Integral)


def _optional(rule: Rule) -> Rule:
    return lambda value: None if value is None else rule(value)


def _switch(value: Any) -> str | None:
    return None if isinstance(value, bool) else "It must be true or false."


def _stop_words(value: Any) -> str | None:
    if isinstance(value, str | list | tuple) or _whole(0)(value) is None:
        return None
    return "It must be how many frequent words to drop, a list of words, or a file of them."


_POSITIVE = _number("a number above 0", lambda value: 0 < value < math.inf)
_NOT_NEGATIVE = _number("a number, 0 or more", lambda value: 0 <= value < math.inf)
_FRACTION = _number("a number from 0 to 1", lambda value: 0 <= value <= 1)
_SHARE = _number("a number above 0 and at most 1", lambda value: 0 < value <= 1)

RULES: dict[str, dict[str, Rule]] = {
    "": {
        "seed": _whole(0, 2**32 - 1),
        "n_jobs": _number("-1 for every core, or 1 or more", lambda n: n == -1 or n > 0, Integral),
    },
    "features": {
        "tokens": _one_of("words", "whitespace"),
        "stop_words": _stop_words,
        "stem": _switch,
        "word_ngrams": _whole(0, 5),
        "char_min": _whole(1, 10),
        "char_max": _whole(0, 10),
        "char_unit": _one_of("code_point", "syllable"),
        "min_df": _whole(1),
        "max_terms": _optional(_whole(1)),
        "tf": _one_of("binary", "raw", "log", "max"),
        "weight": _one_of("none", "idf", "icf", "category", "idf_icf"),
        "phrase_weight": _POSITIVE,
        "norm": _one_of("cosine", "none"),
        "word_weight": _POSITIVE,
        "dimensions": _whole(0, 5000),
        "encoder": lambda value: None if value else "It must be a model's name or a folder.",
        "encoder_weight": _POSITIVE,
        "mean_depth": _FRACTION,
        "first_depth": _FRACTION,
        "piece_tokens": _whole(8),
        "precision": _one_of("auto", "float32"),
    },
    "selector": {
        "threshold": _optional(_NOT_NEGATIVE),
        "keep": _optional(_SHARE),
        "top_k": _optional(_whole(1)),
        "count": _one_of("documents", "tokens"),
    },
    "model": {
        "C": _POSITIVE,
        "gamma": _POSITIVE,
        "degree": _whole(1, 10),
        "loss": _one_of("hinge", "squared_hinge"),
        "tol": _POSITIVE,
        "class_weight": _one_of("none", "balanced"),
        "alpha": _POSITIVE,
        "k": _whole(1),
        "votes": _one_of("majority", "weighted"),
        "confidence": _number("a number above 0 and at most 0.5", lambda value: 0 < value <= 0.5),
        "min_leaf": _whole(1),
        "decision": _one_of("argmax", "exactly_one", "margin"),
        "margin": _NOT_NEGATIVE,
        "memory_gb": _POSITIVE,
    },
    "evaluation": {
        "name": _one_of("cv", "dev", "holdout"),
        "folds": _whole(2, 1000),
        "repeats": _whole(1, 100),
        "learning_curve": _switch,
    },
    "sweep": {
        "name": _one_of("none", "optuna", "grid"),
        "trials": _optional(_whole(1)),
        "timeout": _optional(_POSITIVE),
        "nested": _switch,
        "prune": _switch,
        "confirm": _switch,
        "points": _whole(2, 100),
        "batch": _whole(1, 1000),
        "objective": _one_of("accuracy", "macro_f1", "f_measure"),
    },
}


def check_parameters(values: Mapping[str, Any], group: str) -> None:
    for name, value in values.items():
        rule = RULES.get(group, {}).get(name)
        if rule and (fault := rule(value)):
            key = f"{group}.{name}" if group else name
            raise ConfigError(f"{key} cannot be {value!r}. {fault}")

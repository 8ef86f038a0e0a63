"""Reading `key=value` in Hydra's grammar, with the quoting done for the user."""

import os.path
import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, IntervalSweep, ValueType
from hydra.core.override_parser.types import Override as Parsed
from hydra.errors import HydraException

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.parameters import check_parameters
from indic_exp.search.space import Dimension

_PATH_KEYS = {"corpus.path", "corpus.test_path", "features.stop_words", "features.encoder", "out"}
_TEXT_KEYS = _PATH_KEYS - {"features.stop_words"} | {"name", "mlflow_experiment", "cluster"}
_LIST_KEYS = {"corpus.splits", "corpus.languages", "features.stop_words", "sweep.groups"}
_FUNCTION = re.compile(r"(tag|interval|range|choice|glob|int|float|sort|shuffle)\(")
_OVERRIDE = re.compile(r"(\+{0,2}|~)([\w./@-]+)(?:=(.*))?", re.DOTALL)

#: What the keys of Hydra's own Optuna sweeper are called here.
_SWEEPER_KEYS = {
    "hydra/sweeper": "sweep",
    "hydra.sweeper.n_trials": "sweep.trials",
    "hydra.sweeper.n_jobs": "n_jobs",
    "hydra.sweeper.sampler.seed": "seed",
    "hydra.sweeper.study_name": "name",
}
_SWEEPER_DEFAULTS = {
    "hydra.mode=MULTIRUN",
    "hydra.mode=RUN",
    "hydra/sweeper=basic",
    "hydra/sweeper/sampler=tpe",
    "hydra.sweeper.direction=maximize",
}


@dataclass(frozen=True)
class Override:
    key: str
    #: The value as typed.
    text: str
    #: One value, or a sweep's alternatives; none for an interval or a glob.
    values: tuple[Any, ...] = ()
    #: "+" or "++" adds a key, and "~" removes one.
    prefix: str = ""
    #: Written with choice(), range() or interval(), which a study takes as a dimension.
    searchable: bool = False
    glob: Glob | None = None
    #: Not typed, but made plain by the other overrides.
    implied: bool = False

    @property
    def is_interval(self) -> bool:
        return self.searchable and not self.values

    def fixed_at(self, value: Any) -> "Override":
        """One alternative of a list."""
        if len(self.values) == 1 and not self.searchable:
            return self
        return replace(self, text=as_text(value), values=(value,), searchable=False)

    def __str__(self) -> str:
        return f"{self.prefix}{self.key}" + (f"={self.text}" if self.text else "")


def as_text(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, list | tuple):
        return f"[{','.join(map(as_text, value))}]"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    return str(value)


def read_overrides(arguments: list[str], multirun: bool) -> list[Override]:
    """Where a key is given twice, the later one counts."""
    typed = [_read(text, multirun) for text in arguments if text not in _SWEEPER_DEFAULTS]
    return list({override.key: override for override in typed}.values())


def _read(argument: str, multirun: bool) -> Override:
    match = _OVERRIDE.fullmatch(argument)
    if not match or (match[3] is None and match[1] != "~"):
        fix = f"corpus.path={argument}" if os.path.lexists(argument) else "corpus=telugu"
        raise ConfigError(f"{argument!r} is not of the form key=value, such as {fix}.")
    prefix, key, text = match[1], _own_key(match[2]), match[3]
    if prefix == "~":
        return Override(key, "", (None,), prefix)
    if not text:
        raise ConfigError(f"{key}= has no value. To unset it, write {key}=null.")
    literal = Override(key, text, (_uninterpolated(text),), prefix)
    if key in _PATH_KEYS and not text.isdigit() and os.path.lexists(os.path.expanduser(text)):  # noqa: PTH111
        return literal
    if key in _LIST_KEYS and not multirun and re.fullmatch(r"[^\[(]*,.*", text):
        text = f"[{text}]"
    try:
        parsed = _parse(text)
    except HydraException as error:
        if _FUNCTION.match(text) and key not in _TEXT_KEYS:
            reason = str(error).splitlines()[0]
            raise ConfigError(f"{argument} is not in Hydra's sweep syntax: {reason}") from None
        parts = tuple(_uninterpolated(part.strip()) for part in text.strip("[]").split(","))
        if text.startswith("[") and text.endswith("]") and key not in _TEXT_KEYS:
            return Override(key, text, (list(parts),), prefix)
        return Override(key, text, parts, prefix) if multirun and _may_list(key, text) else literal
    if key in _TEXT_KEYS and not (multirun and _may_list(key, text)):
        is_text = isinstance(parsed.value(), str | None) and not parsed.is_sweep_override()
        return Override(key, text, (parsed.value(),), prefix) if is_text else literal
    if parsed.value_type == ValueType.GLOB_CHOICE_SWEEP:
        return Override(key, text, (), prefix, glob=parsed._value)  # type: ignore[arg-type]
    listed = not parsed.is_sweep_override() or parsed.value_type == ValueType.SIMPLE_CHOICE_SWEEP
    return Override(key, text, _alternatives(parsed), prefix, searchable=not listed)


def _may_list(key: str, text: str) -> bool:
    return "," in text and key not in ("out", "name")


def _own_key(key: str) -> str:
    key = _SWEEPER_KEYS.get(key, key).removeprefix("hydra.sweeper.params.")
    if re.match(r"hydra[./]", key):
        raise ConfigError(
            f"{key} does not apply: results go to MLflow and to out=DIR, and sweeps run in "
            f"process. {choices_hint(key, _SWEEPER_KEYS)}"
        )
    return key.replace(".space.", ".")


def _uninterpolated(text: str) -> str:
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


@cache
def _parse(text: str) -> Parsed:
    return OverridesParser.create().parse_override(f"key={text}")


def _alternatives(parsed: Parsed) -> tuple[Any, ...]:
    if parsed.is_interval_sweep():
        return ()
    if not parsed.is_sweep_override():
        return (parsed.value(),)
    return tuple(parsed.sweep_iterator(Parsed._convert_value))


def read_dimension(key: str, written: Any, option: str | None = None) -> Dimension:
    """From a list of choices, or from Hydra's syntax such as `tag(log, interval(0.1, 100))`."""
    group, _, name = key.partition(".")
    try:
        parsed = None if isinstance(written, list) else _parse(str(written))
    except HydraException as error:
        reason = str(error).splitlines()[0]
        raise ConfigError(f"{key}: {written} is not in Hydra's sweep syntax: {reason}") from None
    if parsed is None or not isinstance(interval := parsed.value(), IntervalSweep):
        choices = _alternatives(parsed) if parsed else tuple(written)
        if not choices or any(isinstance(choice, list | dict) for choice in choices):
            raise ConfigError(f"{key}={written} must give single values to choose from.")
        for choice in choices:
            check_parameters({name: choice}, group)
        return Dimension(key, tuple(dict.fromkeys(choices)), option=option)
    low, high, log = interval.start or 0, interval.end or 0, "log" in interval.tags
    if low >= high or (log and low <= 0):
        raise ConfigError(f"{key}={written} must run from low to high, and above 0 if log.")
    try:
        check_parameters({name: high}, group)
    except ConfigError:
        # interval() gives floats, also for a key that takes whole numbers.
        if low % 1 or high % 1:
            raise
        low, high = int(low), int(high)
    for end in (low, high):
        check_parameters({name: end}, group)
    return Dimension(key, (), low, high, log, isinstance(high, int), option)

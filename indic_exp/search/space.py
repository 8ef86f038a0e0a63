"""What a study may change, and how far it may go."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from indic_exp.parameters import check_parameters
from indic_exp.pipeline.recipe import GROUPS, Recipe

#: A trial's values by config key. A group's own key, such as `model`, holds an option's name.
Values = dict[str, Any]

_DEFAULT_TRIALS = 50


@dataclass(frozen=True)
class Plan:
    """How to search: the `sweep` config group as a typed value."""

    name: str
    trials: int | None = None
    timeout: float | None = None
    objective: str = "accuracy"
    nested: bool = False
    prune: bool = False
    confirm: bool = False
    batch: int = 4
    points: int = 4

    def __post_init__(self) -> None:
        check_parameters(vars(self), "sweep")

    @property
    def most_trials(self) -> int | None:
        unlimited = self.timeout or self.name == "grid"
        return self.trials or (None if unlimited else _DEFAULT_TRIALS)


@dataclass(frozen=True)
class Dimension:
    """Either `choices`, or the interval from `low` to `high`."""

    key: str
    choices: tuple[Any, ...] = ()
    low: float = 0
    high: float = 0
    log: bool = False
    integer: bool = False
    #: The option of the key's group that this belongs to, where the study chooses among several.
    option: str | None = None

    @property
    def name(self) -> str:
        return f"{self.key} of {self.option}" if self.option else self.key

    def nearest(self, value: Any) -> Any:
        """The value itself if it lies in this dimension."""
        if not self.choices:
            return self.high if value is None else min(max(value, self.low), self.high)
        if value in self.choices:
            return self.choices[self.choices.index(value)]
        if all(type(item) in (int, float) for item in (value, *self.choices)):
            return min(self.choices, key=lambda choice: abs(choice - value))
        return self.choices[0]

    def grid(self, points: int) -> tuple[Any, ...]:
        if self.choices:
            return self.choices
        shares = [step / (points - 1) for step in range(points)]
        ratio, width = self.high / (self.low or 1), self.high - self.low
        values = [self.low * ratio**s if self.log else self.low + width * s for s in shares]
        rounded = [round(v) if self.integer else self.nearest(float(f"{v:.6g}")) for v in values]
        return tuple(dict.fromkeys(rounded))

    def __str__(self) -> str:
        if self.choices:
            return f"{self.name} in {', '.join(map(str, self.choices))}"
        return f"{self.name} from {self.low:g} to {self.high:g}{' (log)' if self.log else ''}"


@dataclass(frozen=True)
class Space:
    base: Recipe
    #: A choice among a group's options comes before the dimensions of those options.
    dimensions: tuple[Dimension, ...]
    #: The sections to choose from, by group and option.
    options: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)

    def draw(self, pick: Callable[[Dimension, Values], Any]) -> Values:
        """A trial's values; `pick` is asked for each dimension that applies, given those so far."""
        values: Values = {}
        for dimension in self.dimensions:
            if _applies(dimension, values):
                values[dimension.key] = pick(dimension, values)
        return values

    def drawn(self, values: Values) -> list[Dimension]:
        """The dimensions that a trial with these values drew from."""
        return [dimension for dimension in self.dimensions if _applies(dimension, values)]

    def recipe(self, values: Values) -> Recipe:
        sections = {group: self.options[group][values[group]] for group in values.keys() & GROUPS}
        return self.base.changed({**values, **sections})

    def default(self) -> Values:
        """The base recipe with every term kept, or the nearest to it that the space holds."""

        def pick(dimension: Dimension, values: Values) -> Any:
            group, _, name = dimension.key.partition(".")
            section = self.options[group][values[group]] if group in values else None
            usual = (section or getattr(self.base, group))[name or "name"]
            keeps_all = {"selector.keep": 1.0, "selector.threshold": 0, "selector.top_k": math.inf}
            if dimension.key == "selector.top_k" and dimension.choices:
                return max(dimension.choices)
            return dimension.nearest(keeps_all.get(dimension.key, usual))

        return self.draw(pick)

    @property
    def is_finite(self) -> bool:
        return all(dimension.choices for dimension in self.dimensions)

    def grid(self, points: int) -> Iterator[Values]:
        """Every combination once, starting with the one nearest to the default."""

        def extend(values: Values, rest: tuple[Dimension, ...]) -> Iterator[Values]:
            if not rest:
                yield values
            elif not _applies(rest[0], values):
                yield from extend(values, rest[1:])
            else:
                for value in rest[0].grid(points):
                    yield from extend({**values, rest[0].key: value}, rest[1:])

        default = self.default()
        nearest = self.draw(
            lambda d, _: Dimension(d.key, d.grid(points)).nearest(default.get(d.key))
        )
        others = (values for values in extend({}, self.dimensions) if values != nearest)
        return itertools.chain([nearest], others)


def _applies(dimension: Dimension, values: Values) -> bool:
    return dimension.option is None or values[dimension.key.partition(".")[0]] == dimension.option

"""The settings that decide what a model learns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.parameters import RULES, check_parameters

GROUPS = ("features", "selector", "model")
_CUT_OFFS = ("threshold", "keep", "top_k")


@dataclass(frozen=True)
class Recipe:
    """Each section holds its option's `name` and its keys, as the files in conf/ give them."""

    features: Mapping[str, Any]
    selector: Mapping[str, Any]
    model: Mapping[str, Any]
    seed: int = 0

    def __post_init__(self) -> None:
        for group, section in self.sections().items():
            check_parameters(section, group)
        for name in sorted(self.features.keys() - {"name", *RULES["features"]}):
            hint = choices_hint(name, RULES["features"])
            raise ConfigError(f"features.{name} is unknown. {hint}")
        if self.selects and not self.has_terms:
            raise ConfigError(
                f"selector={self.selector['name']} chooses among terms, and "
                f"features={self.features['name']} has none. Use features=hybrid or selector=none."
            )

    @property
    def selects(self) -> bool:
        return bool(self.selector.get("_target_"))

    @property
    def has_terms(self) -> bool:
        return "word_ngrams" in self.features

    def sections(self) -> dict[str, Mapping[str, Any]]:
        return {group: getattr(self, group) for group in GROUPS}

    def changed(self, values: Mapping[str, Any]) -> "Recipe":
        """A copy with keys such as `model.C` set; a group's own name takes a whole section."""
        sections = {group: dict(values.get(group, old)) for group, old in self.sections().items()}
        for key, value in values.items():
            group, _, name = key.partition(".")
            if name:
                set_key(sections[group], name, value)
        return Recipe(**sections, seed=self.seed)


def set_key(section: dict[str, Any], name: str, value: Any) -> None:
    """Setting one of a selector's cut-offs unsets the others."""
    if name in _CUT_OFFS and value is not None:
        section.update({other: None for other in _CUT_OFFS if other in section})
    section[name] = value


def rivals_of(name: str) -> tuple[str, ...]:
    """The keys that a value for `name` replaces, itself among them."""
    return _CUT_OFFS if name in _CUT_OFFS else (name,)

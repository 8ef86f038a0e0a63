"""Keys that would be ignored, refused with the likeliest fix."""

from typing import Any

from indic_exp.config.overrides import Override
from indic_exp.config.repository import Repository
from indic_exp.config.settings import TOP_LEVEL_KEYS, Settings
from indic_exp.errors import ConfigError, choices_hint
from indic_exp.pipeline.recipe import rivals_of


def check_typed(overrides: list[Override], repository: Repository) -> None:
    given = [o.key for o in overrides if o.values != (None,)]
    for key in given:
        group, _, name = key.partition(".")
        if name == "name" and repository.is_group(group):
            raise ConfigError(f"{key} only names the option. Choose one with {group}=NAME.")
        rivals = [f"{group}.{rival}" for rival in rivals_of(name)]
        if len(both := [rival for rival in rivals if rival in given]) > 1:
            raise ConfigError(f"Give {' or '.join(both)}, not both.")


def check_top_level(config: dict[str, Any], overrides: list[Override]) -> None:
    """A key of the user's own must be added with `+`, or be used in an interpolation."""
    added = {o.key.partition(".")[0] for o in overrides if o.prefix.startswith("+")}
    for key in sorted(config.keys() - {*TOP_LEVEL_KEYS, "paper"}, key=str):
        if key == "experiment":
            raise ConfigError("An experiment's file must start with the line # @package _global_")
        if key == "hydra":
            raise ConfigError(
                "A config's hydra section does not apply. Put lists on the command line with -m, "
                "and dimensions in the `space` of features, selector or model."
            )
        if key not in added and f"${{{key}" not in repr(config):
            raise ConfigError(f"The config has {key}. {choices_hint(key, TOP_LEVEL_KEYS)}")


def check_effect(job: Settings, overrides: list[Override]) -> None:
    typed = {override.key for override in overrides}
    if job.protocol.repeats > 1 and job.protocol.name != "cv" and not job.sweep:
        raise ConfigError(f"evaluation={job.protocol.name} has one split, so it has no repeats.")
    for key in sorted(typed & {"features.char_min", "features.char_unit"}):
        if not job.recipe.features.get("char_max") and not job.sweep:
            raise ConfigError(f"{key} needs character n-grams. Set features.char_max too.")


def unknown_key(override: Override, config: dict[str, Any], repository: Repository) -> Exception:
    group, _, name = override.key.partition(".")
    if name and repository.is_group(group) and (owners := repository.owners(group, name)):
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

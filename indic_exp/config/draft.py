"""One job's config: its options composed, then its keys set, pinned or made dimensions."""

from dataclasses import dataclass
from typing import Any

from indic_exp.config.overrides import Override
from indic_exp.config.repository import Overlay, Repository
from indic_exp.errors import ConfigError, choices_hint
from indic_exp.pipeline.recipe import GROUPS, rivals_of, set_key


@dataclass(frozen=True)
class Draft:
    config: dict[str, Any]
    applied: list[Override]
    #: Keys that were typed and that this job's options do not have.
    missing: set[str]


def draft(overrides: list[Override], repository: Repository) -> Draft:
    groups = [o for o in overrides if repository.is_group(o.key)]
    chosen = {o.key: o.values[0] for o in groups}
    overlay = repository.overlay(chosen.get("experiment"))
    config = repository.compose(chosen)
    selector_is_open = not (repository.stored or "selector" in {*chosen, *overlay.groups})
    if selector_is_open and "word_ngrams" not in config.get("features", {}):
        config = repository.compose({**chosen, "selector": "none"})
    keys = [o for o in overrides if o not in groups]
    in_recipe = [o for o in keys if o.key.partition(".")[0] in GROUPS]
    missing = {o.key for o in keys if o not in in_recipe and not _set(config, o)}

    sweep = config.get("sweep", {})
    if "among" in sweep:
        sweep["groups"] = _as_list(sweep.get("groups"))
        sweep["among"] = _among(sweep["among"], groups, chosen, repository)
    for group in config.keys() & GROUPS:
        among = sweep.get("among", {}).get(group, {})
        for option, section in [(chosen.get(group), config[group]), *among.items()]:
            if group not in sweep.get("groups", ()) and (group in chosen or not repository.stored):
                section.pop("space", None)
            _apply_overlay(section, group, option, overlay, repository)
        for override in in_recipe:
            if override.key.startswith(f"{group}."):
                found = [_set_in_recipe(s, override) for s in (config[group], *among.values())]
                missing |= set() if any(found) else {override.key}
    if "features.norm" not in {o.key for o in keys} and not overlay.sets("features.norm"):
        _normalize_for_kernels(config, repository)
    return Draft(config, [o for o in overrides if o.key not in missing], missing)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _among(
    written: Any, groups: list[Override], chosen: dict[str, Any], repository: Repository
) -> dict[str, dict[str, Any]]:
    """The sections that a study chooses from, by group and option."""
    if not isinstance(written or {}, dict):
        raise ConfigError("sweep.among takes options by group: sweep.among.model=[knn,c45].")
    among = dict(written or {})
    for override in groups:
        among[override.key] = list(override.values) if override.searchable else None
    sections = {}
    for group, names in among.items():
        if names and group not in GROUPS:
            raise ConfigError(f"sweep.among has {group}. {choices_hint(group, GROUPS)}")
        if isinstance(names, dict):
            sections[group] = names
        elif names:
            options = _as_list(names)
            sections[group] = {n: repository.compose({**chosen, group: n})[group] for n in options}
    return sections


def _apply_overlay(
    section: dict[str, Any], group: str, option: Any, overlay: Overlay, repository: Repository
) -> None:
    """Hydra has merged the experiment's keys in. Like typed ones, they pin their values, and
    apply only to the options that have them."""
    written = dict(overlay.keys.get(group) or {})
    searched = written.pop("space", None) or {}
    own = repository.compose({group: option})[group] if written and option else section
    for name, value in written.items():
        if name not in own and repository.owners(group, name):
            del section[name]
        elif name not in searched:
            _set_in_recipe(section, Override(f"{group}.{name}", "", (value,)))


def _normalize_for_kernels(config: dict[str, Any], repository: Repository) -> None:
    """The kernels' defaults and spaces are for unit vectors; on others they score at chance."""
    has_kernel = config.get("model", {}).keys() & {"gamma", "degree"}
    if has_kernel and config.get("features", {}).get("norm") == "none" and not repository.stored:
        config["features"]["norm"] = "cosine"


def _set(config: dict[str, Any], override: Override) -> bool:
    """False if the key does not exist and was not added with `+`."""
    *path, name = override.key.split(".")
    adds = override.prefix.startswith("+")
    for part in path:
        config = config.setdefault(part, {}) if adds else config.get(part, {})
        if not isinstance(config, dict):
            return False
    if name not in config and not adds and path != ["sweep", "among"]:
        return False
    config[name] = override.values[0]
    return True


def _set_in_recipe(section: dict[str, Any], override: Override) -> bool:
    """Either pins a key, taking it out of the search, or makes it a dimension."""
    name = override.key.partition(".")[2]
    if name not in section and not override.prefix.startswith("+"):
        return False
    for rival in rivals_of(name) if override.values != (None,) else (name,):
        section.get("space", {}).pop(rival, None)
    if override.searchable:
        section.setdefault(name, None)
        written = override.text if override.is_interval else list(override.values)
        section.setdefault("space", {})[name] = written
    else:
        set_key(section, name, override.values[0])
    return True

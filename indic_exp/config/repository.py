"""The config files, and Hydra's composition of them."""

import copy
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_repository import CachingConfigRepository
from hydra._internal.config_search_path_impl import ConfigSearchPathImpl
from hydra._internal.core_plugins import file_config_source, structured_config_source
from hydra._internal.defaults_list import create_defaults_list
from hydra._internal.sources_registry import SourcesRegistry
from hydra.core.config_store import ConfigStore
from hydra.core.object_type import ObjectType
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.utils import setup_globals
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.files import read_yaml
from indic_exp.resources import CONF, EXPERIMENTS

#: The groups in the built-in config's defaults list. Hydra wants a `+` before an unlisted one.
GROUPS = ("corpus", "features", "selector", "model", "evaluation", "sweep", "experiment")


@dataclass(frozen=True)
class Overlay:
    """What an experiment's own file says: its keys, and the groups whose option it chooses."""

    keys: dict[str, Any]
    groups: frozenset[str]

    def sets(self, key: str) -> bool:
        group, _, name = key.partition(".")
        return name in (self.keys.get(group) or {})


class Repository:
    """The user's folders come first, so that a file with a built-in's name replaces it.

    Hydra's public `compose` can do neither that nor skip Hydra's own settings, which take most
    of its time, and it would clash with a caller's own Hydra app. Hence the pinned internals.
    """

    def __init__(self, folders: Sequence[str] = (), primary: str = "config") -> None:
        paths = [Path(folder).expanduser().resolve() for folder in folders]
        for folder, path in zip(folders, paths, strict=True):
            if not path.is_dir():
                raise ConfigError(f"--config-dir {folder} is not a folder.")
        #: The primary config if it is complete in itself, as a run's config.yaml is.
        self.stored: dict[str, Any] | None = None
        named = [Path(primary).expanduser()] if primary.endswith(".yaml") else []
        named += [path / f"{primary.removesuffix('.yaml')}.yaml" for path in paths]
        if file := next(filter(Path.is_file, named), None):
            home, primary = file.resolve().parent, file.stem
            if "defaults" in (content := _load(file)):
                paths.insert(0, home)
            else:
                # A new run must neither overwrite the old one's files nor take its name.
                self.stored, primary = content | {"out": None, "name": None}, "config"
                paths = [path for path in paths if not (path / "config.yaml").exists()]
        self._open(paths, primary)

    def _open(self, folders: list[Path], primary: str) -> None:
        SourcesRegistry.instance().register(file_config_source.FileConfigSource)
        SourcesRegistry.instance().register(structured_config_source.StructuredConfigSource)
        search_path = ConfigSearchPathImpl()
        for folder in folders:
            search_path.append("command-line", f"file://{folder}")
        search_path.append("main", f"file://{CONF}")
        search_path.append("schema", "structured://")
        for file in EXPERIMENTS.glob("*.yaml"):
            ConfigStore.instance().store(file.stem, _load(file), "experiment", "_global_")
        self._loader = ConfigLoaderImpl(search_path)
        self._files = CachingConfigRepository(self._loader.repository)
        self._primary = primary
        self._composed: dict[tuple[str, ...], dict[str, Any]] = {}

    def is_group(self, key: str) -> bool:
        return "." not in key and self._files.group_exists(key)

    def options(self, group: str) -> list[str]:
        names = self._files.get_group_options(group, ObjectType.CONFIG)
        return [name for name in names if not name.startswith("_")]

    def owners(self, group: str, key: str) -> list[str]:
        """The options of a group that have this key."""
        return [o for o in self.options(group) if key in self.compose({group: o}).get(group, {})]

    def overlay(self, experiment: Any) -> Overlay:
        found = experiment and self._files.load_config(f"experiment/{experiment}.yaml")
        if not found:
            return Overlay({}, frozenset())
        groups = (getattr(entry, "group", "").lstrip("/") for entry in found.defaults_list or ())
        return Overlay(OmegaConf.to_container(found.config), frozenset(groups))  # type: ignore[arg-type]

    def compose(self, chosen: dict[str, Any]) -> dict[str, Any]:
        """The config with these options of its groups, as a plain dict that is the caller's."""
        for group, option in chosen.items():
            if option is not None and str(option) not in (options := self.options(group)):
                raise ConfigError(f"{group}={option} is unknown. {choices_hint(option, options)}")
        listed = GROUPS if chosen.keys() <= set(GROUPS) else self._listed_groups()
        choices = tuple(
            f"~{group}" if option is None else f"{'+' * (group not in listed)}{group}='{option}'"
            for group, option in chosen.items()
            if option is not None or group != "experiment"
        )
        if choices not in self._composed:
            self._composed[choices] = self._compose(choices)
        config = self._composed[choices]
        if self.stored:
            if "experiment" in chosen:
                raise ConfigError(
                    "experiment= does not go with a complete config in --config-name."
                )
            config = self.stored | {group: config.get(group) for group in chosen}
        return copy.deepcopy(config)

    def _listed_groups(self) -> Collection[str]:
        return create_defaults_list(
            self._files, self._primary, [], False, True
        ).overrides.known_choices

    def _compose(self, choices: tuple[str, ...]) -> Any:
        try:
            with warnings.catch_warnings(action="ignore"):
                overrides = OverridesParser.create().parse_overrides(list(choices))
                found = create_defaults_list(self._files, self._primary, overrides, False, False)
                config = self._loader._compose_config_from_defaults_list(
                    found.defaults, self._files
                )
        except (HydraException, OmegaConfBaseException, yaml.YAMLError, OSError, ValueError) as e:
            reason = str(e).partition("Config search path")[0].strip()
            raise ConfigError(f"The config cannot be composed: {reason}") from e
        return OmegaConf.to_container(config)


def _load(file: Path) -> dict[str, Any]:
    try:
        content = read_yaml(file)
    except yaml.YAMLError as error:
        raise ConfigError(f"{file} is not valid YAML: {error}") from error
    if not isinstance(content, dict):
        raise ConfigError(f"{file} holds no config keys.")
    return content


def resolve(config: dict[str, Any]) -> Any:
    """The config with every `${...}` replaced."""
    if "${" not in repr(config):
        return config
    setup_globals()
    try:
        return OmegaConf.to_container(OmegaConf.create(config), resolve=True)
    except OmegaConfBaseException as error:
        raise ConfigError(f"{error.full_key}: {str(error).splitlines()[0]}") from error

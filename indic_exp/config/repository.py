"""The config files, and Hydra's composition of them."""

import copy
import warnings
from collections.abc import Sequence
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
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.resources import CONF, EXPERIMENTS


class Repository:
    """The user's folders come first, so that a file with a built-in's name replaces it.

    Hydra's public `compose` can do neither that nor skip Hydra's own settings, which take most
    of its time, and it would clash with a caller's own Hydra app. Hence the pinned internals.
    """

    def __init__(self, folders: Sequence[str] = (), primary: str = "config") -> None:
        SourcesRegistry.instance().register(file_config_source.FileConfigSource)
        SourcesRegistry.instance().register(structured_config_source.StructuredConfigSource)
        search_path = ConfigSearchPathImpl()
        for folder in folders:
            if not (path := Path(folder).expanduser().resolve()).is_dir():
                raise ConfigError(f"--config-dir {folder} is not a folder.")
            search_path.append("command-line", f"file://{path}")
        search_path.append("main", f"file://{CONF}")
        search_path.append("schema", "structured://")
        for file in EXPERIMENTS.glob("*.yaml"):
            study = yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            ConfigStore.instance().store(file.stem, study, "experiment", "_global_")
        self._loader = ConfigLoaderImpl(search_path)
        self._files = CachingConfigRepository(self._loader.repository)
        self._primary = primary
        self._composed: dict[tuple[str, ...], dict[str, Any]] = {}

    def is_group(self, key: str) -> bool:
        return "." not in key and self._files.group_exists(key)

    def options(self, group: str) -> list[str]:
        names = self._files.get_group_options(group, ObjectType.CONFIG)
        return [name for name in names if not name.startswith("_")]

    def compose(self, chosen: dict[str, Any], added: Sequence[str] = ()) -> dict[str, Any]:
        """The config with these options of its groups, as a plain dict that is the caller's."""
        for group, option in chosen.items():
            if option is not None and str(option) not in (options := self.options(group)):
                raise ConfigError(f"{group}={option} is unknown. {choices_hint(option, options)}")
        choices = tuple(
            f"~{group}" if option is None else f"{'+' * (group in added)}{group}='{option}'"
            for group, option in chosen.items()
            if option is not None or group != "experiment"
        )
        if choices not in self._composed:
            self._composed[choices] = self._compose(choices)
        return copy.deepcopy(self._composed[choices])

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


def resolve(config: dict[str, Any]) -> Any:
    """The config with every `${...}` replaced."""
    if "${" not in repr(config):
        return config
    try:
        return OmegaConf.to_container(OmegaConf.create(config), resolve=True)
    except OmegaConfBaseException as error:
        raise ConfigError(f"{error.full_key}: {str(error).splitlines()[0]}") from error

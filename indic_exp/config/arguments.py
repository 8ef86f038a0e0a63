"""The flags that Hydra's users know, and the overrides among them."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from indic_exp.errors import ConfigError

if TYPE_CHECKING:
    from indic_exp.config.settings import Settings


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ConfigError(f"{message}. See {self.prog} --help.")


@dataclass(frozen=True)
class Arguments:
    overrides: list[str]
    multirun: bool
    config_dirs: list[str]
    config_name: str
    help: bool
    #: Show the config in place of running; `package` picks a part of it.
    cfg: str | None
    package: str | None

    def jobs(self) -> list["Settings"]:
        from indic_exp.config.jobs import compose_jobs

        return compose_jobs(self.overrides, self.multirun, self.config_dirs, self.config_name)


def read_arguments(arguments: Sequence[str]) -> Arguments:
    parser = Parser(prog="python -m indic_exp", add_help=False, allow_abbrev=False)
    parser.add_argument("overrides", nargs="*")
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-c", "--cfg", choices=["job"])
    parser.add_argument("-p", "--package")
    # The config that is shown is always resolved.
    parser.add_argument("--resolve", action="store_true")
    parser.add_argument("-cd", "--config-dir", "-cp", "--config-path", action="append", default=[])
    parser.add_argument("-cn", "--config-name", default="config")
    given = parser.parse_intermixed_args([str(argument) for argument in arguments])
    return Arguments(
        given.overrides,
        given.multirun,
        given.config_dir,
        given.config_name,
        given.help,
        given.cfg,
        given.package,
    )

"""Errors that are the user's to fix. The command line prints them without a traceback."""

import difflib
from collections.abc import Iterable


class IndicExpError(Exception):
    """Base class; the message names the cause and, where there is one, the fix."""


class ConfigError(IndicExpError, ValueError):
    """An option or value that does not exist, or a combination that makes no sense."""


class DataError(IndicExpError, ValueError):
    """Documents that cannot be found, read or learned from."""


class ModelError(IndicExpError):
    """A stored model that is missing, damaged, foreign or too new."""


class StoreError(IndicExpError):
    """A run store or output folder that cannot be used."""


def choices_hint(typed: object, choices: Iterable[object]) -> str:
    """The end of a message about a mistyped name: the nearest choice, then all of them."""
    names = [str(choice) for choice in choices]
    nearest = difflib.get_close_matches(str(typed), names, n=1)
    guess = f"Did you mean {nearest[0]}? " if nearest else ""
    return f"{guess}Choices: {', '.join(names)}."

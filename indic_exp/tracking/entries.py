"""What is written to a run, as plain values."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Entries:
    """Keys are ASCII, since MLflow refuses a vowel sign in one; real names go in the values."""

    params: dict[str, Any] = field(default_factory=dict)
    #: A list is a series, with a step for each value.
    metrics: dict[str, float | list[float]] = field(default_factory=dict)
    tags: dict[str, Any] = field(default_factory=dict)
    #: The `name`, `digest`, `source` and number of `documents`.
    dataset: dict[str, Any] | None = None


@dataclass(frozen=True)
class Child:
    """A finished run under another; its name is unique there."""

    name: str
    status: str
    entries: Entries

"""What a user can say about a file when its contents leave room for doubt."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """A column is a name, or a position counted from 1. `script` is an ISCII file's script."""

    text_column: str | int | None = None
    label_column: str | int | None = None
    group_column: str | int | None = None
    encoding: str | None = None
    script: str | None = None

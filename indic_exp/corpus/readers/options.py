"""What a user can say about a file, and what a reader has to say back."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """A column is a name, or a position counted from 1. `script` is an ISCII file's script."""

    text_column: str | int | None = None
    label_column: str | int | None = None
    group_column: str | int | None = None
    encoding: str | None = None
    script: str | None = None
    #: The name of the column that a model was trained on: the text, in a table that has it.
    trained_column: str | None = None


@dataclass(frozen=True)
class Skipped:
    """A row or file that was left out."""

    where: str
    reason: str


@dataclass
class Reading:
    """One reading of a path: its options, and the remarks gathered on the way."""

    options: ReadOptions
    labelled: bool
    notes: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def override(self, option: str, value: str) -> str:
        """An option as it is typed: a config key for a corpus, a flag for predict."""
        if self.labelled:
            return f"corpus.{option}={value}"
        return f"--{option.replace('_', '-')} {value}"

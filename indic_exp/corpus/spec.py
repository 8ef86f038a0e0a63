"""Which documents a run uses: the `corpus` config group as a typed value."""

import re
from dataclasses import dataclass
from pathlib import Path

from indic_exp.corpus.catalog import SPLITS, corpus_option, find_source
from indic_exp.errors import ConfigError, choices_hint

_TEXT_KEYS = ("language", "script", "family", "source", "path", "test_path", "encoding")


@dataclass(frozen=True)
class CorpusSpec:
    """conf/corpus/_base.yaml explains the fields."""

    language: str | None = None
    script: str | None = None
    languages: tuple[str, ...] = ()
    family: str | None = None
    source: str = "sample"
    path: str | None = None
    test_path: str | None = None
    splits: tuple[str, ...] | str | None = None
    join: int = 1
    per_category: int | None = None
    text_column: str | int | None = None
    label_column: str | int | None = None
    group_column: str | int | None = None
    encoding: str | None = None
    near_copies: bool = True

    def __post_init__(self) -> None:
        self._check_types()
        for split in self.named_splits:
            if split not in SPLITS:
                hint = choices_hint(split, [*SPLITS, "all"])
                raise ConfigError(f"corpus.splits has {split}, which is no split. {hint}")
        if self.path is None:
            self._check_source()
        elif self.languages:
            raise ConfigError(
                "corpus.languages draws on a source, so it does not go with corpus.path. To "
                "identify languages in your own file, give it the languages as its labels."
            )
        elif self.source != "sample":
            raise ConfigError(f"Give corpus.path or corpus.source={self.source}, not both.")

    @property
    def name(self) -> str:
        if self.path is not None:
            return "stdin" if self.path == "-" else _stem(self.path)
        if not self.languages:
            return str(self.language)
        members = corpus_option(self.family).get("languages", self.languages)
        if self.family and set(members) == set(self.languages):
            return self.family
        return "+".join(self.languages)

    @property
    def named_splits(self) -> tuple[str, ...]:
        """The splits that `splits` lists; none if it is unset or `all`."""
        splits = (self.splits,) if isinstance(self.splits, str) else self.splits or ()
        return () if self.all_splits else tuple(splits)

    @property
    def all_splits(self) -> bool:
        return self.splits in ("all", ("all",))

    def script_of(self, language: str | None) -> str | None:
        """The script that this corpus's documents in a language should be in, if it is known."""
        stated = None if self.languages else self.script
        return stated or corpus_option(language).get("script")

    def _check_types(self) -> None:
        for key in _TEXT_KEYS:
            value = getattr(self, key)
            # On the command line, a folder named 2024 arrives as a number.
            if type(value) is int:
                object.__setattr__(self, key, str(value))
            elif value == "" or not isinstance(value, str | None):
                raise ConfigError(f"corpus.{key} takes one name, not {value!r}.")
        for key in ("text_column", "label_column", "group_column"):
            if type(value := getattr(self, key)) not in (str, int, type(None)):
                raise ConfigError(f"corpus.{key} takes one name or position, not {value!r}.")
        for key in ("join", "per_category"):
            value = getattr(self, key)
            unset = value is None and key == "per_category"
            if not unset and (type(value) is not int or value < 1):
                raise ConfigError(f"corpus.{key} takes a whole number from 1 up, not {value!r}.")
        if not isinstance(self.near_copies, bool):
            raise ConfigError(f"corpus.near_copies takes true or false, not {self.near_copies!r}.")
        if not isinstance(self.splits, tuple | str | None):
            raise ConfigError(f"corpus.splits takes names such as [train,dev], not {self.splits}.")
        languages = self.languages or ()
        if not isinstance(languages, tuple) or not len(set(languages)) == len(languages) != 1:
            raise ConfigError(
                "corpus.languages takes two or more different languages, such as [hindi,marathi]."
            )

    def _check_source(self) -> None:
        if not self.languages and self.language is None:
            raise ConfigError("Give your documents with corpus.path, or a language with corpus=.")
        source = find_source(str(self.source))
        for language in self.languages or (self.language,):
            source.files(str(language))
        if source.sentence_column and self.group_column not in (None, source.sentence_column):
            raise ConfigError(
                f"{source.name} is grouped by {source.sentence_column}, so it takes no "
                "corpus.group_column."
            )


def _stem(path: str) -> str:
    """news for news.csv.gz, for news/ and for news/*.csv."""
    whole = Path(path).expanduser().resolve()
    if whole.is_dir():
        return whole.name or "corpus"
    file = whole.name.removesuffix(".gz").removesuffix(".zip")
    stem = Path(file).stem
    if whole.exists():
        return stem
    literal = [
        re.sub(r"\[.*?\]|[*?]", "", part).strip("_-. ") for part in (*whole.parts[1:-1], stem)
    ]
    return next(filter(None, reversed(literal)), "corpus")

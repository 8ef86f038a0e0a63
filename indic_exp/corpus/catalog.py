"""The languages and public sources that conf/ describes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.files import read_yaml
from indic_exp.resources import CONF

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class SourceFile:
    #: The same below the source's address and below its folder on disk.
    path: str
    #: "sha256:HEX", or "git:HEX" for a git blob id. A bundled file has none.
    checksum: str = ""


@dataclass(frozen=True)
class Source:
    name: str
    credit: str
    terms: str
    folder: str
    #: The files by language, then by split.
    languages: dict[str, dict[str, SourceFile]]
    #: Where to download them. Without one, they are bundled with the package.
    url: str | None = None
    #: The column that gives a sentence the same id in every language.
    sentence_column: str | None = None
    #: What every output of a run on this source must say.
    notice: str | None = None

    def files(self, language: str) -> dict[str, SourceFile]:
        if language in self.languages:
            return self.languages[language]
        others = [name for name in source_names() if language in find_source(name).languages]
        fix = " or ".join(f"corpus.source={name}" for name in others)
        hint = f"Use {fix}." if others else choices_hint(language, self.languages)
        raise ConfigError(f"The source {self.name} has no {language} documents. {hint}")


def source_names() -> list[str]:
    return sorted(path.stem for path in (CONF / "sources").glob("*.yaml"))


def find_source(name: str) -> Source:
    """A built-in source by name, or the user's own by the path of its YAML file."""
    if name in source_names():
        path = CONF / "sources" / f"{name}.yaml"
    elif name.endswith((".yaml", ".yml")):
        path = Path(name).expanduser()
    else:
        raise ConfigError(f"corpus.source={name} is unknown. {choices_hint(name, source_names())}")
    try:
        keys = read_yaml(path)
        languages = {
            language: {split: SourceFile(*entry) for split, entry in files.items()}
            for language, files in keys["languages"].items()
        }
        source = Source(name=path.stem, **{**keys, "languages": languages})
    except (OSError, ValueError, TypeError, KeyError, AttributeError, yaml.YAMLError) as error:
        raise ConfigError(f"{path} does not describe a source: {error}") from error
    for files in languages.values():
        for split, file in files.items():
            checked = not source.url or str(file.checksum).startswith(("sha256:", "git:"))
            if split not in SPLITS or not checked:
                raise ConfigError(
                    f"In {path}, each of {', '.join(SPLITS)} takes [FILE, sha256:HEX] or "
                    f"[FILE, git:HEX]; {split} has {file.path}."
                )
    return source


@cache
def corpus_option(name: str | None) -> dict[str, Any]:
    """What conf/corpus/<name>.yaml sets; nothing if there is no such file."""
    path = CONF / "corpus" / f"{name}.yaml"
    return read_yaml(path) if path.is_file() else {}

"""Which files make up a corpus, the role of each, and reading them."""

from dataclasses import dataclass, replace

from indic_exp.corpus.catalog import SPLITS, Source
from indic_exp.corpus.download import local_files
from indic_exp.corpus.readers.labelled import LabelledRows, read_labelled
from indic_exp.corpus.readers.options import ReadOptions
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError


@dataclass(frozen=True)
class Part:
    """One split, in one language."""

    #: Tells it from the corpus's other parts.
    name: str
    role: str
    #: Under language identification, the label of all its documents.
    label: str | None
    rows: LabelledRows


def read_parts(spec: CorpusSpec, source: Source | None, held_out: tuple[str, ...]) -> list[Part]:
    """The training pool's parts, then the held-out ones. No other file is touched."""
    languages = [str(language) for language in spec.languages or (spec.language,)]
    offered = [set(source.files(language)) for language in languages] if source else [{"train"}]
    available = set.intersection(*offered) | ({"test"} if spec.test_path else set())
    roles = _roles(spec, [split for split in SPLITS if split in available], held_out)
    own_paths = {"train": spec.path, "test": spec.test_path}
    parts = [
        Part(split, role, None, read_labelled(path, _options(spec, spec.language)))
        for split, role in roles.items()
        if (path := own_paths.get(split))
    ]
    if source:
        rest = {split: role for split, role in roles.items() if not own_paths.get(split)}
        parts = _source_parts(spec, source, languages, rest) + parts
    return sorted(parts, key=lambda part: SPLITS.index(part.role))


def _roles(spec: CorpusSpec, available: list[str], held_out: tuple[str, ...]) -> dict[str, str]:
    """The role of each split that is needed."""
    wanted = spec.named_splits or (("train",) if held_out else ("train", "dev"))
    pool = [split for split in available if spec.all_splits or split in wanted]
    if not pool or set(spec.named_splits) - set(available):
        raise ConfigError(
            f"{spec.path or f'The source {spec.source}'} has no "
            f"{next(split for split in wanted if split not in available)} split. "
            f"Set corpus.splits to any of: {', '.join(available)}."
        )
    outside = [split for split in available if split in held_out and split not in pool]
    return dict.fromkeys(pool, "train") | {split: split for split in outside}


def _source_parts(
    spec: CorpusSpec, source: Source, languages: list[str], roles: dict[str, str]
) -> list[Part]:
    needed = [(split, language) for split in roles for language in languages]
    paths = local_files(source, [source.files(lang)[split] for split, lang in needed])
    parts = []
    for (split, language), path in zip(needed, paths, strict=True):
        # The user's columns and encoding describe the user's file, where there is one.
        options = ReadOptions() if spec.test_path else _options(spec, language)
        if source.sentence_column:
            options = replace(options, group_column=source.sentence_column)
        label = language if spec.languages else None
        name = f"{language}/{split}" if label else split
        parts.append(Part(name, roles[split], label, read_labelled(str(path), options)))
    return parts


def _options(spec: CorpusSpec, language: str | None) -> ReadOptions:
    return ReadOptions(
        text_column=spec.text_column,
        label_column=spec.label_column,
        group_column=spec.group_column,
        encoding=spec.encoding,
        script=spec.script_of(language),
    )

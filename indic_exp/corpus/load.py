"""From a corpus's config to its documents: read, tidy, group and audit."""

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array
from indic_exp.corpus.audit import Audit
from indic_exp.corpus.catalog import find_source
from indic_exp.corpus.corpus import Corpus
from indic_exp.corpus.documents import Documents
from indic_exp.corpus.groups import (
    audit_conflicts,
    drop_held_out_from_training,
    find_groups,
    tied_pairs,
)
from indic_exp.corpus.join import join, joined_numbers, past_cap
from indic_exp.corpus.labels import audit_labels, merge_labels, require_two_categories
from indic_exp.corpus.parts import Part, read_parts
from indic_exp.corpus.script_check import audit_scripts, check_script_name
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import DataError
from indic_exp.text.tokens import tokenize_all


def load_corpus(spec: CorpusSpec, held_out: tuple[str, ...] = ()) -> Corpus:
    """The training pool, and those of the splits in `held_out` that exist outside it."""
    check_script_name(spec)
    source = None if spec.path else find_source(spec.source)
    parallel = bool(source and source.sentence_column)
    audit = Audit()
    parts = read_parts(spec, source, held_out)
    if spec.test_path and all(part.name != "test" for part in parts):
        audit.add(
            "note", [(spec.test_path, "corpus.test_path is used by evaluation=holdout only.")]
        )
    documents = _drop_wordless(_gather(parts, audit), audit)
    audit_conflicts(documents, audit)
    documents = drop_held_out_from_training(documents, audit)
    documents, ties = _shape(documents, spec, parallel and bool(spec.languages), audit)
    require_two_categories(documents.labels, documents.roles, audit)
    if emptied := {part.role for part in parts} - set(documents.roles.tolist()):
        raise DataError("\n".join([f"No {min(emptied)} document is left.", *audit.summary()]))
    audit_labels(documents.ids, documents.labels, documents.roles, audit)
    audit_scripts(documents, spec, audit)
    groups = find_groups(documents, ties, spec.near_copies, audit)
    units = np.array([f"group {group}" for group in groups.tolist()], dtype=object)
    if parallel:
        units = np.where(documents.ties == "", units, documents.ties)
    return Corpus(
        name=spec.name,
        language=None if spec.languages else spec.language,
        source=source.name if source else "file",
        notice=source.notice if source else None,
        ids=documents.ids,
        labels=documents.labels,
        texts=documents.texts,
        tokens=documents.tokens,
        roles=documents.roles,
        groups=groups,
        units=units,
        audit=audit,
    )


def _gather(parts: list[Part], audit: Audit) -> Documents:
    """The parts as one table. Labels are checked first, since tokenizing takes long."""
    labels: list[str] = []
    ties: list[str] = []
    for part in parts:
        rows, prefix = part.rows, f"{part.name}: " if len(parts) > 1 else ""
        labels += [part.label] * len(rows.ids) if part.label else rows.labels
        ties += rows.groups or [""] * len(rows.ids)
        audit.add("note", [(part.name, note) for note in rows.notes])
        audit.add("skipped", [(prefix + skip.where, skip.reason) for skip in rows.skipped])
    sizes = [len(part.rows.ids) for part in parts]
    roles = np.array([part.role for part in parts], dtype=object).repeat(sizes)
    merged = merge_labels(labels, roles, audit)
    require_two_categories(merged, roles, audit)
    chunks = [part.rows.texts for part in parts]
    texts = pa.concat_arrays(chunks) if len(chunks) > 1 else chunks[0]
    return Documents(
        _distinct_ids(parts),
        merged,
        roles,
        np.array(ties, dtype=object),
        texts,
        tokenize_all(texts),
    )


def _distinct_ids(parts: list[Part]) -> Array:
    """The files' own ids, behind the name of their part where two parts share one."""
    ids = [id_ for part in parts for id_ in part.rows.ids]
    if len(parts) > 1 and len(set(ids)) < len(ids):
        ids = [f"{part.name}/{id_}" for part in parts for id_ in part.rows.ids]
    return np.array(ids, dtype=object)


def _drop_wordless(documents: Documents, audit: Audit) -> Documents:
    wordless = np.diff(documents.tokens.offsets) == 0
    audit.add("skipped", [(id_, "the text has no words") for id_ in documents.ids[wordless]])
    return documents.without(wordless)


def _shape(
    pieces: Documents, spec: CorpusSpec, aligned: bool, audit: Audit
) -> tuple[Documents, tuple[Array, Array]]:
    """The documents after `join` and `per_category`, and the pairs of them that share a group."""
    rows = np.arange(len(pieces))
    numbers = joined_numbers(pieces, spec.join, aligned, audit) if spec.join > 1 else rows
    kept = numbers >= 0
    if spec.per_category:
        heads = rows[numbers == rows]
        surplus = heads[past_cap(pieces.labels[heads], pieces.roles[heads], spec.per_category)]
        over = np.isin(numbers, surplus)
        audit.add("over_cap", zip(pieces.ids[over], pieces.labels[over], strict=True))
        kept &= ~over
    if spec.join == 1:
        documents = pieces.without(~kept)
        return documents, tied_pairs(documents.ties, np.arange(len(documents)))
    pieces = pieces.take(rows[kept][numbers[kept].argsort(kind="stable")])
    lengths = np.unique(numbers[kept], return_counts=True)[1]
    return join(pieces, lengths), tied_pairs(pieces.ties, np.arange(len(lengths)).repeat(lengths))

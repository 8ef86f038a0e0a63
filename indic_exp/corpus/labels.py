"""One spelling for each category, and refusing labels that nothing can be learned from."""

import re
from collections import Counter

import numpy as np

from indic_exp import limits
from indic_exp.arrays import Array
from indic_exp.corpus.audit import Audit
from indic_exp.errors import DataError
from indic_exp.text.tokenize import tokenize

_TINY = 5
_SEPARATOR = re.compile(r"[,;|/+&]")


def merge_labels(labels: list[str], roles: Array, audit: Audit) -> Array:
    """Labels that differ in case, spacing or Unicode form, in their commonest training spelling."""
    spellings = Counter(labels)
    in_training = Counter(labels[: np.count_nonzero(roles == "train")])
    chosen: dict[str, str] = {}
    merged = {}
    for spelling in sorted(spellings, key=lambda spelling: -in_training[spelling]):
        merged[spelling] = chosen.setdefault(_key(spelling), " ".join(spelling.split()))
        if len(chosen) > limits.CATEGORIES:
            break
    _refuse_ids(len(chosen) if len(merged) == len(spellings) else len(spellings), labels)
    audit.add(
        "merged_label",
        [(old, f"{spellings[old]:,} read as {new}") for old, new in merged.items() if old != new],
    )
    return np.array([merged[label] for label in labels], dtype=object)


def require_two_categories(labels: Array, roles: Array, audit: Audit) -> None:
    categories = set(labels[roles == "train"].tolist())
    if len(categories) < 2:
        found = f"All have the label {categories.pop()}." if categories else "There are none."
        lines = [f"Training needs documents in two or more categories. {found}", *audit.summary()]
        raise DataError("\n".join(lines))


def audit_labels(ids: Array, labels: Array, roles: Array, audit: Audit) -> None:
    sizes = Counter(labels[roles == "train"].tolist())
    held_out = Counter(labels[roles != "train"].tolist())
    audit.add(
        "tiny_category",
        [(label, f"{size} to train on") for label, size in sizes.items() if size < _TINY],
    )
    audit.add(
        "unseen_category",
        [(label, f"{size:,} held out") for label, size in held_out.items() if label not in sizes],
    )
    keys = {label: _key(label) for label in sizes | held_out}
    known = set(keys.values())
    several = {label for label, key in keys.items() if _holds_several(key, known)}
    if several:
        audit.add(
            "several_labels", [row for row in zip(ids, labels, strict=True) if row[1] in several]
        )


def _key(label: str) -> str:
    return "".join(tokenize(label, whitespace_only=True))


def _holds_several(key: str, known: set[str]) -> bool:
    """science/technology is one label, unless science or technology is also a label by itself."""
    names = [name for part in _SEPARATOR.split(key) if (name := part.strip("[]()'\""))]
    return len(names) > 1 and ("|" in key or ";" in key or not known.isdisjoint(names))


def _refuse_ids(categories: int, labels: list[str]) -> None:
    documents = len(labels)
    examples = ", ".join(label[:30] for label in labels[:3])
    fix = "Name the column of categories with corpus.label_column."
    if categories == documents > 2 or categories > max(documents / 2, 20):
        raise DataError(
            f"The labels look like ids: {documents:,} documents have {categories:,} different "
            f"ones ({examples}, …). {fix}"
        )
    if categories > limits.CATEGORIES:
        raise DataError(
            f"There are {categories:,} different labels ({examples}, …), and the limit is "
            f"{limits.CATEGORIES:,} categories. {fix}"
        )

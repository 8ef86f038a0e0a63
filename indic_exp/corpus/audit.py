"""What was skipped, changed or found suspect while a corpus was loaded."""

from collections.abc import Iterable
from dataclasses import dataclass, field

# Each kind of finding, in the summary's order, and how the summary introduces its count.
_HEADINGS = {
    "note": "",
    "skipped": "Rows skipped",
    "merged_label": "Label spellings merged",
    "several_labels": "Documents that seem to have several labels, read as one",
    "tiny_category": "Tiny categories",
    "unseen_category": "Held-out categories with no training document",
    "other_script": "Documents mostly in another script",
    "held_out_copy": "Training documents dropped as equal to a held-out one",
    "held_out_group": "Training documents dropped as in a held-out one's group",
    "held_out_near_copy": "Held-out documents with a near copy in training",
    "duplicate": "Duplicates, kept in one fold",
    "conflict": "Documents with the same text but different labels",
    "near_copy": "Near copies, kept in one fold",
    "boilerplate": "Documents alike only in text that many share, not taken for copies",
    "large_group": "Groups large enough to unbalance the folds",
    "not_joined": "Documents left out of corpus.join",
    "over_cap": "Documents past corpus.per_category",
}
_EXAMPLE_CHARACTERS = 90


@dataclass
class Audit:
    #: For each kind, what it was found in (a document's id, a row or a label) and the detail.
    findings: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def add(self, kind: str, found: Iterable[tuple[str, str]]) -> None:
        if entries := list(found):
            self.findings.setdefault(kind, []).extend(entries)

    def count(self, kind: str) -> int:
        return len(self.findings.get(kind, ()))

    def summary(self) -> list[str]:
        """The notes, then a line with a count and an example for each kind that was found."""
        lines: list[str] = []
        for kind, entries in self._in_order():
            if kind == "note":
                lines += dict.fromkeys(detail for _, detail in entries)
                continue
            example = ": ".join(entries[0])
            if len(example) > _EXAMPLE_CHARACTERS:
                example = example[:_EXAMPLE_CHARACTERS] + "…"
            more = "; …" if len(entries) > 1 else ""
            lines.append(f"{_HEADINGS[kind]}: {len(entries):,} ({example}{more})")
        return lines

    def rows(self) -> list[dict[str, str]]:
        return [
            {"kind": kind, "id": where, "detail": detail}
            for kind, entries in self._in_order()
            for where, detail in entries
        ]

    def _in_order(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return sorted(self.findings.items(), key=lambda item: list(_HEADINGS).index(item[0]))

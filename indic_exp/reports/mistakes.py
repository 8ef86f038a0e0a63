"""What a report shows of single documents: confident mistakes, and labels to check."""

from itertools import groupby

import numpy as np
import pyarrow as pa
import regex
from markupsafe import Markup

from indic_exp.arrays import Array
from indic_exp.evaluation.confidence import DOUBTED_BELOW, Confidence
from indic_exp.evaluation.result import Result
from indic_exp.pipeline.explain import deciding_words
from indic_exp.reports.page import Block, heading, listed
from indic_exp.reports.tables import Table, shortened
from indic_exp.text.tokenize import tokenize, tokenize_each

_MISTAKES = 12
_DOUBTED = 12
#: A longer text is cut down to its opening and the deciding words' surroundings.
_WHOLE_WORDS = 50
_CONTEXT_WORDS = 4
_OPENING_WORDS = 10
_EXPLAINED_CHARACTERS = 50_000
_WORD = regex.compile(r"([\p{L}\p{M}\p{Nd}\p{Cf}]+)")


def mistakes_section(result: Result, confidence: Confidence) -> list[Block]:
    mistakes = confidence.mistakes()
    if not len(mistakes):
        return [heading("The most confident mistakes"), "No answer was wrong."]
    outcome, shown = result.outcome, mistakes[:_MISTAKES]
    texts = [_text(result, position, _EXPLAINED_CHARACTERS) for position in shown]
    card = Markup(
        '<div class="mistake"><p>Labelled <b dir="auto">{}</b>, predicted <b dir="auto">{}</b> '
        'with confidence {:.0%} <span class="note">· id <bdi>{}</bdi>{}</span></p>'
        '<p dir="auto">{}</p></div>'
    )
    cards = [
        card.format(
            shortened(outcome.categories[outcome.truth[position]], 60),
            shortened(outcome.categories[outcome.predicted[position]], 60),
            confidence.of_best[position],
            shortened(result.corpus.ids[outcome.rows[position]], 80),
            Markup(" · decided by ") + listed(shortened(w, 40) for w in words) if words else "",
            marked_excerpt(text, words),
        )
        for position, text, words in zip(shown, texts, _words(result, shown, texts), strict=True)
    ]
    return [
        heading("The most confident mistakes"),
        f"{len(shown)} of {len(mistakes):,} wrong answers. The marked words spoke most for the "
        "wrong category, in the model that gave the answer.",
        *cards,
    ]


def marked_excerpt(text: str, words: list[str]) -> Markup:
    """The text as it was written, with these normalized words marked, cut down around them."""
    pieces = _WORD.split(text)
    written, gaps = pieces[1::2], pieces[2::2]
    wanted = set(tokenize(" ".join(words)))
    tokens, counts = tokenize_each(written)
    owners = np.arange(len(written)).repeat(counts).tolist()
    hits = [(token, place) for token, place in zip(tokens, owners, strict=True) if token in wanted]
    marked, firsts = {place for _, place in hits}, dict(reversed(hits)).values()
    shown = np.zeros(len(written), dtype=bool)
    shown[: _OPENING_WORDS if hits and len(written) > _WHOLE_WORDS else _WHOLE_WORDS] = True
    for place in firsts:
        shown[max(place - _CONTEXT_WORDS, 0) : place + _CONTEXT_WORDS + 1] = True
    parts = [shortened(pieces[0], 20)]
    for is_shown, places in groupby(range(len(written)), shown.tolist().__getitem__):
        for place in places if is_shown else ():
            word = shortened(written[place], 60)
            parts.append(Markup("<mark>{}</mark>").format(word) if place in marked else word)
            parts.append(shortened(gaps[place], 20))
        parts += [] if is_shown else ["… "]
    return Markup().join(parts)


def doubted_table(result: Result, confidence: Confidence) -> pa.Table:
    """The content of label_errors.csv."""
    outcome, doubted = result.outcome, confidence.doubted_labels()
    return pa.table(
        {
            "id": result.corpus.ids[outcome.rows[doubted]],
            "label": outcome.categories[confidence.truth[doubted]],
            "suggested": outcome.categories[confidence.best[doubted]],
            "label_probability": confidence.like_label[doubted].round(6),
            "suggested_probability": confidence.likeness[doubted].max(axis=1).round(6),
        }
    )


def doubted_section(result: Result, confidence: Confidence) -> list[Block]:
    table = doubted_table(result, confidence)
    if not len(table):
        return [heading("Likely label errors"), "No label stands out as wrong."]
    shown = zip(table[:_DOUBTED].to_pylist(), confidence.doubted_labels(), strict=False)
    rows = [
        [
            *(shortened(row[key], 40) for key in ("id", "label", "suggested")),
            shortened(_text(result, position, 200), 130),
            f"{row['label_probability']:.1%}",
        ]
        for row, position in shown
    ]
    return [
        heading("Likely label errors"),
        f"{len(rows)} of {len(table):,} in label_errors.csv. Each looks typical of another "
        f"category, and its own label gets a probability under {DOUBTED_BELOW:.0%}. Some are only "
        "hard, so read a document before you relabel it.",
        Table(
            "", ["id", "label", "suggested", "text", "label's probability"], rows, text_columns=4
        ),
    ]


def _text(result: Result, position: int, characters: int) -> str:
    return result.corpus.texts[int(result.outcome.rows[position])].as_py()[:characters]


def _words(result: Result, positions: Array, texts: list[str]) -> list[list[str]]:
    outcome = result.outcome
    found: list[list[str]] = [[] for _ in texts]
    fits, answers = outcome.fit_numbers[positions], outcome.categories[outcome.predicted[positions]]
    for number in np.unique(fits):
        if (pipeline := outcome.fits[number].pipeline) is not None:
            own = np.flatnonzero(fits == number)
            shown, alone = [texts[i] for i in own], not result.model.counts_terms_only
            weighted = deciding_words(pipeline, shown, answers[own].tolist(), alone=alone)
            for place, words in zip(own, weighted, strict=True):
                found[place] = [word for word, _ in words]
    return found

"""What a report shows of each category: its scores, its words, and what it is taken for."""

import numpy as np
from markupsafe import Markup

from indic_exp.arrays import Array
from indic_exp.evaluation.metrics import category_scores
from indic_exp.evaluation.result import Result
from indic_exp.pipeline.explain import strongest_words
from indic_exp.reports.page import Block, heading, listed, side_by_side
from indic_exp.reports.tables import Table, shortened

_MOST_ROWS = 200
_MOST_IN_MATRIX = 50
#: Up to this many categories, the matrix has room for their names above its columns.
_NAMED_COLUMNS = 12
_CONFUSIONS = 8


def categories_section(result: Result) -> list[Block]:
    confusion = result.outcome.confusion
    names = [shortened(name, 40) for name in result.outcome.categories]
    largest = np.argsort(-confusion.sum(axis=1), kind="stable")
    matrix = confusion_table(confusion, names, largest[:_MOST_IN_MATRIX])
    pairs = _confusions(confusion, names)
    repeated = len(result.outcome.rows) > result.figures["scored_documents"]
    return [
        heading("Categories"),
        *(["A document counts once in each repeat."] if repeated else []),
        _scores(result, names, largest[:_MOST_ROWS]),
        *([matrix, *pairs] if len(names) > _NAMED_COLUMNS else [side_by_side(matrix, *pairs)]),
    ]


def confusion_table(confusion: Array, names: list[str], shown: Array) -> Markup:
    """Each cell is shaded by its share of its row."""
    numbered = len(shown) > _NAMED_COLUMNS
    headers = [str(n) if numbered else names[code] for n, code in enumerate(shown, start=1)]
    counts, totals = confusion[np.ix_(shown, shown)], confusion[shown].sum(axis=1)
    rejected = confusion[shown, -1]
    for name, extra in (("other", totals - counts.sum(axis=1) - rejected), ("rejected", rejected)):
        if extra.any():
            headers.append(f"({name})")
            counts = np.column_stack([counts, extra])
    turned = Markup("<span>{}</span>")
    upright = sum(map(len, headers)) <= 40
    top = Markup().join(
        Markup("<th>{}</th>").format(
            h if upright or (numbered and h.isdigit()) else turned.format(h)
        )
        for h in headers
    )
    rows = []
    for place, (code, row) in enumerate(zip(shown, counts.tolist(), strict=True)):
        cells = "".join(_cell(n, totals[place], column == place) for column, n in enumerate(row))
        name = Markup("<bdi>{}</bdi> <b>{}</b>").format(names[code], place + 1 if numbered else "")
        rows.append(Markup("<tr><th>{}</th>{}</tr>").format(name, Markup(cells)))
    cut = f" These are the {len(shown)} largest; confusion.csv has all." * (len(shown) < len(names))
    return Markup(
        '<h3>Confusion matrix</h3><div class="wide"><table class="confusion{}">'
        "<thead><tr><th></th>{}</tr></thead><tbody>{}</tbody></table></div>"
        '<p class="note">Rows are labels, and columns are predictions.{}</p>'
    ).format(" many" * numbered, top, Markup("\n").join(rows), cut)


def _cell(count: int, total: int, is_right: bool) -> str:
    if not count:
        return "<td></td>"
    colour, strength = "0,114,178" if is_right else "213,94,0", 0.6 * (count / total) ** 0.6
    return f'<td style="background:rgba({colour},{strength:.2f})">{count}</td>'


def _scores(result: Result, names: list[str], shown: Array) -> Table:
    corpus, train = result.corpus, result.final.split.train
    labels = np.full(len(corpus), "", dtype=object)
    labels[train] = corpus.labels[train]
    words = strongest_words(result.model.pipeline, corpus.texts, labels, top=8)
    each = category_scores(result.outcome.confusion)
    rows = [
        [
            names[code],
            listed(shortened(word, 40) for word in words.get(result.outcome.categories[code], [])),
            *(f"{100 * each[key][code]:.1f}" for key in ("precision", "recall", "f1")),
            f"{each['support'][code]:,}",
        ]
        for code in shown
    ]
    more = len(names) - len(shown)
    notes = [f"{more:,} smaller categories are in metrics.json."] if more else []
    headers = ["category", "strongest words", "precision", "recall", "F1", "scored"]
    return Table("", headers, rows, notes, text_columns=2)


def _confusions(confusion: Array, names: list[str]) -> list[Table]:
    wrong = confusion[:, :-1].copy()
    np.fill_diagonal(wrong, 0)
    labels, predicted = wrong.nonzero()
    commonest = np.argsort(-wrong[labels, predicted], kind="stable")[:_CONFUSIONS]
    rows = [
        [names[a], names[b], f"{wrong[a, b]:,}", f"{wrong[a, b] / confusion[a].sum():.0%}"]
        for a, b in zip(labels[commonest], predicted[commonest], strict=True)
    ]
    headers = ["label", "taken for", "times", "of the label"]
    return [Table("Commonest confusions", headers, rows, text_columns=2)] if rows else []

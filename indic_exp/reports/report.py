"""A run's report.html."""

import math
from statistics import fmean, stdev

import numpy as np
from markupsafe import Markup

from indic_exp.evaluation.confidence import Confidence
from indic_exp.evaluation.intervals import Estimate, estimate
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.scored import METRICS, Scored, majority_baseline
from indic_exp.reports.categories import categories_section
from indic_exp.reports.mistakes import doubted_section, mistakes_section
from indic_exp.reports.more_labels import learning_curve_plot, more_labels_answer
from indic_exp.reports.page import Block, bullets, folded, heading, page, side_by_side
from indic_exp.reports.plots import Axis, Series, chart
from indic_exp.reports.study import study_section
from indic_exp.reports.tables import Table, shortened

_COVERAGES = (1, 0.9, 0.75, 0.5, 0.25)
_MOST_AUDIT_LINES = 60


def render_report(result: Result, confidence: Confidence, config: str) -> str:
    """`config` is the text of config.yaml."""
    blocks = _scores_section(result)
    if result.search:
        blocks += study_section(result.search, result.corpus.notice)
    blocks += [
        *categories_section(result),
        *_coverage_section(result, confidence),
        *mistakes_section(result, confidence),
        *doubted_section(result, confidence),
        *_curve_section(result),
        *_data_section(result),
        folded("Config", config),
    ]
    return page(result.name, blocks, result.corpus.notice)


def spread_of_repeats(result: Result) -> str | None:
    """How far accuracy moves when the folds are dealt anew; None without repeats."""
    outcome = result.outcome
    repeats = np.array([fit.split.repeat for fit in outcome.fits])[outcome.fit_numbers]
    if not repeats.any():
        return None
    each = (
        np.bincount(repeats, outcome.truth == outcome.predicted) / np.bincount(repeats)
    ).tolist()
    return (
        f"Over {len(each)} repeats, accuracy ran from {min(each):.1%} to {max(each):.1%} "
        f"(mean {fmean(each):.1%}, standard deviation {100 * stdev(each):.1f} points)."
    )


def _scores_section(result: Result) -> list[Block]:
    figures, scored = result.figures, Scored.of(result.outcome, result.corpus)
    rejects = figures["coverage"] < 1
    shown = ["accuracy", "macro_f1", *(["precision", "coverage", "f_measure"] if rejects else [])]
    tiles = [_tile(METRICS[metric], estimate([scored], metric)) for metric in shown]
    baseline = estimate([majority_baseline(result.outcome, scored)], "accuracy")
    tiles.append(_tile("Majority baseline", baseline))
    blocks: list[Block] = [
        f"{result.method}: {figures['scored_documents']:,} documents scored, in "
        f"{len(result.outcome.categories):,} categories. The final model has "
        f"{figures['features']:,} features, from {figures['training_documents']:,} documents.",
        Markup('<div class="tiles">{}</div>').format(Markup().join(tiles)),
    ]
    if rejects:
        blocks.append(
            "Accuracy counts a rejected document as wrong, and precision leaves it out. Had every "
            f"document been given its best category, accuracy would be "
            f"{figures['argmax_accuracy']:.1%}."
        )
    if spread := spread_of_repeats(result):
        blocks.append(spread)
    elif scored.is_cross_validated:
        each = ", ".join(f"{fold['accuracy']:.1%}" for fold in result.fold_figures)
        blocks.append(f"Accuracy by fold: {each}.")
    return blocks


def _tile(name: str, score: Estimate) -> Markup:
    return Markup("<div>{}<b>{:.1%}</b><small>95% interval {:.1%} to {:.1%}</small></div>").format(
        name, score.value, score.low, score.high
    )


def _coverage_section(result: Result, confidence: Confidence) -> list[Block]:
    coverage, precision, least = confidence.precision_by_coverage()
    drawn = np.unique(coverage.searchsorted(np.linspace(0.05, 1, 96)))
    points = coverage[drawn].tolist(), precision[drawn].tolist()
    series = [Series("by confidence", *points, "curve" if len(drawn) > 20 else "line")]
    if 0 < result.figures["coverage"] < 1:
        own = [result.figures["coverage"]], [result.figures["precision"]]
        series.append(Series("this run's decision rule", *own))
    rows = [
        [f"{math.floor(1000 * least[i]) / 1000:.3f}", f"{coverage[i]:.1%}", f"{precision[i]:.1%}"]
        for i in dict.fromkeys(coverage.searchsorted(_COVERAGES).tolist())
    ]
    across, up = Axis("coverage", percent=True), Axis("precision", percent=True)
    return [
        heading("When to trust it"),
        side_by_side(
            chart("Precision against coverage", series, across, up, result.corpus.notice),
            Table(
                "If only the surest documents are answered",
                ["confidence at least", "coverage", "precision"],
                rows,
                ["Confidence is the best category's probability. Pass the rest to a person."],
                text_columns=0,
            ),
        ),
    ]


def _curve_section(result: Result) -> list[Block]:
    title = heading("Would more labels help?")
    if not result.learning_curve:
        return [title, "To find out, run again with evaluation.learning_curve=true."]
    return [title, more_labels_answer(result), learning_curve_plot(result)]


def _data_section(result: Result) -> list[Block]:
    corpus = result.corpus
    sizes = {role: len(corpus.rows(role)) for role in ("train", "dev", "test")}
    parts = ", ".join(f"{size:,} {role}" for role, size in sizes.items() if size)
    findings = [shortened(line, 400) for line in corpus.audit.summary()[-_MOST_AUDIT_LINES:]]
    return [
        heading("Data audit"),
        f"{corpus.name}, from {'a file' if corpus.source == 'file' else corpus.source}: {parts} "
        f"documents. Fingerprint {corpus.fingerprint}; run {result.run_id}.",
        *([bullets(findings), "audit.csv lists every finding."] if findings else []),
        *([] if findings else ["Nothing was skipped, merged or found suspect."]),
    ]

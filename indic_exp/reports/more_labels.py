"""A learning curve, and its answer to "would more labels help?"."""

from markupsafe import Markup

from indic_exp.evaluation.intervals import estimate
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import paired_bootstrap
from indic_exp.reports.plots import Axis, Series, chart

#: A doubling that gains less accuracy than this is not worth the labelling.
_WORTHWHILE = 0.01


def more_labels_answer(result: Result) -> str:
    """Judged by what the last doubling of the training documents gained."""
    half, whole = (Scored.of(step, result.corpus) for step in result.learning_curve[-2:])
    gain = paired_bootstrap([whole], [half], "accuracy")
    before, after = (step["documents"] for step in result.curve_figures[-2:])
    evidence = (
        f"Going from {before:,} to {after:,} training documents changed accuracy by "
        f"{100 * gain.mean:+.1f} points [{100 * gain.low:+.1f}, {100 * gain.high:+.1f}]."
    )
    if gain.p_value < 0.05 and gain.mean >= _WORTHWHILE:
        return f"Yes. {evidence} The next doubling usually gains somewhat less."
    if gain.high < 2 * _WORTHWHILE:
        return f"Hardly. {evidence} Other features or cleaner labels may do more."
    return f"This data cannot tell. {evidence}"


def learning_curve_plot(result: Result) -> Markup:
    sizes = [step["documents"] for step in result.curve_figures]
    found = [estimate([Scored.of(s, result.corpus)], "accuracy") for s in result.learning_curve]
    intervals = [(each.low, each.high) for each in found]
    series = [
        Series("accuracy, 95% interval", sizes, [e.value for e in found], intervals=intervals),
        Series("macro F1", sizes, [step["macro_f1"] for step in result.curve_figures]),
    ]
    across, up = Axis("training documents", log=True), Axis("score", percent=True)
    return chart("Learning curve", series, across, up, result.corpus.notice)

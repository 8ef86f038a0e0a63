"""What a report shows of a sweep."""

from itertools import accumulate
from typing import Any

from markupsafe import Markup

from indic_exp.reports.page import Block, folded, heading, side_by_side
from indic_exp.reports.plots import Axis, Series, bars, chart
from indic_exp.reports.tables import Table
from indic_exp.search.summary import SearchSummary, Trial

_BEST_TRIALS = 10


def study_plots(search: SearchSummary, notice: str | None) -> dict[str, Markup]:
    """By file name. Importance is left out where the trials cannot tell."""
    complete = [trial for trial in search.trials if trial.value is not None]
    numbers, values = [t.number for t in complete], [t.value or 0 for t in complete]
    winner, score = search.winner, Axis(f"{search.objective} in the search", percent=True)
    history = [
        Series("trial", numbers, values, "points"),
        Series("best so far", numbers, list(accumulate(values, max)), "curve"),
    ]
    sizes = [trial.features or 0 for trial in complete]
    kept = [
        Series("trial", sizes, values, "points"),
        Series("chosen", [winner.features or 0], [winner.value or 0]),
    ]
    features = Axis("features kept", log=max(sizes) > 20 * min(sizes))
    plots = {
        "history.svg": chart("History of the search", history, Axis("trial"), score, notice),
        "features_kept.svg": chart("Score against features kept", kept, features, score, notice),
    }
    if search.importance:
        names, shares = zip(*sorted(search.importance.items(), key=lambda i: -i[1]), strict=True)
        plots["importance.svg"] = bars("Importance of each dimension", names, shares, True, notice)
    return plots


def study_section(search: SearchSummary, notice: str | None) -> list[Block]:
    states = [trial.state for trial in search.trials]
    counts = ", ".join(f"{states.count(state):,} {state}" for state in dict.fromkeys(states))
    outer = len(search.outer_trials)
    return [
        heading("The search"),
        f"Trials: {counts}{f'; {outer:,} more inside the outer folds' if outer else ''}. "
        f"Trial {search.winner.number} was chosen. The scores in this section chose it, so the "
        "best of them are optimistic: quote the scores at the top of the page.",
        *search.notes,
        side_by_side(*study_plots(search, notice).values()),
        _best_trials(search),
        *([] if search.importance else ["The trials cannot tell which dimension matters most."]),
        folded("The command that reruns the winner", search.command),
    ]


def _best_trials(search: SearchSummary) -> Table:
    complete = [trial for trial in search.trials if trial.value is not None]
    shown = sorted(complete, key=lambda trial: -(trial.value or 0))[:_BEST_TRIALS]
    shown += [trial for trial in complete[:1] if trial not in shown]
    keys = list(dict.fromkeys(key for trial in shown for key in trial.values))

    def row(trial: Trial) -> list[Any]:
        name = f"{trial.number}{' (chosen)' * (trial == search.winner)}"
        values = [trial.values.get(key) for key in keys]
        values = [f"{value:.3g}" if isinstance(value, float) else value for value in values]
        return [name, *values, f"{trial.features or 0:,.0f}", f"{100 * (trial.value or 0):.1f}"]

    headers = ["trial", *keys, "features", search.objective]
    return Table("The best trials, and the first", headers, [row(trial) for trial in shown])

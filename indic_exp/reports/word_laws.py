"""Plots of Zipf's law and of vocabulary growth."""

from markupsafe import Markup

from indic_exp.corpus.statistics import PowerLaw
from indic_exp.reports.plots import Axis, Series, chart


def exponent_text(exponent: float | None) -> str:
    return "too few words" if exponent is None else f"{abs(exponent):.2f}"


def zipf_plot(name: str, law: PowerLaw, notice: str | None) -> Markup:
    axes = Axis("rank", log=True), Axis("frequency", log=True)
    return chart(f"Zipf's law in {name}", _points_and_fit(law), *axes, notice)


def growth_plot(name: str, law: PowerLaw, notice: str | None) -> Markup:
    axes = Axis("tokens read", log=True), Axis("distinct words", log=True)
    return chart(f"Vocabulary growth in {name}", _points_and_fit(law), *axes, notice)


def _points_and_fit(law: PowerLaw) -> list[Series]:
    points = Series("counted", law.x.tolist(), law.y.tolist(), "points")
    if law.exponent is None:
        return [points]
    ends = law.x[law.fitted][[0, -1]]
    line = law.scale * ends**law.exponent
    label = f"fit, exponent {exponent_text(law.exponent)}"
    return [points, Series(label, ends.tolist(), line.tolist(), "curve")]

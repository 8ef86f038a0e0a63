"""Charts as SVG. Their text stays live, so the browser shapes Indic scripts.

Each is whole: put it in a `page`, or write it to a .svg file.
"""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup, escape

from indic_exp.reports.tables import one_line, shortened

#: Okabe and Ito's colours, which colour-blind readers can tell apart, then darker ones.
_COLOURS = "#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #56b4e9 #333333 #7b3294 #8c510a #999933".split()  # noqa: SIM905
_GREY = "#667"
_WIDTH, _LEFT, _TOP, _PLOT_HEIGHT = 520, 62, 36, 220
#: A generous mean width of a character; the browser alone knows the true one.
_CHARACTER = 7


@dataclass(frozen=True)
class Series:
    name: str
    x: Sequence[float]
    y: Sequence[float]
    #: "line" has a dot at each value, and "curve" has none.
    style: Literal["line", "curve", "points"] = "line"
    #: The (low, high) of each y.
    intervals: Sequence[tuple[float, float]] = ()


@dataclass(frozen=True)
class Axis:
    label: str
    #: Values of zero or less are left out of a log axis.
    log: bool = False
    #: The values are fractions, shown as percentages.
    percent: bool = False

    def holds(self, value: float) -> bool:
        return math.isfinite(value) and (value > 0 or not self.log)


class _Scale:
    """Maps an axis's values to pixels, and picks round ticks."""

    def __init__(self, axis: Axis, values: list[float], start: float, end: float) -> None:
        self._axis, self._start, self._end = axis, start, end
        places = [self._place(value) for value in values] or [0.0]
        low, high = min(places), max(places)
        margin = 0.04 * (high - low) if high - low > 1e-9 else 0.05 * (abs(high) or 1)
        self._low, self._high = low - margin, high + margin
        if axis.percent and not axis.log and high <= 1:
            self._high = min(self._high, 1 + 0.04 * (1 - self._low))
        self._whole = not axis.percent and all(value == int(value) for value in values)

    def _place(self, value: float) -> float:
        return math.log10(value) if self._axis.log else value

    def __call__(self, value: float) -> float:
        share = (self._place(value) - self._low) / (self._high - self._low)
        return round(self._start + share * (self._end - self._start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        low, high = self._low, self._high
        if self._axis.log and high - low > 0.8:
            multiples = (1, 2, 5) if high - low < 2.5 else (1,)
            powers = range(math.floor(low), math.ceil(high) + 1, math.ceil((high - low) / 7))
            values = [m * 10.0**power for power in powers for m in multiples]
            values = [value for value in values if low <= math.log10(value) <= high]
        else:
            low, high = (10**low, 10**high) if self._axis.log else (low, high)
            unit = 10.0 ** math.floor(math.log10((high - low) / 6))
            step = next(m * unit for m in (1, 2, 5, 10) if (high - low) / (m * unit) <= 7)
            step = max(step, 1) if self._whole else step
            values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return [(self(value), _figure(value, self._axis.percent)) for value in values]


def chart(
    title: str, series: Sequence[Series], x: Axis, y: Axis, notice: str | None = None
) -> Markup:
    """Lines and points on two axes, with a legend if there are several series."""
    shown = [
        [(a, b) for a, b in zip(each.x, each.y, strict=True) if x.holds(a) and y.holds(b)]
        for each in series
    ]
    ends = [end for each in series for pair in each.intervals for end in pair if y.holds(end)]
    right, bottom = _WIDTH - 24, _TOP + _PLOT_HEIGHT
    across = _Scale(x, [a for points in shown for a, _ in points], _LEFT, right)
    up = _Scale(y, [*(b for points in shown for _, b in points), *ends], bottom, _TOP)
    parts = []
    for at, label in across.ticks():
        parts += [_rule(at, _TOP, at, bottom), _text(at, bottom + 16, label, "middle", _GREY)]
    for at, label in up.ticks():
        parts += [_rule(_LEFT, at, right, at), _text(_LEFT - 6, at + 4, label, "end", _GREY)]
    parts += [
        _rule(_LEFT, bottom, right, bottom, _GREY),
        _text((_LEFT + right) / 2, bottom + 34, x.label + " (log scale)" * x.log, "middle"),
        f'<g transform="rotate(-90)">{_text(-(_TOP + bottom) / 2, 14, y.label, "middle")}</g>',
    ]
    left, line = _LEFT, bottom + (56 if len(series) > 1 else 34)
    for number, (each, points) in enumerate(zip(series, shown, strict=True)):
        colour = _COLOURS[number % len(_COLOURS)]
        for a, (low, high) in zip(each.x, each.intervals, strict=False):
            if x.holds(a) and y.holds(low) and y.holds(high):
                parts.append(_rule(across(a), up(low), across(a), up(high), colour))
        parts.append(_marks([(across(a), up(b)) for a, b in points], each.style, colour))
        if len(series) > 1:
            needed = 34 + _CHARACTER * len(each.name)
            if left > _LEFT and left + needed > _WIDTH:
                left, line = _LEFT, line + 18
            key = [(left + 2.0, line - 4.0), (left + 12.0, line - 4.0)]
            parts += [_marks(key, each.style, colour), _text(left + 20, line, each.name)]
            left += needed
    return _svg(title, parts, line, notice)


def bars(
    title: str,
    names: Sequence[str],
    values: Sequence[float],
    percent: bool = False,
    notice: str | None = None,
) -> Markup:
    """A horizontal bar for each name, from zero, with its value at its end."""
    names = [shortened(name, 32) for name in names]
    left = 16 + _CHARACTER * max(map(len, names), default=0)
    low, high = min([0, *values]), max([0, *values])
    pixels = (_WIDTH - left - 70) / ((high - low) or 1)
    parts, line = [], _TOP - 10
    for name, value in zip(names, values, strict=True):
        line += 22
        start, length = left + (min(value, 0) - low) * pixels, abs(value) * pixels
        parts += [
            _text(left - 8, line, name, "end"),
            f'<rect x="{start:.1f}" y="{line - 12}" width="{length:.1f}" height="16" '
            f'fill="{_COLOURS[0]}"/>',
            _text(start + length + 6, line, _figure(value, percent, 3), colour=_GREY),
        ]
    return _svg(title, parts, line, notice)


def _figure(value: float, percent: bool, digits: int = 4) -> str:
    if percent:
        return f"{100 * round(value, digits):.{digits}g}%"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.{digits}g}"


def _marks(points: list[tuple[float, float]], style: str, colour: str) -> str:
    path = " ".join(f"{a},{b}" for a, b in points)
    line = f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
    dots = "".join(f'<circle cx="{a}" cy="{b}" r="3"/>' for a, b in dict.fromkeys(points))
    if style == "points":
        return f'<g fill="{colour}" fill-opacity="0.65">{dots}</g>'
    return line if style == "curve" else f'{line}<g fill="{colour}">{dots}</g>'


def _rule(x1: float, y1: float, x2: float, y2: float, colour: str = "#e6e8ec") -> str:
    return f'<path d="M{x1},{y1}L{x2},{y2}" stroke="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str = "start", colour: str = "#1c2330") -> str:
    words = escape(one_line(text))
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def _svg(title: str, parts: list[str], last_line: float, notice: str | None) -> Markup:
    for line in textwrap.wrap(notice or "", 84):
        last_line += 17
        parts.append(f'<g font-size="11">{_text(8, last_line + 4, line, colour="#8a5a00")}</g>')
    height = last_line + 14
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" font-size="12" '
        f"font-family=\"system-ui, 'Noto Sans', sans-serif\"><title>{escape(one_line(title))}"
        f'</title><rect width="100%" height="100%" fill="#fff"/>'
        f'<g font-size="14" font-weight="600">{_text(8, 20, title)}</g>{"".join(parts)}</svg>'
    )

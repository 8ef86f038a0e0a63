import csv
import html
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indic_exp.reports.page import page
from indic_exp.reports.plots import Axis, Series, bars, chart
from indic_exp.reports.tables import Table, shortened

AWKWARD = "<b>a|b</b> & 50% $x_1$ \x1b[2J\nక్రీడలు"
TABLE = Table(AWKWARD, ["name", AWKWARD], [[AWKWARD, 1.5], ["=1+1", None]], [AWKWARD], "A sample.")
SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_terminal_text_holds_no_control_character():
    assert "\x1b" not in TABLE.text()
    assert TABLE.text().count("[2J క్రీడలు") == 4


def test_markdown_keeps_its_columns_and_has_no_tags():
    rows = [line for line in TABLE.markdown().splitlines() if line.startswith("|")]
    assert [row.replace(r"\|", "").count("|") for row in rows] == [3] * 4
    assert "<b>" not in TABLE.markdown()


def test_latex_escapes_its_special_characters():
    assert r"\textless{}b\textgreater{}a\textbar{}b" in TABLE.latex()
    assert r"\& 50\% \$x\_1\$" in TABLE.latex()
    assert r"\textbackslash{}input\{x\}" in Table("", ["a"], [[r"\input{x}"]]).latex()


def test_a_page_shows_markup_as_text():
    text = page(AWKWARD, [AWKWARD, TABLE], AWKWARD)
    assert "<b>" not in text
    assert text.count(html.escape(AWKWARD)) == 7


def test_every_file_has_the_notice_and_no_formula():
    TABLE.write(Path(), "t")
    assert all("A sample." in Path(f"t.{end}").read_text("utf-8") for end in ("csv", "md", "tex"))
    with Path("t.csv").open(encoding="utf-8") as file:
        assert [row["name"] for row in csv.DictReader(file)][1] == "'=1+1"


def test_shortening_keeps_written_syllables_whole():
    assert {shortened("క్రీడలు", n) for n in range(4, 8)} == {"క్రీ…", "క్రీడ…", "క్రీడలు"}


def test_plots_keep_text_live_and_escaped():
    series = [Series("క్రీడలు", [1], [1]), Series("<a>", [2], [3])]
    assert {"క్రీడలు", "<a>", "A sample."} <= set(
        texts(chart(AWKWARD, series, Axis("x"), Axis("y"), "A sample."))
    )
    assert {"<a>", "25%"} <= set(texts(bars(AWKWARD, ["<a>"], [0.25], percent=True)))


def test_a_log_axis_spaces_powers_evenly_and_skips_zero():
    svg = chart("t", [Series("s", [0, 1, 10, 100], [1, 2, 3, 4])], Axis("x", log=True), Axis("y"))
    a, b, c = (float(dot.get("cx")) for dot in ElementTree.fromstring(svg).iter(f"{SVG}circle"))
    assert b - a == pytest.approx(c - b, abs=0.2)


@settings(max_examples=60)
@given(st.lists(st.floats(-1e9, 1e9) | st.just(float("nan")), max_size=5), st.booleans())
def test_any_values_stay_inside_the_picture(values, log):
    svg = ElementTree.fromstring(
        chart("t", [Series("s", values, values)], Axis("x", log=log), Axis("y", percent=True))
    )
    for dot in svg.iter(f"{SVG}circle"):
        assert 0 < float(dot.get("cx")) < float(svg.get("width"))
        assert 0 < float(dot.get("cy")) < float(svg.get("height"))

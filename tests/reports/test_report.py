import csv
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import indic_exp
from indic_exp.evaluation.confidence import Confidence
from indic_exp.reports.mistakes import marked_excerpt
from indic_exp.reports.more_labels import more_labels_answer
from indic_exp.reports.terminal import describe_run

pytestmark = pytest.mark.usefixtures("store")
NAMES = ["క్రీడలు", "రాజకీయాలు", "<img src=x onerror=alert(1)>"]


def documents(names, each, own_words=5, seed=0):
    """Texts of six words from their category's own, and six that all categories share."""
    random = np.random.default_rng(seed)
    return [
        [
            " ".join(
                [f"c{code}w{n}" for n in random.integers(own_words, size=6)]
                + [f"any{n}" for n in random.integers(300, size=6)]
            ),
            name,
        ]
        for code, name in enumerate(names)
        for _ in range(each)
    ]


def saved(rows, name="news.csv"):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [["id", "text", "label"], *([n, *r] for n, r in enumerate(rows))]
        )
    return name


def run(*overrides):
    result = indic_exp.run("features=tfidf", "out=out", *overrides)
    return result, Path("out/report.html").read_text("utf-8")


def test_report_explains_a_planted_mistake_and_keeps_users_text_as_text():
    rows = documents(NAMES, 30)
    rows[0] = ["<script>C1W0</script> c1w1, c1w2 c1w3 c1w4", NAMES[0]]
    result, report = run(f"corpus.path={saved([*rows, ['', NAMES[0]]])}")
    assert not re.search(r"<(script|img|link|iframe)|url\(|href=", report)
    assert html.escape(NAMES[2]) in report
    assert f"<b>{result.figures['accuracy']:.1%}</b>" in report
    assert "Majority baseline<b>33.3%</b>" in report
    assert "&lt;script&gt;<mark>C1W0</mark>&lt;/script&gt; <mark>c1w1</mark>," in report
    assert re.search(rf"<td>{NAMES[1]}</td><td><bdi>c1w\d</bdi>", report)
    assert "Rows skipped: 1" in report


@pytest.mark.parametrize("share", [0.03, 0.25])
def test_flipped_labels_are_the_likely_label_errors(share):
    rows = documents(["a", "b"], 150)
    flipped = np.random.default_rng(1).choice(300, int(300 * share), replace=False).tolist()
    for row in flipped:
        rows[row][1] = "ab"[rows[row][1] == "a"]
    run(f"corpus.path={saved(rows)}", "model.C=0.1")
    with Path("out/label_errors.csv").open(encoding="utf-8") as file:
        found = {int(row["id"]) for row in csv.DictReader(file)}
    assert len(found - set(flipped)) <= 0.1 * len(found)
    assert len(found) >= 0.5 * len(flipped)


@pytest.mark.parametrize("categories", [40, 60])
def test_many_categories_make_a_numbered_matrix_of_bounded_size(categories):
    _, report = run(f"corpus.path={saved(documents([f'వర్గం {n}' for n in range(categories)], 6))}")
    matrix = report.partition('class="confusion many"')[2].partition("</table>")[0]
    assert matrix.count("<tr>") == 1 + min(categories, 50)
    assert all(f"<td>వర్గం {n}</td>" in report for n in range(categories))
    assert len(report.encode()) < 200_000


def test_a_test_category_that_training_lacks_is_no_label_error():
    rows = documents(["a", "b", "c"], 24)
    train, test = saved(rows[24::2]), saved(rows[1::2], "test.csv")
    result, report = run(f"corpus.path={train}", f"corpus.test_path={test}", "evaluation=holdout")
    assert "12 of 12 wrong answers" in report
    assert "No label stands out" in report
    confidence = Confidence(result.outcome, result.model)
    texts = result.corpus.texts.take(result.outcome.rows[12:]).to_pylist()
    assert confidence.probabilities[12:, 1:] == pytest.approx(result.model.predict_proba(texts))


def test_precision_by_coverage_is_what_a_threshold_would_give():
    result, _ = run("model=knn")
    confidence = Confidence(result.outcome, result.model)
    for coverage, precision, least in zip(*confidence.precision_by_coverage(), strict=True):
        answered = confidence.of_best >= least
        assert coverage == pytest.approx(answered.mean())
        assert precision == pytest.approx((confidence.best == confidence.truth)[answered].mean())


def test_rejection_and_repeats_are_shown():
    result, report = run("model.decision=exactly_one", "evaluation.repeats=2")
    assert f"Coverage<b>{result.figures['coverage']:.1%}</b>" in report
    assert "(rejected)" in report
    assert "Over 2 repeats" in report
    assert "Over 2 repeats" in describe_run(result, None)


@pytest.mark.parametrize(("own_words", "answer"), [(3, "Hardly."), (1500, "Yes.")])
def test_more_labels_help_only_while_words_are_still_unseen(own_words, answer):
    path = saved(documents(["a", "b", "c"], 150, own_words))
    result, report = run(f"corpus.path={path}", "evaluation.learning_curve=true")
    assert more_labels_answer(result).startswith(answer)
    assert f"<p>{answer}" in report
    assert f"Would more labels help? {answer}" in describe_run(result, None)
    assert Path("out/learning_curve.svg").read_text("utf-8") in report


def test_a_sweep_has_its_plots_as_files_and_in_its_report(store):
    result, report = run("sweep=optuna", "sweep.trials=8")
    stored = {file.path for file in store.list_artifacts(result.run_id)}
    for name in ("history.svg", "importance.svg", "features_kept.svg"):
        plot = Path("out", name).read_text("utf-8")
        assert name in stored
        assert plot in report
        assert result.corpus.notice in " ".join(ElementTree.fromstring(plot).itertext())
    assert f"Accuracy<b>{result.figures['accuracy']:.1%}</b>" in report
    assert f'<p class="notice">{result.corpus.notice}' in report


def test_words_are_marked_as_they_were_written():
    old_chillu = "അവന്\u200d"
    words = indic_exp.tokenize(f"{old_chillu} ౧౨")
    excerpt = marked_excerpt(f"“{old_chillu}” x ౧౨।", words)
    assert excerpt == f"“<mark>{old_chillu}</mark>” x <mark>౧౨</mark>।"


def test_a_long_text_is_cut_down_to_its_deciding_words():
    excerpt = marked_excerpt("x " * 5000 + "goal " + "y" * 9000 + " z" * 5000, ["goal"])
    assert "… x x x x <mark>goal</mark> y" in excerpt
    assert len(excerpt) < 200

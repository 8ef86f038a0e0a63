import csv
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import indic_exp
from indic_exp.cli.main import execute
from indic_exp.tracking import ui

SAMPLE = Path(indic_exp.__file__).parent / "corpus" / "sample" / "telugu.csv"
NAMES = ["క్రీడలు", "రాజకీయాలు", "వ్యాపారం", "సినిమా"]
OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture
def busy_port():
    with socket.create_server((ui.HOST, 0)) as taken:
        yield taken.getsockname()[1]


def test_a_busy_usual_port_gives_way_to_another(busy_port, monkeypatch):
    monkeypatch.setattr(ui, "USUAL_PORT", busy_port)
    assert busy_port < ui.free_port(None) < busy_port + 20


def test_a_busy_chosen_port_is_refused(busy_port, store, capsys):
    assert execute(["ui", "--port", str(busy_port)]) == 1
    assert f"Port {busy_port} cannot be used" in capsys.readouterr().err


@pytest.fixture
def page():
    """Any request that leaves the UI's own address is stopped, and fails the test."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on PATH")
    outside = []

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        context = browser.new_context(viewport={"width": 1700, "height": 1000})
        context.set_default_timeout(120_000)
        context.route(re.compile(r"^(?!(blob:)?http://127\.0\.0\.1:)"), stop)
        yield context.new_page()
        browser.close()
    assert not outside


def write_telugu_news():
    with SAMPLE.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    names = dict(zip(sorted({row["label"] for row in rows}), NAMES, strict=True))
    with Path("news.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("text", "label"), *((r["text"], names[r["label"]]) for r in rows)]
        )


def photograph(page, name):
    """Set INDIC_EXP_SCREENSHOTS to a folder to see what the test saw."""
    if folder := os.environ.get("INDIC_EXP_SCREENSHOTS"):
        page.wait_for_timeout(2000)
        page.screenshot(path=Path(folder, f"{name}.png"))


def test_find_two_runs_compare_them_and_read_a_report(store, page):
    write_telugu_news()
    results = indic_exp.run("-m", "corpus.path=news.csv", "features=tfidf", "model=svm_linear,knn")
    command = [sys.executable, "-m", "indic_exp", "ui", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            port = urlsplit(address).port
            page.goto(address)
            page.get_by_role("columnheader", name="accuracy").first.wait_for()
            for result in results:
                name = page.get_by_role("link", name=result.name)
                name.wait_for()
                page.get_by_role("row").filter(has=name).get_by_role("checkbox").first.check()
            photograph(page, "runs")

            page.get_by_role("button", name="Compare", exact=True).click()
            page.get_by_text("Comparing 2 Runs").wait_for()
            models = page.get_by_role("row").filter(has=page.get_by_text("model", exact=True))
            assert {"knn", "svm_linear"} <= set(models.first.inner_text().split())
            photograph(page, "compare")

            page.goto(results[0].link.replace(f":{ui.USUAL_PORT}/", f":{port}/"))
            page.get_by_role("tab", name="Artifacts").click()
            page.get_by_text("report.html").first.click()
            matrix = page.frame_locator("iframe").locator("table.confusion")
            assert set(NAMES) <= set(matrix.inner_text().split())
            photograph(page, "report")
        finally:
            server.terminate()
    assert server.returncode == 0
    assert ui.free_port(port) == port

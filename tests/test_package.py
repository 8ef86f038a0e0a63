"""The package as a whole: its layers, and its life outside the checkout."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    *("text", "corpus", "features", "models", "pipeline", "evaluation"),
    *("search", "reports", "tracking", "config", "workflows", "cli"),
]
HOMES = {"optuna": "search", "mlflow": "tracking", "hydra": "config", "omegaconf": "config"}


def imports_of(file):
    """The modules that a file imports when it runs, so not those for annotations alone."""
    tree = ast.parse(file.read_bytes())
    for_types = [n for n in tree.body if isinstance(n, ast.If) and "TYPE_" in ast.dump(n.test)]
    for statement in (node for node in tree.body if node not in for_types):
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.split(".")


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_to_earlier_layers_and_each_library_has_one_home(layer):
    later = LAYERS[LAYERS.index(layer) + 1 :]
    files = list((ROOT / "indic_exp" / layer).rglob("*.py"))
    assert files
    for file in files:
        for top, *rest in imports_of(file):
            assert HOMES.get(top, layer) == layer, file
            assert not (top == "indic_exp" and rest and rest[0] in later), file


def test_it_runs_outside_the_checkout_when_installed_from_a_git_url(store, tmp_path_factory):
    """pip builds a wheel from the clone and installs that, so this covers both."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for name in ("indic_exp", "conf", "experiments"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
        subprocess.run([*git, *step], cwd=source, check=True)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site]
    subprocess.run([*install, f"git+{source.as_uri()}"], check=True)
    shutil.rmtree(source)

    # A change to the installed copy shows that it is the one in use.
    installed = site / "indic_exp/conf/model/knn.yaml"
    installed.write_text(installed.read_text().replace("name: knn", "name: own"))
    arguments = ["corpus=odia", "experiment=auto", "model=knn", "sweep.trials=1"]
    done = subprocess.run(
        [sys.executable, site / "bin" / "indic-exp", *arguments],
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "odia own auto sweep: 64 documents" in done.stdout

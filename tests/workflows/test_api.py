import re
from pathlib import Path

import pytest

import indic_exp
from indic_exp.cli.main import execute
from indic_exp.errors import ConfigError, ModelError, StoreError
from tests.support import read_rows, write_corpus
from tests.trained import NEW_TEXTS


def test_the_documented_examples_run(store):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, flags=re.DOTALL)
    names = {}
    exec("\n".join(examples), names)
    assert names["labels"].tolist() == ["sports", "cinema", ""]
    assert names["search"].best_score_ > 0.5


def test_a_runs_model_opens_by_id_by_its_start_and_by_folder(store):
    result = indic_exp.run(write_corpus(), "out=out")
    expected = result.model.predict(NEW_TEXTS).tolist()
    for name in (result.run_id, result.run_id[:8], "out", Path("out/model")):
        assert indic_exp.load_model(name).predict(NEW_TEXTS).tolist() == expected
    assert execute(["predict", result.run_id, "--text", NEW_TEXTS[0], "-o", "one.csv"]) == 0
    assert read_rows("one.csv")[0]["predicted"] == expected[0]
    with pytest.raises(StoreError, match="names no run"):
        indic_exp.load_model("0" * 32)


def test_a_missing_model_is_named_and_creates_no_store():
    with pytest.raises(ModelError, match="neither a folder nor a run id"):
        indic_exp.load_model("out/model")
    with pytest.raises(StoreError, match="no runs here"):
        indic_exp.load_model("0" * 32)
    assert not list(Path().iterdir())


def test_a_pipeline_takes_single_values():
    with pytest.raises(ConfigError):
        indic_exp.make_pipeline("-m", "model=knn,c45")

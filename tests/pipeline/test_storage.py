import copy
import json
import pickle
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from indic_exp.errors import ModelError
from indic_exp.pipeline import storage
from indic_exp.pipeline.codec import decode, encode
from indic_exp.pipeline.storage import read_model, save_model
from tests.trained import NEW_TEXTS, trained

CONF = Path(__file__).parents[2] / "conf"
FOLDER = Path("model")
OPTIONS = [
    (f"{group}={file.stem}",)
    for group in ("model", "features", "selector")
    for file in sorted((CONF / group).glob("[!_]*.yaml"))
    if file.stem not in ("encoder", "hybrid", "auto")
]


def rewrite(change):
    """Edits the stored model and renews its checksum, as its author could."""
    manifest = json.loads((FOLDER / "model.json").read_bytes())
    arrays = storage._read_arrays(FOLDER / "arrays.npz")
    change(manifest["content"], arrays)
    np.savez(FOLDER / "arrays.npz", *arrays)
    manifest["sha256"] = storage._digest(manifest["content"], FOLDER / "arrays.npz")
    (FOLDER / "model.json").write_text(json.dumps(manifest))


def step(content, position):
    return content["fields"]["pipeline"]["fields"]["steps"][position]["tuple"][1]


@pytest.mark.parametrize(
    "overrides",
    [
        *OPTIONS,
        ("features.stem=true", "features.stop_words=5", "features.char_unit=syllable"),
        ("features=tfidf", "model.decision=exactly_one"),
    ],
    ids=" ".join,
)
def test_a_reloaded_model_predicts_the_same(overrides):
    model = trained(*overrides)
    model.save("model")
    again = read_model(FOLDER)
    np.testing.assert_array_equal(again.predict_proba(NEW_TEXTS), model.predict_proba(NEW_TEXTS))
    options = {"texts": NEW_TEXTS[:5], "top": 2, "min_precision": 0.4, "explain": True}
    assert again.label(**options) == model.label(**options)
    assert again.about == model.about


def test_saving_replaces_a_model_and_nothing_else():
    trained().save("model")
    trained("model=knn").save("model")
    (FOLDER / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match="other files"):
        trained().save("model")
    assert type(read_model(FOLDER).pipeline[-1]).__name__ == "KNearest"


def test_a_failed_save_keeps_the_earlier_model(monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    trained().save("model")
    monkeypatch.setattr(storage, "write_mlflow_files", full_disk)
    with pytest.raises(OSError):
        trained("model=knn").save("model")
    assert type(read_model(FOLDER).pipeline[-1]).__name__ == "LinearSVM"
    assert list(Path().iterdir()) == [FOLDER]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("arrays.npz", lambda data: data[:-100], "damaged"),
        ("arrays.npz", lambda data: data[:500] + b"changed" + data[507:], "checksum"),
        ("arrays.npz", None, "no arrays.npz"),
        ("model.json", lambda data: data[:200], "damaged"),
        ("model.json", lambda data: data.replace(b'"log"', b'"raw"'), "checksum"),
        ("model.json", lambda data: b"[" * 100_000, "damaged"),
        ("model.json", lambda data: b'{"format": "layers-model"}', "another program"),
        ("model.json", lambda data: data.replace(b'_version": 1', b'_version": 91'), "Upgrade"),
        ("model.json", None, "not an indic_exp model"),
    ],
)
def test_a_damaged_foreign_or_newer_model_is_refused(name, change, message):
    trained("features=tfidf").save("model")
    path = FOLDER / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(ModelError, match=message):
        read_model(FOLDER)


class Touch:
    def __reduce__(self):
        return Path.touch, (Path("ran"),)


def test_a_pickle_among_the_arrays_is_not_run():
    pickle.loads(pickle.dumps(Touch()))
    Path("ran").unlink()
    trained().save("model")
    rewrite(lambda content, arrays: arrays.append(np.array([Touch()])))
    with pytest.raises(ModelError, match="damaged"):
        read_model(FOLDER)
    assert not Path("ran").exists()


@pytest.mark.parametrize("name", ["planted:Model", "pathlib:Path", "indic_exp.models.base:np"])
def test_a_model_cannot_name_other_code(name, monkeypatch):
    Path("planted.py").write_text("class Model: ...")
    monkeypatch.syspath_prepend(Path.cwd())
    trained().save("model")
    rewrite(lambda content, arrays: step(content, -1).update(estimator=name))
    with pytest.raises(ModelError, match="not one of indic_exp's"):
        read_model(FOLDER)
    assert "planted" not in sys.modules


def test_parameters_out_of_range_are_refused():
    trained().save("model")
    rewrite(lambda content, arrays: step(content, 1)["parameters"].update(word_ngrams=10**9))
    with pytest.raises(ModelError, match="word_ngrams"):
        read_model(FOLDER)


def test_a_tree_with_a_loop_is_refused():
    model = copy.deepcopy(trained("model=c45"))
    model.pipeline[-1].children_[0] = 0
    save_model(model, FOLDER)
    with pytest.raises(ModelError, match="damaged"):
        read_model(FOLDER)


def test_an_empty_matrix_cannot_point_past_its_end():
    arrays = [np.empty(0, np.float32), np.empty(0, np.int32), np.array([0, 10**6, 0], np.int32)]
    with pytest.raises(ValueError, match=r"overlap|non-decreasing"):
        decode({"csr": [{"array": 0}, {"array": 1}, {"array": 2}, {"tuple": [2, 2]}]}, arrays)


@pytest.mark.parametrize(
    "overrides",
    [("selector=mi",), ("features=lsi",), ("model=knn",), ("model=svm_rbf",), ("model=c45",)],
)
def test_any_array_changed_is_refused_or_still_labels(overrides):
    trained(*overrides).save("original")
    arrays = []
    encode(trained(*overrides), arrays)
    refused = 0
    for position, array in enumerate(arrays):
        changes = [array[:-1]]
        if array.dtype.kind == "i":
            changes += [
                np.append(array.ravel()[:-1], far).reshape(array.shape) for far in (2**30, -9)
            ]
        for changed in changes:
            shutil.copytree("original", FOLDER, dirs_exist_ok=True)
            rewrite(lambda _, stored, at=position, new=changed: stored.__setitem__(at, new))
            try:
                model = read_model(FOLDER)
            except ModelError:
                refused += 1
            else:
                assert len(model.label(NEW_TEXTS, top=2)) == len(NEW_TEXTS)
    assert refused > len(arrays)

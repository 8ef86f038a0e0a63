import numpy as np
import pyarrow as pa
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_predict

from indic_exp import make_pipeline
from indic_exp.evaluation import count_cache
from indic_exp.evaluation.runner import Runner
from indic_exp.evaluation.splits import cross_validation
from indic_exp.features.counts import TermCounter
from indic_exp.pipeline.codec import encode
from tests.support import documents

MODELS = [
    "svm_linear",
    "svm_rbf",
    "svm_poly",
    "naive_bayes",
    "bernoulli_nb",
    "knn",
    "c45",
    "logistic",
]
TEXTS, LABELS = documents()


def prepared(texts=TEXTS, labels=LABELS):
    runner = Runner(pa.array(texts, pa.large_string()), np.array(labels, dtype=object))
    rows = np.arange(len(texts))
    return runner, cross_validation(rows, runner.codes, rows, 3, seed=0)


def scores_of(fits):
    order = np.concatenate([fit.split.test for fit in fits]).argsort()
    return np.concatenate([fit.scores for fit in fits])[order]


@pytest.mark.parametrize(
    "overrides",
    [
        *(f"model={model} selector=mi" for model in MODELS),
        *(f"features={name}" for name in ("tfidf", "char", "binary", "category_tfidf", "lsi")),
        "features.stop_words=10 features.stem=true selector=chi2 selector.top_k=40",
        "features.tokens=whitespace features.min_df=2 selector=mi selector.count=tokens",
    ],
)
def test_the_runner_equals_cross_val_predict_to_the_last_bit(overrides):
    pipeline, (runner, splits) = make_pipeline(*overrides.split()), prepared()
    folds = [(split.train, split.test) for split in splits]
    expected = cross_val_predict(pipeline, TEXTS, LABELS, cv=folds, method="decision_function")
    assert np.array_equal(scores_of([runner.fit(pipeline, split) for split in splits]), expected)
    assert (runner.categories[expected.argmax(axis=1)] == LABELS).mean() > 0.4


@pytest.mark.parametrize("model", ["svm_rbf", "svm_poly", "svm_linear"])
@pytest.mark.parametrize(
    "overrides",
    [
        "selector=none",
        "selector=mi selector.keep=0.13",
        "selector=chi2 selector.top_k=30 features=tfidf",
        "selector=mi selector.keep=1 features=binary",
    ],
)
def test_a_searchs_shortcut_gives_the_pipelines_scores(model, overrides):
    pipeline, (runner, splits) = make_pipeline(f"model={model}", *overrides.split()), prepared()
    quick, plain = runner.score(pipeline, splits[0]), runner.fit(pipeline, splits[0])
    assert (quick.features, quick.threshold) == (plain.features, plain.threshold)
    np.testing.assert_allclose(quick.scores, plain.scores, atol=3e-3)


def test_a_trials_scores_do_not_depend_on_earlier_trials():
    def scores(keeps):
        runner, splits = prepared()
        overrides = (("model=svm_rbf", "selector=mi", f"selector.keep={keep}") for keep in keeps)
        return [runner.score(make_pipeline(*each), splits[0]).scores for each in overrides][-1]

    assert np.array_equal(scores([0.3]), scores([0.9, 0.07, 0.3]))


def test_shuffled_labels_score_at_chance_with_mi_selection():
    texts, labels = documents(400, categories=2)
    runner, splits = prepared(texts, np.random.default_rng(1).permutation(labels))
    pipeline = make_pipeline("selector=mi", "selector.keep=0.05")
    chosen = scores_of([runner.fit(pipeline, split) for split in splits]).argmax(axis=1)
    assert abs((chosen == runner.codes).mean() - 0.5) < 0.075


def test_nothing_in_a_test_document_reaches_the_model():
    def stored(texts):
        pipeline = make_pipeline("selector=mi", "features.stop_words=5", "model=svm_rbf")
        arrays = []
        content = encode(prepared(texts)[0].fit(pipeline, split).pipeline, arrays)
        return content, [array.tobytes() for array in arrays]

    split = prepared()[1][0]
    others = ["secret words " * 99 if i in split.test else text for i, text in enumerate(TEXTS)]
    assert stored(others) == stored(TEXTS)


def test_the_pipeline_works_in_grid_search():
    grid = {"selector__keep": [0.001, 1.0], "model__C": [1.0]}
    search = GridSearchCV(make_pipeline("selector=mi"), grid, cv=3).fit(TEXTS, LABELS)
    assert search.best_params_["selector__keep"] == 1.0
    assert search.score(TEXTS, LABELS) > 0.95


class TestCountCache:
    @pytest.fixture(autouse=True)
    def counted(self, monkeypatch):
        monkeypatch.setattr(count_cache, "SMALLEST_BYTES", 0)
        self.calls, transform = [], TermCounter.transform
        monkeypatch.setattr(
            TermCounter, "transform", lambda *given: self.calls.append(1) or transform(*given)
        )

    def scores(self, *overrides, texts=TEXTS):
        runner, splits = prepared(texts)
        return runner.fit(make_pipeline(*overrides), splits[0]).scores

    def files(self):
        return list((count_cache.cache_folder() / "counts").glob("*"))

    def test_another_model_reuses_the_counts(self):
        first = self.scores()
        self.scores("model=knn")
        assert np.array_equal(self.scores(), first)
        assert len(self.calls) == 1

    def test_other_texts_settings_or_code_are_counted_anew(self, monkeypatch, tmp_path):
        self.scores()
        self.scores(texts=[TEXTS[0][::-1], *TEXTS[1:]])
        self.scores("features.char_max=3")
        monkeypatch.setattr(count_cache, "_PACKAGE", tmp_path)
        self.scores()
        assert len(self.calls) == 4

    @pytest.mark.parametrize("damage", [lambda b: b[:500], lambda b: b[:900] + b"x" + b[901:]])
    def test_a_damaged_entry_is_noticed_and_replaced(self, damage, capsys):
        first, (file,) = self.scores(), self.files()
        file.write_bytes(damage(file.read_bytes()))
        assert np.array_equal(self.scores(), first)
        assert "damaged" in capsys.readouterr().err
        self.scores()
        assert len(self.calls) == 2

    def test_the_cache_stays_under_its_cap(self, monkeypatch):
        self.scores()
        cap = 1.5 * self.files()[0].stat().st_size
        monkeypatch.setenv("INDIC_EXP_CACHE_GB", str(cap / 2**30))
        self.scores("features.char_min=1")
        assert len(self.files()) == 1
        assert self.files()[0].stat().st_size < cap

import numpy as np
import pyarrow as pa
import pytest

import indic_exp
from indic_exp.pipeline.explain import deciding_words, strongest_words
from indic_exp.pipeline.word_shares import word_shares
from tests.trained import NEW_TEXTS, trained

MARKERS = {"cinema": "సినిమాలో", "sports": "క్రికెట్", "trade": "మార్కెట్లు"}
FILLER = [f"word{number}" for number in range(200)]


def marked(count, length, seed):
    """Texts in which one word alone tells the category."""
    random = np.random.default_rng(seed)
    labels = list(MARKERS) * count
    words = [[*random.choice(FILLER, length), MARKERS[label]] for label in labels]
    return [", ".join(random.permutation(each)) for each in words], labels


@pytest.mark.parametrize(
    "overrides",
    [
        (),
        ("features=char", "model=logistic"),
        ("features=tfidf", "features.word_ngrams=3", "features.stem=true", "selector=mi"),
        ("features=tfidf", "features.stop_words=10", "model=bernoulli_nb"),
    ],
)
def test_the_words_shares_add_up_to_the_score(overrides):
    pipeline, texts = trained(*overrides).pipeline, [*NEW_TEXTS[:20], "", "unknown"]
    codes = np.arange(len(texts)) % 4
    scores = pipeline[-1].scores(pipeline[:-1].transform(texts))
    leads = scores - scores.mean(axis=1, keepdims=True)
    shares = word_shares(pipeline, pipeline[0].transform(texts), codes)
    expected = (leads - leads[-2])[np.arange(len(texts)), codes]
    np.testing.assert_allclose(shares.sum(axis=1), expected, atol=1e-4)


@pytest.mark.parametrize(
    "overrides",
    [
        (),
        ("features=char",),
        ("features=tfidf", "features.stem=true"),
        ("features=lsi",),
        ("model=svm_rbf",),
        ("model=knn",),
        ("model=c45", "features=binary"),
    ],
)
def test_the_telling_word_is_found_whole(overrides):
    texts, labels = marked(40, 5, seed=0)
    pipeline = indic_exp.make_pipeline(*overrides).fit(texts, labels)
    new, truth = marked(1, 60, seed=1)
    found = [words[0][0] for words in deciding_words(pipeline, new, truth) if words]
    strongest = strongest_words(pipeline, pa.array(texts), labels, top=1)
    # A tree reaches one category by the absence of the others' words.
    needed = 2 if "model=c45" in overrides else 3
    assert len(set(found) & set(MARKERS.values())) == len(found) == needed
    assert sum(strongest[name] == [word] for name, word in MARKERS.items()) == needed


def test_scoring_words_alone_finds_the_telling_one():
    pipeline = indic_exp.make_pipeline("features=lsi").fit(*marked(40, 5, seed=0))
    new, truth = marked(1, 60, seed=1)
    *found, none = deciding_words(pipeline, [*new, "?"], [*truth, truth[0]], alone=True)
    assert ([words[0][0] for words in found], none) == (list(MARKERS.values()), [])


@pytest.mark.parametrize("overrides", [(), ("model=knn",)])
def test_no_words_without_a_category_or_a_known_word(overrides):
    pipeline = trained(*overrides).pipeline
    texts, categories = [NEW_TEXTS[0], "", "unknown"], ["", "politics", "politics"]
    assert deciding_words(pipeline, texts, categories) == [[], [], []]
    assert deciding_words(pipeline, [], []) == []

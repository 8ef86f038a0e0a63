import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from indic_exp.corpus.components import components
from indic_exp.corpus.near_copies import SIMILARITY, ShingleIndex
from indic_exp.text.tokens import tokenize_all


def search(texts, labels=None):
    labels = np.arange(len(texts)) % 2 if labels is None else np.array(labels)
    found = ShingleIndex.of(tokenize_all(texts)).near_copies(np.arange(len(texts)), labels)
    return found, components(len(texts), found.left, found.right)


def edited(text, places, words):
    return " ".join(words(1) if i in places else word for i, word in enumerate(text.split()))


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), max_size=40))
def test_components_equal_scipys(edges):
    left, right = np.array(edges, dtype=int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(left)), (left, right)), shape=(30, 30))
    numbers = connected_components(graph, directed=False)[1]
    assert components(30, left, right).tolist() == [numbers.tolist().index(n) for n in numbers]


@pytest.mark.parametrize("length", [10, 40, 300])
def test_the_search_agrees_with_comparing_every_pair(words, length):
    generator = random.Random(length)
    texts = [words(length) for _ in range(120)]
    for text in texts[:]:
        places = generator.sample(range(length), generator.randint(1, length // 4))
        texts.append(edited(text, places, words))
    shingles = [set(pairwise([*text.split(), None])) for text in texts]
    exact = {
        (a, b): len(shingles[a] & shingles[b]) / len(shingles[a] | shingles[b])
        for a, b in combinations(range(len(texts)), 2)
        if not shingles[a].isdisjoint(shingles[b])
    }
    near = {pair for pair, similarity in exact.items() if similarity >= SIMILARITY}
    found, _ = search(texts)
    pairs = list(zip(found.left.tolist(), found.right.tolist(), strict=True))
    assert 30 < len(near) < 100
    assert set(pairs) <= near
    assert len(pairs) >= 0.97 * len(near)
    assert found.similarity == pytest.approx([exact[pair] for pair in pairs])


@pytest.mark.parametrize("labels", [[0] * 302, [0, 1, 2] * 100 + [0, 1]])
def test_a_footer_makes_no_chain_and_hides_no_copy(words, labels):
    footer = words(100)
    stories = [words(15) for _ in range(300)]
    stories += [edited(story, {3}, words) for story in stories[:2]]
    found, chains = search([f"{story} {footer}" for story in stories], labels)
    assert chains.tolist() == [*range(300), 0, 1]
    assert len(found.boilerplate) > 250


def test_a_story_copied_many_times_stays_together(words):
    story = words(100)
    copies = [edited(story, {place}, words) for place in range(60)]
    _, chains = search(copies + [words() for _ in range(400)], [0] * 260 + [1] * 200)
    assert chains.tolist() == [0] * 60 + list(range(60, 460))


def test_a_drifting_chain_is_cut(words):
    stream = words(2000).split()
    _, chains = search([" ".join(stream[start : start + 50]) for start in range(0, 1500, 10)])
    assert np.bincount(chains).max() <= 50


def test_documents_of_nothing_but_common_text_are_released(words):
    blocks, footer = [words(3) for _ in range(30)], words(100)
    texts = [f"{first} {footer} {last}" for first in blocks for last in blocks]
    found, chains = search(texts)
    assert len(set(chains)) == len(found.boilerplate) == len(texts)

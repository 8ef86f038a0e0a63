import pytest
from hypothesis import given
from hypothesis import strategies as st

from indic_exp.text.points import points_of
from indic_exp.text.stem import stem_all
from indic_exp.text.syllables import syllable_starts


@pytest.mark.parametrize(
    ("stem", "forms"),
    [
        ("किसा", "किसान किसानों"),
        ("राष्ट्र", "राष्ट्र राष्ट्रपति"),
        ("কৃষক", "কৃষক কৃষকরা কৃষকদের"),
        ("రైతు", "రైతు రైతులకు"),
        ("அரசி", "அரசியல் அரசியலில்"),
        ("حکوم", "حکومت حکومتوں"),
        ("play", "play players"),
        ("123456", "123456 123456లో"),
        ("ఆ", "ఆ"),
    ],
)
def test_forms_share_a_stem(stem, forms):
    assert set(stem_all(forms.split())) == {stem}


@given(st.lists(st.text("कष्ािंஅக்a1", max_size=12)))
def test_a_stem_is_whole_syllables_and_ignores_other_words(words):
    for word, stem in zip(words, stem_all(words), strict=True):
        assert word.startswith(stem)
        assert len(stem) >= min(len(word), 4)
        assert stem == word or syllable_starts(points_of(word))[len(stem)]
        assert stem_all([word]) == [stem]

from itertools import pairwise

import pytest
import regex

from indic_exp.text.normalize import normalize
from indic_exp.text.points import points_of
from indic_exp.text.syllables import syllable_starts


def syllables(text):
    starts = syllable_starts(points_of(text)).nonzero()[0]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


@pytest.mark.parametrize(
    "divided",
    [
        "स्त्रि|यों",
        "ज\u093c्या|दा",
        "अ|र्था|त्| |क",
        "রা|ষ্ট্র",
        "ਪੱ|ਕਾ| |ਪ੍ਰੇ|ਮ",
        "రా|ష్ట్రం",
        "ಲ|ಕ್ಷ್ಮಿ",
        "മ|ക|ൻ| |ക|ൎത്ത",
        "ப|க்|க|ம்",
        "న్|అ|న్|a|1",
        "اُ|ر|د|و",
        "ा|क| ा",
    ],
)
def test_syllables(divided):
    assert syllables(divided.replace("|", "")) == divided.split("|")


def test_no_text_has_no_syllables():
    assert syllables("") == []


@pytest.mark.parametrize("language", ["hin_Deva", "guj_Gujr", "tel_Telu", "tam_Taml", "urd_Arab"])
def test_syllables_are_unicode_grapheme_clusters(language, sib200_sentences):
    text = normalize(" ".join(sib200_sentences(language)))
    assert syllables(text) == regex.findall(r"\X", text)

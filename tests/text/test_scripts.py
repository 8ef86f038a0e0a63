import numpy as np
import pytest

from indic_exp.text.scripts import SCRIPTS, script_of_words
from indic_exp.text.tokenize import tokenize_each


def test_every_script_is_recognized():
    letters = "कকਕકକகకಕകකکᱚꯀཀé"
    assert script_of_words(list(letters)).tolist() == list(range(len(SCRIPTS)))


def test_the_first_letter_decides():
    found = script_of_words(["2024లో", "iplలో", "“ৰাতি”"])
    assert [SCRIPTS[index] for index in found] == ["Telugu", "Latin", "Bengali"]


@pytest.mark.parametrize("words", [[], [""], ["12", "", "१२", "।", "мир"]])
def test_words_without_a_known_letter(words):
    assert script_of_words(words).tolist() == [-1] * len(words)
    assert script_of_words([*words, "a"]).tolist()[:-1] == [-1] * len(words)


@pytest.mark.parametrize(("language", "script"), [("ory_Orya", "Oriya"), ("snd_Arab", "Arabic")])
def test_real_text_is_mostly_in_its_script(language, script, sib200_sentences):
    words, _ = tokenize_each(sib200_sentences(language))
    assert np.mean(script_of_words(words) == SCRIPTS.index(script)) > 0.95

"""The peers' tokenizer: the least that keeps Indic words whole, with the fastest regex engine."""

import re

_WORD = re.compile(r"[0-9a-z\u0900-\u0963\u0966-\u0d7f\u200c\u200d]+")


def words(text):
    return _WORD.findall(text.lower())


def spaced(text):
    return " ".join(words(text))

"""Words: runs of letters, marks and digits in normalized text."""

import unicodedata

import regex

_TOKEN = regex.compile(r"[\p{L}\p{M}\p{Nd}]+")


def tokenize(text: str, whitespace_only: bool = False) -> list[str]:
    text = unicodedata.normalize("NFC", text).replace("\u200c", "").replace("\u200d", "").casefold()
    return text.split() if whitespace_only else _TOKEN.findall(text)


def tokenize_each(texts: list[str], whitespace_only: bool = False) -> tuple[list[str], list[int]]:
    """All the texts' tokens in one list, and how many each text has."""
    each = [tokenize(text, whitespace_only) for text in texts]
    return [token for tokens in each for token in tokens], [len(tokens) for tokens in each]

"""ISCII (IS 13194:1991): one table of bytes for nine scripts, with switches between them.

Unicode's Indic blocks follow ISCII's layout, so the tables here are written for Devanagari and
shifted to the other blocks. Bytes are handled as the Latin-1 characters of the same number.
"""

import re
import unicodedata
from functools import cache

import numpy as np

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.text.points import points_of, text_of

# Each script's Unicode block, and the letter that follows ATR to switch to it.
_SCRIPTS = {
    "Devanagari": (0x900, "B"),
    "Bengali": (0x980, "C"),
    "Assamese": (0x980, "F"),
    "Gurmukhi": (0xA00, "K"),
    "Gujarati": (0xA80, "J"),
    "Oriya": (0xB00, "G"),
    "Tamil": (0xB80, "D"),
    "Telugu": (0xC00, "E"),
    "Kannada": (0xC80, "H"),
    "Malayalam": (0xD00, "I"),
}
_SWITCHES = {letter: script for script, (_, letter) in _SCRIPTS.items()}
#: The names that `decode_iscii` takes. Assamese is Bengali with its own RA and WA.
ISCII_SCRIPTS = tuple(_SCRIPTS)

_INV, _HALANT, _NUKTA, _DANDA, _ATR, _EXT = "\xd9\xe8\xe9\xea\xef\xf0"
_ZWNJ, _ZWJ = "\u200c\u200d"


def _from_byte(first: int, letters: str) -> dict[str, str]:
    return {chr(byte): letter for byte, letter in enumerate(letters, first)}


_LETTERS = {
    **_from_byte(0xA1, "ँंःअआइईउऊऋऎएऐऍऒओऔऑ"),
    **_from_byte(0xB3, "कखगघङचछजझञटठडढणतथदधन\u0929पफबभमय\u095fर\u0931लळ\u0934वशषसह"),
    **_from_byte(0xDA, "ािीुूृॆेैॅॊोौॉ\u094d\u093c"),
    **_from_byte(0xF1, "०१२३४५६७८९"),
}
# What a byte stands for when a nukta follows it.
_NUKTA_FORMS = dict(zip("\xa1\xa6\xa7\xaa\xdb\xdc\xdf\xea", "ॐऌॡॠॢॣॄऽ", strict=True))
_NUKTA_CONSONANTS = {
    byte: chr(point) for point, byte in enumerate("\xb3\xb4\xb5\xba\xbf\xc0\xc9", 0x958)
}
_IN_EVERY_SCRIPT = {
    "\xa0": "\xa0",
    _INV: _ZWJ,
    _DANDA: "।",
    _DANDA * 2: "॥",
    # Display attributes, such as bold, and switches.
    **{_ATR + chr(code): "" for code in range(ord("!"), ord("K") + 1)},
}
# Where a script is not Devanagari shifted. None: these bytes are no unit there.
_EXCEPTIONS: dict[str, dict[str, str | None]] = {
    "Devanagari": {"\xa4\xe0": "ऄ", _EXT + "\xb8": "\u0952", _EXT + "\xbf": "॰"},
    "Bengali": {"\xd4": "ব"},
    "Assamese": {"\xcf": "ৰ", "\xd4": "ৱ"},
    "Gurmukhi": {"\xc0\xe9": "\u0a5c\u0a4d\u0a39", _EXT + "\xbf": "\u0a70"},
    "Oriya": dict.fromkeys(byte + _NUKTA for byte in "\xbf\xdb\xdc\xdf"),
    "Malayalam": {_NUKTA: None, "\xce": None},
}

# A switch holds until the next one or the end of its line.
_SWITCHED = re.compile("(\xef[@B-K](?:[^\xef\r\n]+|\xef(?![@B-K]))*+)")
_BETWEEN_PIECES = "\uffff"

_PC_TO_ISCII = bytes(
    [
        *range(0x80),
        *range(0xA1, 0xD1),
        *[0xFF] * 0x30,  # the box-drawing characters, B0 to DF
        0xEF,
        *range(0xD1, 0xE0),
        0xF0,
        *range(0xE0, 0xEB),
        *[0xFF] * 4,
    ]
)

# ISCII has neither addak nor tippi: it doubles the consonant, and writes bindi for both nasals.
# The consonants that do so are ICU's choice.
_ADDAK, _TIPPI = "\u0a71\u0a70"
_DOUBLED = re.compile(r"([\xb3-\xc6\xc8-\xcd\xcf\xd4\xd5\xd7\xd8])\xe8\1")
_BINDI_FOR_TIPPI = re.compile("\u0a02(?<=[ਅਇਕ-ਰਵਸਹ\u0a36\u0a3f\u0a41\u0a42].)(?<!\u0a71..)")


def decode_iscii(data: bytes, script: str | None, pc: bool = False) -> str:
    """The text of ISCII bytes, or with `pc` of PC-ISCII bytes.

    Each line starts in `script`, or in Devanagari if that is None. The first bad byte raises a
    UnicodeDecodeError whose `start` is its offset.
    """
    default = script or "Devanagari"
    if default not in _SCRIPTS:
        raise ConfigError(f"ISCII has no {default} script. {choices_hint(default, _SCRIPTS)}")
    raw = (data.translate(_PC_TO_ISCII) if pc else data).decode("latin-1")
    pieces = _SWITCHED.split(raw)
    scripts = [default] * len(pieces)
    scripts[1::2] = [_SWITCHES.get(piece[1], default) for piece in pieces[1::2]]

    # A file may switch on every line, so all of a script's pieces are decoded in one go.
    decoded = {}
    for name in set(scripts):
        own = [piece for piece, of in zip(pieces, scripts, strict=True) if of == name]
        text = _decoder(name).decode(_BETWEEN_PIECES.join(own))
        if "\ufffd" in text:
            offset, name = _first_bad_byte(pieces, scripts)
            reason = _reason(raw[offset], name, pc)
            raise UnicodeDecodeError(
                "pc_iscii" if pc else "iscii", data, offset, offset + 1, reason
            )
        decoded[name] = iter(text.split(_BETWEEN_PIECES))
    return "".join([next(decoded[name]) for name in scripts])


class _Decoder:
    """The bytes and pairs of bytes of one script."""

    def __init__(self, script: str) -> None:
        self._script = script
        units = _units(script)
        self._pairs = {unit: text for unit, text in units.items() if len(unit) == 2}
        seconds: dict[str, str] = {}
        for unit in self._pairs:
            seconds[unit[0]] = seconds.get(unit[0], "") + re.escape(unit[1])
        self._pair = re.compile("|".join(f"{first}[{rest}]" for first, rest in seconds.items()))
        self._singles = np.arange(0x10000, dtype=np.uint32)
        self._singles[0x80:0x100] = [ord(units.get(chr(b), "\ufffd")) for b in range(0x80, 0x100)]

    def decode(self, raw: str) -> str:
        """Bad bytes come out as U+FFFD."""
        # A halant on the invisible consonant is a halant shown alone.
        raw = raw.replace(_INV + _HALANT, " " + _HALANT)
        if self._script != "Gurmukhi":
            return self._decode_units(raw)
        return _BINDI_FOR_TIPPI.sub(_TIPPI, self._decode_units(_DOUBLED.sub(_ADDAK + r"\1", raw)))

    def find_bad_byte(self, raw: str) -> int:
        return self._decode_singles(self._pair.sub("  ", raw)).find("\ufffd")

    def _decode_units(self, raw: str) -> str:
        return self._decode_singles(self._pair.sub(lambda pair: self._pairs[pair[0]], raw))

    def _decode_singles(self, raw: str) -> str:
        return text_of(self._singles[points_of(raw)])


_decoder = cache(_Decoder)


def _units(script: str) -> dict[str, str]:
    block = _SCRIPTS[script][0]
    # The southern blocks hold unrelated letters where the northern ones have nukta consonants.
    forms = _NUKTA_FORMS | _NUKTA_CONSONANTS if block < _SCRIPTS["Tamil"][0] else _NUKTA_FORMS
    devanagari = _LETTERS | {byte + _NUKTA: letter for byte, letter in forms.items()}
    shifted = {unit: chr(ord(letter) - 0x900 + block) for unit, letter in devanagari.items()}
    units = {
        **{unit: letter for unit, letter in shifted.items() if unicodedata.name(letter, "")},
        _HALANT + _HALANT: shifted[_HALANT] + _ZWNJ,  # explicit halant
        _HALANT + _NUKTA: shifted[_HALANT] + _ZWJ,  # soft halant
        **_IN_EVERY_SCRIPT,
        **_EXCEPTIONS.get(script, {}),
    }
    return {unit: text for unit, text in units.items() if text is not None}


def _first_bad_byte(pieces: list[str], scripts: list[str]) -> tuple[int, str]:
    offset = 0
    for piece, script in zip(pieces, scripts, strict=True):
        if (found := _decoder(script).find_bad_byte(piece)) >= 0:
            break
        offset += len(piece)
    return offset + found, script


def _reason(byte: str, script: str, pc: bool) -> str:
    if byte == _ATR:
        return "a script switch (ATR) is not followed by a known script or display code"
    if byte == _EXT:
        return f"an extension (EXT) is not followed by a sign that is known in {script}"
    if byte in _LETTERS:
        return f"the {script} script has no such letter"
    return f"{'PC-ISCII' if pc else 'ISCII'} has no such byte"

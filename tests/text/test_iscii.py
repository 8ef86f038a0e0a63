import random
import shutil
import subprocess

import pytest

from indic_exp.errors import ConfigError
from indic_exp.text.iscii import ISCII_SCRIPTS, decode_iscii

# In the order of ICU's converter versions.
LANGUAGES = {
    "Devanagari": "hin_Deva",
    "Bengali": "ben_Beng",
    "Gurmukhi": "pan_Guru",
    "Gujarati": "guj_Gujr",
    "Oriya": "ory_Orya",
    "Tamil": "tam_Taml",
    "Telugu": "tel_Telu",
    "Kannada": "kan_Knda",
    "Malayalam": "mal_Mlym",
}
needs_icu = pytest.mark.skipif(not shutil.which("uconv"), reason="ICU's uconv is not installed")


def uconv(data, script, *, encode=False):
    iscii = f"ISCII,version={list(LANGUAGES).index(script)}"
    source, target, on_error = (
        ("utf-8", iscii, "skip") if encode else (iscii, "utf-8", "substitute")
    )
    command = ["uconv", "-f", source, "-t", target, "--callback", on_error]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def assert_equals_icu(lines, script):
    """Compares the lines that ICU can read, and returns how many those are."""
    expected = uconv(b" \n".join(lines) + b" ", script).decode().split("\n")
    read = [
        (line, text) for line, text in zip(lines, expected, strict=True) if "\ufffd" not in text
    ]
    ours = decode_iscii(b" \n".join(line for line, _ in read) + b" ", script)
    assert ours.split("\n") == [text for _, text in read]
    return len(read)


@needs_icu
@pytest.mark.parametrize("script", LANGUAGES)
def test_real_text_equals_icu(script, sib200_sentences):
    data = uconv("\n".join(sib200_sentences(LANGUAGES[script])).encode(), script, encode=True)
    lines = data.split(b"\n")
    # ICU cannot read back a stray joiner that it wrote as a nukta.
    assert assert_equals_icu(lines, script) >= len(lines) - 1 > 600


@needs_icu
@pytest.mark.parametrize("script", LANGUAGES)
def test_every_pair_of_bytes_equals_icu(script):
    high = [byte for byte in range(0xA0, 0x100) if byte not in b"\xef\xf0"]
    lines = [bytes([first, second]) for first in [*high, 0xF0, ord("a")] for second in high]
    assert assert_equals_icu(lines, script) > 3000


@needs_icu
@pytest.mark.parametrize("script", LANGUAGES)
def test_synthetic_text_with_switches_equals_icu(script):
    rng = random.Random(0)
    syllables = [
        bytes([consonant]) + ending
        for consonant in b"\xb3\xba\xc2\xcc\xd1"
        for ending in [b"", b"\xda", b"\xdb\xa2", b"\xe8\xc2", b"\xe8\xe8", b"\xe8\xe9"]
    ]
    attributes = [b" \xef" + bytes([code]) for code in b"@BCDEFGHIJK0"]
    units = [*syllables, *attributes, b" ", b"\r", b"a1", b"\xf3", b"\xa4", b"\xd9\xda"]
    lines = [b"".join(rng.choices(units, k=12)) for _ in range(500)]
    assert assert_equals_icu(lines, script) > 450


@pytest.mark.parametrize(
    ("data", "script", "text"),
    [
        (b"\xcb\xda\xcf\xc2\xea", None, "भारत।"),
        (b"\xcb\xda\xcf\xc2\xea", "Bengali", "ভারত।"),
        (b"\xcf\xda\xd4", "Assamese", "ৰাৱ"),
        (b"\xb3\xefE\xb3\xef@\xb3\xefD\xb3\n\xb3", "Kannada", "ಕకಕக\nಕ"),
        (b"\xb3\xe9\xa1\xe9\xea\xe9\xea\xea", None, "\u0958ॐऽ॥"),
        (b"\xb3\xe8\xe8\xb3\xe8\xe9", None, "क्\u200cक्\u200d"),
        (b"\xc8\xb3\xe8\xb3\xda \xb3\xa2\xcc", "Gurmukhi", "ਪੱਕਾ ਕੰਮ"),
        (b"\xa6\xba\xe8\xba\xe9\xc2", "Gurmukhi", "ਇੱ\u0a5bਤ"),
        (b"", "Tamil", ""),
    ],
)
def test_known_text(data, script, text):
    assert decode_iscii(data, script) == text


def test_pc_iscii():
    letters = bytes([*range(0x80, 0xB0), *range(0xE1, 0xF0), *range(0xF1, 0xFC)])
    assert decode_iscii(letters, None, pc=True) == decode_iscii(bytes(range(0xA1, 0xEB)), None)
    assert decode_iscii(b"\xf0\x9e a\xe0E\x92", None, pc=True) == "॰ aక"


@pytest.mark.parametrize(
    ("data", "pc", "offset", "reason"),
    [
        (b"\xb3\xe9\xe8\xe8\xff", False, 4, "ISCII has no such byte"),
        (b"ab\x85", False, 2, "ISCII has no such byte"),
        (b"\xb4\n\xefD\xb3\xb4\n\xff", False, 5, "Tamil script has no such letter"),
        (b"\xb3\xef", False, 1, "script switch"),
        (b"\xef\xefC", False, 0, "script switch"),
        (b"\xb3\xf0\xa1", False, 1, "extension"),
        (b"\x92\xb3", True, 1, "PC-ISCII has no such byte"),
    ],
)
def test_a_bad_byte_is_named(data, pc, offset, reason):
    with pytest.raises(UnicodeDecodeError, match=reason) as caught:
        decode_iscii(data, None, pc)
    assert (caught.value.start, caught.value.object) == (offset, data)


def test_a_script_outside_iscii_is_refused():
    with pytest.raises(ConfigError, match="no Arabic script"):
        decode_iscii(b"\xb3", "Arabic")


def test_fuzzed_bytes_decode_up_to_the_reported_offset():
    rng = random.Random(0)
    pool = bytes(range(256)) + b"\xe8\xe9\xea\xef\xf0\xd9\xb3\xa2\xe0@ABDFK\n" * 20
    refused = 0
    for _ in range(5000):
        data = bytes(rng.choices(pool, k=rng.randrange(12)))
        script, pc = rng.choice(ISCII_SCRIPTS), rng.random() < 0.3
        try:
            text = decode_iscii(data, script, pc)
        except UnicodeDecodeError as error:
            refused += 1
            assert data[error.start] >= 0x80
            text = decode_iscii(data[: error.start], script, pc)
        assert not any("\x80" <= char <= "\xff" and char != "\xa0" for char in text)
        assert not {"\ufffd", "\uffff"} & set(text)
    assert 1000 < refused < 4500

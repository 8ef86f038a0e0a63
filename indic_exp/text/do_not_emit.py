"""Sequences that look like another spelling, which Unicode prefers although NFC keeps both.

These are the entries of the Unicode Character Database's DoNotEmit.txt for the Brahmic scripts
and for Arabic.
"""

import re

# Code points in hexadecimal, as typed+typed>preferred.
_ENTRIES = {
    "Devanagari": """
        905+946>904 905+93E>906 930+94D+907>908 909+941>90A 90F+945>90D 90F+946>90E 90F+947>910
        905+949>911 906+945>911 905+94A>912 906+946>912 905+94B>913 906+947>913 905+94C>914
        906+948>914 905+945>972 905+93A>973 905+93B>974 906+93A>974 905+94F>975 905+956>976
        905+957>977 953>300 954>301""",
    "Bengali": "985+9BE>986 98B+9C3>9E0 98C+9E2>9E1 9A4+9CD+200D>9CE",
    "Gurmukhi": """
        A05+A3E>A06 A72+A3F>A07 A72+A40>A08 A73+A41>A09 A73+A42>A0A A72+A47>A0F A05+A48>A10
        A73+A4B>A13 A05+A4C>A14""",
    "Gujarati": """
        A85+ABE>A86 A85+AC5>A8D A85+AC7>A8F A85+AC8>A90 A85+AC9>A91 A85+ACB>A93 A85+ABE+AC5>A93
        A85+ACC>A94 A85+ABE+AC8>A94 AC5+ABE>AC9 AF1>AB0+AC2+AF0""",
    "Oriya": "B05+B3E>B06 B0F+B57>B10 B13+B57>B14",
    "Tamil": "B85+BC2>B86 BB8+BCD+BB0+BC0>BB6+BCD+BB0+BC0",
    "Telugu": "C12+C55>C13 C12+C4C>C14 C3F+C55>C40 C46+C55>C47 C4A+C55>C4B",
    "Kannada": "C89+CBE>C8A C92+CCC>C94 C8B+CBE>CE0",
    "Malayalam": """
        D07+D57>D08 D09+D57>D0A D0E+D46>D10 D12+D3E>D13 D12+D57>D14 D23+D4D+200D>D7A
        D28+D4D+200D>D7B D30+D4D+200D>D7C D32+D4D+200D>D7D D33+D4D+200D>D7E""",
    "Sinhala": """
        D85+DCF>D86 D85+DD0>D87 D85+DD1>D88 D8B+DDF>D8C D8D+DD8>D8E D8F+DDF>D90 D91+DCA>D92
        D91+DD9>D93 D94+DDF>D96""",
    "Tibetan": "F77>FB2+F71+F80 F79>FB3+F71+F80",
    "Khmer": "17A3>17A2 17A4>17A2+17B6 17D8>17D4+179B+17D4 17E8+17D3>19E0",
    "Brahmi": "11005+11038>11006 1100B+1103E>1100C 1100F+11042>11010",
    "Sharada": "1118D+111BC>1118E 111C4>1118F+11180",
    "Khojki": """
        11200+1122C>11201 11240+1122E>11202 11206+1122C>11203 11200+11231>11205 11200+11233>11207
        11200+1122C+11231>11207 1122C+11230>11232 1122C+11231>11233""",
    "Khudawadi": """
        112B0+112E0>112B1 112B0+112E5>112B6 112B0+112E6>112B7 112B0+112E7>112B8
        112B0+112E8>112B9""",
    "Tirhuta": """
        11481+114B0>11482 114AA+114B5>11489 114AA+114B6>1148A 1148B+114BA>1148C
        1148D+114BA>1148E""",
    "Modi": "11600+11639>1160A 11600+1163A>1160B 11601+11639>1160C 11601+1163A>1160D",
    "Takri": "11680+116AD>11681 11686+116B2>11687 11680+116B4>11688 11680+116B5>11689",
    "Arabic": "649+654>626 673>627+65F 675>674+627 676>674+648 677>674+6C7 678>674+649",
}


def _spelled(codes: str) -> str:
    return "".join(chr(int(code, 16)) for code in codes.split("+"))


PREFERRED = {
    _spelled(typed): _spelled(preferred)
    for entries in _ENTRIES.values()
    for typed, preferred in (entry.split(">") for entry in entries.split())
}

# A Devanagari consonant with a stem, typed as its half form and then the sign AA for the stem.
_STEMMED = "[खगघचजझञणतथधन\u0929पबभमयलवशषसॹॺॻॼॾॿ]"
_STEMMED_WITH_NUKTA = "[खगजय]\u093c"
_STEM = "\u094d\u200d?\u093e"
_STEM_ENDS = ("\u094d\u093e", "\u200d\u093e")

#: Text has nothing to replace unless it holds one of these, each one or two characters long.
SEQUENCE_ENDS = frozenset([*(typed[-2:] for typed in PREFERRED), *_STEM_ENDS])

# Every branch starts with a literal, which lets the search skip all other characters.
_SEQUENCE = re.compile(
    "|".join(sorted(PREFERRED, key=len, reverse=True))
    + f"|\u094d(?:(?<={_STEMMED}.)|(?<={_STEMMED_WITH_NUKTA}.))\u200d?\u093e(?:{_STEM})*"
)


def with_preferred_spellings(text: str) -> str:
    """Text in NFC, with each discouraged sequence replaced."""
    return _SEQUENCE.sub(lambda match: PREFERRED.get(match[0], ""), text)

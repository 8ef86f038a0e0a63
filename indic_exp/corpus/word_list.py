"""A user's list of stop words."""

from indic_exp.corpus.readers.decoding import utf8_chunks
from indic_exp.corpus.readers.files import find_files
from indic_exp.corpus.readers.options import Reading, ReadOptions
from indic_exp.errors import DataError


def read_word_list(path: str) -> tuple[str, ...]:
    """The words of a Unicode text file, parted by white space."""
    reading = Reading(ReadOptions(), labelled=True)
    try:
        chunks = [chunk for file in find_files(path)[0] for chunk in utf8_chunks(file, reading)]
    except DataError as error:
        raise DataError(
            f"features.stop_words takes a number, a list such as [a,an,the], or a UTF-8 file, "
            f"and {path} cannot be read as one."
        ) from error
    return tuple(b"\n".join(chunks).decode().split())

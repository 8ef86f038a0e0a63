"""A user's list of stop words."""

from pathlib import Path

from indic_exp.errors import DataError


def read_word_list(path: str) -> tuple[str, ...]:
    """The words of a Unicode text file, parted by white space."""
    from charset_normalizer import from_path

    try:
        text = from_path(Path(path).expanduser(), cp_isolation=["utf_8", "utf_16"], threshold=1)
    except OSError as error:
        raise DataError(
            f"features.stop_words={path}: {error.strerror}. Give a file, a number, or a list "
            "such as [a,an,the]."
        ) from error
    if not text:
        raise DataError(f"features.stop_words={path} is not Unicode text. Save it as UTF-8.")
    return tuple(str(text.best()).split())

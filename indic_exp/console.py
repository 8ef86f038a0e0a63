"""Notes and progress, on standard error so that standard output holds results alone."""

import sys

from tqdm import tqdm


def note(message: str) -> None:
    """Print a line without tearing a progress bar."""
    tqdm.write(message, file=sys.stderr)


def progress(description: str, total: int | None = None, unit: str = "", done: int = 0) -> tqdm:
    """A bar that appears only once work has taken a while, and rarely redraws in a log file."""
    on_screen = sys.stderr.isatty()
    return tqdm(
        desc=description,
        total=total,
        initial=done,
        unit=f" {unit}",
        leave=False,
        delay=0.5 if on_screen else 3,
        mininterval=0.1 if on_screen else 3,
    )

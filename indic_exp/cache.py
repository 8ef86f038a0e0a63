"""Where downloads and results that can be computed again are kept."""

from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return platformdirs.user_cache_path("indic_exp", appauthor=False)

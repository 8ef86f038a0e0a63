"""Text categorization experiments in Indian languages."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from indic_exp.text.tokenize import tokenize
    from indic_exp.workflows.api import load_model, make_pipeline, run
    from indic_exp.workflows.compare import compare

__version__ = "0.1.0"
__all__ = ["compare", "load_model", "make_pipeline", "run", "tokenize"]
_MODULES = {"compare": "workflows.compare", "tokenize": "text.tokenize"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `import indic_exp` and `--help` stay quick."""
    if name not in __all__:
        raise AttributeError(f"module 'indic_exp' has no attribute {name!r}")
    module = _MODULES.get(name, "workflows.api")
    globals()[name] = value = getattr(importlib.import_module(f"indic_exp.{module}"), name)
    return value

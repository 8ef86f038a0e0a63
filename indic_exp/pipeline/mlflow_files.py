"""The files that make a model folder an MLflow model, written without importing MLflow."""

import json
import platform
from importlib import metadata
from pathlib import Path

from indic_exp import __version__

MLFLOW_FILES = _MLMODEL, _ENVIRONMENT, _REQUIREMENTS = (
    "MLmodel",
    "python_env.yaml",
    "requirements.txt",
)
_LIBRARIES = ("mlflow", "numba", "numpy", "pandas", "pyarrow", "regex", "scikit-learn", "scipy")
_ENCODER_LIBRARIES = ("torch", "transformers")
_OUTPUTS = [
    {"name": "predicted", "type": "string", "required": True},
    {"name": "score", "type": "double", "required": False},
]
_PARAMS = [
    {"name": "top", "type": "long", "default": 0, "shape": None},
    {"name": "min_precision", "type": "double", "default": 0.0, "shape": None},
    {"name": "explain", "type": "boolean", "default": False, "shape": None},
]


def write_mlflow_files(folder: Path, has_encoder: bool) -> None:
    python = platform.python_version()
    flavor = {
        "loader_module": "indic_exp.tracking.pyfunc",
        "python_version": python,
        "env": {"virtualenv": _ENVIRONMENT},
    }
    # With no input schema, MLflow passes on lists and tables alike.
    signature = {"inputs": None, "outputs": json.dumps(_OUTPUTS), "params": json.dumps(_PARAMS)}
    # JSON is YAML too.
    for name, content in {
        _MLMODEL: {"flavors": {"python_function": flavor}, "signature": signature},
        _ENVIRONMENT: {"python": python, "dependencies": [f"-r {_REQUIREMENTS}"]},
    }.items():
        (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
    # Listing indic-exp itself would have pip fetch whatever a stranger publishes under that name.
    lines = [f"# Also install indic_exp {__version__} or later, from its checkout or its wheel."]
    for name in _LIBRARIES + _ENCODER_LIBRARIES * has_encoder:
        lines += [f"{name}=={found.version}" for found in metadata.distributions(name=name)][:1]
    (folder / _REQUIREMENTS).write_text("\n".join(lines) + "\n", encoding="utf-8")

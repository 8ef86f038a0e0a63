"""The model folder. docs/models.md describes its format."""

import hashlib
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from indic_exp import __version__
from indic_exp.arrays import Array
from indic_exp.errors import ModelError
from indic_exp.files import replacing
from indic_exp.pipeline.categorizer import Categorizer
from indic_exp.pipeline.codec import decode, encode

FORMAT = "indic_exp model"
FORMAT_VERSION = 1
MANIFEST = "model.json"
_ARRAYS = "arrays.npz"


def save_model(model: Categorizer, folder: Path) -> None:
    if folder.exists() and not (folder / MANIFEST).is_file() and any(folder.iterdir()):
        raise ModelError(f"{folder} holds other files than a model, so it is not replaced.")
    arrays: list[Array] = []
    content = encode(model, arrays)
    with replacing(folder) as new:
        new.mkdir()
        np.savez(new / _ARRAYS, *arrays)
        manifest = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "written_by": __version__,
            "sha256": _digest(content, new / _ARRAYS),
            "content": content,
        }
        (new / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")


def read_model(folder: Path) -> Categorizer:
    if not (folder / MANIFEST).is_file() and (folder / "model" / MANIFEST).is_file():
        folder = folder / "model"
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not an indic_exp model: it has no {MANIFEST}.")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        _check_format(manifest, folder)
        if _digest(manifest["content"], folder / _ARRAYS) != manifest["sha256"]:
            raise ValueError("its checksum is wrong")
        with np.load(folder / _ARRAYS, allow_pickle=False) as stored:
            arrays = [stored[f"arr_{position}"] for position in range(len(stored))]
        model = decode(manifest["content"], arrays)
        if not isinstance(model, Categorizer):
            raise ValueError("it holds no categorizer")
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        ImportError,
        RecursionError,
        zipfile.BadZipFile,
    ) as error:
        raise ModelError(f"The model in {folder} is damaged ({error}). Copy it again.") from error
    return model


def _check_format(manifest: Any, folder: Path) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ModelError(f"{folder} is not an indic_exp model: another program wrote {MANIFEST}.")
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"The model in {folder} has format {manifest['format_version']}, newer than the "
            f"{FORMAT_VERSION} that this indic_exp reads. Upgrade indic_exp."
        )


def _digest(content: Any, arrays: Path) -> str:
    with arrays.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(json.dumps(content).encode())
    return digest.hexdigest()

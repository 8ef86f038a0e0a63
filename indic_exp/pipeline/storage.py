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
from indic_exp.pipeline.integrity import check_integrity
from indic_exp.pipeline.mlflow_files import MLFLOW_FILES, write_mlflow_files

FORMAT = "indic_exp model"
FORMAT_VERSION = 1
MANIFEST = "model.json"
_ARRAYS = "arrays.npz"
MODEL_FILES = frozenset({MANIFEST, _ARRAYS, *MLFLOW_FILES})


def save_model(model: Categorizer, folder: Path) -> None:
    """Replaces an earlier model in `folder`, and nothing else."""
    folder = folder.resolve()
    if folder.exists() and {path.name for path in folder.iterdir()} not in (set(), MODEL_FILES):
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
        write_mlflow_files(new, has_encoder=not model.counts_terms_only)


def model_folder(path: Path) -> Path:
    """`path` itself, or the model among a run's files there."""
    for folder in (path, path / "model"):
        if (folder / MANIFEST).is_file():
            return folder
    cause = f"it has no {MANIFEST}" if path.is_dir() else "a model is a folder, such as out/model"
    raise ModelError(f"{path} is not an indic_exp model: {cause}.")


def read_model(folder: Path) -> Categorizer:
    folder = model_folder(folder)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        _check_format(manifest, folder)
        if not (folder / _ARRAYS).is_file():
            raise ValueError(f"it has no {_ARRAYS}")
        if _digest(manifest["content"], folder / _ARRAYS) != manifest["sha256"]:
            raise ValueError("its checksum is wrong")
        model = decode(manifest["content"], _read_arrays(folder / _ARRAYS))
        check_integrity(model)
    except (ModelError, PermissionError):
        raise
    except MemoryError:
        raise ModelError(f"The model in {folder} does not fit in memory.") from None
    except Exception as error:
        # Values of the wrong kind can fail in any way, and each way means the same to the user.
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise ModelError(f"The model in {folder} is damaged ({cause}). Copy it again.") from error
    return model


def _check_format(manifest: Any, folder: Path) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise ModelError(f"{folder} is not an indic_exp model: another program wrote {MANIFEST}.")
    if manifest["format_version"] > FORMAT_VERSION:
        raise ModelError(
            f"The model in {folder} has format {manifest['format_version']}, newer than the "
            f"{FORMAT_VERSION} that this indic_exp reads. Upgrade indic_exp."
        )


def _read_arrays(path: Path) -> list[Array]:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > path.stat().st_size:
            raise ValueError("its arrays unpack to more than their file's size")
        return [np.lib.format.read_array(archive.open(m), allow_pickle=False) for m in members]


def _digest(content: Any, arrays: Path) -> str:
    with arrays.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(json.dumps(content).encode())
    return digest.hexdigest()

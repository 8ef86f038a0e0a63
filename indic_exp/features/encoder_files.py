"""Finds a pretrained encoder's files, and tells one encoder from another by their content."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path

from indic_exp.console import note
from indic_exp.errors import ConfigError, IndicExpError
from indic_exp.features.encoder_cache import read_cached, write_cached

_SETTINGS = (
    "config.json",
    "tokenizer*",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.*",
    "merges.txt",
    "*.model",
)
#: The first kind that an encoder has is used. torch reads the second as bare tensors.
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise IndicExpError(
            "Pretrained encoders need torch and transformers. Install them with "
            'pip install ".[encoders]" in a clone of indic_exp.'
        )


def anchored(encoder: str) -> str:
    """A folder's absolute path, which a stored model finds from anywhere; a name as it is."""
    path = Path(os.path.expanduser(encoder))  # noqa: PTH111
    meant_as_path = encoder.startswith((".", "~")) or any(p.exists() for p in path.parents[:-1])
    if Path(encoder).is_absolute() or not (meant_as_path or path.exists()):
        return encoder
    return str(path.resolve())


def find_encoder(encoder: str) -> Path:
    """The folder of an `anchored` encoder. The hub is asked only the first time."""
    path = Path(encoder)
    if path.is_absolute():
        # A stored model may have moved, with its encoder's folder, to another machine.
        for folder in (path, Path.cwd() / path.name):
            if _is_encoder(folder):
                return folder
        raise ConfigError(
            f"The encoder {encoder} is not a folder with a config.json and weights, as "
            "save_pretrained writes it."
        )
    key = f"folder of {encoder}".encode()
    known = read_cached([key]).get(key)
    if known and _is_encoder(folder := Path(os.fsdecode(known))):
        return folder
    folder = _download(encoder)
    write_cached({key: os.fsencode(folder)})
    return folder


def fingerprint(folder: Path) -> str:
    """A digest of the files that decide the embeddings. Each is read again only once touched."""
    digest = hashlib.sha256()
    for file in sorted({*_matching(folder, *_SETTINGS), *_weights(folder)}):
        status = file.stat()
        key = ascii((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode()
        if not (content := read_cached([key]).get(key)):
            with file.open("rb") as opened:
                content = hashlib.file_digest(opened, "sha256").digest()
            write_cached({key: content})
        digest.update(os.fsencode(file.name) + content)
    return digest.hexdigest()[:16]


def without_telemetry() -> None:
    """Call before importing Hugging Face's libraries, which read this once."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def _download(encoder: str) -> Path:
    without_telemetry()
    from huggingface_hub import snapshot_download

    name, _, revision = encoder.partition("@")
    note(f"Fetching the encoder {name} from Hugging Face, once.")
    for weights in _WEIGHTS:
        try:
            snapshot = snapshot_download(
                name,
                revision=revision or None,
                allow_patterns=[*_SETTINGS, weights],
                ignore_patterns="*/*",
            )
        except Exception as error:  # The hub's errors share no base class.
            reason = str(error).partition("\n")[0]
            raise ConfigError(
                f"The encoder {encoder} is no folder here, and could not be downloaded. Check "
                f"the name and the connection, or give a folder. The hub's client said: {reason}"
            ) from error
        if _is_encoder(Path(snapshot)):
            return Path(snapshot)
    raise ConfigError(f"The encoder {encoder} has no config.json with weights for PyTorch.")


def _is_encoder(folder: Path) -> bool:
    return (folder / "config.json").is_file() and bool(_weights(folder))


def _weights(folder: Path) -> list[Path]:
    return next(filter(None, (_matching(folder, pattern) for pattern in _WEIGHTS)), [])


def _matching(folder: Path, *patterns: str) -> list[Path]:
    return [file for pattern in patterns for file in folder.glob(pattern) if file.is_file()]

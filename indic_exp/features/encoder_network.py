"""Runs a pretrained network over texts. Only this module imports torch and transformers."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError
from indic_exp.parallel import thread_count, thread_map

_BATCH_TOKENS = {"cpu": 1024, "cuda": 16384, "mps": 4096}


@functools.lru_cache(maxsize=1)
def load_network(folder: Path, fingerprint: str, *settings: Any) -> "Network":
    """The last network stays in memory until its files change."""
    try:
        with _quiet():
            return Network(folder, *settings)
    except MemoryError:
        raise
    except Exception as error:  # Each file format and architecture fails in its own way.
        reason = str(error).strip().partition("\n")[0]
        raise ConfigError(f"The encoder in {folder} cannot be used: {reason}") from error


class Network:
    """The layers above the deepest one that is pooled are neither loaded nor run."""

    def __init__(
        self, folder: Path, mean_depth: float, first_depth: float, piece_tokens: int, precision: str
    ) -> None:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self.mean_layer, self.first_layer = (
            math.ceil(round(depth * config.num_hidden_layers, 6))
            for depth in (mean_depth, first_depth)
        )
        config.num_hidden_layers = max(self.mean_layer, self.first_layer)
        self.device = _best_device()
        halved = precision == "auto" and _has_bfloat16(self.device)
        self.model = _read_model(folder, config, torch.bfloat16 if halved else torch.float32)
        self.model.to(self.device)
        self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids):
            raise ValueError("it has no tokenizer files.")
        marked = self.tokenizer("a", return_special_tokens_mask=True)
        inner = np.flatnonzero(np.logical_not(marked["special_tokens_mask"]))
        self.opening = marked["input_ids"][: inner[0]]
        self.closing = marked["input_ids"][inner[-1] + 1 :]
        # RoBERTa's family keeps two positions for padding.
        positions = getattr(config, "max_position_embeddings", math.inf) - 2
        longest = min(piece_tokens, positions, self.tokenizer.model_max_length)
        self.room = longest - len(self.opening) - len(self.closing)
        # A model that cannot run on text alone fails here, where the error names it.
        self._pooled([marked["input_ids"]])

    def embed(self, texts: list[str], on_done: Callable[[int], Any]) -> Array:
        """The mean over each text's pieces. `on_done` hears how many more texts are finished.

        A batch holds pieces of one length, so no padding is computed and a text's vector does not
        depend on its neighbours.
        """
        tokenized = self.tokenizer(texts, add_special_tokens=False, verbose=False)
        pieces = [self._pieces(ids) for ids in tokenized["input_ids"]]
        by_length = defaultdict(list)
        for text, own in enumerate(pieces):
            for place, piece in enumerate(own):
                by_length[len(piece)].append((text, place))
        batches = []
        for length, places in sorted(by_length.items(), reverse=True):
            count = math.ceil(len(places) / max(1, _BATCH_TOKENS[self.device] // length))
            batches += [places[first::count] for first in range(count)]

        def run(batch: list[tuple[int, int]]) -> Array:
            vectors = self._pooled([pieces[text][place] for text, place in batch])
            on_done(sum(place == 0 for _, place in batch))
            return vectors

        results = thread_map(run, batches, None if self.device == "cpu" else 1)
        vector_of: dict[tuple[int, int], Array] = {}
        for batch, vectors in zip(batches, results, strict=True):
            vector_of.update(zip(batch, vectors, strict=True))
        return np.array(
            [
                np.mean([vector_of[text, place] for place in range(len(own))], axis=0)
                for text, own in enumerate(pieces)
            ]
        )

    def _pieces(self, ids: list[int]) -> list[list[int]]:
        """The fewest pieces that fit, all of about one length."""
        parts = np.array_split(np.array(ids, dtype=int), max(1, math.ceil(len(ids) / self.room)))
        pieces = [[*self.opening, *part.tolist(), *self.closing] for part in parts]
        # An empty text has no token at all where the tokenizer adds none of its own.
        return [piece or [0] for piece in pieces]

    def _pooled(self, pieces: list[list[int]]) -> Array:
        torch.set_num_threads(thread_count())
        with torch.inference_mode():
            ids = torch.tensor(pieces, device=self.device)
            output = self.model(
                input_ids=ids, attention_mask=torch.ones_like(ids), output_hidden_states=True
            )
            parts = []
            if self.mean_layer:
                parts.append(output.hidden_states[self.mean_layer].float().mean(dim=1))
            if self.first_layer:
                parts.append(output.hidden_states[self.first_layer][:, 0].float())
            return torch.hstack([*map(torch.nn.functional.normalize, parts)]).cpu().numpy()


def _read_model(folder: Path, config: Any, dtype: torch.dtype) -> Any:
    read = functools.partial(
        AutoModel.from_pretrained,
        folder,
        config=config,
        dtype=dtype,
        trust_remote_code=False,
        weights_only=True,
        output_loading_info=True,
    )
    # Left open, the attention is the config's to choose, and it may name code on the hub.
    try:
        model, report = read(attn_implementation="sdpa")
    except ValueError:
        model, report = read(attn_implementation="eager")
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ValueError(f"its weights lack {missing[0]}.")
    return (model.get_encoder() if model.config.is_encoder_decoder else model).eval()


def _best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _has_bfloat16(device: str) -> bool:
    """In hardware. Where it is emulated, it is slower than float32."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def _quiet() -> Iterator[None]:
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()

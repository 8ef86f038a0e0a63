"""Finding documents that are not in their corpus's script."""

import numpy as np

from indic_exp.arrays import Array
from indic_exp.corpus.audit import Audit
from indic_exp.corpus.documents import Documents
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError, choices_hint
from indic_exp.text.scripts import SCRIPTS, script_of_words

# Headlines mix in much English, so a document is reported only well below a half.
_LEAST_SHARE = 0.25
# Without a stated script, the corpus has one if this share of its documents are in it.
_USUAL_SHARE = 0.8


def check_script_name(spec: CorpusSpec) -> None:
    if spec.script is not None and spec.script not in SCRIPTS:
        hint = choices_hint(spec.script, SCRIPTS)
        raise ConfigError(f"corpus.script={spec.script} is unknown. {hint}")


def audit_scripts(documents: Documents, spec: CorpusSpec, audit: Audit) -> None:
    counts = _words_by_script(documents)
    main = counts.argmax(axis=1)
    expected = _expected(documents.labels, main, spec)
    in_script = counts[np.arange(len(counts)), expected]
    rows = np.flatnonzero((expected >= 0) & (in_script < _LEAST_SHARE * counts.sum(axis=1)))
    audit.add(
        "other_script",
        [(documents.ids[i], f"{SCRIPTS[main[i]]}, not {SCRIPTS[expected[i]]}") for i in rows],
    )


def _words_by_script(documents: Documents) -> Array:
    """Documents x scripts. Every document has a word."""
    tokens = documents.tokens
    of_words = script_of_words(tokens.words).astype(np.int8)
    of_tokens = of_words[tokens.ids]
    counts = np.zeros((len(tokens), len(SCRIPTS)), dtype=np.int32)
    for script in set(of_words.tolist()) - {-1}:
        counts[:, script] = np.add.reduceat(
            of_tokens == script, tokens.offsets[:-1], dtype=np.int32
        )
    return counts


def _expected(labels: Array, main: Array, spec: CorpusSpec) -> Array:
    """Each document's expected place in SCRIPTS, or -1."""
    expected = np.full(len(labels), -1)
    for language in spec.languages or (spec.language,):
        if (script := spec.script_of(language)) in SCRIPTS:
            expected[labels == language if spec.languages else ...] = SCRIPTS.index(script)
    sizes = np.bincount(main)
    if expected.max() < 0 and sizes.max() >= _USUAL_SHARE * len(main):
        expected[:] = sizes.argmax()
    return expected

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from sklearn.model_selection import cross_val_predict

import indic_exp
from indic_exp.cli.main import execute
from indic_exp.errors import ConfigError, ModelError
from indic_exp.evaluation.runner import Runner
from indic_exp.evaluation.splits import cross_validation
from indic_exp.features.encoder import Embeddings, Encoder, Standardizer
from indic_exp.parallel import use_threads
from tests.support import SYLLABLES, documents, read_rows, write_corpus

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

TEXTS, LABELS = documents(count=60, signal=0.6)
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
VOCABULARY += [prefix + syllable for prefix in ("", "##") for syllable in SYLLABLES]
WIDTH = 32


def save_bert(folder, seed=0):
    torch.manual_seed(seed)
    config = transformers.BertConfig(
        vocab_size=len(VOCABULARY),
        hidden_size=WIDTH,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=130,
    )
    transformers.BertModel(config).save_pretrained(folder)
    numbers = {token: number for number, token in enumerate(VOCABULARY)}
    transformers.BertTokenizer(numbers, do_lower_case=False).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return save_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def computed(monkeypatch):
    """The texts that reach the network."""
    from indic_exp.features.encoder_network import Network

    seen, embed = [], Network.embed

    def watched(self, texts, on_done):
        seen.extend(texts)
        return embed(self, texts, on_done)

    monkeypatch.setattr(Network, "embed", watched)
    return seen


def vectors(encoder, texts, **options):
    return np.asarray(Encoder(encoder, **options).transform(texts))


def test_vectors_equal_those_of_transformers_on_a_padded_batch(bert):
    batch = transformers.AutoTokenizer.from_pretrained(bert)(
        TEXTS, padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        states = transformers.AutoModel.from_pretrained(bert)(**batch, output_hidden_states=True)[2]
    mean, first = (states[1] * batch["attention_mask"][..., None]).sum(dim=1), states[2][:, 0]
    expected = torch.hstack([part / part.norm(dim=1, keepdim=True) for part in (mean, first)])
    found = vectors(bert, TEXTS, precision="float32")
    assert found.dtype == np.float32
    assert np.allclose(found, expected, atol=1e-5)
    assert np.allclose(vectors(bert, TEXTS), expected, atol=0.02)
    lower = vectors(bert, TEXTS, precision="float32", first_depth=0)
    assert np.allclose(lower, expected[:, :WIDTH], atol=1e-5)


@pytest.mark.parametrize("precision", ["auto", "float32"])
def test_a_vector_depends_on_neither_neighbours_nor_threads(bert, precision, monkeypatch, computed):
    monkeypatch.setenv("INDIC_EXP_CACHE_GB", "0")
    with use_threads(2):
        together = vectors(bert, TEXTS, precision=precision)
    with use_threads(1):
        alone = [vectors(bert, [text], precision=precision)[0] for text in TEXTS[:20]]
    assert len(computed) == len(TEXTS) + 20
    assert np.allclose(alone, together[:20], atol=1e-6 if precision == "float32" else 2e-3)


@pytest.mark.parametrize("piece_tokens", [128, 10_000])
def test_a_long_document_is_the_mean_of_its_pieces(bert, piece_tokens):
    pieces = [" ".join(words) for words in np.random.default_rng(0).choice(SYLLABLES, (3, 100))]
    found = vectors(
        bert, [" ".join(pieces), *pieces], piece_tokens=piece_tokens, precision="float32"
    )
    assert np.allclose(found[0], found[1:].mean(axis=0), atol=1e-6)


def test_empty_input_and_other_spellings(bert):
    assert vectors(bert, []).shape == (0, 2 * WIDTH)
    found = vectors(bert, ["", " \n", "కా గి", "\ufeffకా\u00a0 గి\u200c\r\n", "\ud800"])
    assert np.isfinite(found).all()
    assert np.array_equal(found[0], found[1])
    assert np.array_equal(found[2], found[3])


def test_a_text_is_embedded_once_for_each_encoder_and_setting(bert, computed):
    first = vectors(bert, TEXTS[:5] * 2)
    copy = shutil.copytree(bert, "copy")
    assert np.array_equal(vectors(copy, TEXTS[:8])[:5], first[:5])
    assert computed == TEXTS[:8]
    for change in ({"mean_depth": 1}, {"piece_tokens": 16}):
        assert not np.array_equal(vectors(bert, TEXTS[:5], **change), first[:5])
    save_bert(copy, seed=1)
    assert not np.allclose(vectors(copy, TEXTS[:5]), first[:5], atol=0.05)


def test_a_full_cache_needs_no_torch(bert):
    expected = vectors(bert, TEXTS[:3]).sum()
    script = (
        "import sys; from indic_exp.features.encoder import Encoder;"
        "print(Encoder(sys.argv[1]).transform(sys.argv[2:]).vectors.sum(), 'torch' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, bert, *TEXTS[:3]], text=True)
    assert output.split() == [str(expected), "False"]


def test_the_standardizer_uses_the_training_rows_figures():
    train = Embeddings(np.float32([[1, 10, 5], [3, 30, 5]]), "name", "print")
    standardizer = Standardizer().fit(train)
    found = standardizer.transform(Embeddings(np.float32([[5, -20, 5]]), "name", "print"))
    assert found.dtype == np.float32
    assert np.allclose(found.toarray(), [[0.6, -0.8, 0]])


@pytest.mark.parametrize(
    "overrides",
    ["features=encoder", "features=hybrid selector=mi", "features=hybrid model=svm_rbf"],
)
def test_the_runner_equals_cross_val_predict(bert, overrides):
    pipeline = indic_exp.make_pipeline(*overrides.split(), f"features.encoder={bert}")
    runner = Runner(pa.array(TEXTS, pa.large_string()), np.array(LABELS, dtype=object))
    rows = np.arange(len(TEXTS))
    splits = cross_validation(rows, runner.codes, rows, 3, seed=0)
    folds = [(split.train, split.test) for split in splits]
    expected = cross_val_predict(pipeline, TEXTS, LABELS, cv=folds, method="decision_function")
    for split in splits:
        assert np.allclose(runner.fit(pipeline, split).scores, expected[split.test], atol=1e-6)
    assert (runner.categories[expected.argmax(axis=1)] == LABELS).mean() > 0.4


@pytest.mark.parametrize("features", ["encoder", "hybrid"])
def test_a_sweeps_model_predicts_from_anywhere_but_only_with_its_encoder(
    bert, features, store, computed, monkeypatch, capsys
):
    home = Path.cwd()
    shutil.copytree(bert, "own")
    result = indic_exp.run(
        write_corpus(texts=TEXTS, labels=LABELS),
        f"features={features}",
        "features.encoder=own",
        "sweep=optuna",
        "sweep.trials=3",
        "out=out",
    )
    assert len(result.search.trials) == 3
    assert [computed.count(text) for text in TEXTS] == [1] * len(TEXTS)
    assert "Loading weights" not in capsys.readouterr().err

    (home / "elsewhere").mkdir()
    monkeypatch.chdir(home / "elsewhere")
    new, _ = documents(count=12, seed=1)
    write_corpus("new.csv", new, ["?"] * 12)
    assert execute(["predict", "../out/model", "new.csv", "--output", "said.csv", "--explain"]) == 0
    expected = result.model.predict(new).tolist()
    assert [row["predicted"] for row in read_rows("said.csv")] == expected

    shutil.move(home / "own", "own")
    assert indic_exp.load_model("../out/model").predict(new).tolist() == expected
    save_bert("own", seed=1)
    with pytest.raises(ModelError, match="not the one that this model was trained with"):
        indic_exp.load_model("../out/model").predict(new)


def test_a_name_is_fetched_once(bert, monkeypatch):
    asked = []

    def download(name, revision, **patterns):
        asked.append((name, revision))
        if name != "someone/tiny":
            raise OSError("404\nand more")
        return bert

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    for _ in range(2):
        assert np.array_equal(vectors("someone/tiny@v2", TEXTS[:2]), vectors(bert, TEXTS[:2]))
    with pytest.raises(ConfigError, match=r"could not be downloaded.*404$"):
        vectors("someone/tinny", TEXTS[:2])
    with pytest.raises(ConfigError, match="is not a folder with"):
        vectors("./tiny", TEXTS[:2])
    assert asked == [("someone/tiny", "v2"), ("someone/tinny", None)]


def edit_config(folder, old, new):
    file = Path(folder, "config.json")
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: os.truncate(folder / "model.safetensors", 999), "cannot be used"),
        (lambda folder: [file.unlink() for file in folder.glob("tok*")], "no tokenizer files"),
        (lambda folder: edit_config(folder, 'layers": 2', 'layers": 3'), "weights lack"),
        (lambda folder: (folder / "model.safetensors").unlink(), "config.json and weights"),
    ],
)
def test_a_damaged_encoder_is_refused(bert, damage, message):
    damage(Path(shutil.copytree(bert, "own")))
    with pytest.raises(ConfigError, match=message):
        vectors("own", TEXTS[:2])


def test_an_encoders_own_code_is_not_run(bert):
    shutil.copytree(bert, "own")
    Path("own/custom.py").write_text("open('ran', 'w')")
    edit_config("own", '"bert"', '"custom", "auto_map": {"AutoConfig": "custom.Config"}')
    with pytest.raises(ConfigError, match="custom code"):
        vectors("own", TEXTS[:2])
    assert not Path("ran").exists()

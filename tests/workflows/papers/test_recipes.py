"""Each study's config is its paper's recipe, whatever the defaults are."""

import shutil

import pytest
import yaml

from indic_exp.config.jobs import compose_jobs
from indic_exp.pipeline.assemble import assemble
from indic_exp.resources import CONF
from indic_exp.workflows.papers.section import Section

RM, SH = "experiment=raghuveer_murthy", "experiment=swamy_hanumanthappa"


def parameters(recipe):
    pipeline = assemble(recipe)
    return {"model": type(pipeline[-1]).__name__, "steps": list(pipeline.named_steps)} | {
        key: value for key, value in pipeline.get_params().items() if "__" in key
    }


def assert_has(recipe, **expected):
    found = parameters(recipe)
    assert {key: found[key] for key in expected} == expected


def test_the_first_study_is_the_papers_recipe():
    jobs = compose_jobs([RM])
    languages = "assamese bengali gujarati hindi kannada malayalam odia punjabi tamil telugu"
    assert " ".join(job.corpus.language for job in jobs) == languages
    job, section = jobs[0], Section(jobs[0])
    assert (job.protocol.name, job.protocol.folds) == ("cv", 3)
    steps = ["tokens", "counts", "weights", "selector", "vectors", "model"]
    words = {"counts__word_ngrams": 1, "counts__char_max": 0, "counts__stem": False, "steps": steps}
    weights = {"weights__tf": "max", "weights__weight": "category", "vectors__norm": "cosine"}
    svm = {"model__C": 1, "model__class_weight": "none", "model__decision": "exactly_one"}
    assert_has(job.recipe, model="LinearSVM", model__loss="hinge", **words, **weights, **svm)
    assert job.recipe.selector["_target_"].endswith(".MutualInformation")
    assert job.recipe.selector["count"] == "documents"
    assert_has(section.system("svm_rbf"), model="RbfSVM", **words, **weights, **svm)
    assert_has(section.system("svm_poly"), model="PolySVM", **words, **weights, **svm)
    plain = {"model__decision": "argmax", **words}
    assert_has(section.system("knn"), model="KNearest", model__votes="majority", **plain, **weights)
    counts = {"weights__tf": "raw", "weights__weight": "none", "vectors__norm": "none"}
    assert_has(section.system("naive_bayes"), model="MultinomialNB", **plain, **counts)
    assert job.paper["k"] == [3, 7, 15, 30]
    assert (job.paper["gamma"], job.paper["degree"]) == ([0.6, 0.8, 1], [1, 2, 3])
    assert max(job.paper["keep"]) == 1


def test_the_second_study_is_the_papers_recipe():
    (job,) = compose_jobs([SH])
    assert job.corpus.languages == ("kannada", "tamil", "telugu")
    assert (job.protocol.name, job.protocol.folds) == ("cv", 10)
    features = {
        "steps": ["tokens", "stop_words", "counts", "weights", "vectors", "model"],
        "stop_words__stop_words": 30,
        "counts__stem": True,
        "counts__word_ngrams": 1,
        "counts__char_max": 0,
        "weights__tf": "binary",
        "weights__weight": "none",
        "vectors__norm": "none",
    }
    assert_has(job.recipe, model="MultinomialNB", model__alpha=1, **features)
    assert_has(Section(job).system("knn"), model="KNearest", model__votes="weighted", **features)
    tree = {"model__confidence": 0.25, "model__min_leaf": 2}
    assert_has(Section(job).system("c45"), model="C45", **tree, **features)


@pytest.mark.parametrize("study", [RM, SH])
def test_other_defaults_do_not_change_a_study(study, tmp_path):
    others = {
        **{"tokens": "whitespace", "stop_words": 7, "stem": True, "word_ngrams": 2, "char_max": 3},
        **{"min_df": 2, "tf": "raw", "weight": "icf", "norm": "none", "dimensions": 9},
        **{"C": 77.0, "loss": "squared_hinge", "class_weight": "balanced", "tol": 0.5},
        **{"alpha": 0.3, "decision": "margin", "keep": 0.3, "count": "tokens"},
        **{"folds": 5, "repeats": 2, "votes": "weighted", "confidence": 0.1, "min_leaf": 5},
    }
    for path in shutil.copytree(CONF, tmp_path / "conf").glob("*/*.yaml"):
        keys = yaml.safe_load(path.read_bytes())
        path.write_text(yaml.safe_dump(keys | {k: others[k] for k in others.keys() & keys}))
    assert compose_jobs([], config_dirs=["conf"])[0].recipe.model["C"] == 77
    usual, changed = (compose_jobs([study, "corpus=hindi"], False, d)[0] for d in ([], ["conf"]))
    assert (changed.recipe, changed.protocol) == (usual.recipe, usual.protocol)
    assert changed.paper == usual.paper


def test_the_svms_cost_and_decision_rule_reach_the_kernels():
    (job,) = compose_jobs([RM, "corpus=hindi", "model.C=10", "model.decision=argmax"])
    assert_has(Section(job).system("svm_poly"), model__C=10, model__decision="argmax")


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ([], ("telugu", "sample", None, False)),
        (["corpus.source=sib200"], ("telugu", "l3cube_headlines", None, False)),
        (["corpus.source=l3cube_articles"], ("telugu", "sib200", None, False)),
        (["paper.second.language=tamil"], ("tamil", "sample", None, True)),
        (["paper.second.source=sib200"], ("telugu", "sib200", None, True)),
        (["paper.second.path=other.csv"], (None, "sample", "other.csv", True)),
        (["corpus.path=news.csv"], None),
        (["paper.second=null"], None),
    ],
)
def test_the_second_corpus_follows_the_source_and_downloads_nothing_unasked(overrides, expected):
    (job,) = compose_jobs([RM, "corpus=hindi", *overrides])
    spec, is_chosen = Section(job).second_corpus(job.corpus)
    assert (spec and (spec.language, spec.source, spec.path, is_chosen)) == expected

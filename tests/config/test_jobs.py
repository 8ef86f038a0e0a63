from pathlib import Path

import pytest
import yaml

from indic_exp import make_pipeline
from indic_exp.config.jobs import compose_jobs
from indic_exp.config.repository import Repository
from indic_exp.config.settings import config_text, read_settings
from indic_exp.errors import ConfigError

REPOSITORY = Repository()
GROUPS = ("corpus", "features", "selector", "model", "evaluation", "sweep", "experiment")


def job(*arguments, **options):
    (only,) = compose_jobs(arguments, **options)
    return only


def dimensions(settings):
    return {dimension.name: dimension for dimension in settings.sweep.space.dimensions}


@pytest.mark.parametrize("choice", [f"{g}={o}" for g in GROUPS for o in REPOSITORY.options(g)])
def test_every_option_composes_and_its_stored_config_gives_the_same_job(choice):
    extra = ["corpus.path=x.csv"] if choice == "corpus=file" else ["corpus.source=sib200"]
    first = compose_jobs([choice, *extra])[0]
    again = read_settings(yaml.safe_load(config_text(first.config)))
    for part in ("name", "corpus", "recipe", "protocol", "sweep"):
        assert getattr(again, part) == getattr(first, part)


@pytest.mark.parametrize("group", ["features", "model"])
def test_every_option_has_a_search_space(group):
    for option in REPOSITORY.options(group):
        assert dimensions(job(f"{group}={option}", f"sweep.groups=[{group}]"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("model=svm_rfb", "Did you mean svm_rbf"),
        ("modle=knn", "Did you mean model"),
        ("model.gama=1 model=svm_rbf", r"Did you mean model\.gamma"),
        ("model.gamma=1", "applies to model=svm_rbf"),
        ("selector.keep=0.1", "applies to selector=chi2 or mi"),
        ("C=1", r"Did you mean model\.C"),
        ("model.C=-1", "above 0"),
        ("model.C=abc", "above 0"),
        ("model.decision=exactly_on", "Did you mean exactly_one"),
        ("corpus.source=sib", "Did you mean sib200"),
        ("corpus=marathi", r"corpus\.source=sib200"),
        ("evaluation.folds=1", "from 2 to"),
        ("n_jobs=0", "-1 for every core"),
        ("model=knn,c45", "Add -m"),
        ("model", "key=value"),
        ("model.C=", "has no value"),
        ("model.C=${nowhere}", "nowhere"),
        ("model.C=interval(1", "sweep syntax"),
        ("model.C=tag(log,interval(0,1))", "above 0"),
        ("seed=interval(0,9)", "could not be compared"),
        ("model.C=interval(1,2) sweep=none", "needs sweep=optuna"),
        ("sweep=optuna selector=none model.C=1", "nothing to search"),
        ("cluster=tcp://127.0.0.1:1", "Add sweep=optuna"),
        ("selector=mi selector.keep=0.2 selector.top_k=5", "not both"),
        ("model.name=knn", "only names"),
        ("evaluation=holdout evaluation.repeats=3", "no repeats"),
        ("features=tfidf features.char_min=3", "needs character"),
        ("sweep.groups=modle", "Did you mean model"),
        ("hydra.run.dir=x", "out=DIR"),
        ("model=knn model.decision=exactly_one", "only the SVMs"),
        ("model=naive_bayes features=lsi", "negative values"),
        ("features=tfidf features.word_ngrams=0", "no terms"),
        ("model._target_=os.system", "must extend"),
        ("+model.depth=3", "takes no model.depth"),
    ],
)
def test_a_mistake_names_its_cause_or_the_nearest_choice(typed, said):
    with pytest.raises(ConfigError, match=said):
        make_pipeline(*typed.split())


@pytest.mark.parametrize("multirun", [False, True])
@pytest.mark.parametrize(
    "name", ["వార్తలు.csv", "a,b.csv", "it's (1) #2=~.csv", "${seed}.csv", "2024", "[x].csv", "null"]
)
def test_a_path_that_exists_is_taken_literally(name, multirun):
    Path(name).touch()
    assert job(f"corpus.path={name}", multirun=multirun).corpus.path == name


def test_values_in_any_script_need_no_quotes():
    settings = job("out=ఫలితాలు/1,2", "features.stop_words=[ఈ,ఆ]", "corpus.text_column=వార్త")
    assert settings.out == Path("ఫలితాలు/1,2")
    assert settings.recipe.features["stop_words"] == ["ఈ", "ఆ"]
    assert settings.corpus.text_column == "వార్త"


def test_stop_words_come_from_a_file():
    Path("stop.txt").write_text("ఈ\r\nఆ ఒక\r\n", encoding="utf-16")
    assert job("features.stop_words=stop.txt").recipe.features["stop_words"] == ("ఈ", "ఆ", "ఒక")


def test_a_file_is_named_after_itself_and_claims_no_language():
    settings = job("corpus.path=data/news.csv")
    assert (settings.name, settings.corpus.language) == ("news word_char svm_linear", None)
    assert job("corpus.path=news.csv", "corpus=hindi").corpus.language == "hindi"


def test_a_test_file_is_used_unless_folds_are_asked_for():
    assert job("corpus.test_path=t.csv").protocol.name == "holdout"
    assert job("corpus.test_path=t.csv", "evaluation=cv").protocol.name == "cv"


def test_lists_make_a_grid_and_a_key_applies_to_the_models_that_have_it():
    jobs = compose_jobs(["model=svm_linear,svm_rbf", "model.gamma=0.1,1", "out=o"], multirun=True)
    assert [each.recipe.model.get("gamma") for each in jobs] == [None, 0.1, 1]
    assert len({each.out for each in jobs}) == len({each.name for each in jobs}) == 3
    assert len(compose_jobs(["model=glob(svm*)"], multirun=True)) == 3


def test_one_cut_off_unsets_the_others():
    selector = job("selector=mi", "selector.top_k=5").recipe.selector
    assert (selector["top_k"], selector["keep"]) == (5, None)


def test_the_users_file_replaces_a_built_in_one():
    Path("mine/model").mkdir(parents=True)
    Path("mine/model/svm_linear.yaml").write_text("name: svm_linear\nC: ${seed}\n")
    assert job("seed=7", config_dirs=["mine"]).recipe.model == {"name": "svm_linear", "C": 7}


def test_a_sweep_searches_the_spaces_of_mi_and_the_model():
    assert list(dimensions(job("sweep=optuna", "model=svm_poly"))) == [
        "selector.keep",
        "model.C",
        "model.degree",
    ]
    assert list(dimensions(job("sweep=optuna", "selector=none"))) == ["model.C"]


def test_dimensions_are_narrowed_pinned_and_added():
    typed = ["model.C=tag(log,interval(1,2))", "model.gamma=0.5", "features.min_df=interval(1,3)"]
    settings = job("model=svm_rbf", "selector.threshold=0.01", *typed, multirun=True)
    found = dimensions(settings)
    assert list(found) == ["features.min_df", "model.C"]
    assert (found["model.C"].low, found["model.C"].high, found["model.C"].log) == (1, 2, True)
    assert found["features.min_df"].integer
    assert settings.sweep.space.default() == {"features.min_df": 1, "model.C": 2}


def test_hydras_own_sweeper_keys_work():
    settings = job(
        "hydra/sweeper=optuna", "hydra.sweeper.n_trials=7", "model.C=choice(1,2)", multirun=True
    )
    assert settings.sweep.plan.trials == 7
    assert dimensions(settings)["model.C"].choices == (1, 2)


def test_auto_gives_each_option_its_own_dimensions_and_starts_from_the_default():
    space = job("experiment=auto").sweep.space
    assert space.recipe(space.default()) == job().recipe
    assert {"model.gamma of svm_rbf", "selector.keep of mi"} < {d.name for d in space.dimensions}
    assert "model" not in dimensions(job("experiment=auto", "model=knn"))


def test_a_papers_study_covers_those_of_its_languages_that_the_source_has():
    def corpora(source):
        jobs = compose_jobs(["experiment=raghuveer_murthy", f"corpus.source={source}"])
        return {each.corpus.name for each in jobs}

    assert len(corpora("sib200")) == 10
    assert corpora("sib200") - corpora("l3cube_headlines") == {"assamese"}


def experiment(text):
    Path("mine/experiment").mkdir(parents=True, exist_ok=True)
    Path("mine/experiment/own.yaml").write_text(text)
    return lambda *more: job("experiment=own", *more, config_dirs=["mine"])


def test_an_experiments_keys_pin_values_and_apply_to_the_options_that_have_them():
    own = experiment(
        "# @package _global_\ndefaults:\n  - override /model: svm_rbf\n  - override /selector: mi\n"
        "model: {gamma: 0.5}\nselector: {threshold: 0.01}\n"
    )
    assert list(dimensions(own("sweep=optuna"))) == ["model.C"]
    assert own().recipe.selector["keep"] is None
    assert "gamma" not in own("model=knn").recipe.model


def test_an_experiments_files_imply_what_typed_ones_do():
    settings = experiment("# @package _global_\ncorpus: {path: a.csv, test_path: b.csv}")()
    assert (settings.corpus.language, settings.protocol.name) == (None, "holdout")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# @package _global_\nfeatures: {stemm: true}", "Did you mean stem"),
        ("# @package _global_\nsed: 3", "Did you mean seed"),
        ("# @package _global_\nhydra: {mode: MULTIRUN}", "does not apply"),
        ("model: {C: 3}", "@package _global_"),
    ],
)
def test_nothing_in_an_experiment_is_ignored_in_silence(text, said):
    with pytest.raises(ConfigError, match=said):
        experiment(text)()


def test_a_stored_config_is_a_start_that_leaves_the_old_run_alone():
    Path("old").mkdir()
    first = job("out=old", "model.C=5", "features.min_df=range(1,3)", "sweep.trials=5")
    Path("old/config.yaml").write_text(config_text(first.config))
    longer = job("sweep.trials=30", config_name="old/config.yaml")
    assert (longer.out, longer.sweep.plan.trials) == (None, 30)
    assert longer.sweep.space == first.sweep.space
    other = job("model=knn", "sweep=none", config_dirs=["old"])
    assert other.name == "telugu word_char mi knn"
    assert other.recipe.model == job("model=knn").recipe.model


def test_other_choices_are_implied_where_a_key_would_do_nothing_or_harm():
    assert job("model.margin=0.5").recipe.model["decision"] == "margin"
    assert job("features=binary", "model=svm_rbf").recipe.features["norm"] == "cosine"
    assert job("features=binary").recipe.features["norm"] == "none"
    assert job("corpus.source=sib200", "corpus.splits=train,dev").corpus.splits == ("train", "dev")


def test_jobs_under_one_name_are_told_apart_and_each_sweep_reads_lists_its_own_way():
    jobs = compose_jobs(["sweep=optuna,grid", "model.C=1,2", "name=mine"], multirun=True)
    assert len({each.name for each in jobs}) == len(jobs) == 3

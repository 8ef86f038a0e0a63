"""From a recipe to an unfitted scikit-learn pipeline on raw strings."""

import inspect
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from sklearn.pipeline import FeatureUnion, Pipeline

from indic_exp.errors import ConfigError, choices_hint
from indic_exp.features.counts import TermCounter
from indic_exp.features.selection import Selector
from indic_exp.features.vectors import LatentSemantics, Normalizer
from indic_exp.features.weighting import Weighting
from indic_exp.features.words import StopWords, Tokenizer
from indic_exp.models.base import Classifier
from indic_exp.pipeline.recipe import Recipe

Steps = list[tuple[str, Any]]


def assemble(recipe: Recipe) -> Pipeline:
    """Raises ConfigError for parts that do not go together."""
    model = _configured(recipe.model, "model", Classifier, recipe.seed)
    model.check()
    features = recipe.features
    if not model.accepts_negative_values and (
        features.get("dimensions") or features.get("encoder")
    ):
        raise ConfigError(
            f"model={recipe.model['name']} counts terms, and features={features['name']} gives "
            "dense vectors with negative values. Use another model, or features=tfidf."
        )
    if not features.get("encoder"):
        steps = _term_steps(recipe)
    elif recipe.has_terms:
        both = [("terms", Pipeline(_term_steps(recipe))), ("dense", Pipeline(_dense_steps(recipe)))]
        weights = {"dense": features["encoder_weight"]}
        steps = [("union", FeatureUnion(both, transformer_weights=weights))]
    else:
        steps = _dense_steps(recipe)
    return Pipeline([*steps, ("model", model)])


def _term_steps(recipe: Recipe) -> Steps:
    features = recipe.features

    def step(kind: type) -> Any:
        return _from_keys(kind, features, recipe.seed)

    counter = step(TermCounter)
    counter.check()
    steps = [("tokens", step(Tokenizer))]
    if features.get("stop_words"):
        steps.append(("stop_words", step(StopWords)))
    steps += [("counts", counter), ("weights", step(Weighting))]
    if recipe.selects:
        selector = _configured(recipe.selector, "selector", Selector, recipe.seed)
        selector.check()
        steps.append(("selector", selector))
    steps.append(("vectors", step(Normalizer)))
    if features.get("dimensions"):
        steps.append(("lsi", step(LatentSemantics)))
    return steps


def _dense_steps(recipe: Recipe) -> Steps:
    from indic_exp.features.encoder import Encoder, Standardizer

    return [
        (name, _from_keys(kind, recipe.features, recipe.seed))
        for name, kind in (("encoder", Encoder), ("standardize", Standardizer))
    ]


def _from_keys(kind: type, section: Mapping[str, Any], seed: int) -> Any:
    values = {"random_state": seed, **section}
    return kind(**{name: values[name] for name in _parameters(kind) if name in values})


@cache
def _parameters(kind: type) -> tuple[str, ...]:
    return tuple(inspect.signature(kind).parameters)


def _configured(section: Mapping[str, Any], group: str, base: type, seed: int) -> Any:
    """An instance of the class that the section's `_target_` names."""
    target = str(section.get("_target_"))
    try:
        kind = pkgutil.resolve_name(target)
    except (ImportError, AttributeError, ValueError) as error:
        raise ConfigError(f"{group}._target_={target} cannot be imported: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise ConfigError(f"{group}._target_ must extend {base.__module__}.{base.__name__}.")
    names = _parameters(cast(Any, kind))
    for name in sorted(section.keys() - {"name", "_target_", *names}):
        raise ConfigError(f"{kind.__name__} takes no {group}.{name}. {choices_hint(name, names)}")
    return _from_keys(kind, section, seed)


def find_step(estimator: Any, kind: type) -> Any:
    """The first step of this class anywhere in a pipeline, or None."""
    if isinstance(estimator, kind):
        return estimator
    parts = getattr(estimator, "steps", None) or getattr(estimator, "transformer_list", ())
    return next((found for _, part in parts if (found := find_step(part, kind)) is not None), None)

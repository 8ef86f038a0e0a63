"""Whether the parts of a decoded model fit together.

A checksum finds accidents, but whoever edits a model can renew it. SciPy's compiled loops trust
their indices, so every index that can reach them is checked here first. Raises ValueError.
"""

from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.pipeline import FeatureUnion, Pipeline

from indic_exp.features.base import Step
from indic_exp.features.selection import Selector
from indic_exp.features.terms import BLOCKS
from indic_exp.features.vectors import LatentSemantics, Normalizer
from indic_exp.features.weighting import Weighting
from indic_exp.models.base import Classifier
from indic_exp.models.c45 import C45
from indic_exp.models.c45_tree import LEAF
from indic_exp.models.knn import KNearest
from indic_exp.parameters import check_parameters
from indic_exp.pipeline.categorizer import Categorizer


def check_integrity(model: Any) -> None:
    _require(isinstance(model, Categorizer), "it holds no categorizer")
    _require(isinstance(model.about, dict), "its description is no mapping")
    _require(isinstance(model.pipeline, Pipeline), "it holds no pipeline")
    *steps, (_, classifier) = model.pipeline.steps
    _require(bool(steps) and isinstance(classifier, Classifier), "it ends in no classifier")
    _check_steps(steps)
    _check_classifier(classifier)
    calibration, categories = model.calibration, len(classifier.classes_)
    entries = calibration.confidence.shape
    _require(
        0 < calibration.sharpness.min() <= calibration.sharpness.max() < np.inf
        and 0 < calibration.power < np.inf
        and 0 <= calibration.noise <= 1
        and calibration.repeats >= 1
        and calibration.shares.shape == calibration.sharpness.shape == (categories,)
        and calibration.correct.shape == entries == (len(calibration.leaders),)
        and calibration.leaders.shape == (*entries, 2),
        "its calibration is out of range",
    )
    # An encoder takes seconds to load, and is left until there is a text for it.
    if model.counts_terms_only:
        terms = model.pipeline["weights"].terms_.take(np.arange(1))
        tried = model.predict_proba(terms.names())
        _require(tried.shape == (1, categories), "its scores do not fit its categories")


def _check_steps(steps: list[tuple[str, Any]]) -> None:
    width = 0
    for _, step in steps:
        if isinstance(step, Pipeline | FeatureUnion):
            _check_steps(step.steps if isinstance(step, Pipeline) else step.transformer_list)
            continue
        _require(isinstance(step, Step), "a step is of an unknown kind")
        check_parameters(step.get_params(), step.group)
        if isinstance(step, Weighting):
            width = len(step.terms_)
            _require_indices(step.columns_, 0, width)
            _require(step.weights_.shape == step.columns_.shape == (width,), "terms lack weights")
        if isinstance(step, Selector):
            _require(len(step.targets_) == width, "its selector does not fit its terms")
            _require_indices(step.targets_, -1, width := len(step.terms_))
        if isinstance(step, Weighting | Selector):
            terms = step.terms_
            _require(terms.keys.shape == terms.starts.shape == terms.ends.shape, "terms are cut")
            _require_indices(terms.starts, 0, len(terms.points))
            _require_indices(terms.ends, 1, len(terms.points) + 1)
            _require_indices(terms.points, 0, 0x110000)
        if isinstance(step, Normalizer):
            _require(len(step.blocks_) == width, "its blocks do not fit its terms")
            _require_indices(step.blocks_, 0, len(BLOCKS))
        if isinstance(step, LatentSemantics):
            _require(step.directions_.shape[:-1] == (width,), "its LSI does not fit its terms")


def _check_classifier(model: Classifier) -> None:
    model.check()
    width, categories = model.n_features_in_, len(model.classes_)
    _require(model.classes_.ndim == 1 and categories >= 2, "it has no categories")
    for value in vars(model).values():
        if sp.issparse(value):
            _require(value.shape[1] == width, "its documents do not fit its terms")
        elif isinstance(value, np.ndarray) and value.dtype.kind == "f":
            _require(not np.isnan(value).any(), "a weight is not a number")
    if isinstance(model, KNearest):
        _require(len(model.codes_) == model.documents_.shape[0], "documents lack categories")
        _require_indices(model.codes_, 0, categories)
    if isinstance(model, C45):
        nodes = len(model.terms_)
        _require(len(model.thresholds_) == len(model.counts_) == nodes, "its tree is cut")
        _require_indices(model.terms_, LEAF, width)
        # With the root nobody's child and no node a child twice, no path can go round.
        children = model.children_[model.terms_ != LEAF].ravel()
        _require_indices(children, 1, nodes)
        _require(len(np.unique(children)) == len(children), "its tree has a loop")


def _require_indices(values: Any, least: int, beyond: int) -> None:
    is_whole = values.ndim == 1 and values.dtype.kind in "iu"
    inside = is_whole and (not len(values) or least <= values.min() <= values.max() < beyond)
    _require(inside, "an index is out of range")


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise ValueError(fault)

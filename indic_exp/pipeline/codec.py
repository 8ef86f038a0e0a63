"""Fitted objects as JSON and plain arrays. Decoding builds only our own kinds of object."""

import dataclasses
import importlib
import sys
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.pipeline import FeatureUnion, Pipeline

from indic_exp.arrays import Array
from indic_exp.errors import ModelError
from indic_exp.features.base import Step
from indic_exp.features.terms import Terms
from indic_exp.models.base import Classifier
from indic_exp.pipeline.calibration import Calibration
from indic_exp.pipeline.categorizer import Categorizer

_CONTAINERS = {"Pipeline": Pipeline, "FeatureUnion": FeatureUnion}
_RECORDS = {kind.__name__: kind for kind in (Categorizer, Calibration, Terms)}
_OWN_PACKAGES = ("indic_exp.features.", "indic_exp.models.")


def encode(value: Any, arrays: list[Array]) -> Any:
    """JSON data for `value`. Its arrays are added to `arrays` and named by their position."""

    def each(values: dict[str, Any]) -> dict[str, Any]:
        return {name: encode(item, arrays) for name, item in values.items()}

    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [encode(item, arrays) for item in value]
    if isinstance(value, tuple):
        return {"tuple": encode(list(value), arrays)}
    if isinstance(value, dict):
        return {"dict": each(value)}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"objects": encode(value.tolist(), arrays)}
        # An array that several steps share is stored once.
        position = next((i for i, known in enumerate(arrays) if known is value), len(arrays))
        arrays[position : position + 1] = [value]
        return {"array": position}
    if sp.issparse(value):
        return {"csr": encode([value.data, value.indices, value.indptr, value.shape], arrays)}
    name = type(value).__name__
    if type(value) is _RECORDS.get(name):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {"record": name, "fields": each(fields)}
    if type(value) is Pipeline:
        return {"container": name, "fields": each({"steps": value.steps})}
    if type(value) is FeatureUnion:
        fields = {key: getattr(value, key) for key in ("transformer_list", "transformer_weights")}
        return {"container": name, "fields": each(fields)}
    if isinstance(value, Step | Classifier):
        return {
            "estimator": f"{type(value).__module__}:{name}",
            "parameters": each(value.get_params(deep=False)),
            "learned": each({key: item for key, item in vars(value).items() if _is_learned(key)}),
        }
    raise ModelError(f"A model that holds a {name} cannot be stored: use arrays or plain values.")


def decode(data: Any, arrays: list[Array]) -> Any:
    def each(values: dict[str, Any]) -> dict[str, Any]:
        return {name: decode(item, arrays) for name, item in values.items()}

    match data:
        case list():
            return [decode(item, arrays) for item in data]
        case {"tuple": items}:
            return tuple(decode(items, arrays))
        case {"dict": values}:
            return each(values)
        case {"objects": items}:
            if not all(isinstance(item, str | int | float) for item in items):
                raise ValueError("a label is neither text nor a number")
            return np.array(items, dtype=object)
        case {"array": position}:
            return arrays[position]
        case {"csr": parts}:
            return _sparse(*decode(parts, arrays))
        case {"record": name, "fields": fields}:
            return _RECORDS[name](**each(fields))
        case {"container": name, "fields": fields}:
            # These could be told to cache with pickle, so they get their parts and no option.
            allowed = fields.keys() & {"steps", "transformer_list", "transformer_weights"}
            return _CONTAINERS[name](**each({key: fields[key] for key in allowed}))
        case {"estimator": name, "parameters": parameters, "learned": learned}:
            estimator = _estimator_class(name)(**each(parameters))
            vars(estimator).update(each({k: v for k, v in learned.items() if _is_learned(k)}))
            return estimator
        case dict():
            raise ValueError(f"unknown entry {sorted(data)}")
    return data


def _sparse(data: Array, indices: Array, indptr: Array, shape: tuple[int, int]) -> sp.csr_array:
    matrix = sp.csr_array((data, indices, indptr), shape=shape)
    matrix.check_format()
    # SciPy leaves this out for a matrix that claims to be empty.
    if (matrix.indptr[1:] < matrix.indptr[:-1]).any():
        raise ValueError("the rows of a matrix overlap")
    return matrix


def _is_learned(attribute: str) -> bool:
    return attribute.endswith("_") and not attribute.startswith("_")


def _estimator_class(name: str) -> type:
    """A model may name the user's own class, but cannot make us import its module."""
    module, _, attribute = name.partition(":")
    if module.startswith(_OWN_PACKAGES):
        importlib.import_module(module)
    kind = vars(sys.modules[module]).get(attribute) if module in sys.modules else None
    if not (isinstance(kind, type) and issubclass(kind, Step | Classifier)):
        raise ModelError(
            f"The model needs the class {name}, which is not one of indic_exp's. If it is your "
            "own classifier, import its module before you load the model."
        )
    return kind

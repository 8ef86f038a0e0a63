"""A model folder as MLflow's `python_function` flavor sees it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from mlflow.exceptions import MlflowException

from indic_exp.corpus.readers.columns import usual_role
from indic_exp.errors import DataError, IndicExpError
from indic_exp.pipeline.categorizer import Categorizer
from indic_exp.pipeline.storage import read_model


class ServedModel:
    def __init__(self, model: Categorizer) -> None:
        self.model = model

    def get_raw_model(self) -> Categorizer:
        return self.model

    def predict(self, model_input: Any, params: dict[str, Any] | None = None) -> pd.DataFrame:
        """The columns that the `predict` command adds. A `min_precision` of 0 asks for none."""
        params = params or {}
        try:
            texts = _text_column(model_input)
            labels = self.model.label(
                ["" if pd.isna(text) else str(text) for text in texts],
                params.get("top", 0),
                params.get("min_precision") or None,
                params.get("explain", False),
            )
        except IndicExpError as error:
            raise MlflowException.invalid_parameter_value(str(error)) from error
        # A server would write a missing score as NaN, which is not JSON.
        return pd.DataFrame(labels.to_pydict(), index=texts.index, dtype=object)


def _text_column(given: Any) -> pd.Series:
    if isinstance(given, dict):
        given = {name: pd.Series(np.atleast_1d(np.array(v, object))) for name, v in given.items()}
    elif isinstance(given, str | np.ndarray):
        given = np.atleast_1d(given).tolist()
    table = pd.DataFrame(given)
    if not len(table):
        return pd.Series([])
    names = list(table.columns)
    if len(names) > 1:
        names = ["text"] if "text" in names else [n for n in names if usual_role(str(n)) == "text"]
    if len(names) != 1:
        columns = ", ".join(map(str, table.columns))
        raise DataError(f"Give the texts alone, or in a column named text. Columns: {columns}.")
    return table[names[0]]


def _load_pyfunc(path: str) -> ServedModel:
    """MLflow calls this by its name."""
    return ServedModel(read_model(Path(path)))

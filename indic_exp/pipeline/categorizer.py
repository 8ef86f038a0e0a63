"""A trained model, from raw text to labels."""

from dataclasses import dataclass
from typing import Any

from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.pipeline.calibration import Calibration


@dataclass(frozen=True, repr=False)
class Categorizer:
    pipeline: Pipeline
    calibration: Calibration
    #: Where it came from: the run's name, the corpus, and the sample's notice if it has one.
    about: dict[str, Any]

    @property
    def classes_(self) -> Array:
        return self.pipeline.classes_

    def predict(self, texts: Any) -> Array:
        return self.pipeline.predict(texts)

    def predict_proba(self, texts: Any) -> Array:
        vectors = self.pipeline[:-1].transform(texts)
        return self.calibration.probabilities(self.pipeline[-1].scores(vectors))

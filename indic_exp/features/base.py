"""What the steps from text to vectors share."""

from typing import Any, ClassVar, Self

from sklearn.base import BaseEstimator
from sklearn.utils import Tags

from indic_exp.parameters import check_parameters


class Step(BaseEstimator):
    """A scikit-learn transformer. A variant gives `transform` and, if it learns, `_learn`."""

    #: The config group that the parameters come from.
    group: ClassVar[str] = "features"

    @property
    def learns(self) -> bool:
        """A step that learns nothing may run once on a whole corpus, test documents included."""
        return type(self)._learn is not Step._learn

    def _learn(self, X: Any, y: Any) -> Any:
        """Fit, and return the transformed training documents."""
        return self.transform(X)

    def transform(self, X: Any) -> Any:
        raise NotImplementedError

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        check_parameters(self.get_params(), self.group)
        return self._learn(X, y)

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.learns:
            self.fit_transform(X, y)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = self.learns
        tags.input_tags.two_d_array = False
        return tags

"""k nearest neighbours by cosine."""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils import Tags

from indic_exp.arrays import Array
from indic_exp.models.base import Classifier
from indic_exp.models.gram import by_block, dot_products

# Far below one vote: settles a tied vote for the nearer neighbours, then the larger category.
_TIE_BREAK = 1e-5


class KNearest(Classifier):
    """A category's score is its share of the k votes: one each, or the neighbour's cosine.

    A document that shares no term with the text is not a neighbour and has no vote.
    """

    def __init__(
        self, k: int = 15, votes: str = "weighted", decision: str = "argmax", margin: float = 0.1
    ) -> None:
        self.k = k
        self.votes = votes
        self.decision = decision
        self.margin = margin

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        self.documents_ = sp.csr_array(normalize(X))
        self.codes_ = y

    def _scores(self, X: sp.csr_array) -> Array:
        k, categories = min(self.k, len(self.codes_)), len(self.classes_)
        priors = np.bincount(self.codes_) / len(self.codes_)

        def vote(block: slice) -> Array:
            products = np.ascontiguousarray(dot_products(self.documents_, X[block]).T)
            nearest = np.argpartition(products, -k, axis=1)[:, -k:]
            closeness = np.take_along_axis(products, nearest, axis=1).clip(min=0).astype(float)
            closeness /= closeness.sum(axis=1, keepdims=True).clip(min=1e-30)
            if self.votes == "majority":
                closeness = (closeness > 0) / k + _TIE_BREAK * closeness
            shares = np.zeros((len(products), categories))
            np.add.at(shares, (np.arange(len(products))[:, None], self.codes_[nearest]), closeness)
            return shares + _TIE_BREAK**2 * priors

        return np.concatenate(by_block(X.shape[0], len(self.codes_), vote))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags

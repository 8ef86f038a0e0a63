"""The C4.5 decision tree."""

from collections.abc import Sequence

from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from indic_exp.arrays import Array
from indic_exp.models.base import Classifier
from indic_exp.models.c45_growing import grow
from indic_exp.models.c45_pruning import prune
from indic_exp.models.c45_tree import Tree, as_text, by_column, leaves_of


class C45(Classifier):
    """Quinlan's C4.5 on sparse numeric features, making the same choices as Weka's J48.

    Splits are chosen by gain ratio, and the tree is pruned by pessimistic error estimates, with
    subtree raising. A lower `confidence` prunes more. Every branch gets at least `min_leaf`
    training documents. A document's scores are the categories' shares in its leaf.
    """

    def __init__(
        self,
        confidence: float = 0.25,
        min_leaf: int = 2,
        decision: str = "argmax",
        margin: float = 0.1,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.decision = decision
        self.margin = margin

    def tree_text(self, term_names: Sequence[str]) -> str:
        """The tree as J48 prints it, given a name for each column of the features."""
        check_is_fitted(self)
        return as_text(self._tree(), term_names, self.classes_)

    def _fit(self, X: sparse.csr_array, y: Array) -> None:
        columns = by_column(X)
        grown = grow(columns, y, len(self.classes_), min(int(self.min_leaf), len(y)))
        pruned = prune(grown, columns, y, self.confidence)
        self.terms_, self.thresholds_, self.children_, self.counts_ = pruned

    def _scores(self, X: sparse.csr_array) -> Array:
        counts = self.counts_[leaves_of(self._tree(), X)]
        return counts / counts.sum(axis=1, keepdims=True)

    def _tree(self) -> Tree:
        return Tree(self.terms_, self.thresholds_, self.children_, self.counts_)

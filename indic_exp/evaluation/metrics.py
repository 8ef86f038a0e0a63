"""Scores, all from a confusion matrix."""

import numpy as np

from indic_exp.arrays import Array


def confusion_matrix(truth: Array, predicted: Array, categories: int) -> Array:
    """Rows are true categories and columns predicted ones; an extra last column is "rejected"."""
    width = categories + 1
    cells = np.bincount(truth * width + predicted % width, minlength=categories * width)
    return cells.reshape(categories, width)


def category_scores(confusion: Array) -> dict[str, Array]:
    """Each category's `precision`, `recall`, `f1` and `support`."""
    correct, support = confusion.diagonal(), confusion.sum(axis=1)
    claimed = confusion[:, :-1].sum(axis=0)
    return {
        "precision": correct / claimed.clip(min=1),
        "recall": correct / support.clip(min=1),
        "f1": 2 * correct / (support + claimed).clip(min=1),
        "support": support,
    }


def overall_scores(confusion: Array) -> dict[str, float]:
    """`precision` is correct / classified, `recall` and `accuracy` correct / all, and `coverage`
    classified / all. The macro scores are means over the categories that occur or are predicted.
    """
    correct, total = confusion.trace(), confusion.sum()
    classified = total - confusion[:, -1].sum()
    each = category_scores(confusion)
    occurs = each["support"] + confusion[:, :-1].sum(axis=0) > 0
    scores = {
        "accuracy": correct / total,
        "macro_f1": each["f1"][occurs].mean(),
        "precision": correct / max(classified, 1),
        "recall": correct / total,
        "f_measure": 2 * correct / (classified + total),
        "coverage": classified / total,
        "macro_precision": each["precision"][occurs].mean(),
        "macro_recall": each["recall"][occurs].mean(),
    }
    return {name: float(score) for name, score in scores.items()}


def yes_counts(scores: Array, truth: Array) -> dict[str, float]:
    """For SVMs: the shares of documents to which no SVM and two SVMs say yes, and of the latter,
    the share whose own category is one of the two."""
    yes = scores > 0
    two = yes.sum(axis=1) == 2
    return {
        "none_say_yes": float((~yes.any(axis=1)).mean()),
        "two_say_yes": float(two.mean()),
        "right_among_two": float(yes[two, truth[two]].sum() / max(two.sum(), 1)),
    }

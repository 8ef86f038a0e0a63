"""Raghuveer and Murthy's study: linear SVMs, then MI, then the other systems on the kept words."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from indic_exp.config.settings import Settings
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe
from indic_exp.reports.plots import Axis, Series, bars, chart
from indic_exp.reports.tables import Table
from indic_exp.workflows.papers.claims import (
    Claim,
    Verdict,
    as_decided,
    at_coverage_of,
    judge,
    without_rejection,
)
from indic_exp.workflows.papers.nested import Fold, Measured, measure
from indic_exp.workflows.papers.paper import Paper
from indic_exp.workflows.papers.raghuveer_murthy_tables import ALL_WORDS, KNN, NB, SVM, eight_tables

_BASES = {
    "verdict": (without_rejection, "accuracy"),
    "at the SVM's coverage": (at_coverage_of(SVM), "precision"),
    "by the paper's F": (as_decided, "f_measure"),
}


class RaghuveerMurthy(Paper):
    name = "raghuveer_murthy"
    authors = "Raghuveer and Murthy"
    title = "Text Categorization in Indian Languages using Machine Learning Approaches"
    features = "category_tfidf"
    verdict_notes = (
        "The verdict compares accuracy when every document is labelled (argmax).",
        "At the SVM's coverage, each system labels as many documents as the SVM did, its surest.",
        "The paper's F compares systems at unequal coverage, so the decision rule can settle it.",
        "The cut-off is chosen for F; with model.decision=argmax that is plain accuracy.",
    )

    def __init__(self, job: Settings) -> None:
        super().__init__(job)
        if not self.recipe.selects or self.recipe.model["name"] != "svm_linear":
            raise ConfigError(
                f"experiment={self.name} is built on model=svm_linear with a selector, and runs "
                "the other models itself. Keys such as model.C and selector.count apply."
            )
        assemble(self.recipe)
        self._keep = self.section.values("keep", like="selector.keep")
        self._bayes = self.section.system("naive_bayes")
        rbf, poly = self.section.system("svm_rbf"), self.section.system("svm_poly")
        self._kernels = {
            f"RBF gamma={gamma:g}": rbf.changed({"model.gamma": gamma})
            for gamma in self.section.values("gamma", like="model.gamma")
        } | {
            f"poly d={degree}": poly.changed({"model.degree": degree})
            for degree in self.section.values("degree", like="model.degree")
        }

    def second_corpus(self, first: CorpusSpec) -> tuple[CorpusSpec | None, bool]:
        return self.section.second_corpus(first)

    def measure(self, experiment: Experiment, is_second: bool) -> Measured:
        kernels, skipped = {}, {}
        largest = max(len(split.train) for split in experiment.folds())
        for name, recipe in () if is_second else self._kernels.items():
            try:
                assemble(recipe)[-1].check(largest)
                kernels[name] = recipe
            except ConfigError:
                skipped[name] = (
                    f"a kernel on {largest:,} documents needs more than "
                    f"paper.systems.{recipe.model['name']}.model.memory_gb"
                )

        def systems(fold: Fold) -> dict[str, Recipe]:
            svm = self.recipe
            if svm.selector["keep"] == 1:
                svm = fold.tuned(svm, "selector.keep", self._keep)
            kept_words = {"selector": svm.selector}
            return {
                ALL_WORDS: svm.changed({"selector": {"name": "none"}}),
                SVM: svm,
                NB: self._bayes.changed(kept_words),
                KNN: fold.tuned(self.knn.changed(kept_words), "model.k", self.k),
                **{name: recipe.changed(kept_words) for name, recipe in kernels.items()},
            }

        measured = measure(experiment, self.inner_folds, systems)
        measured.skipped = skipped
        return measured

    def tables(self, corpora: Sequence[Measured], second: Measured | None) -> dict[str, Table]:
        return eight_tables(corpora, second, list(self._kernels))

    def plots(self, corpora: Sequence[Measured], notice: str | None) -> dict[str, Markup]:
        systems = [s for s in corpora[0].outcomes if all(s in c.outcomes for c in corpora)]
        means = [
            fmean(corpus.outcomes[system].overall()["argmax_accuracy"] for corpus in corpora)
            for system in systems
        ]
        plots = {"systems": bars("Mean accuracy with no rejection", systems, means, True, notice)}
        if "selector.keep" in corpora[0].choices:
            shares, curves = sorted(self._keep), []
            for corpus in corpora:
                folds = corpus.choices["selector.keep"]
                scores = [fmean(fold.scores[share] for fold in folds) for share in shares]
                curves.append(Series(corpus.name, shares, scores))
            axes = Axis("words kept", log=True, percent=True), Axis("F", percent=True)
            plots["selection"] = chart("The SVM's F on the inner folds", curves, *axes, notice)
        return plots

    def verdicts(self, corpora: Sequence[Measured]) -> list[Verdict]:
        selector = self.recipe.selector["name"]
        claims = [
            Claim(f"{'MI' if selector == 'mi' else selector} helps", [(SVM, ALL_WORDS)]),
            Claim("SVM beats NB", [(SVM, NB)]),
            Claim("SVM beats kNN", [(SVM, KNN)]),
        ]
        # (x.y + 1)^1 is the linear kernel, and the claim is about the others.
        curved = [name for name, each in self._kernels.items() if each.model.get("degree") != 1]
        if any(name in corpus.outcomes or corpus.skipped for corpus in corpora for name in curved):
            claims.append(Claim("Kernels don't help", [(k, SVM) for k in curved], gains=False))
        return judge(claims, _BASES, corpora, self.negligible)

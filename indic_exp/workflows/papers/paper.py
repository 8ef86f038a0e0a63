"""What a study must give."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from markupsafe import Markup

from indic_exp.config.settings import Settings
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.reports.tables import Table
from indic_exp.workflows.papers.claims import Verdict
from indic_exp.workflows.papers.nested import Measured
from indic_exp.workflows.papers.section import Section


class Paper(ABC):
    #: As in `experiment=`, and in published.yaml.
    name: ClassVar[str]
    authors: ClassVar[str]
    title: ClassVar[str]
    #: The option of `features` whose keys the study's config pins.
    features: ClassVar[str]
    #: How to read the columns of the verdicts.
    verdict_notes: ClassVar[Sequence[str]] = ()

    def __init__(self, job: Settings) -> None:
        if (option := job.recipe.features["name"]) != self.features:
            raise ConfigError(
                f"experiment={self.name} pins the keys of features, so features={option} would "
                "have no effect. Set keys instead, such as features.weight=idf."
            )
        self.recipe = job.recipe
        self.section = Section(job)
        self.inner_folds: int = self.section.value("inner_folds", like="evaluation.folds")
        self.negligible: float = self.section.value("negligible", like="selector.keep")
        self.k = self.section.values("k", like="model.k")
        self.knn = self.section.system("knn")

    def second_corpus(self, first: CorpusSpec) -> tuple[CorpusSpec | None, bool]:
        """A corpus to check the findings on, and whether the user chose it."""
        return None, False

    @abstractmethod
    def measure(self, experiment: Experiment, is_second: bool) -> Measured: ...

    @abstractmethod
    def tables(self, corpora: Sequence[Measured], second: Measured | None) -> dict[str, Table]:
        """By file name."""

    @abstractmethod
    def plots(self, corpora: Sequence[Measured], notice: str | None) -> dict[str, Markup]:
        """By file name."""

    @abstractmethod
    def verdicts(self, corpora: Sequence[Measured]) -> list[Verdict]: ...

"""Which documents train a model and which score it."""

from dataclasses import dataclass

from indic_exp.parameters import check_parameters


@dataclass(frozen=True)
class Protocol:
    """The `evaluation` config group as a typed value."""

    name: str = "cv"
    folds: int = 3
    repeats: int = 1
    learning_curve: bool = False

    def __post_init__(self) -> None:
        check_parameters(vars(self), "evaluation")

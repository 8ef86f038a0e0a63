"""A study: batches of trials until the budget is spent."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import replace

from indic_exp.evaluation.metrics import overall_scores
from indic_exp.search.journal import Journal, freeze
from indic_exp.search.proposals import distribution_of, listed_trials, propose
from indic_exp.search.scoring import Answer, FoldScore, Scorer
from indic_exp.search.space import Plan, Space, Values
from indic_exp.search.summary import Trial

_TRIALS_BEFORE_PRUNING = 5


class Study:
    """The first trial runs alone, and then `plan.batch` at a time, whatever the number of cores."""

    def __init__(
        self, space: Space, plan: Plan, scorer: Scorer, journal: Journal, seed: int
    ) -> None:
        self.space = space
        self.plan = plan
        self.scorer = scorer
        self.journal = journal
        self.seed = seed
        self._ranges = {d.name: distribution_of(d) for d in space.dimensions}
        self._listed = listed_trials(space, plan)
        #: How many trials the budget allows, if it says.
        self.total = plan.most_trials if self._listed is None else len(self._listed)

    def run(self, on_trial: Callable[[Trial], None]) -> None:
        trials = self.journal.trials
        origin = time.monotonic() - (trials[-1].elapsed if trials else 0)
        deadline = origin + (self.plan.timeout or math.inf)
        while len(trials) < (self.total or math.inf) and not (
            trials and time.monotonic() > deadline
        ):
            done = len(trials)
            first = done and done - (done - 1) % self.plan.batch
            batch = self._batch(first)[done - first :]
            answers = self._score(batch, trials[:first], deadline if trials else math.inf)
            for values, folds in zip(batch, answers, strict=True):
                if folds is None:
                    return
                trial = self._trial(len(trials), values, folds)
                trial = replace(trial, elapsed=round(time.monotonic() - origin, 3))
                keys = {d.name: d.key for d in self.space.drawn(values)}
                self.journal.add(trial, freeze(trial, keys, self._ranges))
                on_trial(trial)

    def within_budget(self) -> list[Trial]:
        """The trials that this budget covers; an earlier, larger one may have run more."""
        return self.journal.trials[: self.total]

    def _batch(self, first: int) -> list[Values]:
        count = min(
            self.plan.batch if first else 1, (self.total or first + self.plan.batch) - first
        )
        if self._listed is not None:
            return self._listed[first : first + count]
        return propose(self.space, self.journal.study.get_trials(False)[:first], count, self.seed)

    def _score(
        self, batch: list[Values], past: list[Trial], deadline: float
    ) -> list[list[Answer] | None]:
        """Each trial's answers, fold by fold; None for a trial that the deadline cut short."""
        folds = list(range(len(self.scorer.splits)))
        recipes = [self.space.recipe(values) for values in batch]
        answers: list[list[Answer] | None] = [[] for _ in batch]
        for stage in [[fold] for fold in folds] if self.plan.prune else [folds]:
            going = [
                (place, fold)
                for place, so_far in enumerate(answers)
                if so_far is not None and self._goes_on(so_far, past)
                for fold in stage
            ]
            tasks = [(recipes[place], fold) for place, fold in going]
            scored = self.scorer.score_all(tasks, deadline)
            for (place, _), answer in zip(going, scored, strict=True):
                so_far = answers[place]
                answers[place] = None if answer is None or so_far is None else [*so_far, answer]
        return answers

    def _goes_on(self, answers: list[Answer], past: list[Trial]) -> bool:
        """The median rule: not after a failure, nor below the complete trials on these folds."""
        scores = [answer for answer in answers if isinstance(answer, FoldScore)]
        if len(scores) < len(answers):
            return False
        rivals = [trial.running for trial in past if trial.state == "complete"]
        if not scores or len(rivals) < _TRIALS_BEFORE_PRUNING:
            return True
        median = statistics.median(running[len(scores) - 1] for running in rivals)
        return self._objective(scores) >= median

    def _objective(self, scores: list[FoldScore]) -> float:
        pooled = sum((score.confusion for score in scores[1:]), scores[0].confusion)
        return overall_scores(pooled)[self.plan.objective]

    def _trial(self, number: int, values: Values, answers: list[Answer]) -> Trial:
        scores = [answer for answer in answers if isinstance(answer, FoldScore)]
        if errors := [answer for answer in answers if isinstance(answer, str)]:
            return Trial(number, values, "failed", None, [], None, None, 0, errors[0])
        running = [self._objective(scores[: fold + 1]) for fold in range(len(scores))]
        thresholds = [score.threshold for score in scores if score.threshold is not None]
        complete = len(scores) == len(self.scorer.splits)
        return Trial(
            number,
            values,
            state="complete" if complete else "pruned",
            value=running[-1] if complete else None,
            running=running,
            features=statistics.fmean(score.features for score in scores),
            threshold=statistics.fmean(thresholds) if thresholds else None,
            elapsed=0,
        )

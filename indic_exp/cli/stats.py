"""`stats`: describe a corpus."""

from collections.abc import Sequence
from dataclasses import replace

from indic_exp.config.arguments import read_arguments
from indic_exp.errors import ConfigError

_HELP = """\
Describes a corpus: documents per category, tokens, vocabulary, the most frequent terms, Zipf's
law, vocabulary growth, and each category's best terms by mutual information.

  python -m indic_exp stats corpus=kannada
  python -m indic_exp stats corpus=kannada corpus.source=sib200 corpus.splits=all
  python -m indic_exp stats corpus.path=news.csv out=news_stats

Keys:
  corpus, corpus.*       the documents, as for a run; a source's test split is left out
  features.tokens        words (default) or whitespace
  features.stop_words    drop this many of the most frequent words, or those in a list or a file
  features.stem          count stems
  out=DIR                copy the tables, the plots and report.html to DIR
  seed, n_jobs, mlflow_experiment

With -m, a list such as corpus=hindi,tamil describes each in turn."""

_KEYS = (
    *("corpus", "features.tokens", "features.stop_words", "features.stem"),
    *("out", "seed", "n_jobs", "mlflow_experiment"),
)


def main(typed: Sequence[str]) -> int:
    arguments = read_arguments(typed)
    if arguments.help:
        print(_HELP)
        return 0
    jobs = arguments.jobs()
    keys = [override.partition("=")[0].lstrip("+~") for override in arguments.overrides]
    unused = [key for key in keys if key not in _KEYS and not key.startswith("corpus.")]
    if unused or arguments.cfg:
        what = unused[0] if unused else "--cfg"
        raise ConfigError(f"{what} does not apply to stats. See python -m indic_exp stats --help.")
    from indic_exp.tracking.recorder import open_store

    with open_store(apart=True) as store:
        from indic_exp.workflows.stats import run_stats

        for number, job in enumerate(jobs):
            if job.out and len(jobs) > 1:
                # A job's folder is named for its recipe too, which has no part in statistics.
                recipe = f"_{job.recipe.features['name']}_{job.recipe.model['name']}"
                job = replace(job, out=job.out.with_name(job.out.name.replace(recipe, "")))
            print("\n\n" * bool(number) + str(run_stats(job, store)))
    return 0

"""The command with no name: runs, sweeps and the papers' studies, in Hydra's grammar."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from indic_exp.cli.main import COMMANDS
from indic_exp.config.arguments import Arguments, read_arguments
from indic_exp.errors import ConfigError, IndicExpError, choices_hint

if TYPE_CHECKING:
    from indic_exp.config.settings import Settings
    from indic_exp.tracking.store import Store

_HELP = """\
Text categorization experiments in Indian languages.

  python -m indic_exp corpus=telugu model=svm_rbf           the bundled sample, offline
  python -m indic_exp corpus=telugu corpus.source=sib200    real public data
  python -m indic_exp corpus.path=news.csv out=news         your own file or folder
  python -m indic_exp -m corpus=telugu,hindi model=svm_rbf sweep=optuna sweep.trials=100

Commands, each with its own --help:
{commands}

Flags:
  -m, --multirun       run every combination of the lists, such as model=svm_linear,knn
  --cfg job            show the config, with every key that can be set, and stop
  --config-dir DIR     look for config files in DIR first
  --config-name FILE   start from this config, such as a sweep's best.yaml

Configuration groups (group=option; set a key with group.key=value):
{groups}

Other keys: seed, n_jobs, out, name, mlflow_experiment, cluster."""


def main(typed: Sequence[str]) -> int:
    arguments = read_arguments(typed)
    if arguments.help:
        print(_help(arguments))
        return 0
    jobs = arguments.jobs()
    if arguments.cfg:
        print("---\n".join(_config(job, arguments.package) for job in jobs), end="")
        return 0
    from indic_exp.tracking.recorder import open_store

    with open_store(apart=True) as store:
        if jobs[0].paper:
            from indic_exp.workflows.papers.study import run_paper

            print(run_paper(jobs, store))
            return 0
        return _run_and_show(jobs, store)


def _run_and_show(jobs: list["Settings"], store: "Store") -> int:
    from indic_exp.console import note
    from indic_exp.reports.terminal import Line, describe_jobs, describe_run, headline
    from indic_exp.workflows.jobs import run_jobs

    lines, failed = [], []
    for number, (job, result) in enumerate(run_jobs(jobs, store), start=1):
        if len(jobs) == 1:
            if isinstance(result, IndicExpError):
                raise result
            print(describe_run(result, job.out))
            print(store.location.how_to_open(result.link))
        elif isinstance(result, IndicExpError):
            failed.append(job.name)
            note(f"[{number}/{len(jobs)}] {job.name}: Error: {result}")
        else:
            lines.append(Line.of(result))
            found = f"{headline(result.figures)}, run {result.run_id}"
            note(f"[{number}/{len(jobs)}] {job.name}: {found}")
    if lines:
        print(f"\n{describe_jobs(lines)}")
        print(
            store.location.how_to_open(
                lines[0].link.rpartition("/")[0] + "?workflowType=machine_learning"
            )
        )
    if failed:
        raise IndicExpError(f"{len(failed)} of {len(jobs)} jobs failed: {'; '.join(failed)}.")
    return 0


def _help(arguments: Arguments) -> str:
    import textwrap

    from indic_exp.config.repository import GROUPS, Repository

    repository = Repository(arguments.config_dirs)
    groups = (f"  {group}: {', '.join(repository.options(group))}" for group in GROUPS)
    return _HELP.format(
        commands="\n".join(f"  {name:<10} {purpose}" for name, purpose in COMMANDS.items()),
        groups="\n".join(textwrap.fill(line, 100, subsequent_indent="      ") for line in groups),
    )


def _config(job: "Settings", package: str | None) -> str:
    from indic_exp.config.settings import config_text

    part: Any = job.config
    for key in package.split(".") if package else ():
        if not isinstance(part.get(key), dict):
            sections = [name for name, value in part.items() if isinstance(value, dict)]
            raise ConfigError(f"--package {package} is unknown. {choices_hint(key, sections)}")
        part = part[key]
    return config_text(part)

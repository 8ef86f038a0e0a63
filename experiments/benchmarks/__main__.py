"""Every job against its fastest peer, whole process, cold caches, on all cores."""

from experiments.benchmarks import speed, sweep
from experiments.benchmarks.measure import RACE_HEADERS, report

report(__doc__, [*speed.PARTS, *sweep.PARTS], RACE_HEADERS)

"""Finished runs, written to MLflow's database in one transaction.

Its client takes three transactions and some thirty queries for a run, which is longer than a trial.
"""

import time
import uuid
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from mlflow import MlflowClient, entities
from mlflow.store.tracking.dbmodels import models
from sqlalchemy import insert

from indic_exp.tracking.entries import Child

#: What `log_batch` takes.
Batch = tuple[list[entities.Metric], list[entities.Param], list[entities.RunTag]]


def insert_runs(
    client: MlflowClient, experiment_id: str, runs: Iterable[tuple[Child, Batch]]
) -> None:
    """As `create_run`, `log_batch` and `set_terminated` would. A metric has one finite value."""
    artifacts = client.get_experiment(experiment_id).artifact_location
    rows: defaultdict[Any, list[dict[str, Any]]] = defaultdict(list)
    for run, (metrics, params, tags) in runs:
        owner, now = {"run_uuid": uuid.uuid4().hex}, int(time.time() * 1000)
        rows[models.SqlRun].append(
            {
                **owner,
                "experiment_id": int(experiment_id),
                "name": run.name,
                "user_id": "unknown",
                "status": run.status,
                "start_time": now,
                "end_time": now,
                "artifact_uri": f"{artifacts}/{owner['run_uuid']}/artifacts",
            }
        )
        named = [*tags, entities.RunTag("mlflow.runName", run.name)]
        for table, pairs in ((models.SqlParam, params), (models.SqlTag, named)):
            rows[table] += [{**owner, "key": pair.key, "value": pair.value} for pair in pairs]
        for table in (models.SqlMetric, models.SqlLatestMetric):
            rows[table] += [{**owner, "key": m.key, "value": m.value} for m in metrics]
    store: Any = client._tracking_client.store
    with store.ManagedSessionMaker(read_only=False) as session:
        for table, values in rows.items():
            if values:
                session.execute(insert(table.__table__), values)

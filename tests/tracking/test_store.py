from contextlib import closing
from dataclasses import replace

from indic_exp.tracking.entries import Child, Entries
from indic_exp.tracking.location import find_location
from indic_exp.tracking.store import PARENT, Store, search

CHILDREN = [
    Child("trial 0", "FINISHED", Entries({"model.C": 0.5}, {"value": 0.9}, {"kind": "trial"})),
    Child("trial 1", "FAILED", Entries(tags={"error": "పదాలు లేవు " * 900})),
]


def test_children_written_in_bulk_equal_those_from_mlflows_client(store):
    def described(run):
        history = [(m.value, m.step) for m in store.get_metric_history(run.info.run_id, "value")]
        info = dict(run.info, run_id=0, start_time=0, end_time=bool(run.info.end_time))
        info["artifact_uri"] = info["artifact_uri"].replace(run.info.run_id, "ID")
        return info, run.data.params, run.data.metrics, {**run.data.tags, PARENT: 0}, history

    written = []
    with closing(Store(find_location())) as writer:
        for database in (writer.location.database, None):
            parent = writer.start_run("sweeps", "study", 0)
            writer.location = replace(writer.location, database=database)
            writer.add_children(parent, CHILDREN)
            children = search(store, [writer.experiment_id("sweeps")], {PARENT: parent})
            written.append({run.info.run_name: described(run) for run in children})
    assert len(written[0]) == 2
    assert written[0] == written[1]

"""A study's name, and its files beside the run store."""

import hashlib
import importlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from indic_exp.config.settings import Settings, Sweep
from indic_exp.errors import StoreError
from indic_exp.features.encoder_files import fingerprint
from indic_exp.files import replacing
from indic_exp.search.journal import Journal
from indic_exp.tracking.location import Location

#: Raise it when a change makes the same recipe score differently, so that studies start anew.
PIPELINE_VERSION = 2


@dataclass(frozen=True)
class StudyFiles:
    folder: Path
    name: str

    @classmethod
    def of(cls, location: Location, settings: Settings, sweep: Sweep, data: str) -> "StudyFiles":
        """Named by all that decides a score or the next proposal; not the budget or the cores."""
        decisive = (
            PIPELINE_VERSION,
            data,
            settings.corpus,
            replace(settings.protocol, learning_curve=False),
            _own_files(sweep),
            sweep.space,
            replace(sweep.plan, trials=None, timeout=None),
        )
        name = hashlib.sha256(repr(decisive).encode()).hexdigest()[:16]
        return cls(location.state / "studies", name)

    def journal(self, outer_fold: int | None) -> Journal:
        name = self.name if outer_fold is None else f"{self.name}-fold{outer_fold}"
        return Journal(self.folder / f"{name}.journal", name)

    @contextmanager
    def claimed(self) -> Iterator[dict[str, str]]:
        """Keeps other processes out. Gives the tags that tie a parent run to these journals, since
        others who share the server have their own."""
        try:
            lock = FileLock(self.folder / f"{self.name}.lock", timeout=0).acquire()
        except Timeout:
            raise StoreError("Another process is running this very study. Let it finish.") from None
        with lock:
            path = self.folder / f"{self.name}.id"
            if not path.exists() or not any(self.folder.glob(f"{self.name}*.journal")):
                with replacing(path) as new:
                    new.write_text(uuid.uuid4().hex, encoding="ascii")
            yield {"study": self.name, "journal": path.read_text(encoding="ascii")}


def _own_files(sweep: Sweep) -> list[bytes | str]:
    """The user's own classes and encoders, which may change from one run to the next."""
    sections = [*sweep.space.base.sections().values()]
    sections += [section for group in sweep.space.options.values() for section in group.values()]
    targets = {str(section.get("_target_", "indic_exp.")) for section in sections}
    modules = (t.rpartition(".")[0] for t in sorted(targets) if not t.startswith("indic_exp."))
    files = (getattr(importlib.import_module(module), "__file__", None) for module in modules)
    folders = (Path(str(s["encoder"])).expanduser() for s in sections if s.get("encoder"))
    encoders = [fingerprint(folder.resolve()) for folder in folders if folder.is_dir()]
    return [*(Path(file).read_bytes() for file in files if file), *encoders]

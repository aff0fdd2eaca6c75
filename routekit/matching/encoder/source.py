"""Where a model that runs on this machine comes from."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

FORMAT = 7
"""Of converted models and cached vectors. Raise it when a text's vector would change."""


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str = "main"
    sha256: Mapping[str, str] = field(default_factory=dict)
    coarse: bool = False
    """Whether its vectors are known to survive the faster, coarser quantisation."""
    lacks: tuple[str, ...] = ()
    """Optional files that this revision does not have. Any other that is missing is a fault."""
    adapter: Path | None = None
    """What evals/teaching taught it: changes to its weights, and a head that reads stances."""

    @property
    def name(self) -> str:
        return self.repository

    @cached_property
    def identity(self) -> str:
        taught = f"+{hashlib.sha256(self.adapter.read_bytes()).hexdigest()}" if self.adapter else ""
        return f"{self.repository}@{self.revision}{taught}"


@dataclass(frozen=True)
class FolderModel:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def identity(self) -> str:
        """Changes when the model is saved again, without reading its weights."""
        files = sorted([*self.folder.glob("*.json"), *self.folder.glob("*/config.json")])
        stats = [(file, file.stat()) for file in files + sorted(self.folder.glob("*.safetensors"))]
        state = repr([(str(file), stat.st_size, stat.st_mtime_ns) for file, stat in stats])
        return f"{self.folder.name}@{hashlib.sha256(state.encode()).hexdigest()}"

"""The server's settings. This module imports nothing heavy."""

from __future__ import annotations

import os
from dataclasses import dataclass

from kgbuild.core.errors import KgbuildError

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class ServeSettings:
    host: str = "127.0.0.1"
    port: int = 8000  # 0 takes any free port
    timeout: float = 60.0  # seconds that a query may run
    memory: int = 2048  # megabytes that a query's process may hold
    result_size: int = 1024  # megabytes of one answer
    workers: int = min(max(os.cpu_count() or 2, 2), 8)  # quick queries at once; as many slow ones run beside them
    queue: int = 128  # queries that may wait
    cache: int = 64  # megabytes of answers kept for repeated queries; 0 keeps none
    endpoint: str | None = None  # an external SPARQL endpoint that holds the graph, in place of the build's store
    title: str | None = None
    licence: str | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise KgbuildError(f"there is no port {self.port}; give one from 1 to 65535")
        for name in ("timeout", "memory", "result_size", "workers", "queue"):
            if not getattr(self, name) > 0:
                raise KgbuildError(f"the server's {name.replace('_', ' ')} must be more than 0")

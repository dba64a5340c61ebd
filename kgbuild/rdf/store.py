"""The embedded Oxigraph store: loaded once, then only ever opened for reading."""

from __future__ import annotations

from pathlib import Path

import pyoxigraph as ox

from kgbuild.core.errors import InputError
from kgbuild.core.files import file_hash

# Beside the store's own files: the hash of the Turtle that it was loaded from.
SOURCE = "source.sha256"


def load_store(turtle: Path, store: Path, trusted: bool = True) -> None:
    """Load a Turtle file into a new store. IRIs in a `trusted` file, one that kgbuild wrote, are not validated."""
    from tqdm.utils import CallbackIOWrapper

    from kgbuild.core.progress import progress

    loaded = ox.Store(store)
    try:
        base = None if trusted else turtle.absolute().as_uri()
        # Reading through Python shows progress, and lets Ctrl-C in.
        with turtle.open("rb") as file, progress(None, "Loading the store", turtle.stat().st_size, "B") as bar:
            loaded.bulk_load(CallbackIOWrapper(bar.update, file), ox.RdfFormat.TURTLE, base_iri=base, lenient=trusted)
        # The loader leaves a file for each million triples, and every look-up would search them all.
        loaded.optimize()
    except SyntaxError as error:
        raise InputError(turtle, f"not valid Turtle ({error.msg}); mend it, or build again", error.lineno) from None
    finally:
        del loaded  # closes it, even while a traceback holds this frame
    (store / SOURCE).write_text(file_hash(turtle), encoding="ascii")


def holds(store: Path, turtle: Path) -> bool:
    """Whether the store was loaded from exactly these bytes."""
    return (store / SOURCE).is_file() and (store / SOURCE).read_text(encoding="ascii") == file_hash(turtle)


def open_store(store: Path) -> ox.Store:
    """Open for reading, which writes nothing and takes no lock."""
    try:
        return ox.Store.read_only(str(store))
    except (OSError, RuntimeError) as error:
        raise InputError(store, f"the store cannot be opened ({error}); build again") from None

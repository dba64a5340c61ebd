"""Worker processes that do not outlive the one that started them."""

from __future__ import annotations

import os
import signal
import sys
import threading

_PR_SET_PDEATHSIG = 1


def end_with(parent: int) -> None:
    """Die when the parent does, even if it is killed and this process is busy."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    else:
        import psutil

        def watch() -> None:
            psutil.Process(parent).wait()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()

"""What a worker process does first."""

import multiprocessing
import os
import signal
import threading


def follow_parent() -> None:
    """End when the parent does, even if it is killed, and not before.

    Ctrl+C and systemd signal every process of a group, but the parent may have work to finish.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

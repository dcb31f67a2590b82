"""A task for reading processes, which can't import a test module."""

import os
import signal

FATES = {"crash": lambda: os.kill(os.getpid(), signal.SIGKILL), "hang": signal.pause}


def whereabouts(_domain, task):
    name, coordinator = task
    if name == "raise":
        raise LookupError(name)
    if os.getpid() != coordinator and name in FATES:
        FATES[name]()
    return name, "here" if os.getpid() == coordinator else "there"

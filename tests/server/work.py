"""Functions for the tests to ask a server for."""

import os
import time
from pathlib import Path

import numpy as np


def burn(seconds, log=None, mark=0):
    """Uses so much CPU time. The log gets a line as it starts, and another if it ends."""

    def note(line):
        if log:
            with Path(log).open("a") as file:
                print(line, file=file)

    note("start")
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
    note("end")
    return mark


def hoard(megabytes):
    held = [np.ones(2**17) for _ in range(megabytes)]
    time.sleep(0.05)
    return len(held)


def crash(secret):
    os.write(2, secret.encode())
    os.abort()


def process_id(mark):
    return os.getpid()


def refuse(text):
    raise ValueError(text)


def fail(secret):
    raise KeyError(secret)


def measure(file):
    return {"bytes": len(file), "sum": np.frombuffer(file, np.uint8).sum()}


def noise(size):
    return np.random.default_rng(1).bytes(size).hex()

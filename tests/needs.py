import os
import shutil

import pytest


def need(found, how_to_get_it):
    """Skip without an outside program, except under CI, where that would hide a gap."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(how_to_get_it)
    return found


def program(name, package):
    return need(shutil.which(name), f"This needs {name} on the PATH. On Debian: apt-get install {package}")

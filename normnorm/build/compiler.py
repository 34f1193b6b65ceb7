"""Prints the panel of the page in the file given.

It is a program of its own, so that it always runs the source as it now is, and the server never holds its libraries.
"""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from normnorm.build import document
from normnorm.ui.loading import describe

if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # A page may print.
        panel = describe(Path(sys.argv[1]))
    sys.stdout.buffer.write(document.literal(panel).encode())

"""`python -m benchmarks` runs them all; name some to run only those."""

import importlib
import sys

NAMES = [
    "drag",
    "opening",
    "library",
    "figures",
    "sampling",
    "reader",
    "homework",
    "lessons",
    "memory",
    "load",
    "classroom",
]

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark {name!r}. Choose from {', '.join(NAMES)}.")
    print(f"\n## {name}\n", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()

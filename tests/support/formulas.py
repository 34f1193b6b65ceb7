"""Runs formulas and modules of the host with no browser, on the Node.js that Playwright ships."""

import json
import subprocess
from functools import cache
from pathlib import Path

import playwright

from normnorm.build import bundle, runtime
from normnorm.ui.script import Program
from normnorm.ui.state import state_of

NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))
# JSON has no NaN or Infinity, but Python's reader takes them.
PRINT = """console.log(JSON.stringify(await result ?? null, (_, x) =>
  typeof x === "number" && !Number.isFinite(x) ? `\\0${x}` : x).replace(/"\\\\u0000(.*?)"/g, "$1"));"""


@cache
def libraries():
    return "".join(library.result().text for library in bundle.source().chart_scripts())


def run_host(code, *modules):
    """The value of a JavaScript expression, in which `modules["NAME.js"]` holds each named module's exports."""
    script = f"{libraries()}\n{runtime.modules(*modules)}\nconst result = {code};\n{PRINT}"
    done = subprocess.run([NODE, "--input-type=module"], input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-1500:]
    return json.loads(done.stdout)


def evaluate(value, states=None):
    """A live value, or a list or dict of them. With `states`, one result for each dict of `state(key)`'s values."""
    program = Program()
    program.number_of(value)
    sheet = f'new modules["state/formulas.js"].Formulas({json.dumps(program.formulas())}, state)'
    results = run_host(f"{json.dumps(states or [{}])}.map((state) => {sheet}.read(0))", "state/formulas.js")
    return results if states else results[0]


def state(key):
    """An input for `evaluate`, so that one formula serves many cases."""
    return state_of(key)

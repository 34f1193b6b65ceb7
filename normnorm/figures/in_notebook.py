"""A figure in JupyterLab, marimo and other notebooks."""

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from normnorm.figures import frames


class FigureWidget(anywidget.AnyWidget):
    _esm = frames.script("in_notebook.js")
    frame = traitlets.Unicode().tag(sync=True)
    query = traitlets.Unicode().tag(sync=True)


def is_interactive() -> bool:
    """Whether a person is running the notebook. Quarto and nbconvert, which cannot type an answer, allow no input.

    Given a widget, they would write a page that fetches Jupyter's widget library from the internet.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel is not None and bool(kernel.get_parent().get("content", {}).get("allow_stdin", True))

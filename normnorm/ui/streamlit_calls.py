"""Refuses Streamlit's commands inside a page. Its function runs only once, so `st.slider` would never move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import MethodType, ModuleType
from typing import NoReturn


class _Refusal:
    """Stands in for Streamlit, or for one of its commands."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> NoReturn:
        _Refusal(f"{self._name}.{name}")()

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            f"{self._name} is Streamlit's, and does nothing inside @ui.page, whose function runs only once. Use the "
            'page\'s own commands, such as page.slider("n", "Sample size", 20, range=(1, 100)), page.checkbox, '
            "page.radio, page.say and page.chart."
        )


def _is_streamlit(value: object) -> bool:
    """The module, a command such as `slider`, or a container such as `sidebar`."""
    if isinstance(value, ModuleType):
        return value.__name__ == "streamlit"
    owner = value.__self__ if isinstance(value, MethodType) else value
    return type(owner).__name__ == "DeltaGenerator"


@contextmanager
def refusing_streamlit(function: Callable[..., object]) -> Iterator[None]:
    """Inside this block, any use of Streamlit by the function's file is an error at its line."""
    names = function.__globals__
    real = {name: value for name, value in names.items() if _is_streamlit(value)}
    names.update({name: _Refusal(name) for name in real})
    try:
        yield
    finally:
        names.update(real)

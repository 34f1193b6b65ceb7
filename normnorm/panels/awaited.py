"""A prior that awaits the user. Its sliders rest near their data, and that must never pass for their belief."""

from normnorm.numeric import Value
from normnorm.panels.kit import vega as xp
from normnorm.panels.kit.markup import Node, div, p
from normnorm.panels.kit.sheet import Json, Sheet

SLIDERS = {"mu0": "Prior mean", "tau0": "Prior SD"}


def settling(*keys: str) -> Json:
    """What else is set when the user sets these."""
    return {"unset": False} | {f"{key}_rests": False for key in keys}


def request(sheet: Sheet, unset: Value) -> Node:
    """Asks for the prior, and goes on asking for whichever half has not been touched."""
    rests = {key: sheet.private(f"{key}_rests", False) for key in SLIDERS}
    for control in rests.values():
        sheet.remember(control, control | unset)
    whole = "The prior is yours to set. Move Prior mean and Prior SD to what you believed before the data."
    half = xp.where(rests["mu0"], *SLIDERS.values())
    words = xp.where(unset, whole, f"«{half}» still rests where your data put it. Set it to what you believed before.")
    return div(p(words), cls="banner row", show=unset | rests["mu0"] | rests["tau0"])

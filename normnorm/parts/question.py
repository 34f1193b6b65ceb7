"""A question whose answer and explanation stay hidden until the student commits. Pages and lessons share it."""

from collections.abc import Mapping

from normnorm import ui
from normnorm.ui.markup import input_, label

ROUNDING = 1 + 1e-9  # So that an answer on the very edge of the tolerance is right.


def question(
    page: ui.Page,
    key: str,
    words: ui.Content,
    options: Mapping[str, ui.Content],
    right: ui.Text,
    why: ui.Content,
    *,
    about: ui.Value = None,
    final: bool = False,
) -> ui.Control:
    """The answer is `about` the problem, unless told otherwise. With `final`, a choice cannot be changed."""
    about = page.problem_id if about is None else about
    chosen = page.radio(key, "Your answer", {"": "", **options}, show=False, kind="work", about=about)
    listed = [option(chosen, name, text, right, final) for name, text in options.items()]
    page.add(asked(ui.p(words), choices(listed), verdict(chosen != "", chosen == right, why)))
    return chosen


def asked(words: ui.Content, *rest: ui.Content, **attributes: ui.Value) -> ui.Node:
    return ui.div(ui.div(words, cls="asked"), *rest, cls="question", **attributes)


def choices(options: ui.Content, show: ui.Flag = True) -> ui.Node:
    return ui.div(options, role="radiogroup", aria_label="Your answer", cls="choices", data_choices=True, show=show)


def option(chosen: ui.Control, name: ui.Text, words: ui.Content, right: ui.Text, final: bool) -> ui.Node:
    mark = ui.first((chosen == "", ""), (ui.live(name) == right, "right"), (chosen == name, "wrong"), otherwise="")
    radio = input_(type="radio", value=name, data_key=chosen.key, disabled=final and chosen != "")
    return label(radio, ui.span(words), data_mark=mark)


def number_box(given: ui.Control, show: ui.Flag = True) -> ui.Node:
    """It sets its control only on Check or Enter, and not when the student merely looks away."""
    entry = input_(type="text", aria_label=given.label, placeholder=given.label, autocomplete="off", enterkeyhint="go")
    entry.attributes["readonly"] = ui.is_set(given)
    return ui.div(
        entry, ui.button("Check", cls="primary", show=~ui.is_set(given)), cls="row", data_commits=given.key, show=show
    )


def is_close(given: ui.Expr, answer: ui.Expr, tolerance: ui.Expr) -> ui.Expr:
    return abs(given - answer) <= tolerance * ROUNDING


def verdict(answered: ui.Flag, is_right: ui.Flag, why: ui.Content) -> ui.Node:
    told = ui.div(ui.b(ui.where(is_right, "Right. ", "Not right. ")), why, cls="verdict", show=answered)
    return ui.div(told, role="status")

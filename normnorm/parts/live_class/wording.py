"""The words of a lesson's question, with their formulas, on the projector and the phones.

A question holds each part as plain text, and under `written` as Markdown with the values that it quotes. A class that
an earlier release stored has only the plain text.
"""

from normnorm import ui
from normnorm.ui.markup import Later

LONGEST_SENT = 2000  # In characters, for each part that goes to the phones.


def words(question: ui.Expr, part: str) -> ui.Node:
    """`part` is "premise", "prompt" or "explanation"."""
    return ui.div(cls="prose class-words", data_markdown=_either_form(question[part], question["written"][part]))


def choice(question: ui.Expr, k: ui.Expr) -> ui.Node:
    return ui.span(data_markdown=_either_form(question["choices"][k], question["written"]["choices"][k]))


def answer(question: ui.Expr, given: ui.Expr) -> ui.Node:
    """A phone's answer: its choice, which is counted from 1, or else the number itself."""
    has_choices = ui.length(question["choices"]) > 0
    return ui.span(ui.span(choice(question, given - 1), show=has_choices), ui.span(given, show=~has_choices))


def premise(question: ui.Expr) -> ui.Node:
    """The heading and words of a lesson's step, which its question depends on."""
    return ui.div(ui.b(question["title"]), " ", words(question, "premise"), cls="class-premise")


def explanation(question: ui.Expr) -> ui.Node:
    return ui.div(words(question, "explanation"), cls="answer", data_part="words")


def for_phones(question: ui.Expr, is_told: ui.Expr) -> ui.Value:
    """It has no answer, and no explanation until the teacher shows the truth."""
    plain = {part: ui.part(question[part], 0, LONGEST_SENT) for part in ("title", "premise", "prompt", "explanation")}
    # Markdown that is cut short may end inside a formula, so a long part goes as plain text alone.
    written = {
        part: ui.where(ui.length(question["written"][part]["text"]) <= LONGEST_SENT, question["written"][part], None)
        for part in ("premise", "prompt", "explanation")
    }
    for form, choices in ((plain, question["choices"]), (written, question["written"]["choices"])):
        form |= {"choices": choices, "explanation": ui.where(is_told, form["explanation"], None)}
    return plain | {"written": written}


def _either_form(plain: ui.Expr, written: ui.Expr) -> Later:
    return Later(ui.merged(written, {"plain": plain}))

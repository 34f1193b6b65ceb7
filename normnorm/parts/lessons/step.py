"""One step of a lesson: its words, its picture and its question."""

from normnorm import ui
from normnorm.parts import question
from normnorm.ui.markup import Later


def act(words: ui.Content, name: str, *given: ui.Value, **attributes: ui.Value) -> ui.Node:
    """A button that has the host do the action of that name."""
    return ui.button(words, None, data_lesson_act=Later([name, *given]), **attributes)


def jump(words: ui.Content, step: ui.Expr, to: ui.Expr) -> ui.Node:
    return ui.button(words, {"step": to}, aria_current=ui.where(step == to, "step", "false"))


def prose(markdown: ui.Expr, *, fixed: bool = False) -> ui.Node:
    """With `fixed`, the values that it quotes do not follow the sliders."""
    return ui.div(cls="prose", data_markdown=Later(markdown), data_fixed=fixed)


def choice(markdown: ui.Expr) -> ui.Node:
    return ui.span(data_markdown=Later(markdown), data_fixed=True)


def has_choices(asked: ui.Expr) -> ui.Expr:
    return ui.length(asked["options"]) > 0


def step_view(page: ui.Page) -> ui.Node:
    step = page.state("current")
    asked = step["question"]
    chosen = page.text_input("chosen", "Your answer", show=False, kind=None)
    given = page.number_input("given", "Your answer", None, show=False, kind=None)
    right, by_choice = ui.text(asked["right"]), has_choices(asked)

    def option(k: ui.Expr) -> ui.Node:
        return question.option(chosen, ui.text(k), choice(asked["options"][k]), right, final=True)

    is_right = ui.where(by_choice, chosen == right, question.is_close(given, step["answer"], step["tolerance"]))
    number = ui.span(f"The answer is {step['answer']}. ", show=~by_choice)
    return ui.div(
        ui.element("h1")(step["title"], show=step["title"] != ""),
        ui.div(cls="lesson-picture", show=step["page"] != ""),
        ui.div(
            prose(step["words"]),
            question.asked(
                prose(asked["text"], fixed=True),
                question.choices(ui.repeat(ui.length(asked["options"]), option), show=by_choice),
                question.number_box(given, show=~by_choice),
                question.verdict((chosen != "") | ui.is_set(given), is_right, [number, prose(asked["why"])]),
                show=ui.is_set(asked),
            ),
            cls="lesson-words",
            tabindex="-1",
        ),
        cls="lesson-step",
    )

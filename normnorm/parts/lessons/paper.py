"""A lesson on paper: a worksheet with room to write, and apart from it the key."""

from normnorm import ui
from normnorm.parts.lessons.step import act, choice, has_choices, prose

LETTERS = ui.array(list("ABCDEF"))


def paper(page: ui.Page, lesson: ui.Expr, is_key: ui.Expr) -> ui.Node:
    steps, drawn = page.state("printed", []), page.state("drawn", False)

    def section(k: ui.Expr) -> ui.Node:
        step, asked = steps[k], steps[k]["question"]
        options = asked["options"]
        listed = ui.repeat(ui.length(options), lambda j: ui.p(ui.b(f"{LETTERS[j]}. "), choice(options[j])))
        right = ui.p(ui.b(f"{LETTERS[asked['right']]}. "), choice(options[asked["right"]]), show=has_choices(asked))
        number = ui.p(ui.b(step["answer"]), f" (allowed error {step['tolerance']:.6g})", show=~has_choices(asked))
        return ui.element("section")(
            ui.h2(f"{step['number']}. {step['title']}"),
            ui.div(
                prose(ui.where(is_key, "", step["words"])),
                ui.div(prose(asked["text"], fixed=True), cls="asked"),
                ui.div(listed, cls="lettered", show=~is_key),
                ui.div(right, number, prose(ui.where(is_key, asked["why"], "")), show=is_key),
            ),
            ui.div(cls="lesson-picture", show=step["page"] != ""),
            ui.div(cls="room", show=ui.is_set(asked) & ~is_key),
        )

    words = ui.where(drawn, "Print", "Drawing the figures…")
    return ui.div(
        ui.div(act("← Back", "back"), ui.button(words, data_print=True, cls="primary", disabled=~drawn), cls="row"),
        ui.element("h1")(ui.where(is_key, "Answer key: ", ""), lesson["title"]),
        ui.div(prose(lesson["about"]), cls="quiet"),
        ui.p("Name", cls="name-line", show=~is_key),
        ui.p("This lesson has no questions.", show=ui.length(steps) == 0),
        ui.repeat(ui.length(steps), section),
        cls="lesson-paper",
    )

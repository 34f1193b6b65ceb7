"""Writing a lesson with no code: its steps, the form for one of them, and the card for sharing."""

from normnorm import ui
from normnorm.lessons import MOST_CHARACTERS
from normnorm.parts.lessons.step import act, jump
from normnorm.ui.markup import input_, label

MOST_CHOICES = 6
dialog, option = ui.element("dialog"), ui.element("option")


def _field(page: ui.Page, key: str, caption: str, lines: int = 1, moment: str = "") -> ui.Control:
    """Typing in it turns the preview to the `moment` at which a student sees it."""
    also = {"moment": moment} if moment else {}
    return page.text_input(key, caption, longest=MOST_CHARACTERS, lines=lines, show=False, kind=None, also=also)


def toolbar(page: ui.Page) -> ui.Node:
    return ui.div(
        ui.element("h1")("Write a lesson", cls="unseen"),
        act("← Lessons", "shelf"),
        ui.box(_field(page, "title", "The lesson's title"), cls="title", placeholder="The lesson's title"),
        act("Preview", "open", ""),
        act("Share", "offer", cls="primary"),
        cls="row lesson-tools",
    )


def copies(page: ui.Page, lesson: ui.Expr) -> ui.Node:
    """Says whether the draft would survive the loss of what this browser has stored."""
    copied = "This version has also been saved as a file or copied as a link."
    told = ui.where(lesson["hasCopy"], copied, "This version has no copy outside this browser.")
    other = ui.div(
        ui.p("The address that you opened contains a different version of this draft."),
        act("Open that version as a new draft", "openOtherVersion"),
        cls="row note",
        show=page.state("has_other_version", False),
    )
    return ui.div(ui.div(ui.small(told), act("Save a copy", "save"), cls="row"), other, cls="group lesson-copies")


def step_list(page: ui.Page, titles: ui.Expr, step: ui.Expr) -> ui.Node:
    problems, count = page.state("problems", []), ui.length(titles)

    def entry(k: ui.Expr) -> ui.Node:
        words = [ui.span(f"{k + 1}. {titles[k]}"), ui.b("!", cls="miss", title="Unfinished", show=problems[k] != "")]
        return jump(words, step, to=k + 1)

    return ui.div(
        ui.div(ui.repeat(count, entry), cls="lesson-steps", role="group", aria_label="Steps"),
        act("+ Add a step", "add"),
        ui.div(
            act("↑", "move", -1, aria_label="Move this step up", title="Move this step up", disabled=step == 1),
            act("↓", "move", 1, aria_label="Move this step down", title="Move this step down", disabled=step == count),
            act("Delete", "remove", aria_label="Delete this step"),
            cls="row",
        ),
        _field(page, "about", "Introduction and credits", 3).widget,
        ui.p("Your draft is kept in this browser, and in this page's address, as you type.", cls="quiet"),
        cls="group",
    )


def step_form(page: ui.Page, step: ui.Expr) -> ui.Node:
    values = page.state("quotable", [])
    kinds = {"none": "No question", "choice": "A choice", "number": "A number"}
    kind = page.radio("kind", "Question", kinds, show=False, kind=None, also={"moment": "before"})
    inserts = ui.element("select")(
        option("Insert a live value…", value=""),
        ui.repeated(values, lambda value: option(value[1], value=value[0])),
        aria_label="Insert a live value",
        cls="inserts",
        show=ui.length(values) > 0,
    )
    answer = [_field(page, "answer", "The answer").widget, _field(page, "tolerance", "Allowed error").widget]
    problem = ui.either(page.controls["problems"][step - 1], "")
    return ui.div(
        _field(page, "heading", "Heading").widget,
        _field(page, "words", "Words", 6, "before").widget,
        ui.div(inserts, ui.small("**bold**  *italic*  - list  $\\tau_0^2$"), cls="row"),
        kind.widget,
        ui.div(
            _field(page, "prompt", "Question", 2, "before").widget,
            ui.div(_choices(page), cls="group", role="group", aria_label="Choices", show=kind == "choice"),
            ui.div(answer, cls="row", show=kind == "number"),
            _field(page, "why", "Explanation, shown after the student answers", 3).widget,
            cls="group",
            show=kind != "none",
        ),
        ui.div(ui.note(problem, show=problem != ""), role="status"),
        cls="group lesson-form",
    )


def _choices(page: ui.Page) -> list[ui.Node]:
    """Two boxes, and another whenever the last is in use."""
    right = page.text_input("right", "The right choice", show=False, kind=None)
    boxes = [_field(page, f"choice{k}", f"Choice {k + 1}", moment="before") for k in range(MOST_CHOICES)]
    rows = []
    for k, box in enumerate(boxes):
        radio = input_(type="radio", value=k, data_key=right.key, aria_label=f"{box.label} is right")
        entry = ui.box(box, cls=None, placeholder=box.label)
        needed = k < 2 or ui.any_of(*(later != "" for later in boxes[k - 1 :]))
        rows.append(ui.div(entry, label(radio, "Right", cls="check"), cls="row choice", show=needed))
    return rows


def picture_tools(page: ui.Page) -> ui.Node:
    parts, stages, moved = page.state("parts", []), page.state("stages", []), page.state("dragged", False)
    moments = {"before": "Before the answer", "after": "After the answer"}
    moment = page.radio("moment", "The picture", moments, show=False, kind=None)
    has_picture = page.controls["current"]["page"] != ""
    when = ui.where(page.controls["kind"] == "none", "", ui.where(moment == "after", " after", " before"))
    part_chips = ui.repeated(parts, lambda part: act(part["label"], "toggle", part["name"], aria_pressed=part["shown"]))
    stage_chips = ui.repeated(stages, lambda to: act(to["label"], "set", to["values"], aria_pressed=to["shown"]))
    return ui.div(
        ui.div(
            ui.div(moment.widget, show=page.controls["kind"] != "none"),
            act(ui.where(has_picture, "Change the picture…", "Add a picture…"), "adjust"),
            act("Keep these settings", "keep", cls="primary", show=moved),
            cls="row",
        ),
        ui.div(ui.small(f"Show{when}"), part_chips, cls="row chips", show=has_picture),
        ui.div(ui.small("Show up to"), stage_chips, cls="row chips", show=ui.length(stages) > 0),
        cls="group",
    )


def picture_dialog(page: ui.Page) -> ui.Node:
    source = page.selectbox("source", "Page", page.state("sources", []), show=False, kind=None)
    is_first = page.controls["moment"] == "before"
    tools = ui.div(
        ui.div(source.widget, show=is_first),
        act("Use this picture", "use", cls="primary"),
        act("No picture", "clear", show=is_first),
        act("Cancel", "close"),
        cls="row",
    )
    return dialog(tools, ui.div(cls="lesson-picture"), cls="lesson-adjust", aria_label="Set up the picture")


def sharing_dialog(page: ui.Page) -> ui.Node:
    problem = page.state("unshareable", "")
    ready = problem == ""
    linking = [act("Copy the link", "share", "copy", cls="primary"), act("QR code", "share", "qr")]
    printing = [act("Print a worksheet", "open", "worksheet"), act("Print the key", "open", "key")]
    return dialog(
        ui.div(ui.h2("Share this lesson"), act("Close", "close"), cls="row"),
        ui.note(f"It is not ready for students yet. {problem}", show=~ready),
        ui.p(
            "The link contains the whole lesson, as it is now. It does not open the editor or the answer key.",
            show=ready,
        ),
        ui.div(linking, cls="row", show=ready),
        ui.div(printing, cls="row", show=ready),
        ui.p("Save a file as a backup. You can edit it as text, open it here again, or put it on your own site."),
        ui.div(act("Save as a file", "save"), cls="row"),
        cls="lesson-sharing",
        aria_label="Share this lesson",
    )

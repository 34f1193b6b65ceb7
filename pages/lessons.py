"""Lessons: a teacher's own words and live pictures, one step a screen."""

from normnorm import ui
from normnorm.core import limits
from normnorm.lessons import MOST_CHARACTERS, bundled
from normnorm.parts.lessons import editor
from normnorm.parts.lessons.paper import paper
from normnorm.parts.lessons.step import act, jump, prose, step_view
from normnorm.ui.markup import Later, details, input_, label, summary
from normnorm.ui.pages import BACK_KEYS, NEXT_KEYS

NOT_PICTURES = ["lessons", "class", "join"]  # No link can hold what these pages show.
VIEWS = {"": "Play", "write": "Write", "worksheet": "Worksheet", "key": "Key"}


@ui.page("Lessons", order=94, menu="Teach")
def lessons(page: ui.Page) -> None:
    page.follows_address = True
    page.text_input("lesson", "Lesson", show=False, kind="view", also={"step": None, "view": ""})
    view = page.radio("view", "View", VIEWS, show=False)
    step = page.number_input("step", "Step", None, limits.whole(1, 100), show=False, kind="view")
    page.on_copy({"step": None})
    # The host reads the lesson, and then says which screen is wanted.
    screen, lesson = page.state("screen", ""), page.state("opened")
    writing, playing = screen == "write", screen == "play"

    shown = step_view(page)
    writing_tools = [editor.step_list(page, lesson["titles"], step), editor.step_form(page, step)]
    screens = [
        ui.div(shelf(page), show=screen == "shelf"),
        ui.div(paper(page, lesson, view == "key"), show=screen == "paper"),
        ui.div(editor.toolbar(page), editor.copies(page, lesson), show=writing),
        ui.div(
            ui.div(writing_tools, cls="lesson-writing", show=writing),
            ui.div(ui.div(editor.picture_tools(page), show=writing), shown, cls="lesson-shown"),
            cls="lesson-desk",
            show=playing | writing,
        ),
        ui.div(footer(page, lesson, step), cls="lesson-footer", show=playing),
        ui.div(editor.picture_dialog(page), editor.sharing_dialog(page), show=writing),
    ]
    settings = Later({"bundled": bundled(), "notPictures": NOT_PICTURES})
    page.add(ui.div(screens, cls=f"lessons is-{screen}", data_lessons=settings), to="top")


def footer(page: ui.Page, lesson: ui.Expr, step: ui.Expr) -> ui.Content:
    titles, count = lesson["titles"], ui.length(lesson["titles"])
    has_class = page.state("has_class", False) & ui.is_set(page.controls["current"]["question"])
    has_picture = page.controls["current"]["page"] != ""
    is_bundled = lesson["source"] == "bundled"
    contents = ui.div(
        ui.repeat(count, lambda k: jump(f"{k + 1}. {titles[k]}", step, to=k + 1)),
        ui.element("hr")(),
        act("Start again, with no answers", "restart"),
        act("Print a worksheet", "open", "worksheet"),
        act("Copy and change this lesson", "copy", page.controls["lesson"], show=is_bundled),
        act("All lessons", "shelf", show=is_bundled),
        ui.div(prose(lesson["about"]), cls="quiet"),
    )
    place = summary(ui.b(f"{step} of {count}"), ui.span(lesson["title"]), title="Contents")
    return [
        ui.div(cls="progress", style=f"scale: {step / count} 1"),
        ui.button("← Back", {"step": step - 1}, data_keys=BACK_KEYS, aria_label="Back", disabled=step == 1),
        details(place, contents, cls="menu"),
        act("Edit", "open", "write", show=lesson["source"] == "draft"),
        act("Ask the class", "ask", show=has_class),
        ui.button(
            "Next →", {"step": step + 1}, data_keys=NEXT_KEYS, aria_label="Next", cls="primary", show=step < count
        ),
        act("Try it yourself →", "leave", cls="primary", show=(step == count) & has_picture),
        ui.div(f"Step {step} of {count}: {titles[step - 1]}", cls="unseen", aria_live="polite"),
    ]


def shelf(page: ui.Page) -> ui.Node:
    ready, drafts = page.state("ready", []), page.state("drafts", [])
    refusal = page.state("refusal", "")
    pasted = page.text_input("pasted", "A lesson's link", longest=5 * MOST_CHARACTERS, show=False, kind=None)

    def card(lesson: ui.Expr) -> ui.Node:
        name = lesson["name"]
        for_teachers = ui.div(
            act("Copy and change", "copy", name),
            act("Worksheet", "open", "worksheet", name),
            act("Key", "open", "key", name),
            cls="row lesser",
            show=lesson["source"] == "bundled",
        )
        start = act(f"Play {ui.counted(ui.length(lesson['titles']), 'step')}", "open", "", name, cls="primary")
        return ui.div(ui.h2(lesson["title"]), prose(lesson["about"]), ui.div(start), for_teachers, cls="card")

    def draft(lesson: ui.Expr) -> ui.Node:
        name, deleted = lesson["name"], lesson["deleted"]
        steps = ui.counted(ui.length(lesson["titles"]), "step")
        kept = ui.small(steps, ui.where(lesson["hasCopy"], "", ", with no copy outside this browser"), show=~deleted)
        told = ui.p(
            ui.b(lesson["title"]), " ", kept, ui.span("was deleted. ", act("Restore", "restore", name), show=deleted)
        )
        buttons = [
            act("Edit", "open", "write", name, disabled=deleted),
            act("Delete", "discard", name, disabled=deleted),
        ]
        return ui.div(told, buttons, cls="row draft")

    return ui.div(
        ui.element("h1")("Lessons"),
        ui.note(refusal, role="alert", show=refusal != ""),
        ui.p("Each step of a lesson has a short text and an interactive picture.", cls="story"),
        ui.div(ui.repeated(ready, card), cls="cards"),
        ui.h2("Write your own"),
        ui.p(
            f"Set up a picture on any page, open {ui.b('⋯')} and press {ui.b('Add this picture to my lesson')}. "
            "You can also start with the buttons below. When you finish, you share the whole lesson as one link.",
            cls="story",
        ),
        ui.div(ui.repeated(drafts, draft)),
        ui.div(
            act("Write a new lesson", "begin", cls="primary"),
            label("Open a file", input_(type="file", cls="unseen"), cls="file"),
            ui.box(pasted, cls=None, placeholder="Or paste your lesson's link", enterkeyhint="go"),
            act("Edit it", "unpack", show=pasted != ""),
            cls="row",
        ),
        cls="lesson-shelf",
    )

"""Live class: every student's prior meets the class's own data, on the projector."""

from normnorm import ui
from normnorm.parts.live_class.beliefs import TASKS, crowd, premise, thinned, top_for, typical
from normnorm.parts.live_class.desk import Desk, toggled
from normnorm.parts.live_class.lobby import Door, setting_up
from normnorm.parts.live_class.measurements import MOST_CURVES, Measurements
from normnorm.parts.live_class.predictions import Predictions
from normnorm.parts.live_class.rehearsal import simulated

CURVES_ON_A_PHONE = 60


@ui.page("Live class", order=96, menu="Teach")
def live_class(page: ui.Page) -> None:
    desk = Desk(page)
    door, measured = Door(page, desk), Measurements(page, desk)
    predicted = Predictions(page, desk, measured)
    with page.when(~desk.running):
        setting_up(page, desk)

    with page.when(desk.running):
        in_lobby, revealed = desk.task == "", desk.of_current("revealed")
        tasks(page, desk)
        heading(page, desk, predicted)
        page.add(door.card("class-door large"), to="stage", show=in_lobby)
        predicted.picture()
        tally(page, desk, show=~in_lobby)
        with page.when(desk.priors.is_current & revealed):
            priors(page, desk)
        with page.when(desk.predictions.is_current & revealed):
            predicted.show()
        with page.when(desk.measurements.is_current & revealed):
            measured.show()
        with page.when(in_lobby):
            door.warning()

        with page.at("controls"):
            page.add(door.card("class-door"), show=~in_lobby)
            page.add(*plan(), show=in_lobby)
            actions(page, desk, measured, predicted)
            with page.when(desk.measurements.is_current & revealed):
                measured.tools()
            door.choice()
            closing(page, desk)

    results: dict[str, ui.Value] = {
        "priors": {"crowd": thinned(desk.priors.beliefs, CURVES_ON_A_PHONE)},
        "predictions": predicted.results(CURVES_ON_A_PHONE),
        "measurements": {"crowd": thinned(measured.priors, CURVES_ON_A_PHONE), "data": measured.data},
    }
    page.offers(picture="")  # A class does not fit in a link, and so not in a lesson.
    desk.connect(ui.pick(desk.task, results), simulated(desk))


def tasks(page: ui.Page, desk: Desk) -> None:
    titles = {"": "Join"} | TASKS
    buttons = [ui.button(title, {"task": key}, aria_pressed=desk.task == key) for key, title in titles.items()]
    mock = ui.b("Rehearsal: these students are simulated", cls="note", show=desk.room["rehearsal"])
    page.add(ui.div(buttons, mock, cls="row class-tasks", role="group", aria_label="Tasks"), to="intro")
    trouble = desk.room["trouble"]
    away = "The server is not answering. Nothing is lost: this browser holds the class, and phones will catch up."
    page.warn(ui.where(trouble == "", away, trouble), show=ui.is_set(trouble))


def heading(page: ui.Page, desk: Desk, predicted: Predictions) -> None:
    name = desk.quantity.name
    titles: dict[str, ui.Text] = {
        "": f"Join the class: {name}",
        "priors": f"{name}: what do you believe the average is?",
        "predictions": ui.where(predicted.is_asked, desk.question["prompt"], "Where will the posterior be?"),
        "measurements": f"{name}: what is {ui.where(desk.measurements.revealed, 'the average', 'yours')}?",
    }
    page.add(premise(desk.question), to="intro", show=predicted.is_asked & predicted.task.is_current)
    page.question(ui.pick(desk.task, titles))


def tally(page: ui.Page, desk: Desk, show: ui.Flag) -> None:
    """All that shows before the reveal, so that nobody anchors."""
    count, joined = desk.of_current("count"), ui.maximum(desk.room["joined"], 1)
    words = ui.p(ui.b(count), ui.where(count == 1, " answer", " answers"))
    bar = ui.div(ui.span(style=f"width:{100 * count / joined:.1f}%"), cls="class-progress")
    locked = ui.p("Locked", cls="quiet", show=desk.of_current("locked"))
    cls = ui.where(desk.of_current("revealed"), "class-tally", "class-tally large")
    page.add(ui.div(words, bar, locked, cls=cls), to="stage", show=show)


def priors(page: ui.Page, desk: Desk) -> None:
    quantity, beliefs = desk.quantity, desk.priors.beliefs
    count, usual = ui.length(beliefs), ui.b(quantity.range_of(typical(beliefs)), cls="prior")
    page.answer("The typical prior is 95% sure of ", usual, f", and {quantity.summary(beliefs)}.", show=count > 0)
    page.chart(
        crowd(thinned(beliefs, MOST_CURVES), ui.PRIOR),
        name="Priors",
        frame=(*quantity.span, 0, ui.where(count > 0, top_for(beliefs), 1)),
        x_title=f"The average: {quantity.title}",
        description=f"{count} priors, as bell curves.",
    )
    page.say(f"{MOST_CURVES} of the {count} priors are drawn.", quiet=True, show=count > MOST_CURVES)


def plan() -> list[ui.Node]:
    steps = {
        "1. Beliefs": "Each student drags a range that they are 95% sure of.",
        "2. Guesses": "They guess where the posterior will be.",
        "3. Data": "Each types one number, and every prior meets them all.",
    }
    return [ui.p(ui.b(name), ui.element("br")(), words, cls="class-step") for name, words in steps.items()]


def actions(page: ui.Page, desk: Desk, measured: Measurements, predicted: Predictions) -> None:
    round_, revealed, measuring = desk.of_current("round"), desk.of_current("revealed"), desk.measurements.is_current
    # The measurements are drawn under the priors, so they reveal those too.
    shown = ui.concat(desk.revealed, [round_], ui.where(measuring & (desk.priors.count > 0), [desk.priors.round], []))
    reveal = {"revealed": shown, "moment": ui.where(measuring, 1, measured.moment)}
    may_tell = desk.predictions.is_current & revealed & ~predicted.told
    with page.when(desk.task != ""):
        # Each keeps its place when spent, so that a second click lands on nothing else.
        main = ui.where(revealed, "On show", "Reveal")
        page.add(ui.button(main, reveal, cls="primary class-main", disabled=revealed))
        tell = ui.button("Show the truth", predicted.tell, cls="primary class-main", disabled=predicted.told)
        page.add(tell, show=desk.predictions.is_current & revealed & predicted.can_tell)
        later = ui.p("The truth needs data: come back after Measurements.", cls="quiet")
        page.add(later, show=may_tell & ~predicted.can_tell & ~predicted.is_asked)
        with page.group("row class-actions"):
            lock = ui.where(desk.of_current("locked"), "Unlock", "Lock")
            page.add(ui.button(lock, {"locked": toggled(desk.locked, round_)}))
            page.add(ui.button("Run it again", ui.merged(desk.of_current("again"), {"rerun": round_ + len(TASKS)})))
        may_undo = (desk.setting("rerun", None) == round_) & (desk.of_current("count") == 0) & ~revealed
        page.add(ui.button("Back to the last round", desk.of_current("undo")), show=may_undo)
    with page.when(desk.predictions.is_current & predicted.is_asked), page.group("row class-actions"):
        page.add(ui.button("Back to the lesson", data_class_back=ui.Later(desk.question["from"])))
        page.add(ui.button("Guess the posterior", desk.predictions.again | {"question": None}))

    order = ui.array(["", *TASKS])
    place = ui.index_of(order, desk.task)
    forward = ui.first(
        ((desk.task != "") & ~revealed, reveal),
        (may_tell & predicted.can_tell, predicted.tell),
        (measuring, measured.forward),
        otherwise={"task": order[place + 1]},
    )
    stepping = measuring & revealed & (measured.count > 0)
    page.clicker(forward, ui.where(stepping, measured.back, {"task": order[ui.maximum(place - 1, 0)]}))


def closing(page: ui.Page, desk: Desk) -> None:
    ending = desk.setting("ending", False)
    with page.group("row class-actions class-closing"):
        page.add(ui.button("Download CSV", data_class_save=ui.Later(["class.csv", desk.csv()])))
        page.add(ui.button("End the class", {"ending": True}), show=~ending)
    with page.when(ending), page.group("group note"):
        page.add(ui.p("This erases every answer. Download them first, if you want them."))
        with page.group("row"):
            page.add(ui.button("Erase and end", data_class_end=True), ui.button("Go on", {"ending": False}))

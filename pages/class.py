"""Live class: the class's own data update every student's prior, on the projector."""

from normnorm import ui
from normnorm.parts.live_class import report, wording
from normnorm.parts.live_class.beliefs import TASKS, crowd, thinned, top_for, typical
from normnorm.parts.live_class.desk import Desk, Task, run_of, toggled
from normnorm.parts.live_class.lobby import Door, setting_up
from normnorm.parts.live_class.measurements import MOST_CURVES, Measurements
from normnorm.parts.live_class.predictions import Predictions
from normnorm.parts.live_class.rehearsal import simulated
from normnorm.ui.markup import Later

CURVES_ON_A_PHONE = 60


@ui.page("Live class", order=96, menu="Teach")
def live_class(page: ui.Page) -> None:
    desk = Desk(page)
    door, measured = Door(page, desk), Measurements(page, desk)
    predicted = Predictions(page, desk, measured)
    with page.when(~desk.running):
        setting_up(page, desk)

    summing_up = page.state("summing_up", False)
    with page.when(desk.running):
        tasks(page, desk, summing_up)
        with page.when(summing_up):
            report.summary(page, desk)
        with page.when(~summing_up):
            current_task(page, desk, door, measured, predicted)
        with page.at("controls"):
            closing(page, desk)

    results: dict[str, ui.Value] = {
        "priors": {"crowd": thinned(desk.priors.beliefs, CURVES_ON_A_PHONE)},
        "predictions": predicted.results(CURVES_ON_A_PHONE),
        "measurements": {"crowd": thinned(measured.priors, CURVES_ON_A_PHONE), "data": measured.data_so_far},
    }
    page.remember(summing_up, summing_up & desk.running)
    page.offers(picture="")  # A class does not fit in a link, and so not in a lesson.
    desk.connect(ui.pick(desk.task, results), simulated(desk))


def current_task(page: ui.Page, desk: Desk, door: Door, measured: Measurements, predicted: Predictions) -> None:
    in_lobby, revealed = desk.task == "", desk.of_current("revealed")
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
        for task in desk.tasks:
            with page.when(task.is_current):
                other_rounds(page, desk, task)
        with page.when(desk.measurements.is_current & revealed):
            measured.tools()
        door.choice()
        clicker(page, desk, measured, predicted)


def tasks(page: ui.Page, desk: Desk, summing_up: ui.Control) -> None:
    buttons = [
        ui.button(title, {"task": key, "summing_up": False}, aria_pressed=(desk.task == key) & ~summing_up)
        for key, title in ({"": "Join"} | TASKS).items()
    ]
    buttons.append(ui.button("Summary", {"summing_up": True}, aria_pressed=summing_up))
    mock = ui.b("Rehearsal: these students are simulated", cls="note", show=desk.room["rehearsal"])
    page.add(ui.div(buttons, mock, cls="row class-tasks", role="group", aria_label="Tasks"), to="intro")
    trouble = desk.room["trouble"]
    away = "The server is not answering. The class is saved in this browser, and the phones will reconnect."
    page.warn(ui.where(trouble == "", away, trouble), show=ui.is_set(trouble))
    unstored = (
        "This browser's storage is full or blocked. Keep this tab open, and download the CSV before you close it."
    )
    page.warn(unstored, show=~desk.room["stored"])


def heading(page: ui.Page, desk: Desk, predicted: Predictions) -> None:
    name = desk.quantity.name
    titles: dict[str, ui.Text] = {
        "": f"Join the class: {name}",
        "priors": f"{name}: what do you believe the average is?",
        "predictions": f"{name}: where will the posterior be?",
        "measurements": f"{name}: what is {ui.where(desk.measurements.revealed, 'the average', 'your measurement')}?",
    }
    asking = predicted.is_asked & predicted.task.is_current
    page.add(wording.premise(desk.question), to="intro", show=asking)
    page.question(wording.words(desk.question, "prompt"), show=asking)
    page.question(ui.pick(desk.task, titles), show=~asking)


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
    words = "The typical prior gives 95% probability to an average ", usual, f", and {quantity.summary(beliefs)}."
    page.answer(*words, show=count > 0)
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
        "1. Priors": "Each student chooses a range that they are 95% sure contains the average.",
        "2. Predictions": "They guess where the posterior will be.",
        "3. Measurements": "Each student sends one number. All these numbers then update every prior.",
    }
    return [ui.p(ui.b(name), ui.element("br")(), words, cls="class-step") for name, words in steps.items()]


def revealing(desk: Desk, measured: Measurements, predicted: Predictions) -> ui.Expr:
    """The measurements are drawn under the priors, so they reveal those too. What was said before them is locked."""
    shown = ui.concat(desk.revealed, [desk.of_current("round")])
    priors = ui.where(desk.priors.count > 0, [desk.priors.round], [])
    data = {"revealed": ui.concat(shown, priors), "locked": ui.concat(desk.locked, priors, predicted.guessed)}
    return ui.where(measured.task.is_current, data | {"moment": 1}, {"revealed": shown})


def actions(page: ui.Page, desk: Desk, measured: Measurements, predicted: Predictions) -> None:
    round_, revealed, locked = (desk.of_current(part) for part in ("round", "revealed", "locked"))
    asking = desk.predictions.is_current & predicted.is_asked
    with page.when(desk.task != ""):
        # Each keeps its place when spent, so that a second click lands on nothing else.
        main = ui.where(revealed, "Revealed", "Reveal")
        page.add(ui.button(main, revealing(desk, measured, predicted), cls="primary class-main", disabled=revealed))
        tell = ui.button("Show the truth", predicted.tell, cls="primary class-main", disabled=predicted.told)
        page.add(tell, show=desk.predictions.is_current & revealed & predicted.can_tell)
        later = ui.p("The posterior needs data. Come back after you reveal the measurements.", cls="quiet")
        page.add(later, show=desk.predictions.is_current & revealed & ~predicted.can_tell & ~asking)
        with page.group("row class-actions"):
            page.add(ui.button(ui.where(locked, "Unlock", "Lock"), {"locked": toggled(desk.locked, round_)}))
            again = ui.where(asking, desk.ask(desk.question), desk.of_current("again"))
            is_unused = (desk.of_current("count") == 0) & ~revealed & ~locked
            page.add(ui.button("Run it again", again, disabled=is_unused))
    with page.when(asking), page.group("row class-actions"):
        page.add(ui.button("Back to the lesson", {"leaving": desk.question["from"]}))
        page.add(ui.button("Guess the posterior", predicted.to_guesses))


def other_rounds(page: ui.Page, desk: Desk, task: Task) -> None:
    def button(round_: ui.Expr) -> ui.Node:
        question, answers = desk.question_in(round_), ui.counted(ui.length(desk.answers_in(round_)), "answer")
        name = f"Round {run_of(round_)}{ui.where(ui.is_set(question), ': ', '')}"
        words = ui.div(ui.span(name), wording.words(question, "prompt"), ui.span(f" ({answers})"))
        return ui.button(words, task.go_to(round_), aria_pressed=round_ == task.round)

    used = ui.only(task.rounds, lambda round_: ui.length(desk.answers_in(round_)) > 0)
    back = ui.button("Back to the last round", task.go_to(ui.last(used)))
    page.add(back, show=(task.count == 0) & (ui.length(used) > 0) & ~ui.is_set(desk.question_in(task.round)))
    with page.when(ui.length(task.rounds) > 1), page.expander("All rounds"):
        page.add(ui.div(ui.repeated(task.rounds, button), cls="group class-rounds"))


def clicker(page: ui.Page, desk: Desk, measured: Measurements, predicted: Predictions) -> None:
    """It goes through the three tasks. From a lesson's question, it goes back to the lesson."""
    revealed, measuring = desk.of_current("revealed"), desk.measurements.is_current
    asking, to_lesson = desk.predictions.is_current & predicted.is_asked, {"leaving": desk.question["from"]}
    order = ui.array(["", *TASKS])
    place = ui.index_of(order, desk.task)
    before, after = (predicted.to_guesses | {"task": order[k]} for k in (ui.maximum(place - 1, 0), place + 1))
    # The truth would give away the end of the measurements, so it waits until they have all been played.
    may_tell = predicted.can_tell & ~predicted.told & (asking | (measured.count == measured.n))
    forward = ui.first(
        ((desk.task != "") & ~revealed, revealing(desk, measured, predicted)),
        (desk.predictions.is_current & may_tell, predicted.tell),
        (asking, to_lesson),
        (measuring, measured.forward),
        otherwise=after,
    )
    back = ui.first((asking, to_lesson), (measuring & revealed & (measured.count > 0), measured.back), otherwise=before)
    page.clicker(forward, back)


def closing(page: ui.Page, desk: Desk) -> None:
    ending = desk.setting("ending", False)
    with page.group("row class-actions class-closing"):
        page.add(ui.button("Download CSV", data_class_save=Later(["class.csv", report.csv(desk)])))
        page.add(ui.button("End the class", {"ending": True}), show=~ending)
    with page.when(ending), page.group("group note"):
        page.add(ui.p("This erases every answer. Download the CSV or save the summary first, if you want them."))
        with page.group("row"):
            page.add(ui.button("Erase and end", data_class_end=True), ui.button("Go on", {"ending": False}))

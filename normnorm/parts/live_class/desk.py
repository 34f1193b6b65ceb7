"""The teacher's state: the quantity, each task's round, and the answers that the host brings from the room."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.live_class import wording
from normnorm.parts.live_class.beliefs import TASKS, Quantity, belief_in
from normnorm.ui.markup import Later

SERIAL, STUDENT, ROUND, VALUE, UPPER = range(5)  # The places in an answer. Only a range has an upper end.
EXAMPLE_NAME, EXAMPLE_UNIT = "Sleep last night", "hours"


def toggled(control: ui.Control, item: ui.Expr) -> ui.Expr:
    without = ui.only(control, lambda other: other != item)
    return ui.where(ui.contains(control, item), without, ui.concat(control, [item]))


def identity(answer: ui.Expr) -> ui.Expr:
    """The student, round and value, which are the same when a value is sent again."""
    return ui.join(ui.part(answer, STUDENT, UPPER), " ")


def run_of(round_: ui.Expr) -> ui.Expr:
    """A round as the teacher counts it: 1 for a task's first, 2 for its second."""
    return round_ // len(TASKS) + 1


class Form:
    """The set-up boxes, which a link carries. A class copies them as it starts, and then no longer follows them."""

    def __init__(self, page: ui.Page) -> None:
        self.name = page.text_input("name", "The quantity", show=False)
        self.unit = page.text_input("unit", "Its unit", longest=40, show=False)
        self.low = page.number_input("low", "Plausible from", 3, show=False)
        self.high = page.number_input("high", "Plausible to", 12, show=False)
        self.sigma = page.number_input("sigma", "Population SD", None, limits.SD, show=False)
        name = ui.where(self.name == "", EXAMPLE_NAME, self.name)
        unit = ui.where((self.name == "") & (self.unit == ""), EXAMPLE_UNIT, self.unit)
        self.quantity = Quantity(name, unit, self.low, self.high)


class Task:
    """Each time that a task is run is a round, with a number of its own: the task's place, plus three a run."""

    def __init__(self, desk: "Desk", key: str, place: int) -> None:
        self.key, self.is_current = key, desk.task == key
        self.round = desk.setting(f"{key}_round", place)
        asked = ui.mapped(desk.questions, lambda question: question["round"])
        used = ui.concat([self.round], ui.column(desk.answers, ROUND), asked, desk.revealed, desk.locked)
        newest = ui.extent(ui.only(used, lambda round_: round_ % len(TASKS) == place))[1]
        self.rounds, self.next_round = ui.each(run_of(newest), lambda k: place + k * len(TASKS)), newest + len(TASKS)
        self.again = self.go_to(self.next_round)
        self.locked, self.revealed = ui.contains(desk.locked, self.round), ui.contains(desk.revealed, self.round)
        self.answers = desk.answers_in(self.round)
        self.count = ui.length(self.answers)
        self.values = ui.column(self.answers, VALUE)
        ranges = ui.only(self.answers, lambda answer: desk.quantity.is_sound(answer[VALUE], answer[UPPER]))
        self.beliefs = ui.mapped(ranges, lambda answer: belief_in(answer[VALUE], answer[UPPER]))

    def go_to(self, round_: ui.Expr) -> dict[str, ui.Value]:
        return {self.round.key: round_}


class Desk:
    def __init__(self, page: ui.Page) -> None:
        self.page, self.form = page, Form(page)

        # The host sets these. `left` lists the classes that this browser started and has not ended.
        self.room, self.answers, self.left = page.state("room"), page.state("answers", []), page.state("left", [])
        self.asked = page.state("asked")  # A lesson's question, as it arrives.
        self.running = ui.is_set(self.room)
        self.leaving = page.state("leaving")  # Set it to a page's address, and the host goes there.

        self.blank: dict[str, ui.Value] = {}
        self.kept: list[ui.Control] = []
        quantity = self.keep(page.state("quantity"), vars(self.form.quantity))
        self.quantity = Quantity(*(quantity[key] for key in vars(self.form.quantity)))
        sigma = page.number_input("class_sigma", self.form.sigma.label, None, limits.SD, show=False, kind=None)
        self.sigma = self.keep(sigma, self.form.sigma)
        self.task = self.setting("task", "")
        self.locked, self.revealed, self.truths = (self.setting(key, []) for key in ("locked", "revealed", "truths"))
        self.judged = self.setting("judged", [])  # Measurements struck out, and far ones let in.
        self.questions = self.setting("questions", [])  # From lessons. Each has a round of the predictions.
        self.tasks = [Task(self, key, place) for place, key in enumerate(TASKS)]
        self.priors, self.predictions, self.measurements = self.tasks
        self.question = self.question_in(self.predictions.round)

    def setting(self, key: str, default: ui.Value) -> ui.Control:
        return self.keep(self.page.state(key, default), default)

    def keep(self, control: ui.Control, default: ui.Value) -> ui.Control:
        """With the class, through a reload. A new class starts from the default, which may be live."""
        self.blank[control.key] = default
        self.kept.append(control)
        return control

    def of_current(self, part: str) -> ui.Expr:
        return ui.pick(self.task, {task.key: getattr(task, part) for task in self.tasks})

    def answers_in(self, round_: ui.Expr) -> ui.Expr:
        return ui.only(self.answers, lambda answer: answer[ROUND] == round_)

    def question_in(self, round_: ui.Expr) -> ui.Expr:
        return ui.only(self.questions, lambda question: question["round"] == round_)[0]

    def ask(self, question: ui.Expr) -> dict[str, ui.Value]:
        """The changes that put a lesson's question to the class, in a new round."""
        placed = ui.merged(question, {"round": self.predictions.next_round})
        return self.predictions.again | {"task": "predictions", "questions": ui.concat(self.questions, [placed])}

    def is_used(self, answer: ui.Expr) -> ui.Expr:
        return self.quantity.is_far(answer[VALUE]) == ui.contains(self.judged, identity(answer))

    def connect(self, results: ui.Value, simulated: ui.Expr) -> None:
        """Phones get the board and the results, and nothing else. `simulated` lists a rehearsal's answers."""
        rounds = ui.array([task.round for task in self.tasks])
        is_told = ui.contains(self.truths, self.predictions.round)
        asked = wording.for_phones(self.question, is_told & self.predictions.revealed)
        board = vars(self.quantity) | {
            "task": self.task,
            "round": self.of_current("round"),
            "rounds": rounds,
            "open": ui.only(rounds, lambda round_: ~ui.contains(self.locked, round_)),
            "revealed": self.of_current("revealed"),
            "truth": is_told,
            "question": ui.where(self.predictions.is_current & ui.is_set(self.question), asked, None),
        }
        formulas: dict[str, ui.Value] = {
            "settings": {control.key: control for control in self.kept},
            "blank": self.blank,
            "board": board,
            "results": ui.where(self.of_current("revealed"), results, None),
            "simulated": simulated,
            "asking": self.ask(self.asked) | {"asked": None},
        }
        attributes = {f"data_{name}": Later(formula) for name, formula in formulas.items()}
        self.page.add(ui.span(data_class_desk=True, **attributes), to="top")

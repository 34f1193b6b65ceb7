"""The teacher's state: the quantity, each task's round, and the answers that the host brings from the room."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.live_class.beliefs import TASKS, Quantity, belief_in

SERIAL, STUDENT, ROUND, VALUE, UPPER = range(5)  # The places in an answer. Only a range has an upper end.
EXAMPLE_NAME, EXAMPLE_UNIT = "Sleep last night", "hours"


def toggled(control: ui.Control, item: ui.Expr) -> ui.Expr:
    without = ui.only(control, lambda other: other != item)
    return ui.where(ui.contains(control, item), without, ui.concat(control, [item]))


class Task:
    """Each time that a task is run is a round, with a number of its own: the task's place, plus three a run."""

    def __init__(self, desk: "Desk", key: str, round_: ui.Control) -> None:
        self.key, self.round = key, round_
        self.is_current = desk.task == key
        self.locked, self.revealed = ui.contains(desk.locked, round_), ui.contains(desk.revealed, round_)
        self.answers = ui.only(desk.answers, lambda answer: answer[ROUND] == round_)
        self.count = ui.length(self.answers)
        self.values = ui.column(self.answers, VALUE)
        ranges = ui.only(self.answers, lambda answer: desk.quantity.is_sound(answer[VALUE], answer[UPPER]))
        self.beliefs = ui.mapped(ranges, lambda answer: belief_in(answer[VALUE], answer[UPPER]))
        self.again, self.undo = {round_.key: round_ + len(TASKS)}, {round_.key: round_ - len(TASKS), "rerun": None}


class Desk:
    def __init__(self, page: ui.Page) -> None:
        self.page = page
        self.name = page.text_input("name", "The quantity", show=False)
        self.unit = page.text_input("unit", "Its unit", longest=40, show=False)
        self.low = page.number_input("low", "Plausible from", 3, show=False)
        self.high = page.number_input("high", "Plausible to", 12, show=False)
        self.sigma = page.number_input("sigma", "Population SD", None, limits.SD, show=False)
        name = ui.where(self.name == "", EXAMPLE_NAME, self.name)
        unit = ui.where((self.name == "") & (self.unit == ""), EXAMPLE_UNIT, self.unit)
        self.quantity = Quantity(name, unit, self.low, self.high)

        # The host sets these. `left` lists the classes that this browser started and has not ended.
        self.room, self.answers, self.left = page.state("room"), page.state("answers", []), page.state("left", [])
        self.running = ui.is_set(self.room)

        self.blank: dict[str, ui.Value] = {}
        self.kept = [self.name, self.unit, self.low, self.high, self.sigma]
        self.task = self.setting("task", "")
        self.locked, self.revealed, self.truths = (self.setting(key, []) for key in ("locked", "revealed", "truths"))
        self.judged = self.setting("judged", [])  # Measurements struck out, and far ones let in.
        self.question = self.setting("question", None)
        self.tasks = [Task(self, key, self.setting(f"{key}_round", place)) for place, key in enumerate(TASKS)]
        self.priors, self.predictions, self.measurements = self.tasks

    def setting(self, key: str, default: ui.Value) -> ui.Control:
        return self.keep(self.page.state(key, default), default)

    def keep(self, control: ui.Control, default: ui.Value) -> ui.Control:
        """With the class, through a reload. A new class starts from the default."""
        self.blank[control.key] = default
        self.kept.append(control)
        return control

    def of_current(self, part: str) -> ui.Expr:
        return ui.pick(self.task, {task.key: getattr(task, part) for task in self.tasks})

    def is_used(self, answer: ui.Expr) -> ui.Expr:
        return self.quantity.is_far(answer[VALUE]) == ui.contains(self.judged, answer[SERIAL])

    def connect(self, results: ui.Value, simulated: ui.Expr) -> None:
        """Phones get the board and the results, and nothing else. `simulated` lists a rehearsal's answers."""
        rounds = ui.array([task.round for task in self.tasks])
        asked = {key: ui.part(self.question[key], 0, 2000) for key in ("title", "premise", "prompt")}
        asked["choices"] = self.question["choices"]
        board = vars(self.quantity) | {
            "task": self.task,
            "round": self.of_current("round"),
            "rounds": rounds,
            "open": ui.only(rounds, lambda round_: ~ui.contains(self.locked, round_)),
            "revealed": self.of_current("revealed"),
            "truth": ui.contains(self.truths, self.predictions.round),
            "question": ui.where(self.predictions.is_current & ui.is_set(self.question), asked, None),
        }
        formulas: dict[str, ui.Value] = {
            "settings": {control.key: control for control in self.kept},
            "blank": self.blank,
            "board": board,
            "results": ui.where(self.of_current("revealed"), results, None),
            "simulated": simulated,
            "asking": self.predictions.again | {"task": "predictions"},
        }
        attributes = {f"data_{name}": ui.Later(formula) for name, formula in formulas.items()}
        self.page.add(ui.span(data_class_desk=True, **attributes), to="top")

    def csv(self) -> ui.Expr:
        def line(answer: ui.Expr) -> ui.Expr:
            task, is_range = ui.array(list(TASKS))[answer[ROUND] % len(TASKS)], ui.is_set(answer[UPPER])
            numbers = ui.where(is_range, f",{answer[VALUE]},{answer[UPPER]}", f"{answer[VALUE]},,")
            left_out = ui.where((task == "measurements") & ~self.is_used(answer), "yes", "no")
            return ui.text(f"{answer[STUDENT]},{task},{answer[ROUND] // len(TASKS) + 1},{numbers},{left_out}\n")

        return ui.text("student,task,round,value,from,to,left_out\n", ui.join(ui.mapped(self.answers, line), ""))

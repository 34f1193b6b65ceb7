"""The tab Other shapes: which shape is chosen, whose numbers it has, and what the three shapes share."""

from collections.abc import Sequence

from normnorm import ui
from normnorm.examples import examples
from normnorm.parts.code import show_the_code
from normnorm.parts.known import Known
from normnorm.parts.summaries import Summary

TITLES = {"discrete": "Discrete", "t": "Heavy-tailed", "flat": "Flat"}
EXAMPLES = {"discrete": "five_values", "t": "iq", "flat": "five_people"}
PLACES = 2  # The usual decimal places, so that five columns fit on a phone.
NORMAL_PRIOR, NORMAL_POSTERIOR = ui.Pen("muted", 1.5, ui.PRIOR.dash), ui.GHOST


def worked_example(shape: str) -> dict[str, ui.Value]:
    """What opens a shape's own example."""
    key = EXAMPLES[shape]
    return {"shape": shape, "mine": False, "example": key, **examples("known")[key].values}


class Shapes:
    """Each shape opens on its worked example, which is a demonstration. With `mine` it has the user's numbers.

    Choosing a shape then must set no numbers, so it is done by a second control.
    """

    def __init__(self, page: ui.Page, in_sight: ui.Expr, mine: ui.Control) -> None:
        self.page, self._mine = page, mine
        opens = {shape: worked_example(shape) for shape in TITLES}
        self._worked = page.radio("shape", "Shape of the prior", TITLES, sets=opens, show=False)
        self._own = page.radio("my_shape", "Shape of the prior", TITLES, also={"refit": True}, show=False)
        self.chosen = ui.where(self._mine, self._own, self._worked)
        self._leave: ui.Changes = {"mine": True, "my_shape": self.chosen, "refit": True}
        page.demonstration(in_sight & ~self._mine, self._leave)
        self._opens = ui.pick(self._worked, opens)

    def place(self) -> None:
        page, mine = self.page, self._mine
        page.add(self._worked, show=~mine)
        page.add(self._own, show=mine)
        worked = ui.button("Worked example", {"shape": self.chosen}, aria_pressed=~mine)
        own = ui.button("My numbers", self._leave, aria_pressed=mine)
        page.add(ui.div(worked, own, cls="row extra", role="group", aria_label="Whose numbers"), to="controls")
        copy = ui.p(
            "This example has its own numbers. Your numbers on the other pages have not changed.", cls="quiet extra"
        )
        page.add(copy, to="controls", show=~mine)

    def keep_on_reset(self) -> None:
        """Reset stays on the shape, and puts its example back as it was. Call it once the shapes are declared."""
        page, mine = self.page, self._mine
        restore = page.momentary("restore_example")
        page.on_reset({restore.key: True} | {control.key: control for control in (self._worked, self._own, mine)})
        for key in [*worked_example("t").keys() - {"shape", "mine"}, "bars", "t_df", "t_scale"]:
            control = page.controls[key]
            page.remember(control, ui.either(self._opens[key], control.default), when=restore & page.demonstrating)


def describe_the_data(known: Known) -> None:
    page, units = known.page, known.in_units
    spread = f"The {ui.term('population SD')} is {known.rounded(known.sigma)}{units}."
    prior = f"The Normal prior has mean {known.rounded(known.mu0)} and SD {known.rounded(known.tau0)}."
    page.story(f"{known.sample_text} {spread} {prior}")


def normal_figures(known: Known) -> Summary:
    return Summary(known.now.posterior, known.level, PLACES)


def beside_the_normal(known: Known, name: str, cells: Sequence[ui.Expr]) -> None:
    """A table of two posteriors. `cells` are the other prior's mean and SD, and perhaps its interval's ends."""
    count = len(cells)
    heads = ["Posterior mean", "SD", f"{known.level_text} from", "To"][:count]
    normal = normal_figures(known).cells[:count]
    rows = [ui.row(name, *cells), ui.row("Normal prior", *normal)]
    known.page.table(f"{name} and Normal prior", heads, rows, ["posterior"] * count)


def normal_lane(known: Known) -> ui.Mark:
    return normal_figures(known).lane(NORMAL_POSTERIOR, f"{known.level_text}, Normal prior")


def normal_marks(known: Known) -> ui.Marks:
    """The Normal prior and its posterior, in grey. The prior may run off the chart, so a vague one hides nothing."""
    now = known.now
    return [
        ui.normal(*now.prior, NORMAL_PRIOR, "Normal prior").holding(),
        ui.normal(*now.posterior, NORMAL_POSTERIOR, "Posterior, Normal prior"),
    ]


def code(known: Known, shape: str, **values: ui.Value) -> None:
    """The Normal prior's script, followed by the shape's."""
    templates = {title: [f"known_sd.{end}", f"{shape}_prior.{end}"] for title, end in (("Python", "py"), ("R", "R"))}
    values = known.now.values._asdict() | {"variable": known.variable} | values
    show_the_code(known.page, templates, values, key=f"{shape}_code")


def caption(known: Known, prior: ui.Text) -> None:
    known.page.caption(f"{known.caption}; beside {prior}")

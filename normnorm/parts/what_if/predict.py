"""Change one thing: the student says what the interval will do, and then sees it move, and why."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.changes import Setting, directions
from normnorm.parts.known import Known, Solution, weight_bar
from normnorm.ui.digits import level_text

ORDER = ("level", "n", "ybar", "mu0", "tau0", "sigma")
GUESSES = {"": "", "smaller": "Smaller", "same": "The same", "greater": "Greater"}
UNANSWERED: ui.Changes = {"centre": "", "breadth": "", "seen": False, "refit": True}

# Why the interval's width changes: when the value rises, and when it falls.
CAUSES = {
    "level": ("it must cover more of the same posterior", "it can cover less of the same posterior"),
    "n": ("more observations give more precision", "fewer observations give less precision"),
    "tau0": ("a wider prior has less precision", "a narrower prior has more precision"),
    "sigma": ("more variable data give less precision", "less variable data give more precision"),
}
FURTHEST = (
    10  # In the posterior's SDs. The axes hold no more of a flat curve, or the posterior would be too narrow to see.
)


class Prediction:
    def __init__(self, known: Known) -> None:
        self.known, self.page, self.before = known, known.page, known.now
        page = self.page
        titles = {key: f"{k}. {known.controls[key].label}" for k, key in enumerate(ORDER, 1)}
        self.change = page.selectbox("change", "What changes", titles, also=UNANSWERED, show=False)
        self.seen = page.checkbox("seen", "The answer is shown", show=False, kind="problem")
        self._about = [page.problem_id, self.change]
        work: ui.Common = {"show": False, "kind": "work", "about": self._about}
        self.guesses = [
            page.radio(key, f"The interval's {what}", GUESSES, disabled=self.seen, **work)
            for key, what in (("centre", "centre"), ("breadth", "width"))
        ]

        self.sliders = {key: self._slider(key, suggestion) for key, suggestion in _suggestions(known).items()}
        changed = {key: ui.where(self.change == key, new, known.controls[key]) for key, new in self.sliders.items()}
        self.after = known.solved_with(**changed)
        self.shown = Setting(*(ui.where(self.seen, changed[key], known.controls[key]) for key in Setting._fields))
        self.centre, self.width = map(ui.live, directions(ui, known.values, self.after.values))
        self.shifts = (self.after.mean - self.before.mean, self.after.width - self.before.width)

        # Enough decimal places to show a small move, up to three more than usual.
        usual = ui.maximum(self.before.places, self.after.places)
        needed = [ui.where(abs(shift) > 10 ** -(usual + 3), -ui.magnitude(shift), 0) for shift in self.shifts]
        self.places = ui.where(self.seen, ui.maximum(usual, *needed), self.before.places)

    def _slider(self, key: str, suggestion: ui.Expr) -> ui.Control:
        page, old = self.page, self.known.controls[key]

        def reach(value: ui.Expr) -> ui.Span:
            if key in ("mu0", "ybar"):
                return ui.around(old, 3 * abs(value - old) + self.before.se)
            return (0.5, 0.99) if key == "level" else ui.decades(value)

        like_the_old = {**old.look, "show": False, "renew": page.rescale | page.moved(old)}
        with page.when(self.change == key):
            return page.slider(f"new_{key}", f"New {old.noun}", suggestion, reach, **like_the_old)

    def turn_to(self, change: ui.Text) -> ui.Changes:
        return {**UNANSWERED, "change": change}

    def _turn_by(self, step: int) -> ui.Changes:
        return self.turn_to(ui.array(ORDER)[(ui.index_of(ORDER, self.change) + step) % len(ORDER)])

    def ask(self) -> None:
        page, known, seen = self.page, self.known, self.seen

        def said(key: str, control: ui.Control) -> ui.Text:
            if key == "level":
                return level_text(control)
            return f"{control:,.0f}" if key == "n" else f"{known.rounded(control)}{known.in_units}"

        asked = {
            key: f"What if the {known.controls[key].noun} were {said(key, new)}, not {said(key, known.controls[key])}?"
            for key, new in self.sliders.items()
        }
        page.question(ui.pick(self.change, asked))
        page.caption(f"{known.caption}. {ui.pick(self.change, asked)}")
        ends = ui.b(f"{self.before.stretch(self.before.ends)}{known.in_units}", cls="posterior")
        interval = f"{known.level_text} {ui.term('credible interval')}"
        page.answer(f"{known.name}: the {interval} is now from {ends}. How will it change?", show=~seen)

        reveal: ui.Changes = {"seen": True, "refit": True}
        with page.at("controls"), page.group(part="guess"):
            for words, guess in zip(("The interval's centre will be", "Its width will be"), self.guesses, strict=True):
                page.add(ui.div(ui.p(words), guess.widget, cls="guess"))
            # A clicker may go on without a guess, since a class votes by hand.
            pressed = page.momentary("see_pressed")
            unguessed = ui.any_of(*(guess == "" for guess in self.guesses))
            page.forbid(pressed & unguessed, "Predict both the centre and the width first.")
            see = ui.button("See what happens", {**reveal, pressed.key: True}, cls="primary", aria_disabled=seen)
            page.add(ui.div(see, ui.button("Next change", self._turn_by(1)), cls="row actions"))
            page.add(ui.div(self._verdicts(), role="status"))
        page.add(self.change)
        for key, slider in self.sliders.items():
            page.add(slider, show=self.change == key)
        page.clicker(
            ui.where(seen, self._turn_by(1), reveal),
            ui.where(seen, UNANSWERED, self._turn_by(-1)),
            ui.span(f"Change {ui.index_of(ORDER, self.change) + 1} of {len(ORDER)}"),
        )

    def _verdicts(self) -> list[ui.Node]:
        """Once the answer is seen, sliders make new questions, on which the old guesses are not marked."""
        page = self.page
        asked = [*self.known.values, *self.after.values]
        guessed = page.state("guessed_on", kind="work", about=self._about)
        page.remember(guessed, ui.where(self.seen, ui.either(guessed, asked), None))
        explored = page.checkbox("explored", "The question has changed since the guess", show=False, kind="problem")
        page.remember(explored, False, when=~self.seen)
        is_another_question = explored | (guessed.is_set & ~ui.same(guessed, asked))
        lines = []
        ways = self.centre, self.width
        for what, guess, way, shift in zip(("centre", "width"), self.guesses, ways, self.shifts, strict=True):
            move = ui.array(["smaller", "same", "greater"])[way + 1]
            unmarked, right = is_another_question | (guess == ""), guess == move
            mark = ui.b(
                ui.first((unmarked, "Now "), (right, "✓ Right: "), otherwise="✗ Not right: "),
                cls=ui.first((unmarked, ""), (right, "data"), otherwise="miss"),
            )
            slight = ui.where((way != 0) & (abs(shift) < self.before.sd / 100), ", but by too little to see", "")
            lines.append(ui.p(mark, f"the {what} is {ui.where(way == 0, 'the same', move)}{slight}.", show=self.seen))
        return lines

    def explain(self) -> None:
        page, before, after, change = self.page, self.before, self.after, self.change
        rose = {key: new > self.known.controls[key] for key, new in self.sliders.items()}
        cause = ui.pick(change, {key: ui.where(rose[key], *causes) for key, causes in CAUSES.items()})
        cause = ui.where(self.width == 0, "the precision does not change", cause)
        width = ui.first(
            (self.width > 0, "becomes wider"), (self.width < 0, "becomes narrower"), otherwise="keeps the same width"
        )
        centre = ui.first((self.centre > 0, "moves up"), (self.centre < 0, "moves down"), otherwise="does not move")
        to_prior = (self.centre > 0) == (before.mu0 > before.ybar)
        pull = ui.first(
            (
                (self.centre == 0) & (self.width != 0) & (change != "level"),
                "because the prior mean equals the sample mean",
            ),
            (self.centre == 0, "because the posterior is the same"),
            (change == "ybar", f"with the sample mean, which has {ui.percent(before.data_weight)} of the weight"),
            (change == "mu0", f"with the prior mean, which has {ui.percent(before.prior_weight)} of the weight"),
            (to_prior, "towards the prior mean, whose weight has increased"),
            otherwise="towards the sample mean, whose weight has increased",
        )
        page.answer(
            f"The interval {ui.b(width, cls='posterior')}, because {cause}. ",
            f"Its centre {ui.b(centre, cls='posterior')}, {pull}.",
            show=self.seen,
        )

        def figures(solution: Solution) -> list[ui.Expr]:
            return [ui.fixed(x, self.places) for x in (solution.mean, solution.width, *solution.ends)]

        hidden = [ui.where(self.seen, figure, "?") for figure in figures(after)]
        rows = [ui.row("Before", *figures(before)), ui.row("After", *hidden)]
        page.table("Before and after", ["Centre", "Width", "From", "To"], rows)
        weight = ui.where(self.seen, after.prior_weight, before.prior_weight)
        with page.group("weighing"):
            page.add(ui.div(ui.span("Before"), weight_bar(before.prior_weight)))
            page.add(ui.div(ui.span("After"), weight_bar(weight), cls=ui.where(self.seen, "", "withheld")))
            page.say(f"Each {ui.term('weight')} is a share of the total {ui.term('precision')}.", quiet=True)

    def draw(self) -> None:
        page, before, after, seen = self.page, self.before, self.after, self.seen
        part = page.eased([ui.where(seen, 1, 0)])[0]

        def glide(old: ui.Span, new: ui.Span) -> ui.Span:
            return old[0] * (1 - part) + new[0] * part, old[1] * (1 - part) + new[1] * part

        def curve(old: ui.Span, new: ui.Span, pen: ui.Pen, name: str, old_name: str | None = None) -> ui.Marks:
            """It glides to its new place, and leaves a faint copy behind."""
            moves = seen & ~ui.same(old, new)
            return [ui.normal(*old, pen, old_name, opacity=0.3, show=moves), ui.normal(*glide(old, new), pen, name)]

        def bar(solution: Solution, ends: ui.Span, pen: ui.Pen, name: ui.Text, show: ui.Flag) -> ui.Mark:
            texts = [ui.fixed(end, self.places) for end in solution.ends]
            return ui.interval(*ends, pen, name, texts, centre=(ends[0] + ends[1]) / 2, show=show)

        ends = glide(before.ends, after.ends)
        marks = [
            ui.normal_area(*glide(before.posterior, after.posterior), ends),
            curve(before.prior, after.prior, ui.PRIOR, "Prior"),
            curve(before.posterior, after.posterior, ui.POSTERIOR, "Posterior", "Before"),
            curve(before.likelihood, after.likelihood, ui.LIKELIHOOD, "Likelihood"),
            bar(before, before.ends, ui.POSTERIOR, "Now", ~seen),
            bar(before, before.ends, ui.GHOST, "Before", seen),
            bar(after, ends, ui.POSTERIOR, "After", seen),
        ]
        # Until the answer is seen, the axes must not give it away.
        x = ui.spanning(*((span, True) for span in _spans(before)), *((span, seen) for span in _spans(after)))
        tallest = ui.peak(ui.where(seen, ui.minimum(before.sd, after.sd), before.sd))
        # Links may hold `axes`, which frame the posterior alone. They keep it, and this chart has its own.
        page.numbers("axes", "The axes", [limits.MEAN] * 4)
        page.chart(
            marks,
            name="Before and after",
            x_title=self.known.mean_title,
            description=f"{before.in_words()}{ui.where(seen, f'After the change: {after.in_words()}', '')}",
            x=x,
            y=(0, 1.12 * tallest),
            key="change_axes",
        )


def _spans(solution: Solution) -> list[ui.Span]:
    """What the axes hold of each curve."""
    curves = [(solution.mu0, 2 * solution.tau0), (solution.ybar, solution.data_reach), (solution.mean, 4 * solution.sd)]
    reaches = [(mean, ui.minimum(reach, FURTHEST * solution.sd)) for mean, reach in curves]
    return [solution.ends, *((mean - reach, mean + reach) for mean, reach in reaches)]


def _suggestions(known: Known) -> dict[str, ui.Expr]:
    """A change that is easy to see, in round numbers. For body temperature, these are the textbook's six."""
    now = known.now
    gap = ui.where(abs(now.mu0 - now.ybar) > now.se, now.mu0 - now.ybar, 6 * now.se)
    return {
        "level": ui.where(now.level > 0.85, 0.8, 0.95),
        "n": ui.where(now.n < 10, 10 * now.n, ui.round_to(now.n / 10, now.n / 10)),
        "ybar": ui.round_to(now.ybar + gap / 3, gap / 3),
        "mu0": ui.round_to(now.mu0 - 2 * gap / 3, gap / 3),
        "tau0": ui.tidy(10 ** ui.magnitude(now.tau0 / 2)),
        "sigma": now.sigma / 2,
    }

"""The MCMC page's settings, the ready-made runs in its menu, and Python's answer to them."""

from typing import Any, NamedTuple

from normnorm import ui
from normnorm.core.unknown_sd.model import STRIDE
from normnorm.parts.curves import Curve
from normnorm.parts.mcmc import sampling
from normnorm.parts.player import Player
from normnorm.parts.seed import Seed
from normnorm.parts.summaries import Summary
from normnorm.parts.unknown import Unknown

USUAL: ui.Changes = {
    "method": "gibbs",
    "starts": "apart",
    "chains": 4,
    "draws": 2000,
    "burn_in": 100,
    "stride": 1.7,
    "seed": 1,
}
FIRST_EXAMPLE = "sleep"
METHODS = {"metropolis": "Metropolis", "gibbs": "Gibbs", "direct": "Direct"}
STARTS = {"apart": "Start far apart", "together": "Start at the sample mean and SD"}


class Lesson(NamedTuple):
    title: str
    explanation: str
    settings: ui.Changes
    example: str | None = None  # For a lesson that needs its own data.


LESSONS = {
    "first": Lesson("One chain, step by step", "", {"method": "metropolis", "chains": 1, "draws": 10_000}),
    "healthy": Lesson(
        "A healthy run", "The chains start far apart, but soon they all draw from the same distribution.", {}
    ),
    "short": Lesson(
        "Too short a run",
        "There are too few draws to describe the posterior, and the first ones depend on the starting values.",
        {"draws": 25, "burn_in": 0},
    ),
    "small_steps": Lesson(
        "Steps too small",
        "Nearly every proposal is accepted, but the chains move slowly, so each draw adds little information.",
        {"method": "metropolis", "stride": 0.05},
    ),
    "large_steps": Lesson(
        "Steps too large",
        "Most proposals are very unlikely values and are rejected, so the chains rarely move.",
        {"method": "metropolis", "stride": 20},
    ),
    "one_mode": Lesson(
        "Every chain in one mode",
        "The chains agree, so R-hat is 1.00. But no chain has reached the second mode, so the answer is wrong.",
        {"starts": "together"},
        "two_modes",
    ),
}
OPENING: dict[str, Any] = {**USUAL, **LESSONS["first"].settings}


class Parameter(NamedTuple):
    name: str  # "m" for the mean, or "s" for the SD.
    noun: str
    symbol: ui.Expr
    curve: Curve  # Of the exact posterior.
    exact: Summary
    result: ui.Expr  # Python's summary of the chains.


class Run:
    def __init__(self, unknown: Unknown) -> None:
        self.unknown, self.page = unknown, (page := unknown.page)
        self.method = page.radio("method", "Method", METHODS, show=False)
        self.starts = page.radio("starts", "Starts", STARTS, show=False)

        def slider(key: str, label: str, reach: ui.Span, **options: Any) -> ui.Control:
            return page.slider(key, label, OPENING[key], reach, show=False, kind="view", **options)

        self.chains = slider("chains", "Chains", (1, sampling.MOST_CHAINS), domain=sampling.CHAINS, step=1)
        most = ui.floor(sampling.MOST_DRAWS / self.chains)
        self.draws = slider("draws", "Draws in each", (10, most), domain=sampling.DRAWS, log=True, follow=True)
        self.burn_in = slider("burn_in", "Burn-in", (0, 2000), domain=sampling.BURN_IN, step=10)
        self.stride = slider("stride", "Step size, in SDs", (0.01, 100), domain=STRIDE, log=True)
        total = self.chains * self.draws
        page.forbid(total > sampling.MOST_DRAWS, f"That is {total:,.0f} draws. {sampling.TOO_MANY_DRAWS}", self.draws)
        self.seed = Seed(page)
        self.sampler = [self.method, self.starts, self.chains, self.draws, self.burn_in, self.stride, self.seed.control]

        self.mean_prior = [unknown.m_prior, unknown.mu0, unknown.tau0]
        inputs = [*self.mean_prior, *unknown.s_controls, *unknown.data_sliders, unknown.level, *self.sampler]
        self.settings = {control.key: control for control in inputs}
        self.answer = page.ask(sampling.run_chains, when=~unknown.unset, **self.settings)
        self.result, self.ran = self.answer.value, self.answer.asked
        # An old run stays, faded, only while its successor is on the way.
        self.may_speak = self.answer.current | (self.answer.ready & (page.server == "up") & (self.answer.refusal == ""))
        self.m = Parameter("m", "Population mean", page.mean_symbol, unknown.live.m_curve, unknown.m, self.result["m"])
        self.s = Parameter("s", "SD", page.sd_symbol, unknown.live.s_curve, unknown.s, self.result["s"])
        self.chains_run = ui.length(self.m.result["trace"])

        moments = ui.either(self.result["moments"], [0, 1])
        self.player = Player(page, "iteration", "Iteration", moments)
        self.finished = self.answer.ready & (self.player.now == self.player.last)
        for length in (self.draws, self.burn_in):  # A finished run stays finished when its length changes.
            page.also(length, {"iteration": ui.where(self.finished, None, self.player.control)})
        self._menu()

    def _menu(self) -> None:
        page, unknown, iteration = self.page, self.unknown, self.player.control
        revealed = page.state("revealed", kind="view")
        hide = self.hide = page.checkbox("hide", "Hide the verdict", show=False, also={revealed.key: None})
        self.hidden = hide & ~ui.same(revealed, self.settings)
        self.reveal: ui.Changes = {revealed.key: self.settings}

        sets = {key: {**self._problem(it.example), **USUAL, **it.settings} for key, it in LESSONS.items()}
        # A title would give the verdict away.
        titles = {
            key: ui.where(hide & (key != "first"), f"Run {number}", lesson.title)
            for number, (key, lesson) in enumerate(LESSONS.items())
        }
        afresh: ui.Changes = {iteration.key: None, "refit": True, "rescale": True}
        self.lesson = page.selectbox(
            "lesson", "Lesson", titles | {"own": "Your own run"}, sets=sets, unlisted=["own"], also=afresh, show=False
        )
        taught = ui.live({key: self._problem(FIRST_EXAMPLE) | values for key, values in sets.items()})[self.lesson]

        def as_taught(*controls: ui.Control) -> ui.Expr:
            return ui.all_of(*(control == taught[control.key] for control in controls))

        brings_data = ui.any_of(*(self.lesson == key for key, it in LESSONS.items() if it.example))
        has_taught_data = as_taught(*self.mean_prior, *unknown.data_sliders, *unknown.s_controls[:3])
        self.leave: ui.Changes = {"lesson": "own", **afresh}
        page.demonstration(brings_data, self.leave)
        self.lessons = {key: {"lesson": key} for key in LESSONS}

        # The first lesson stays itself under any step size or seed.
        is_first = (self.lesson == "first") & as_taught(self.method, self.starts, self.chains, self.draws, self.burn_in)
        is_lesson = as_taught(*self.sampler) & (has_taught_data | ~brings_data)
        page.show_as(self.lesson, ui.where(is_lesson | is_first, self.lesson, "own"))
        # On other numbers a run may go otherwise, and the verdict then speaks alone.
        explanations = ui.pick(self.lesson, {key: it.explanation for key, it in LESSONS.items()})
        self.explanation = ui.where(is_lesson & has_taught_data & self.answer.current, explanations, "")
        page.remember(iteration, self.player.now, when=self.answer.current & ~iteration.is_set)
        page.remember(iteration, 1, when=is_first & ~iteration.is_set)

    def _problem(self, example: str | None) -> dict[str, ui.Value]:
        return (
            {}
            if example is None
            else {"example": example, "m_prior": "normal", **self.unknown.examples[example].values}
        )

    def clicker(self) -> None:
        """The first steps one by one, the hundredth, the end, the verdict if it is hidden, and then the next lesson."""
        now, last, few, hundred = self.player.now, self.player.last, sampling.TOLD_IN_TURN, sampling.EVERY_STEP_UP_TO
        lessons, number = ui.live(list(self.lessons.values())), ui.index_of(list(LESSONS), self.lesson)
        later = ui.first((now < few, now + 1), (now < hundred, hundred), otherwise=last)
        earlier = ui.first((now > hundred, hundred), (now > few, few), otherwise=ui.maximum(now - 1, 1))
        forward = ui.first(
            (~self.finished, {"iteration": later}), (self.hidden, self.reveal), otherwise=lessons[number + 1]
        )
        back = ui.where(self.finished & (number > 0), lessons[number - 1], {"iteration": earlier})
        self.page.clicker(forward, back, ui.span(f"Step {now:,.0f}"))

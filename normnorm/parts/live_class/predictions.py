"""The class's guesses at the posterior, or its answers to a lesson's question; and then the truth over them."""

from normnorm import ui
from normnorm.parts.live_class import wording
from normnorm.parts.live_class.beliefs import (
    GUESS,
    crowd,
    ends,
    is_right,
    quantile,
    thinned,
    top_for,
    typical,
    updated,
    votes,
)
from normnorm.parts.live_class.desk import UPPER, Desk
from normnorm.parts.live_class.dotplot import dot_size, piled
from normnorm.parts.live_class.measurements import MOST_CURVES, Measurements
from normnorm.ui.markup import Later


class Predictions:
    def __init__(self, page: ui.Page, desk: Desk, measured: Measurements) -> None:
        self.page, self.desk, self.task, self.question = page, desk, desk.predictions, desk.question
        self.is_asked, choices = ui.is_set(self.question), ui.length(self.question["choices"])
        self.is_vote = choices > 0
        has_data = measured.ready & measured.task.revealed
        self.can_tell = ui.where(self.is_asked, ui.is_set(self.question["answer"]), has_data)
        self.told = ui.contains(desk.truths, self.task.round) & self.can_tell
        self.tell = {rounds.key: ui.concat(rounds, [self.task.round]) for rounds in (desk.truths, desk.locked)}
        self.start = ui.where(measured.has_priors, "the class's typical prior", "the plausible range as the prior")
        self.posterior = updated(measured.typical_prior, measured.data)
        self.votes = ui.tally(choices, ui.mapped(self.task.values, lambda choice: ui.floor(choice) - 1))
        self.truth = ui.where(self.told, ui.where(self.is_asked, self.question["answer"], self.posterior), None)
        # The rounds in which the class guessed at the posterior. Only a guess is a range.
        self.guessed = ui.only(self.task.rounds, lambda round_: ui.is_set(desk.answers_in(round_)[0][UPPER]))
        last_guessed = ui.either(ui.last(self.guessed), self.task.rounds[0])
        self.to_guesses = self.task.go_to(ui.where(self.is_asked, last_guessed, self.task.round))

    def results(self, most: int) -> ui.Value:
        return {
            "crowd": thinned(self.task.beliefs, most),
            "votes": self.votes,
            "truth": self.truth,
            "tolerance": ui.where(self.told, self.question["tolerance"], None),
        }

    def picture(self) -> None:
        """The lesson's, which changes as it would for a student once the truth is shown."""
        picture = self.question["picture"]
        shown = Later([picture["page"], ui.where(self.told, picture["after"], picture["before"])])
        holder = ui.div(data_class_picture=shown, cls="class-picture")
        self.page.add(holder, to="stage", show=self.task.is_current & ui.is_set(picture["page"]))

    def show(self) -> None:
        page = self.page
        with page.when(~self.is_asked):
            self._guesses()
        with page.when(self.is_asked & ~self.is_vote):
            self._numbers()
        page.add(votes(self.question, self.votes, self.truth), to="stage", show=self.is_vote)
        page.add(wording.explanation(self.question), to="intro", show=self.is_asked & self.told)

    def _guesses(self) -> None:
        page, quantity, guesses, truth = self.page, self.desk.quantity, self.task.beliefs, self.posterior
        count, ratio = ui.length(guesses), typical(guesses)[1] / truth[1]
        width = ui.first(
            (ratio > 1.25, f"{ratio:.1f} times as wide"),
            (ratio < 0.8, f"{ratio:.0%} as wide"),
            otherwise="about as wide",
        )
        verdict = ui.where(count > 0, f" The typical guess was {width} as this interval.", "")
        told = ui.b(quantity.range_of(truth), cls="posterior")
        page.answer(f"With {self.start}, the average is ", told, ", with 95% probability.", verdict, show=self.told)
        usual = quantity.range_of(typical(guesses))
        page.answer(f"The typical guess is that the 95% interval will lie {usual}.", show=~self.told & (count > 0))
        top = ui.maximum(ui.where(count > 0, top_for(guesses), 0), ui.where(self.told, 1.12 * ui.peak(truth[1]), 0))
        page.chart(
            crowd(thinned(guesses, MOST_CURVES), GUESS),
            ui.normal_area(truth[0], truth[1], ends(truth), show=self.told),
            ui.normal(truth[0], truth[1], ui.Pen("posterior", 4), "Posterior", show=self.told),
            name="Predictions",
            frame=(*quantity.span, 0, ui.where(top > 0, top, 1)),
            x_title=f"The average: {quantity.title}",
            description=f"{count} guesses at the posterior, as bell curves.",
        )

    def _numbers(self) -> None:
        values, right, slack = self.task.values, self.question["answer"], ui.either(self.question["tolerance"], 0)
        lower, middle, upper = (quantile(values, share) for share in (0.25, 0.5, 0.75))
        # Among a few answers, one slip of the decimal point can drag a quartile along.
        usual = quantile(ui.mapped(values, lambda value: abs(value - middle)), 0.5)
        reach = ui.minimum(5 * (upper - lower), 10 * usual + 3 * abs(middle)) + 5 * slack
        near = ui.only(values, lambda value: abs(value - middle) <= reach)
        held = ui.extent(ui.concat(near, ui.where(self.told, [right - slack, right + slack], [])))
        lo, hi = ui.either(held[0], 0), ui.either(held[1], 1)
        margin = ui.where(hi > lo, 0.08 * (hi - lo), ui.maximum(abs(hi) / 10, 1e-9))
        span = lo - margin, hi + margin
        good = ui.length(ui.only(values, lambda value: is_right(self.question, value)))
        self.page.chart(
            ui.bars(right - slack, right + slack, 1, ui.POSTERIOR, opacity=0.15, show=self.told),
            ui.dots(near, piled(near, span, columns=35, least=16), GUESS, size=1.3 * dot_size(self.task.count)),
            ui.upright(right, ui.POSTERIOR, f"{right:.6g}: {good} of {self.task.count} were right", show=self.told),
            name="Answers",
            frame=(*span, 0, 1),
            x_title="The class's answers",
            description=f"A dot for each of {ui.length(near)} answers.",
        )
        beyond = self.task.count - ui.length(near)
        self.page.say(
            f"The chart leaves out {ui.counted(beyond, 'value')} far from the others.", quiet=True, show=beyond > 0
        )

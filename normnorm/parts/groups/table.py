"""The table of Many groups: what its columns may hold, and how its rows become estimates and standard errors."""

from collections.abc import Callable

import numpy as np

from normnorm import ui
from normnorm.core import limits, standard_errors
from normnorm.core.known_sd import standard_error
from normnorm.ui.table_editor import Role, cells, entry, paste_box, table_editor

LONGEST_NAME, MOST_GROUPS = 60, 100
COLUMNS: dict[str, limits.Domain | int] = {"Name": LONGEST_NAME, "Estimate": limits.MEAN, "Standard error": limits.SD}
LABEL = "Name, estimate and standard error (one group on each line)"
OTHERS = "Instead of standard errors, you can give variances, intervals, or n, mean and SD."
EXAMPLE = "Study, Estimate, SE\nNorth, 2.5, 0.8\nSouth, 1.1, 0.6"
ROLES = {
    "name": Role(
        "Name", r"^(study|name|group|author|trial|site|school|label|studlab|slab|id|year)s?( name| id| or subgroup)?$"
    ),
    "lower": Role("Lower", r"\b(lower|low|lb|ll|lwr|lcl|lci|ci start)\b|^2 5$"),
    "upper": Role("Upper", r"\b(upper|high|ub|ul|upr|ucl|uci|ci end)\b|^97 5$"),
    "se": Role("SE", r"^(se|sei|sem|s e|sete|stderr|(std|standard|st) err(or)?)\b(?! \d| squared)|\bse$"),
    "variance": Role("Variance", r"^(v|vi|var|variance|sampling variance)\b(?! \d)|\bvar(iance)?$"),
    "ratio": Role("Ratio", r"^(?!.*\b(log|ln))(.*\b(ratios?|relative risk|odds)\b|.*\ba?(or|rr|hr|irr)\b)"),
    "estimate": Role(
        "Estimate",
        r"^(estimates?|est|effect|es|y|yi|te|md|smd|wmd|g|d|b|beta|coef\w*|hedges|cohen|(log|ln) ?\w+)\b|\bdiff",
    ),
    "mean": Role("Mean", r"^(mean|m|mi|average|avg)\b|\bmean$"),
    "sd": Role("SD", r"^(sd|sdi|s d|stdev|(std|standard|st) dev(iation)?)\b|\bsd$"),
    "n": Role("n", r"^(n|ni|size|sample size|count|total)\b|\bn$"),
}
MENU = ["name", "estimate", "se", "variance", "lower", "upper", "n", "mean", "sd", "ratio"]
# A mean with a variance is not here: that variance may be of the individuals, and not of the mean.
LAYOUTS = [
    ("estimate", "se"),
    ("mean", "se"),
    ("estimate", "variance"),
    ("n", "mean", "sd"),
    ("estimate", "lower", "upper"),
    ("mean", "lower", "upper"),
]
# What a cell is called in a message, and what it may be.
NUMBERS = {
    "estimate": ("the estimate", limits.MEAN),
    "mean": ("the mean", limits.MEAN),
    "se": ("the standard error", limits.SD),
    "variance": ("the variance", limits.SD),
    "lower": ("the lower end", limits.MEAN),
    "upper": ("the upper end", limits.MEAN),
    "n": ("n", limits.SIZE),
    "sd": ("the SD", limits.SD),
}

WHICH_COLUMNS = (
    "What is in each column? Use the menus to choose an estimate and one of these: its standard error (SE), its "
    "variance, or both ends of its interval. Or choose n, mean and SD instead. Set every other column to Not used."
)
UNEVEN = "It is not clear how these lines split into cells, so check each row first. "
TWO_ARMS = (
    "This table seems to have two groups in each study. First calculate each study's difference and its standard "
    "error, and paste those. For means, they are mean₁ − mean₂ and √(SD₁²/n₁ + SD₂²/n₂)."
)
AS_LOGS = "This model needs the logs of ratios. First calculate the log of each ratio, and of both ends of its interval"
RATIOS = f"{AS_LOGS} (or the SE of the log), and paste those. If this column is not a ratio, change its menu."


def _within(x: ui.Expr, domain: limits.Domain) -> ui.Expr:
    return ui.is_set(x) & (x >= domain.lo) & (x <= domain.hi) & (not domain.whole or x == ui.floor(x))


def _count(items: ui.Expr, item: ui.Value) -> ui.Expr:
    return ui.live(np.count_nonzero(ui.array(items) == item))


def _listed(names: ui.Expr) -> ui.Expr:
    more = ui.length(names) - 4
    return ui.where(more > 1, f"{ui.join(ui.part(names, 0, 4), '; ')} and {more} more", ui.join(names, "; "))


def _distinct(names: ui.Expr) -> ui.Expr:
    """A long name loses its middle, and names that are then alike get their row's number."""

    def cut(name: ui.Expr, longest: int) -> ui.Expr:
        ends = f"{ui.part(name, 0, longest - 21)}…{ui.part(name, -20, ui.length(name))}"
        return ui.where(ui.length(name) > longest, ui.replace(ends, r"\p{Cs}", ""), name)  # No half of an emoji.

    short = ui.mapped(names, lambda name: cut(name, LONGEST_NAME))

    def numbered(r: ui.Expr) -> ui.Expr:
        is_repeated = _count(short, short[r]) > 1
        return ui.where(is_repeated, f"{cut(names[r], LONGEST_NAME - 6)} ({r + 1})", short[r])

    return ui.each(ui.length(names), numbered)


class Reading:
    """What a table means: its groups, or else the `problem` that the user must settle first."""

    def __init__(self, table: ui.Expr) -> None:
        self.table, self.rows, self.roles = table, table["rows"], table["roles"]
        self.numeric = ui.sift(ui.length(self.roles), lambda c: (self.roles[c] != "") & (self.roles[c] != "name"))
        self.level = ui.to_number(ui.replace(table["level"], "%", "")) / 100
        self.names = _distinct(self.by_row(self._name))
        self.all = self.by_row(lambda r: [self.names[r], self._estimate(r), self._error(r)])
        self.gaps = self.by_row(lambda r: ui.length(ui.only(self.numeric, lambda c: self.cell(r, c)["missing"])) > 0)
        self.bad_columns = self.by_row(lambda r: ui.only(self.numeric, lambda c: ~self._is_valid(r, c))[0])
        self.faults = self.by_row(self._fault)

        kept = self.rows_where(lambda r: ~self.gaps[r] & (self.faults[r] == ""))
        self.groups = ui.picked(self.all, kept)
        self.left_out = ui.join(ui.sift(ui.length(kept), lambda k: ~self.rows[kept[k]]["on"]), "_")
        self.used = self.rows_where(self.is_used)

        self.is_laid_out = ui.any_of(
            *((ui.length(self.numeric) == len(layout)) & ui.all_of(*map(self.has, layout)) for layout in LAYOUTS)
        )
        bad = ui.where(self.is_laid_out, ui.only(self.used, lambda r: self.faults[r] != "")[0], None)
        self.wrong = [bad, self.bad_columns[bad]]
        self.doubtful_mark = self.cell(*self.wrong)["mark"]
        twice = [_count(self.roles, role) > 1 for role in ("n", "mean", "sd")]
        self.problem = ui.first(
            (self.has("ratio"), RATIOS),
            (~self.is_laid_out & ui.any_of(*twice), TWO_ARMS),
            (~self.is_laid_out, ui.text(ui.where(table["unsure"], UNEVEN, ""), WHICH_COLUMNS)),
            (self.has("lower") & ~((self.level >= 0.5) & (self.level < 1)), "The confidence must be 50% to 99.9%."),
            (ui.is_set(bad), f"Row {bad + 1}, {self.names[bad]}: {self.faults[bad]}"),
            (ui.length(self.used) == 0, "At least one row must be ticked and have all its numbers."),
            (ui.length(kept) > MOST_GROUPS, f"This page takes up to {MOST_GROUPS} groups, not {ui.length(kept)}."),
            otherwise="",
        )

    def by_row(self, item: Callable[[ui.Expr], ui.Value]) -> ui.Expr:
        return ui.each(ui.length(self.rows), item)

    def rows_where(self, holds: Callable[[ui.Expr], ui.Flag]) -> ui.Expr:
        return ui.sift(ui.length(self.rows), holds)

    def is_used(self, r: ui.Expr) -> ui.Expr:
        return self.rows[r]["on"] & ~self.gaps[r]

    def has(self, role: str) -> ui.Expr:
        return ui.contains(self.roles, role)

    def cell(self, r: ui.Expr, c: ui.Expr) -> ui.Expr:
        return self.rows[r]["cells"][c]

    def _number(self, r: ui.Expr, role: str) -> ui.Expr:
        return self.cell(r, ui.index_of(self.roles, role))["number"]

    def _name(self, r: ui.Expr) -> ui.Expr:
        columns = ui.sift(ui.length(self.roles), lambda c: (self.roles[c] == "name") & (self.cell(r, c)["text"] != ""))
        name = ui.join(ui.mapped(columns, lambda c: self.cell(r, c)["text"]), " ")
        return ui.where(name == "", f"Group {r + 1}", name)

    def _estimate(self, r: ui.Expr) -> ui.Expr:
        return ui.where(self.has("mean"), self._number(r, "mean"), self._number(r, "estimate"))

    def _error(self, r: ui.Expr) -> ui.Expr:
        se, variance, lower, upper, sd, n = (
            self._number(r, k) for k in ("se", "variance", "lower", "upper", "sd", "n")
        )
        converted = ui.first(
            (self.has("variance"), standard_errors.from_variance(variance)),
            (self.has("sd"), standard_error(sd, n)),
            otherwise=standard_errors.from_interval(ui, lower, upper, self.level),
        )
        return ui.where(self.has("se"), se, ui.to_number(ui.formatted(converted, ".8g")))  # It keeps the link short.

    def _is_valid(self, r: ui.Expr, c: ui.Expr) -> ui.Expr:
        number = self.cell(r, c)["number"]
        return ui.pick(self.roles[c], {role: _within(number, domain) for role, (_, domain) in NUMBERS.items()})

    def _fault(self, r: ui.Expr) -> ui.Expr:
        c = self.bad_columns[r]
        cell, lower, upper = self.cell(r, c), self._number(r, "lower"), self._number(r, "upper")
        rule = ui.pick(self.roles[c], {role: f"{name} must be {to.allowed}" for role, (name, to) in NUMBERS.items()})
        off_centre = standard_errors.is_off_centre(self.all[r][1], lower, upper)
        return ui.first(
            (ui.is_set(cell["mark"]), f"is the separator in “{cell['text']}” for decimals or for thousands?"),
            (ui.is_set(c), f"{rule}, not “{cell['text']}”."),
            (self.has("lower") & (lower >= upper), "the lower end must be below the upper end."),
            (
                self.has("lower") & off_centre,
                f"the estimate is not in the middle of its interval. Is it a ratio? {AS_LOGS}, and paste those.",
            ),
            (~_within(self.all[r][2], limits.SD), f"the standard error must be {limits.SD.allowed}."),
            otherwise="",
        )


class GroupTable:
    """`groups` and `left_out` are in the link, and are all that the model uses. `rows` are the groups in use.

    A pasted table stays in this tab, and is shown until something else changes the groups.
    """

    def __init__(self, page: ui.Page, groups: ui.Control) -> None:
        self.page, self.groups = page, groups
        self.left_out = page.text_input("left_out", "The groups left out", longest=4 * MOST_GROUPS, show=False)
        self.pasted, self.proposed = page.state("pasted_table", kind="problem"), page.state("proposed_table")
        self.places = ui.sift(ui.length(groups), lambda k: ~ui.contains(ui.text("_", self.left_out, "_"), f"_{k}_"))
        self.rows = ui.picked(groups, self.places)
        page.forbid(ui.length(self.places) == 0, "At least one group must be in use.", self.left_out)

    def _shown(self) -> ui.Expr:
        def row(k: ui.Expr) -> dict[str, ui.Value]:
            name, *numbers = (self.groups[k][c] for c in range(len(COLUMNS)))
            texts: list[ui.Value] = [{"text": name}, *({"text": ui.text(ui.tidy(x)), "number": x} for x in numbers)]
            return {"on": ui.contains(self.places, k), "cells": texts}

        plain: dict[str, ui.Value] = {"heads": [""] * len(COLUMNS), "roles": ["name", *LAYOUTS[0]], "level": "95"}
        plain["rows"] = ui.each(ui.length(self.groups), row)
        return ui.where(ui.same(self.pasted["beside"], [self.groups, self.left_out]), self.pasted["table"], plain)

    def place(self, with_groups: Callable[[Reading], ui.Value]) -> None:
        """`with_groups` gives what else changes when a table is accepted."""
        page, now, new = self.page, Reading(self._shown()), Reading(self.proposed)
        is_new = ~ui.same(new.groups, self.groups)
        accepted: dict[str, ui.Value] = {self.groups.key: new.groups, self.left_out.key: new.left_out}
        accepted |= {"refit": is_new, "rescale": is_new}
        beside = ui.where(new.problem == "", [new.groups, new.left_out], [self.groups, self.left_out])
        kept = {self.pasted.key: {"table": self.proposed, "beside": beside}}
        level = entry(["level"], now.table["level"])
        confidence = ui.element("input")(type="text", cls="box", data_table_entry=level)
        editor = table_editor(
            paste_box(LABEL, OTHERS, EXAMPLE, "Read these groups", self._question(now), self._notes(now)),
            ui.element("label")("Confidence of the intervals (%) ", confidence, cls="row quiet", show=now.has("lower")),
            cells("The groups", now.table, {key: ROLES[key].title for key in MENU}, now.is_used, now.wrong),
            shown=now.table,
            proposed=self.proposed,
            changes=ui.merged(ui.where(new.problem == "", ui.merged(accepted, with_groups(new)), {}), kept),
            roles=ROLES,
            layouts=LAYOUTS,
            part=self.groups.key,
        )
        page.add(editor, to="controls")

    def say_what_is_left_out(self) -> None:
        out = ui.sift(ui.length(self.groups), lambda k: ~ui.contains(self.places, k))
        names = _listed(ui.picked(ui.column(self.groups, 0), out))
        self.page.warn(f"Groups that are not ticked in the table are not used: {names}.", show=ui.length(out) > 0)

    def _question(self, now: Reading) -> ui.Node:
        mark = now.doubtful_mark
        marks = {"For decimals": mark, "For thousands": ui.where(mark == ",", ".", ",")}
        answers = [ui.button(words, data_table_set=entry(["mark"], decimal)) for words, decimal in marks.items()]
        return ui.div(
            ui.p(f"{now.problem} The groups in use have not changed.", role="alert"),
            ui.div(answers, cls="row", show=ui.is_set(mark)),
            ui.button("Show the groups in use", {self.pasted.key: None}),
            cls="note",
            show=now.problem != "",
        )

    def _notes(self, now: Reading) -> ui.Node:
        def is_incomplete(r: ui.Expr) -> ui.Expr:
            is_begun = ui.length(ui.only(now.rows[r]["cells"], lambda cell: cell["text"] != "")) > 0
            return now.gaps[r] & now.rows[r]["on"] & is_begun

        def note(words: str, holds: Callable[[ui.Expr], ui.Flag]) -> ui.Node:
            names = ui.picked(now.names, now.rows_where(holds))
            return ui.note(f"{words}: {_listed(names)}.", show=ui.length(names) > 0)

        method = ui.first(
            (now.has("variance"), "Each standard error is the square root of the variance."),
            (now.has("sd"), "Each standard error is SD/√n."),
            (now.has("lower"), "Each standard error is calculated from the width of the interval."),
            otherwise="Each group has an estimate and its standard error (SE).",
        )
        heads = ui.only(ui.picked(now.table["heads"], now.numeric), lambda head: head != "")
        source = ui.where(ui.length(heads) > 0, f", from the columns “{ui.join(heads, '”, “')}”", "")
        return ui.div(
            ui.p(f"The model uses {ui.counted(ui.length(now.used), 'group')}{source}. {method}", cls="quiet"),
            note("These rows are not used, because a number is missing", is_incomplete),
            note(
                "These rows are not used, because a total would count the groups twice",
                lambda r: now.rows[r]["total"] & ~now.is_used(r),
            ),
            cls="group",
            show=now.problem == "",
        )

"""Getting the numbers in. What the user tries replaces what the page shows only once it has been read."""

from normnorm import ui
from normnorm.core.limits import LARGEST
from normnorm.data import MAX_BYTES
from normnorm.data.spelling import CURRENCY, MISSING, UNIT
from normnorm.parts.your_data.reading import DATA_SETS, MOST_VALUES, example, read
from normnorm.ui.markup import Later, input_, label, td

NO_SAMPLE: ui.Changes = dict.fromkeys(["unit", "group", "notes", "remarks", "uncompared"], "") | {"name": "Value"}
NO_SAMPLE = {**NO_SAMPLE, "missing": 0, "within": 0}
NO_SAMPLE = {**NO_SAMPLE, **{key: [] for key in ("values", "ends", "batches", "groups", "labels")}}
MENUS = {"sheet": "Sheet", "column": "Column", "minus": "Minus the column", "by": "Group column", "group": "Group"}
NONE_OF = {"minus": "Nothing", "by": "None"}
NEW_SHEET: ui.Changes = dict.fromkeys(["header", "skip", "keep", "missing"])
LIST_RULES: ui.Changes = {  # For host/reading/lists.js, which reads a list on the static site.
    "most": MOST_VALUES,
    "largest": LARGEST,
    "gaps": sorted(MISSING),
    "units": UNIT,
    "currencies": CURRENCY,
}
WORDS = {
    "large": f"{{title}} is over {MAX_BYTES >> 20} MB, which is the limit.",
    "gone": "This tab no longer has that file. Open the file again.",
    "empty": "Type or paste some numbers first.",
    "word": "Line {line}: “{text}” is not a number. This site reads plain lists; tables need the full app.",
    "doubt": "Line {line}: “{text}” can be read in two ways. Leave out thousands separators, write decimals with a "
    "point, and put semicolons between the values.",
    "unit": "Line {line}: “{text}” does not have the same unit as the values before it. Use the same unit for all.",
    "left_off": "The unit “{unit}” was removed from every value.",
    "table": "That looks like a table, which needs the full app. Here, put one number on each line, or all on one.",
    "many": f"This site takes up to {MOST_VALUES:,} values. For more, use the full app.",
}


def _subject(answer: ui.Expr) -> ui.Value:
    """What some data are about. A mended file has the same column name, or with no names the same file name."""
    choices, name = answer["choices"], answer["sample"]["name"]
    unnamed = ui.where(choices["typed"], choices["file"]["$file"], choices["title"])
    return [choices["source"], choices["sheet"], choices["group"], ui.where(name == "Value", unnamed, name)]


class Loading:
    def __init__(self, page: ui.Page, from_link: ui.Expr) -> None:
        self.page, self.in_app = page, page.server != "none"
        self.kept = page.state("kept", {}, kind="view")  # The last good answer for each source.
        own = self.kept["own"]["choices"]["title"]
        sources = [[key, data_set.title] for key, data_set in DATA_SETS.items()]
        more = [ui.where(ui.is_set(own), [["own", own]], []), ui.where(from_link, [["link", "From a link"]], [])]
        self.source = page.selectbox(
            "data", "Data set", ui.concat(*more, sources), starts_problem=True, show=False, also={"trying": None}
        )
        self.trying = page.state("trying", kind="view")  # Choices that await Python's answer, or the user's.
        self.brought, self.sending = page.state("brought"), page.state("sending")  # The host sets these two.
        file = ui.either(self.trying["file"], None)  # A bundled set has none, and a request drops what is missing.
        self.answer = page.ask(read, when=ui.is_set(self.trying), file=file, choices=self.trying)

        answers = ui.merged({key: example(key) for key in DATA_SETS}, self.kept)
        self.key = ui.where(ui.is_set(answers[self.source]), self.source, next(iter(DATA_SETS)))
        page.show_as(self.source, ui.where(from_link, "link", self.key))
        self.credit = ui.pick(self.source.shown, {key: data_set.credit for key, data_set in DATA_SETS.items()})
        self.good = answers[self.key]
        self.sample = ui.merged(NO_SAMPLE, self.good["sample"])
        self.is_own, self.title = self.key == "own", self.good["choices"]["title"]
        self.is_as_bundled = ~ui.is_set(self.kept[self.key])

        replied = ui.is_set(self.trying) & self.answer.current
        faulty = replied & ui.is_set(self.answer.value["problem"])
        self.stuck = page.state("stuck")  # The last answer with a fault, for as long as the user works on it.
        over = ~ui.is_set(self.trying) | ui.is_set(self.brought)
        page.remember(self.stuck, ui.first((over, None), (faulty, self.answer.value), otherwise=self.stuck))
        self.troubled = ui.is_set(self.stuck)
        self.latest = ui.either(self.stuck, self.good)
        self.menus = {
            key: page.selectbox(f"pick_{key}", name, self._options(key), show=False, kind=None)
            for key, name in MENUS.items()
        }

        # A list that the host has parsed needs no answer from Python.
        listed = {"choices": self.brought["choices"], "sample": self.brought["sample"]}
        arrived = ui.first(
            (ui.is_set(self.brought["sample"]), listed), (replied & ~faulty, self.answer.value), otherwise=None
        )
        source, self.arriving = arrived["choices"]["source"], ui.is_set(arrived)
        page.start_problem(self.arriving & (from_link | ~ui.same(_subject(arrived), _subject(self.good))))
        page.remember(self.kept, ui.where(self.arriving, ui.merged(self.kept, {f"{source}": arrived}), self.kept))
        page.remember(self.source, ui.where(self.arriving, source, self.key))
        chosen = [(menu != "", self._choosing(key)) for key, menu in self.menus.items()]
        done = self.arriving | (self.answer.refusal != "")
        wanted = [(ui.is_set(self.brought) & ~self.arriving, self.brought["choices"]), *chosen, (done, None)]
        page.remember(self.trying, ui.first(*wanted, otherwise=self.trying))
        page.remember(self.brought, None)
        for key, menu in self.menus.items():
            page.show_as(menu, ui.text(ui.index_of(self._listed(key), self.latest["choices"][key])))
            page.remember(menu, "")
        page.on_reset({"kept": {"own": self.kept["own"]}, "data": self.key})

    def _listed(self, key: str) -> ui.Expr:
        return self.latest["sample"]["labels"] if key == "group" else self.latest["menus"][key]

    def _options(self, key: str) -> ui.Expr:
        """By their places in the list, since any text can be a name."""
        listed = self._listed(key)
        options = ui.each(ui.length(listed), lambda k: [ui.text(k), listed[k]])
        return ui.concat([["-1", NONE_OF[key]]], options) if key in NONE_OF else options

    def _choosing(self, key: str) -> ui.Expr:
        chosen = {key: ui.either(self._listed(key)[ui.to_number(self.menus[key])], None)}
        return ui.merged(self.latest["choices"], NEW_SHEET if key == "sheet" else {}, chosen)

    def _retry(self, changes: ui.Value) -> ui.Changes:
        return {self.trying.key: ui.merged(self.latest["choices"], changes)}

    def ways_in(self) -> None:
        settings: ui.Changes = {
            "bytes": MAX_BYTES,
            "list": LIST_RULES,
            "words": WORDS,
            "held": self.kept["own"]["choices"]["file"],
        }
        entry = ui.element("textarea")(rows=3, placeholder="171  168.5  180 …", spellcheck="false", autocomplete="off")
        picker = label(input_(type="file"), "Open a file", cls="picker", show=self.in_app)
        ways = ui.div(
            label(ui.span("Type or paste numbers", cls="caption"), entry, cls="field"),
            ui.div(ui.button("Read these numbers", cls="primary"), picker, cls="row"),
            ui.p("Paste a list or a table, or open a CSV, Excel, ods or Stata file.", cls="quiet", show=self.in_app),
            ui.p("This site reads a plain list. Tables and files need the full app.", cls="quiet", show=~self.in_app),
            cls="group",
            data_loader=Later(settings),
        )
        self.page.add(ways, to="controls")

    def choosers(self, show: ui.Flag) -> None:
        for key, menu in self.menus.items():
            fewest = 1 if key in NONE_OF else 2
            self.page.add(menu, show=self.in_app & show & (ui.length(self._listed(key)) >= fewest))

    def trouble(self) -> None:
        """An upload under way, or the reason why a file could not be read."""
        page, sending, answer, give_up = self.page, self.sending, self.stuck, {self.trying.key: None}
        progress = ui.element("progress")(value=sending["share"], aria_label="Sent so far")
        words = ui.p(f"Sending {self.trying['title']} ", progress, f" {ui.either(sending['note'], '')}")
        page.add(ui.div(words, ui.button("Cancel", give_up), cls="banner row"), to="intro", show=ui.is_set(sending))
        with page.when(ui.is_set(self.trying) & ~ui.is_set(sending)):
            page.waiting(self.answer, "Reading…")
        role = ui.where(self.troubled, "alert", "none")
        problem = ui.p(ui.b(f"{answer['choices']['title']}: "), answer["problem"], role=role)
        offered = answer["replies"]
        replies = ui.repeated(offered, lambda reply: ui.button(reply[0], self._retry(reply[1]), cls="primary"))
        dismiss = ui.button("Dismiss", give_up)
        banner = ui.div(problem, replies, dismiss, data_attention=Later(answer), cls="banner row")
        page.add(banner, to="intro", show=self.troubled)

    def table_as_read(self, show: ui.Flag) -> None:
        rows = self.latest["rows"]

        def row(k: ui.Expr) -> ui.Node:
            line, role, cells = rows[k][0], rows[k][1], rows[k][2]

            def switch(words: str, to: str) -> ui.Node:
                sets = self._retry({"switch": [line, role, ui.where(role == to, "left out", to)]})
                return ui.button(words, sets, aria_pressed=role == to, aria_label=f"{words}: line {line}")

            skips = (k > 0) & (line > rows[k - 1][0] + 1)
            return ui.element("tr")(
                ui.element("th")(ui.text(line), scope="row"),
                td(switch("Use", "used"), switch("Names", "names"), cls="switches"),
                ui.repeated(cells, td),
                cls=ui.text(ui.replace(role, " ", "-"), ui.where(skips, " after-gap", "")),
            )

        name = "The table as it was read"
        table = ui.element("table")(ui.element("tbody")(ui.repeat(ui.length(rows), row)), aria_label=name)
        used = ui.counted(f"{self.latest['used']:,.0f}", "row")
        outcome = ui.where(self.troubled, "it is not in use yet.", f"the sample uses {used}.")
        heading = ui.p(ui.b(f"{self.latest['choices']['title']}, as it was read: "), outcome)
        scroller = ui.div(table, cls="scroll as-read", tabindex=0, role="group", aria_label=name)
        self.page.add(ui.div(heading, scroller, cls="group extra"), show=show & self.in_app & ui.is_set(rows))

"""Join: a student's phone in a live class. It follows the teacher, with one screen for each task."""

from normnorm import ui
from normnorm.core.limits import LARGEST
from normnorm.parts.live_class import wording
from normnorm.parts.live_class.beliefs import (
    GUESS,
    Quantity,
    belief_in,
    crowd,
    curve,
    ends,
    is_right,
    top_for,
    updated,
    votes,
)
from normnorm.ui.markup import Later

CODE_LENGTH = 6


class Phone:
    def __init__(self, page: ui.Page) -> None:
        # The host sets these: what the teacher shows, this phone's answers, and those that the teacher holds.
        self.board, self.sheet, self.receipt = (page.state(key) for key in ("board", "sheet", "receipt"))
        self.trouble, self.ended = page.state("trouble"), page.state("ended", False)
        self.quantity = Quantity(*(self.board[key] for key in ("name", "unit", "low", "high")))
        self.task, self.round, self.results = self.board["task"], self.board["round"], self.board["results"]
        self.question = self.board["question"]
        self.is_open = ui.contains(self.board["open"], self.round)
        self.given, self.held = (answer_in(own, self.round) for own in (self.sheet, self.receipt))
        prior = answer_in(self.receipt, self.board["rounds"][0])
        self.prior = ui.where(prior, belief_in(prior[1], prior[2]), None)


def answer_in(sheet: ui.Expr, round_: ui.Expr) -> ui.Expr:
    """The round's number and then the values, if there is one."""
    return ui.only(sheet["answers"], lambda answer: answer[0] == round_)[0]


@ui.page("Join a class", menu=None)
def join(page: ui.Page) -> None:
    page.header, page.wide = False, True
    phone, room = Phone(page), page.text_input("room", "The class's code", longest=40, show=False)
    code, seated = ui.replace(room, "[^0-9A-Za-z]", ""), ui.is_set(phone.task)
    question, truth = phone.question, phone.results["truth"]
    choosing = ui.length(question["choices"]) > 0
    dragging = (phone.task == "priors") | ((phone.task == "predictions") & ~ui.is_set(question))
    typing = (phone.task != "") & ~dragging & ~choosing

    with page.when(~seated):
        outside(page, phone, room, code)
    with page.when(seated):
        page.add(ui.p(f"{phone.quantity.name} · ", ui.span(code, cls="class-caps"), cls="quiet"), to="intro")
        with page.when(phone.task == ""):
            page.add(ui.p("✓", cls="class-tick", aria_hidden="true"), to="intro")
            page.question("You have joined the class")
            page.answer("Keep this page open. The next task will appear here.")
        with page.when(dragging):
            fresh = drag(page, phone)
        with page.when(phone.task == "measurements"):
            measure(page, phone)
        with page.when(ui.is_set(question)):
            page.add(wording.premise(question), to="intro")
            page.question(wording.words(question, "prompt"))
            verdict(page, phone)
            page.add(wording.explanation(question), to="intro", show=ui.is_set(question["explanation"]))
            with page.when(choosing):
                choose(page, phone, question)
            page.answer(f"The answer is {truth:.6g}.", show=~choosing & ui.is_set(truth))
        with page.when(typing):
            fresh |= type_a_number(page, phone)
        status(page, phone)

    whole = ui.where((ui.length(code) == CODE_LENGTH) & (page.server != "none"), code, "")
    page.add(ui.span(data_class_seat=Later({"code": whole, "round": phone.round, "fresh": fresh})), to="top")


def outside(page: ui.Page, phone: Phone, room: ui.Control, code: ui.Expr) -> None:
    page.question(ui.where(phone.ended, "This class has ended", "Join a class"))
    page.story(
        ui.where(phone.ended, "Thank you. All answers have been erased.", "Type the code that your teacher shows.")
    )
    page.needs_app("Joining a class")
    length, trouble = ui.length(code), phone.trouble
    miscounted = f"A code has {CODE_LENGTH} characters, but this one has {length}. Check your teacher's screen."
    words = ui.first(
        (phone.ended | (length == 0), ""),
        (length != CODE_LENGTH, miscounted),
        (trouble == "", "The server is not answering. Trying again…"),
        otherwise=ui.either(trouble, "Joining…"),
    )
    with page.when(page.server != "none"):
        page.add(ui.box(room, cls="class-entry class-caps", autocapitalize="characters", spellcheck="false"))
        page.add(ui.p(words, role="status", cls=ui.where(words == "", "", "note")))


def sender(answer: ui.Value, *content: ui.Content, typed: ui.Text = "") -> ui.Node:
    """On Send, the host reads `typed` as a number, and then sends the answer, if there is one."""
    return ui.element("form")(content, data_class_send=Later({"answer": answer, "typed": typed}), cls="group")


def send_button(phone: Phone, ready: ui.Flag = True) -> ui.Node:
    return ui.element("button")("Send", cls="primary class-main", disabled=~(phone.is_open & ready))


def drag(page: ui.Page, phone: Phone) -> dict[str, ui.Value]:
    quantity, is_prior, others = phone.quantity, phone.task == "priors", phone.results["crowd"]
    asked = ui.where(is_prior, "what do you believe the average is?", "where will the posterior be?")
    page.question(f"{quantity.name}: {asked}")
    believe = "Choose a range that you are 95% sure contains the average for people like you."
    guess = "The class's data will give a 95% interval for the average. Guess its two ends."
    page.story(ui.where(is_prior, believe, guess))
    span = ui.either(quantity.low, 0), ui.either(quantity.high, 1)
    edges = [page.number_input(key, key.title(), None, show=False, kind=None) for key in ("from", "to")]
    for edge in edges:
        page.slide(edge, span, follow=True, tint="prior")
    lo = ui.where(phone.is_open, ui.minimum(*edges), phone.held[1])
    hi = ui.where(phone.is_open, ui.maximum(*edges), phone.held[2])
    sound = quantity.is_sound(lo, hi)
    own, truth = belief_in(lo, hi), phone.results["truth"]
    pen = ui.Pen(ui.where(is_prior, "prior", GUESS.colour), 4)
    top = ui.maximum(
        ui.clamp(ui.where(sound, 1.15 * ui.peak(own[1]), 0), 7 / quantity.width, 200 / quantity.width),
        ui.where(ui.length(others) > 0, top_for(others), 0),
        ui.where(truth, 1.15 * ui.peak(truth[1]), 0),
    )
    page.chart(
        crowd(ui.either(others, []), ui.GHOST, strength=0.35),
        ui.normal_area(own[0], own[1], (lo, hi), pen, opacity=0.25, show=sound),
        curve(own, pen, ui.where(is_prior, "Your prior", "Your guess"), show=sound),
        curve(truth, ui.POSTERIOR, "Posterior", show=ui.is_set(truth)),
        [ui.grip(edge, edge, 0.04 * top, pen, lambda at: ui.clamp(at, *span), show=phone.is_open) for edge in edges],
        name="Your range",
        frame=(*quantity.span, 0, top),
        x_title=f"The average: {quantity.title}",
        description=f"A bell curve with 95% of its area from {lo} to {hi}.",
    )
    page.say("The grey curves show the class's answers.", quiet=True, show=ui.length(others) > 0)
    with page.at("results"), page.when(phone.is_open):
        page.add(ui.div([edge.widget for edge in edges], cls=ui.where(is_prior, "group", "group class-guess")))
        page.add(ui.note(f"Choose two different numbers between {quantity.low} and {quantity.high}."), show=~sound)
        page.add(sender([phone.round, lo, hi], send_button(phone, sound)))
    return {edge.key: ui.either(phone.given[1 + end], span[end]) for end, edge in enumerate(edges)}


def measure(page: ui.Page, phone: Phone) -> None:
    quantity, data, priors = phone.quantity, phone.results["data"], phone.results["crowd"]
    page.question(f"{quantity.name}: what is your measurement?", show=~ui.is_set(data))
    with page.when(ui.is_set(data)):
        has_prior, posteriors = ui.is_set(phone.prior), ui.mapped(priors, lambda prior: updated(prior, data))
        own = updated(phone.prior, data)
        page.question(ui.where(has_prior, "Your belief, before and after", "The class's posteriors"))
        before, after = ui.b(quantity.range_of(phone.prior), cls="prior"), ui.b(quantity.range_of(own), cls="posterior")
        measurements = ui.counted(data["n"], "measurement")
        words = "You were 95% sure that the average is ", before, f". After {measurements}, it is ", after
        page.answer(*words, ", with 95% probability.", show=has_prior)
        page.story("You did not send a prior, so none of these curves is yours.", show=~has_prior)
        page.chart(
            crowd(priors, ui.PRIOR, strength=0.22),
            crowd(posteriors, ui.POSTERIOR, strength=ui.where(has_prior, 0.18, 1)),
            ui.normal_area(own[0], own[1], ends(own), show=has_prior),
            curve(phone.prior, ui.PRIOR, "Your prior", show=has_prior),
            curve(own, ui.Pen("posterior", 4), "Your posterior", show=has_prior),
            name="Your posterior",
            frame=(*quantity.span, 0, ui.maximum(top_for(posteriors), ui.where(has_prior, 1.15 * ui.peak(own[1]), 0))),
            x_title=f"The average: {quantity.title}",
            description="The class's priors and posteriors, as bell curves.",
        )
        page.say("The pale curves show the whole class.", quiet=True, show=has_prior)


def verdict(page: ui.Page, phone: Phone) -> None:
    """On the answer that the teacher holds, once the teacher has shown the truth."""
    truth, given = phone.results["truth"], phone.held[1]
    right = is_right(ui.merged(phone.question, {"answer": truth, "tolerance": phone.results["tolerance"]}), given)
    words = ui.where(right, "✓ You were right.", "✗ Your answer was not right.")
    page.answer(ui.b(words, cls=ui.where(right, "data", "miss")), show=ui.is_set(truth) & ui.is_set(given))


def choose(page: ui.Page, phone: Phone, question: ui.Expr) -> None:
    def choice(k: ui.Expr) -> ui.Node:
        words = wording.choice(question, k)
        button = ui.element("button")(words, aria_pressed=phone.given[1] == k + 1, cls="class-choice")
        return sender([phone.round, k + 1], button)

    page.add(ui.div(ui.repeat(ui.length(question["choices"]), choice), cls="group"), show=phone.is_open)
    page.add(votes(question, phone.results["votes"], phone.results["truth"]), show=ui.is_set(phone.results))


def type_a_number(page: ui.Page, phone: Phone) -> dict[str, ui.Value]:
    quantity, measuring = phone.quantity, phone.task == "measurements"
    reading = page.state("reading")  # What the host made of the text at the last Send.
    typed = page.text_input("typed", "Your measurement", longest=40, show=False, kind=None, also={"reading": None})

    # 1,750 could be either of two numbers, and the plausible range may tell which.
    meanings = ui.array([ui.to_number(reading["whole"]), reading["decimal"]])
    plausible = ui.only(meanings, lambda meaning: measuring & ~quantity.is_far(meaning))
    value = ui.where(reading["whole"], ui.where(ui.length(plausible) == 1, plausible[0], None), reading["value"])
    sound = ui.is_set(value) & (abs(value) <= LARGEST)
    advice = ui.where(
        reading["whole"],
        f"Do you mean {meanings[0]} or {meanings[1]}? Type one of those.",
        "Type one number and nothing else, such as 7.5 or 7,5.",
    )
    label = ui.where(measuring, typed.label, "Your answer")
    keyboard = ui.where(measuring & (quantity.low >= 0), "decimal", "text")  # A phone's keypad may have no minus.
    box = ui.box(typed, aria_label=label, inputmode=keyboard, enterkeyhint="send", maxlength=40, cls="class-entry")
    caption = ui.span(label, ui.where(measuring & (quantity.unit != ""), f", in {quantity.unit}", ""), cls="caption")
    mistake = ui.note(advice, role="alert", show=ui.is_set(reading) & ~sound)
    answer = ui.where(sound, [phone.round, value], None)
    trimmed = ui.replace(typed, r"\s+$", "")
    unit_at = ui.length(trimmed) - ui.length(quantity.unit)
    ends_in_unit = ui.part(trimmed, unit_at, ui.length(trimmed)) == quantity.unit
    number = ui.where(ends_in_unit, ui.part(trimmed, 0, unit_at), typed)
    entry = ui.div(caption, box, cls="field")
    page.add(sender(answer, entry, mistake, send_button(phone), typed=number), show=phone.is_open)
    return {"typed": ui.text(ui.either(phone.given[1], "")), "reading": None}


def status(page: ui.Page, phone: Phone) -> None:
    """It says "Sent" only of what the teacher's browser holds."""
    quantity, held = phone.quantity, phone.held
    amount = quantity.with_unit(ui.where(ui.is_set(held[2]), f"{held[1]} to {held[2]}", held[1]))
    is_asked = ui.is_set(phone.question)
    told = [ui.span(wording.answer(phone.question, held[1]), show=is_asked), ui.span(amount, show=~is_asked)]
    arrived, waiting = ui.is_set(held) & ui.same(held, phone.given), phone.receipt["revision"] < phone.sheet["revision"]
    far = (phone.task == "measurements") & quantity.is_far(held[1])
    after = ui.first(
        (~phone.is_open, "The task is locked."),
        (far, f"That is far outside the range from {quantity.low} to {quantity.high}. Check the unit."),
        otherwise="You can still change it.",
    )
    offline = ui.is_set(phone.trouble)
    on_its_way = ui.where(
        offline, "Your answer is saved on this phone, and will be sent when the connection returns.", "Sending…"
    )
    # A green tick under a wrong answer would mislead.
    is_marked = arrived & is_asked & ui.is_set(phone.results["truth"])
    words = ui.first(
        (is_marked, "Sent: "),
        (arrived, "✓ Sent: "),
        (ui.is_set(phone.given) & waiting, on_its_way),
        (
            ui.is_set(phone.given),
            f"You sent that after the task was locked.{ui.where(held, ' Your answer is still ', '')}",
        ),
        (~phone.is_open & (phone.task != ""), "The task is locked."),
        otherwise="",
    )
    is_quoted = arrived | (ui.is_set(held) & ui.is_set(phone.given) & ~waiting)
    quoted = ui.span(told, ui.span(ui.where(arrived, f". {after}", ".")), show=is_quoted)
    cls = ui.where(arrived & ~is_marked, "class-status data", "class-status")
    page.add(ui.p(ui.span(words), quoted, role="status", cls=cls))
    page.say(ui.where(phone.trouble == "", "Reconnecting…", phone.trouble), quiet=True, show=offline)

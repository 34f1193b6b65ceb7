"""Before the tasks: setting a class up, and letting phones in."""

from normnorm import ui
from normnorm.parts.live_class.beliefs import belief_in, crowd, top_for
from normnorm.parts.live_class.desk import EXAMPLE_NAME, EXAMPLE_UNIT, Desk
from normnorm.parts.live_class.rehearsal import ranges
from normnorm.ui.blocks import qr_code
from normnorm.ui.markup import Later

NO_ANSWER = "The server is not answering, so no class was started."


def field(control: ui.Control, label: ui.Text, if_empty: ui.Text) -> ui.Node:
    box = ui.box(control, cls=None, placeholder=if_empty)
    return ui.div(ui.span(label, cls="caption"), box, cls="field")


def sigma_field(page: ui.Page, sigma: ui.Control) -> ui.Node:
    return field(sigma, f"{sigma.label} {page.sd_symbol}, if you know it", "The sample SD is used")


def setting_up(page: ui.Page, desk: Desk) -> None:
    form, quantity = desk.form, desk.form.quantity
    page.question("How do data change the beliefs of a whole class?")
    page.story(
        f"Each student sets a {ui.term('prior')} on their phone, and then sends one measurement. On the projector, "
        f"the class's data turn every prior into a {ui.term('posterior')}. Students need no account and give no name."
    )
    with page.at("intro"):
        page.needs_app("A real class, with phones,")
    sound = quantity.width > 1e-9 * ui.maximum(abs(form.low), abs(form.high), 1e-30)
    priors = ui.mapped(ranges(quantity, 0), lambda ends: belief_in(ends[0], ends[1]))
    page.chart(
        crowd(priors, ui.PRIOR),
        name="Example",
        frame=(*quantity.span, 0, top_for(priors)),
        x_title=f"Simulated priors: {quantity.title}",
        description="Many bell curves that disagree: the priors of a simulated class.",
        show=sound,
    )

    def resume(left: ui.Expr) -> ui.Node:
        return ui.button(f"Resume {left['code']}: {left['name']}", data_class_resume=Later(left["code"]))

    moved = ui.only(desk.left, lambda left: left["wasHere"])[0]
    elsewhere = (
        f"The class {moved['code']} was last open in another tab. Continue there, or press Resume to move it here."
    )
    page.add(ui.note(elsewhere, role="status"), to="intro", show=ui.is_set(moved))
    with page.at("controls"), page.group("group class-form"):
        page.add(ui.h2("What will each student measure?"))
        page.add(field(form.name, form.name.label, EXAMPLE_NAME))
        page.add(field(form.unit, form.unit.label, ui.where(form.name == "", EXAMPLE_UNIT, "")))
        with page.group("row"):
            page.add(form.low, form.high)
        page.add(sigma_field(page, form.sigma))
        page.add(ui.note("“Plausible from” must be less than “Plausible to”."), show=~sound)
        start = ui.button("Start a class", data_class_start=NO_ANSWER, cls="primary", disabled=~sound)
        page.add(start, show=page.server != "none")
        page.add(ui.button("Rehearse with a simulated class", data_class_rehearse=True, disabled=~sound))
        page.add(ui.div(ui.repeated(desk.left, resume), cls="group"))
        page.add(ui.p("To prepare a class in advance, press Copy link. The link keeps these settings.", cls="quiet"))


class Door:
    """The address, the code and the QR code."""

    def __init__(self, page: ui.Page, desk: Desk) -> None:
        self.page, self.room = page, desk.room
        found = self.room["addresses"]
        options = ui.concat(ui.mapped(found, lambda root: [root, _bare(root)]), [["other", "Another address…"]])
        self.picked = desk.keep(page.selectbox("address", "Address", options, show=False, kind=None), "")
        self.typed = desk.keep(page.text_input("other_address", "Another address", show=False, kind=None), "")
        typed = ui.replace(self.typed, r"\s|/(class|join)\b.*$|/+$", "")
        other = ui.text(ui.where(ui.replace(typed, "^https?://", "") == typed, "http://", ""), typed, "/")
        is_listed = (self.picked == "other") | ui.contains(found, self.picked)
        page.show_as(self.picked, ui.where(is_listed, self.picked, found[0]))
        is_other = (self.picked == "other") & (typed != "")
        self.root = ui.first((is_other, other), (self.picked == "other", found[0]), otherwise=self.picked.shown)
        self.link = ui.where(self.room["rehearsal"], "", f"{self.root}join/{self.room['code']}")
        self.is_local_only = ui.is_set(found) & self.room["local"] & ~is_other

    def card(self, cls: ui.Text) -> ui.Node:
        real = ~self.room["rehearsal"]
        address = [ui.span(_bare(self.root)), ui.span("/join/", self.room["code"])]
        words = ui.div(
            ui.p("Scan the QR code, or open", cls="quiet", show=real),
            ui.element("a")(address, href=self.link, target="_blank", show=real),
            ui.p(ui.where(real, self.room["code"], "Rehearsal"), cls="class-code"),
            ui.p(ui.where(real, f"{self.room['joined']:,.0f} joined", f"{self.room['joined']} simulated students")),
        )
        return ui.div(qr_code(self.link, show=real), words, cls=cls)

    def choice(self) -> None:
        with self.page.when(~self.room["rehearsal"]), self.page.expander("Phones cannot get in?"):
            self.page.add(self.picked)
            self.page.add(self.typed, show=self.picked == "other")
            advice = "Phones must be on the same network as this computer. "
            blocked = "If the network blocks connections between devices, use a hotspot or run normnorm on a server."
            self.page.add(ui.p(advice, blocked, cls="quiet"))

    def warning(self) -> None:
        self.page.warn(
            "Only this computer can open that address. To let phones join, stop the app and start it with "
            "“normnorm --host 0.0.0.0”. The class in this tab will continue. In a container, enter the host's "
            "address under “Phones cannot get in?”.",
            show=self.is_local_only,
        )


def _bare(address: ui.Expr) -> ui.Expr:
    return ui.replace(address, "^https?://|/$", "")

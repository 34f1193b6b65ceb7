"""What a teacher takes away from a class: how each question went, and every answer as a CSV file."""

from normnorm import ui
from normnorm.parts.live_class import wording
from normnorm.parts.live_class.beliefs import TASKS, is_right
from normnorm.parts.live_class.desk import ROUND, STUDENT, UPPER, VALUE, Desk, run_of

MOST_TIED = 3  # Of equally common wrong answers, so many are spelt out.


def summary(page: ui.Page, desk: Desk) -> None:
    """A lesson's questions that were answered, the hardest first."""

    def result(question: ui.Expr) -> ui.Value:
        given = ui.column(desk.answers_in(question["round"]), VALUE)
        wrong = ui.only(given, lambda value: ~is_right(question, value))
        count = ui.length(given)
        return {"question": question, "count": count, "right": count - ui.length(wrong), "wrong": wrong}

    def share(result: ui.Expr) -> ui.Expr:
        return result["right"] / result["count"]

    def line(result: ui.Expr) -> ui.Node:
        question = result["question"]
        right = ui.where(ui.length(question["choices"]) > 0, question["answer"] + 1, f"{question['answer']:.6g}")
        title = ui.span(ui.b(question["title"]), ui.where(question["title"], ": ", ""))
        cell = ui.element("td")
        return ui.row(
            f"Round {run_of(question['round'])}",
            cell(title, wording.words(question, "prompt"), cls="words"),
            f"{share(result):.0%} ({result['right']} of {result['count']})",
            cell(wording.answer(question, right), cls="words"),
            cell(_commonest(question, result["wrong"]), cls="words"),
        )

    results = ui.only(ui.mapped(desk.questions, result), lambda result: result["count"] > 0)
    hardest_first, any_asked = ui.picked(results, ui.order(ui.mapped(results, share))), ui.length(results) > 0
    columns = ["Question", "Students who were right", "The right answer", "The most common wrong answer"]
    page.question("What did the class not understand?")
    asked = f"{ui.counted(desk.room['joined'], 'student')} joined, and {ui.counted(ui.length(results), 'question')}"
    order = ui.where(ui.length(results) > 1, "were answered. The hardest is listed first.", "was answered.")
    page.add(ui.p(f"{desk.quantity.name}: {asked} {order}"), to="intro", show=any_asked)
    how = "No question from a lesson has been answered yet. Open a lesson in this tab, and press Ask the class."
    page.add(ui.p(how), to="intro", show=~any_asked)
    rows = ui.repeat(ui.length(results), lambda k: line(hardest_first[k]))
    table = ui.table("Class summary", columns, rows, cls="table class-summary")
    page.add(table, to="stage", show=any_asked)
    page.add(ui.button("Print the summary", data_print=True), to="controls", show=any_asked)


def _commonest(question: ui.Expr, wrong: ui.Expr) -> ui.Content:
    ascending = ui.picked(wrong, ui.order(wrong))
    times_so_far = ui.each(ui.length(wrong), lambda k: k + 1 - ui.count_below(ascending, ascending[k]))
    most = ui.extent(times_so_far)[1]
    tied = ui.picked(ascending, ui.sift(ui.length(wrong), lambda k: times_so_far[k] == most))
    are_many = ui.length(tied) > MOST_TIED
    listed = ui.repeat(
        ui.where(are_many, 0, ui.length(tied)),
        lambda k: ui.span(ui.where(k > 0, "; ", ""), wording.answer(question, tied[k])),
    )
    times = ui.text(ui.counted(most, "student"), ui.where(ui.length(tied) > 1, " each", ""))
    counted = ui.where(are_many, f"{ui.length(tied)} different answers", "")
    return [listed, ui.span(ui.where(ui.length(wrong) > 0, f"{counted} ({times})", "None"))]


def csv(desk: Desk) -> ui.Expr:
    def line(answer: ui.Expr) -> ui.Expr:
        task, is_range = ui.array(list(TASKS))[answer[ROUND] % len(TASKS)], ui.is_set(answer[UPPER])
        value, question = answer[VALUE], desk.question_in(answer[ROUND])
        numbers = ui.where(is_range, f",{value},{answer[UPPER]}", f"{value},,")
        left_out = ui.where((task == "measurements") & ~desk.is_used(answer), "yes", "no")
        text = ui.where(ui.length(question["choices"]) > 0, _cell(question["choices"][value - 1]), value)
        marked = f"{_cell(question['prompt'])},{text},{ui.where(is_right(question, value), 'yes', 'no')}"
        lesson = ui.where(ui.is_set(question), marked, ",,")
        return ui.text(f"{answer[STUDENT]},{task},{run_of(answer[ROUND])},{numbers},{left_out},{lesson}\n")

    lines = ui.join(ui.mapped(desk.answers, line), "")
    # Excel needs the mark to read σ as UTF-8. A file of plain letters does without, since it troubles some scripts.
    mark = ui.where(ui.replace(lines, r"\p{ASCII}+", "") == "", "", "\ufeff")
    return ui.text(mark, "student,task,round,value,from,to,left_out,question,answer,right\n", lines)


def _cell(words: ui.Expr) -> ui.Expr:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return ui.text('"', ui.replace(ui.replace(words, '"', '""'), r"^(?=\s*[=+\-@])", "'"), '"')

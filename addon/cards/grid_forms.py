"""The cards on which a grid's questions and corrections are typed."""

from collections.abc import Mapping

from addon.cards.widgets import (
    AMBER,
    Json,
    bold,
    button,
    buttons,
    card,
    choice,
    coloured,
    described,
    field,
    paragraph,
    quiet,
    section,
    shortened,
)
from addon.grid import Entry, Grid, Row, question_key
from addon.wording import counted
from toolbox.generators.analyst.results import Question

FIELDS = ("questions", "examples", "kind", "about")

_KINDS = {"any": "Let the wording decide", "text": "A short text", "figure": "A figure", "list": "A list"}

Typed = Mapping[str, str]


def questions(grid: Grid, scope: str, typed: Typed, has_selection_grid: bool, notice: str = "") -> Json:
    """The grid's questions so far, and the form that adds to them."""
    asked = [_asked(grid, number, scope) for number in range(len(grid.questions))]
    about = field("about", "Kind of source", "Such as “job advert”. Others are flagged.", value=typed.get("about", ""))
    options = section(*_options(typed), about, header="Options", folded=not typed.get("examples"))
    form = [_form(grid, scope, typed, has_selection_grid, notice), options]
    again = section(
        buttons(button("Run all again", "grid_run", "BORDERLESS", scope=scope, afresh="yes")),
        paragraph(quiet("Every cell is answered afresh. Corrections stay.")),
    )
    back = button("Back to the grid", "extract", scope=scope) if asked else button("Sources", "sources")
    return card(*form, *asked, *([again] if asked else []), footer=(back, button("Home", "home")))


def question(asked: Question, scope: str, typed: Typed | None, notice: str = "") -> Json:
    typed = typed or {"questions": asked.text, "examples": "\n".join(asked.examples), "kind": asked.kind or ""}
    save = button("Save and run", "grid_save_question", "FILLED", scope=scope, question=question_key(asked))
    return card(
        section(
            *_notice(notice),
            field("questions", "Question", value=typed["questions"]),
            *_options(typed),
            paragraph(quiet("Corrections stay with the wording that they were made for.")),
            buttons(save, button("Back", "grid_questions", "BORDERLESS", scope=scope)),
            header="Edit a question",
        )
    )


def correction(row: Row, asked: Question, entry: Entry, scope: str, notice: str = "") -> Json:
    this = {"scope": scope, "row": row.key, "question": question_key(asked)}
    undo = [button("Use Tieout’s answer", "grid_save_correction", "BORDERLESS", choice="undo", **this)]
    current = "\n".join(line.text for line in entry.lines)
    return card(
        section(
            *_notice(notice),
            paragraph(bold(shortened(row.title, 120)), asked.text),
            paragraph(quiet(f"Tieout found: {shortened(entry.as_found, 300)}")),
            field("answer", "The right answer", "For a list, one item a line", multiline=True, value=current),
            buttons(
                button("Save", "grid_save_correction", "FILLED", **this),
                button("Not stated", "grid_save_correction", choice="not_stated", **this),
                button("Back", "grid_row", "BORDERLESS", scope=scope, row=row.key),
            ),
            *([buttons(*undo)] if entry.correction else []),
            paragraph(quiet("It is marked as yours, and no rerun changes it. A line that you alter loses its quote.")),
            header="Correct an answer",
        )
    )


def _form(grid: Grid, scope: str, typed: Typed, has_selection_grid: bool, notice: str) -> Json:
    of_selection = button("Ask the selection", "grid_ask", selection="source", scope=scope)
    if scope == "selection":
        told = "These questions are asked of the text that you selected."
        rows = [
            buttons(button("Ask the same text", "grid_ask", "FILLED", scope=scope), of_selection),
            buttons(button("Sources’ grid", "extract", "BORDERLESS")),
        ]
    else:
        sources = f"your {counted(len(grid.rows), 'source')}" if grid.rows else "the sources that you add"
        told = f"Each question is asked of {sources}, and each answer comes with its quote."
        last = [button("Selection’s answers", "extract", "BORDERLESS", scope="selection")] if has_selection_grid else []
        rows = [
            buttons(button("Ask the sources", "grid_ask", "FILLED"), of_selection),
            buttons(button("Question is selected", "grid_ask", "BORDERLESS", selection="question"), *last),
        ]
    hint = "One a line, such as “What was revenue in 2024?”"
    return section(
        *_notice(notice),
        paragraph(quiet(told)),
        field("questions", "Questions", hint, multiline=True, value=typed.get("questions", "")),
        *rows,
        header="Add questions" if grid.questions else "Extract answers",
    )


def _options(typed: Typed) -> list[Json]:
    return [
        field("examples", "Examples of a good answer", "One a line", multiline=True, value=typed.get("examples", "")),
        choice("kind", "Kind of answer", _KINDS, typed.get("kind", "")),
    ]


def _asked(grid: Grid, number: int, scope: str) -> Json:
    asked = grid.questions[number]
    this = {"scope": scope, "question": question_key(asked)}
    choices = [("Insert list…", "grid_insert")] if grid.column(number) else []
    choices += [("Edit", "grid_edit"), ("Remove", "grid_remove")]
    examples = f"Like: {shortened('; '.join(asked.examples), 120)}" if asked.examples else ""
    return section(
        paragraph(bold(asked.text), quiet(examples), quiet(grid.tally(number))),
        buttons(
            *(
                described(button(label, action, "BORDERLESS", **this), f"{label} “{asked.text}”")
                for label, action in choices
            )
        ),
    )


def _notice(notice: str) -> list[Json]:
    return [paragraph(coloured(notice, AMBER))] if notice else []

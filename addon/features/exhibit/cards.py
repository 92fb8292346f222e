"""The form, a source's tables, an exhibit with its other forms and titles, and the figures behind a bare line."""

from collections.abc import Mapping, Sequence

from addon.core.cards.evidence import opening, verdict_line
from addon.core.cards.markup import (
    BLANK,
    GREEN,
    RED,
    Lines,
    bold,
    coloured,
    italic,
    joined,
    quiet,
    shortened,
    struck,
    verbatim,
    warning,
)
from addon.core.cards.notices import FOOTER, HOME, notice_of
from addon.core.cards.widgets import (
    Json,
    button,
    buttons,
    card,
    choice,
    described,
    field,
    image,
    page_of,
    paragraph,
    section,
)
from addon.core.citing.references import source_of
from addon.core.editing.citation_text import footnote, plain
from addon.core.editing.edits import FixAndCite
from addon.core.editing.host import HostName
from addon.core.entries import Citation, Job, SourceEntry
from addon.core.wording import counted, in_quotes, place_of
from addon.features.exhibit.action import MOST_NEAREST, Tables
from addon.features.exhibit.export import evidence_of
from addon.features.exhibit.results import Result
from toolbox.audit.phrasing import amounts_in
from toolbox.checking.results import Verdict
from toolbox.generators.exhibits.exhibit import Exhibit, Exhibits, Form, Said

ADD, REPLACE = "add", "replace"
_FORMS: dict[Form, str] = {
    "columns": "Columns",
    "bars": "Bars",
    "stacked": "Stacked",
    "shares": "100% columns",
    "lines": "Lines",
    "bridge": "Bridge",
    "table": "Table",
    "tiles": "Tiles",
}
_MOST_TITLES, _MOST_BACKING, _MOST_PLACES = 5, 4, 3
_ANOTHER = (button("Another exhibit", "exhibit"), button("Home", "home"))


def asking(sources: Sequence[SourceEntry], text: str, last_job: str | None, notice: str, *, has_grid: bool) -> Json:
    last = [button("Last exhibit", "exhibit_result", "BORDERLESS", job=last_job)] if last_job else []
    typed = section(
        *notice_of(notice),
        field("request", "What should it show?", "Such as “Revenue by segment, 2020 to 2022”", value=text),
        buttons(button("Make it", "exhibit_request", "FILLED"), *last),
        header="Make an exhibit",
    )
    highlight = section(
        paragraph(quiet("Highlight a claim, such as “Iberia is growing fastest”, to find the figures that show it.")),
        buttons(button("Use the highlight", "exhibit_highlight")),
        header="From your text",
    )
    table = section(
        choice("source", "Source", {each.id: each.title or each.name for each in sources}),
        buttons(button("Choose a table", "exhibit_tables"), *[button("Use the grid", "exhibit_grid")] * has_grid),
        header="From a table",
    )
    return card(typed, highlight, table, footer=FOOTER)


def tables(job_id: str, source: SourceEntry, found: Tables, at: int) -> Json:
    title = shortened(source.title or source.name, 80)
    heading = paragraph(bold(title), quiet(f"{counted(len(found.tables), 'table')} of figures"))
    items = []
    for each in found.tables:
        use = described(button("Use it", "exhibit_table", source=source.id, table=each.number), f"Use {each.name}")
        place = f"{'Slide' if source.kind == 'pptx' else 'Page'} {each.page}" if each.page else ""
        items.append([section(paragraph(shortened(each.name, 160) or "Untitled", quiet(place)), buttons(use))])
    return card(section(heading), *page_of(items, at, "Tables", "exhibit_table_list", job=job_id), footer=_ANOTHER)


def missing(job: Job) -> Json:
    told = paragraph(warning(bold("The sources lack the data")), job.failure.message if job.failure else "")
    request = job.tasks[0].request
    has_a_nearest = bool(request.get("text")) and not request.get("nearest")
    ways = [
        button("Ask again", "exhibit", "FILLED", after=job.id),
        *[button("Show the nearest", "exhibit_nearest", job=job.id, nearest=1)] * has_a_nearest,
        button("Add a source", "sources"),
    ]
    return card(section(told, buttons(*ways, HOME)), footer=FOOTER)


def is_denied(result: Result) -> bool:
    return result.made.verdict in (Verdict.CONTRADICTED, Verdict.DISPUTED)


def made(result: Result, host: HostName, *, is_kept: bool) -> Json:
    shown = [_exhibit(result, host, is_kept), *_titles(result)] if result.made.exhibits else []
    remarks = [section(paragraph(*map(warning, result.made.remarks)))] if result.made.remarks else []
    return card(*_claim(result), *shown[:1], *remarks, *shown[1:], footer=_ANOTHER)


def _claim(result: Result) -> list[Json]:
    """What the sources say of it and, if it has no figure, the sentences that would give it one."""
    claim, verdict = result.claim, result.made.verdict
    asked = claim.text if claim else result.job.tasks[0].request["text"]
    backing = result.made.backing[:_MOST_BACKING] if claim and (is_denied(result) or not amounts_in(asked)) else ()
    if is_denied(result):
        told = paragraph(coloured(bold("The sources say otherwise"), RED), f"They do not bear out {in_quotes(asked)}.")
    elif verdict is Verdict.SUPPORTED:
        told = paragraph(coloured(bold("✓ The figures bear it out"), GREEN), in_quotes(asked))
    elif verdict or backing:
        told = paragraph(
            warning(bold("Tieout cannot tell whether this holds")), f"Read the figures beside {in_quotes(asked)}."
        )
    else:
        return []
    return [section(told, *(each for pair in enumerate(backing) for each in _backing(result, *pair)))]


def _backing(result: Result, number: int, said: Said) -> list[Json]:
    sources = result.workspace.sources.listed()
    quoted = {
        place_of(each, shortened(source.title, 60)): each
        for each in reversed(evidence_of(said))
        if (source := source_of(each, sources))
    }
    places = list(quoted)[::-1][:_MOST_PLACES]
    ways = {REPLACE: "Use instead…"} if is_denied(result) else {ADD: "Add it…", REPLACE: "Use instead…"}
    offered = [
        described(
            button(label, "exhibit_backing", backing=number, how=how, **result.parameters), f"{label} {said.text}"
        )
        for how, label in ways.items()
    ]
    opened = [opening(quoted[each], result.workspace.evidence_link(quoted[each])) for each in places[:1]]
    return [paragraph(said.text, quiet("; ".join(places))), buttons(*offered, *opened)]


def picture(result: Result) -> Json:
    """Raises if one of its sources has gone, which a broken picture could not say."""
    link = result.workspace.link("exhibit", *result.parameters.values())
    return image(link, f"{_FORMS[result.exhibit.form]}: {result.section.title}")


def _exhibit(result: Result, host: HostName, is_kept: bool) -> Json:
    exhibit, this = result.exhibit, result.parameters
    others = [
        button(_FORMS[each.form], "exhibit_result", job=result.job.id, form=number)
        for number, each in enumerate(result.made.exhibits)
        if number != result.form
    ]
    keeping = ("Drop from the deck", "no") if is_kept else ("Keep for the deck", "yes")
    request = result.job.tasks[0].request
    following = max(1, request.get("nearest", 0)) + 1
    further = button("Other figures", "exhibit_nearest", "BORDERLESS", job=result.job.id, nearest=following)
    as_text = "In Docs, its figures go in as a table." if host == "docs" else ""
    return section(
        picture(result),
        paragraph(bold(exhibit.titles[0].text), quiet(_subtitle(exhibit)), quiet(as_text)),
        buttons(
            button("Insert…", "exhibit_insert", "FILLED", **this),
            button(keeping[0], "exhibit_keep", keep=keeping[1], **this),
            *[further] * bool(request.get("text") and following <= MOST_NEAREST),
        ),
        *([paragraph(quiet("Show it as")), buttons(*others)] if others else []),
    )


def _titles(result: Result) -> list[Json]:
    widgets = []
    for number, title in enumerate(result.offered.titles[:_MOST_TITLES]):
        use = button("Use this title", "exhibit_result", "BORDERLESS", **result.parameters | {"title": str(number)})
        widgets += [paragraph(title.text), buttons(described(use, f"Use {title.text}"))] * (number != result.title)
    return [section(*widgets, header="Other titles")] if widgets else []


def backing_preview(citation: Citation, asked: Mapping[str, str]) -> Json:
    edit = citation.edit
    assert isinstance(edit, FixAndCite)
    was = edit.cite.span.text.rstrip()
    if asked["how"] == ADD:
        redline = joined(verbatim(was), coloured(bold(verbatim(edit.replacement[1:])), GREEN), by="")
    else:
        redline = joined(coloured(struck(was), RED), coloured(bold(edit.replacement), GREEN))
    choices = buttons(button("Write and cite", "exhibit_back", "FILLED", **asked), _back(asked))
    return card(section(paragraph(redline), _cites_as(citation), choices, header="Preview"), footer=FOOTER)


def backed(citation: Citation, parameters: Mapping[str, str]) -> Json:
    told = paragraph(coloured(bold("✓ Written and cited"), GREEN), citation.claim)
    return card(section(told, _cites_as(citation), buttons(_back(parameters))), footer=FOOTER)


def _back(parameters: Mapping[str, str]) -> Json:
    return button("Back", "exhibit_result", "BORDERLESS", **parameters)


def _cites_as(citation: Citation) -> Json:
    return paragraph(quiet(f"Cites as: {plain(footnote(citation.cite))}"))


def _subtitle(exhibit: Exhibit) -> str:
    return ", ".join(filter(None, (exhibit.measure, exhibit.unit, exhibit.period)))


def as_text(made: Exhibits, request: str) -> Lines:
    if made.verdict:
        yield from (verdict_line(made.verdict, request), [each.text for each in made.backing[:_MOST_BACKING]], BLANK)
    for exhibit in made.exhibits[:1]:
        yield from (bold(exhibit.titles[0].text), italic(_subtitle(exhibit)), BLANK)
        for shown in filter(None, (*exhibit.figures, exhibit.average)):
            name = ", ".join(filter(None, (shown.label, shown.series)))
            yield [joined(f"{name}:", shown.said.text, quiet(shown.change.text if shown.change else ""))]
        yield from ([exhibit.growth.text if exhibit.growth else ""], BLANK)
        yield from (f"• {each.text}" for each in exhibit.takeaways_under(exhibit.titles[0]))
        others = ", ".join(each.form for each in made.exhibits[1:])
        yield from (
            quiet(exhibit.note),
            quiet(f"Form: {exhibit.form}." + (f" Also fitting: {others}." if others else "")),
        )
    yield from map(warning, made.remarks)

"""What an audit can write into the file: a comment, a fix, and the citations of all that is supported."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from addon import findings as checked
from addon.audit_wording import cited_as, label
from addon.audits import Report
from addon.citations import INLINE_CITATION, claim_of
from addon.edits import Cite, Fix, Reference, Span
from addon.findings import short_digest
from addon.living import Cited
from addon.marks import Comment
from addon.proposals import Proposer
from addon.workspace import Citation
from toolbox.checking.audit.findings import Correction, Finding, Place
from toolbox.checking.audit.statements import Statement
from toolbox.checking.results import Claim, Stance, Verdict
from toolbox.errors import TieoutError
from toolbox.text import tidy

_OWN_ANALYSIS = "Team analysis"
_NEVER_CITED = ("chart", "notes", "footnote")


@dataclass(frozen=True)
class Citable:
    place: Place
    citation: Citation


def comment_on(finding: Finding, report: Report) -> Comment:
    place, titles = finding.places[0], report.audit.titles
    sources = dict.fromkeys(cited_as(item, titles) for item in finding.evidence if item.stance != Stance.NEARBY)
    sentences = (
        f"{label(finding)}: “{tidy(place.wording)}”.",
        finding.message,
        f"Working: {finding.working}." if finding.working else "",
        f"See {'; '.join(sources)}." if sources else "",
    )
    return Comment(span=report.span(_commentable(place, report)), text=" ".join(filter(None, sentences)))


def fixes_for(finding: Finding, report: Report, proposer: Proposer) -> list[Citation]:
    """A source's figure is cited to that source, and one that follows from the file to the team's own analysis."""
    if finding.fix is None:
        raise TieoutError("no_fix", "Tieout has no figure to put in its place. Edit it yourself, then audit again.")
    if not finding.fix.evidence:
        return [_recalculated(finding, finding.fix, report, proposer.user)]
    place = finding.places[0]
    statement, claim = next(
        (statement, claim)
        for statement, check in report.checked
        for claim in check.claims
        if statement.block.id == place.block.id and statement.start + claim.start == place.start
    )
    return proposer.fix(_as_checked(statement, claim, report))


def citable(report: Report, proposer: Proposer, cited: Sequence[Cited]) -> list[Citable]:
    """The supported claims that have no citation standing, and no finding against them."""
    standing = {_spot(each.slide, each.span) for each in cited if each.span}
    in_file = {each.citation.cite.key for each in cited if each.standing}
    doubted = defaultdict(list)
    for place in (finding.places[0] for finding in report.open):
        doubted[place.block.id].append(place)
    # A proposer compares a claim with every citation that it is given.
    same_claim = defaultdict(list)
    for citation in proposer.citations:
        same_claim[_words(citation.claim)].append(citation)

    proposed: dict[str, Citable] = {}
    for statement, check in report.checked:
        block = statement.block
        if block.kind in _NEVER_CITED or any(_overlap(statement, place) for place in doubted[block.id]):
            continue
        for claim in (claim for claim in check.claims if claim.verdict == Verdict.SUPPORTED):
            finding = _as_checked(statement, claim, report)
            if _spot(block.slide, finding.span) not in standing:
                citation = replace(proposer, citations=same_claim[_words(finding.span.text)]).cite(finding)
                proposed.setdefault(citation.cite.key, Citable(statement, citation))
    return [each for key, each in proposed.items() if key not in in_file]


def _as_checked(statement: Statement, claim: Claim, report: Report) -> checked.Finding:
    """The claim as Check would have given it, so that it is cited and fixed in just the same way."""
    place = Place(block=statement.block, start=statement.start + claim.start, end=statement.start + claim.end)
    name = short_digest(report.audit.stamp, place.block.id)
    return checked.Finding(job=name, number=place.start, claim=claim, span=report.span(place))


def _recalculated(finding: Finding, fix: Correction, report: Report, user: str) -> Citation:
    wrong = fix.place
    claim = next((place for place in finding.places if _holds(place, wrong)), wrong)
    cite = Cite(
        key=short_digest(report.audit.stamp, wrong.block.id, wrong.start),
        span=report.span(claim),
        references=(Reference(title=_OWN_ANALYSIS, quote=finding.working or finding.message),),
        working=finding.working,
    )
    edit = Fix(cite=cite, start=wrong.start - claim.start, end=wrong.end - claim.start, replacement=fix.replacement)
    return Citation(
        edit=edit,
        claim=claim_of(edit),
        evidence=(),
        verdict=Verdict.UNCHECKED,
        basis="fixed",
        user=user,
        finding=finding.id,
    )


def _commentable(place: Place, report: Report) -> Place:
    """A chart's value can hold no comment, so its slide's title or its section's heading takes it."""
    chart = place.block
    if chart.kind != "chart":
        return place
    nearby = [block for block in report.audit.outline.blocks if block.slide == chart.slide and block.text.strip()]
    headings = [block for block in nearby if block.text == chart.context.heading]
    return Place.whole([*headings, *nearby, chart][0])


def _holds(outer: Place, inner: Place) -> bool:
    return outer.block.id == inner.block.id and outer.start <= inner.start and inner.end <= outer.end


def _overlap(one: Place, other: Place) -> bool:
    return one.start < other.end and other.start < one.end


def _spot(slide: int | None, span: Span) -> tuple[object, ...]:
    """The same for a claim in the snapshot and in the file as it now stands, whose block ids may have moved."""
    around = span.whereabouts
    return slide, _words(span.text), around and (around.cell, around.heading)


def _words(claim: str) -> str:
    return tidy(INLINE_CITATION.sub("", claim)).rstrip(".")

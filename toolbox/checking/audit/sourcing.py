"""Findings from checking a statement against the sources."""

from toolbox.checking.audit.findings import Correction, Finding, FindingKind, Place, Severity, identity
from toolbox.checking.audit.statements import Statement
from toolbox.checking.results import Check, Claim, Verdict
from toolbox.figures.amounts import find_amounts

_MEANINGS = {
    Verdict.CONTRADICTED: (FindingKind.CLAIM, Severity.WRONG),
    Verdict.DISPUTED: (FindingKind.CLAIM, Severity.DOUBTFUL),
    Verdict.PARTLY_SUPPORTED: (FindingKind.CLAIM, Severity.UNBACKED),
    Verdict.NOT_FOUND: (FindingKind.UNSOURCED, Severity.UNBACKED),
}


def findings_of(statement: Statement, check: Check) -> list[Finding]:
    """Nothing for a statement that is supported, or that could not be checked."""
    found = [_finding(statement, claim) for claim in check.claims if claim.verdict in _MEANINGS]
    return [finding for finding in found if statement.needs_source or _is_an_objection(finding)]


def _is_an_objection(finding: Finding) -> bool:
    """A rate worked out from rounded figures may differ by one in its last digit from the source's own."""
    amounts = [*find_amounts(finding.fix.place.text), *find_amounts(finding.fix.replacement)] if finding.fix else []
    if len(amounts) == 2 and abs(amounts[0].quantity.value - amounts[1].quantity.value) <= amounts[0].quantity.step:
        return False
    return finding.severity is not Severity.UNBACKED


def _finding(statement: Statement, claim: Claim) -> Finding:
    kind, severity = _MEANINGS[claim.verdict]
    place = Place(block=statement.block, start=statement.start + claim.start, end=statement.start + claim.end)
    return Finding(
        id=identity(kind, [place]),
        kind=kind,
        slide=place.block.slide,
        text=place.text,
        verdict=claim.verdict,
        message=claim.reason,
        severity=severity,
        places=(place,),
        fix=_correction(place, claim),
        working=next((part.working for part in claim.parts if part.verdict is claim.verdict and part.working), None),
        evidence=claim.evidence or claim.nearest,
    )


def _correction(place: Place, claim: Claim) -> Correction | None:
    fix = next((part.fix for part in claim.parts if part.fix), None)
    if not fix or place.block.kind == "chart":
        return None
    wrong = Place(block=place.block, start=place.start + fix.start, end=place.start + fix.end)
    return Correction(place=wrong, replacement=fix.replacement, evidence=fix.evidence)

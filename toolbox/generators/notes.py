"""What is structured, mapped, reviewed and put on slides."""

from toolbox.checking.results import Evidence
from toolbox.records import Record


class Note(Record):
    """An interview note, a bullet or an extracted item."""

    text: str
    source: str | None = None
    """Who said it or where it stood, where that is known. Counts of sources count distinct values of this."""
    evidence: tuple[Evidence, ...] = ()
    """Its citations, which travel with it. The user's own note needs none."""

"""What in a file is to be checked against the sources."""

from toolbox.checking.audit.findings import Place, digest
from toolbox.checking.blocks import Outline
from toolbox.checking.results import Context
from toolbox.checking.splitting import claim_spans, why_uncheckable


class Statement(Place):
    """A sentence, a bullet or a cell. Check it with `checker.check(statement.text, context=statement.context)`."""

    context: Context

    @property
    def digest(self) -> str:
        """Equal for statements that must get the same verdict from the same sources."""
        return digest(self.text, self.context.model_dump_json())


def statements_of(outline: Outline) -> list[Statement]:
    return [
        Statement(block=block, start=start, end=end, context=block.context)
        for block in (*outline.blocks, *outline.charts)
        if block.kind not in ("margin", "source_line", "heading")
        for start, end in claim_spans(block.text)
        if (block.context.row and any(map(str.isdigit, block.text))) or not why_uncheckable(block.text[start:end])
    ]

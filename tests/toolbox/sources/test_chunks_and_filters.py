import pytest

from tests.toolbox.checking.reports import html, table, text
from toolbox.sources.chunks import chunks_of, pieces_of
from toolbox.sources.filters import by_either, by_keyword, by_similarity
from toolbox.sources.source import Passage

HEADER = ("Depot", "2024", "2023")


def prose(count, start=0):
    return "".join(
        f"<p>Van {n} left the yard before dawn. It came back with crate {n} in the late afternoon.</p>"
        for n in range(start, start + count)
    )


def depots(count):
    return table(HEADER, *((f"Depot {n}", f"{n + 10}.5", f"{n + 20}.5") for n in range(count)))


def passages(*texts):
    return [Passage(text=each) for each in texts]


def test_rows_stand_between_the_passages_around_them():
    source = html(
        "a.html", "<h2>Depots</h2><p>Costs were as follows.</p>", depots(2), "<h2>Depot 0</h2><p>It is the oldest.</p>"
    )
    assert [piece.text for piece in pieces_of(source)] == [
        "Depots",
        "Costs were as follows.",
        "Depot 0 | 2024: 10.5 | 2023: 20.5",
        "Depot 1 | 2024: 11.5 | 2023: 21.5",
        "Depot 0",
        "It is the oldest.",
    ]
    assert all(piece.quote in source.text for piece in pieces_of(source))


def test_chunks_are_500_to_700_tokens_lose_nothing_and_end_with_a_paragraph(models):
    source = html("a.html", *(f"<h2>Week {n}</h2>{prose(9, 9 * n)}" for n in range(14)))
    chunks = chunks_of(source, models.embedder)
    counts = models.embedder.count_tokens([line for chunk in chunks for line in chunk.text.splitlines()])
    assert len(chunks) > 3 and sum(counts) == sum(chunk.tokens for chunk in chunks)
    assert all(500 <= chunk.tokens <= 700 for chunk in chunks[:-1])
    assert tuple(piece.passage for chunk in chunks for piece in chunk.pieces) == source.passages
    assert all(chunk.text.endswith("afternoon.") for chunk in chunks)
    assert chunks[1].headings == ("Week 2",)


def test_a_table_that_fits_is_never_parted(models):
    source = html("a.html", prose(20), "<h2>Costs</h2>", depots(20), prose(3))
    [holder] = [chunk for chunk in chunks_of(source, models.embedder) if any(piece.row for piece in chunk.pieces)]
    assert holder.pieces[0].text == "Costs"
    assert sum(piece.row is not None for piece in holder.pieces) == 20


def test_each_part_of_a_long_table_has_its_title_and_scale(models):
    chunks = chunks_of(html("a.html", "<h2>Costs</h2><p>Amounts are in millions.</p>", depots(120)), models.embedder)
    parts = [chunk for chunk in chunks if any(piece.row for piece in chunk.pieces)]
    assert len(parts) > 2 and sum(piece.row is not None for chunk in parts for piece in chunk.pieces) == 120
    assert all(chunk.tokens <= 700 and "Costs Amounts are in millions." in chunk.text for chunk in parts)


def test_a_sentence_longer_than_a_chunk_stays_whole(models):
    long = f"We sell {'apples and pears and ' * 10}plums."
    chunks = chunks_of(text(f"We are grocers. {long} We close at six."), models.embedder, shortest=10, longest=20)
    assert [chunk.text for chunk in chunks] == ["We are grocers.", long, "We close at six."]


@pytest.mark.parametrize(
    ("keyword", "kept"),
    [
        ("PRICE", [0]),
        ("supply chain", [1]),
        ("customer", [2]),
        ("4.5", [2]),
        ("5", []),
        ("rice", []),
        ("chain supply", []),
        (" .* ", []),
    ],
)
def test_keywords_match_whole_words_in_order(keyword, kept):
    things = passages("Prices rose.", "Supply-chain costs fell.", "We have 4.5 million customers.")
    assert by_keyword(things, [keyword]) == [things[number] for number in kept]


def test_similarity_keeps_the_top_twentieth_and_the_union_keeps_order(models):
    things = passages(*(f"Van {n} was repainted." for n in range(38)), "Wages went up.", "Salaries were raised.")
    assert by_similarity(things, "staff pay", models.embedder) == things[-2:]
    assert by_either(things, "staff pay", ["van 7", "wages"], models.embedder) == [things[7], *things[-2:]]
    assert by_similarity([], "staff pay", models.embedder) == []
    with pytest.raises(ValueError, match="at most 1"):
        by_similarity(things, "staff pay", models.embedder, share=5)


def test_the_end_of_a_long_chunk_counts(models):
    things = passages("Our offices are busy.", "The van was repainted blue. " * 100 + "\nSalaries were raised for all.")
    assert by_similarity(things, "staff pay", models.embedder) == things[1:]

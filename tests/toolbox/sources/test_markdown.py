from datetime import date

import pytest

from tests.toolbox.sources.making import read, rows, said

NOTES = """---
title: "Larkspur review"
date: 2024-09-02
---
# Services

We **now** serve [three markets](https://example.org/a).[^1] Sales were ~~$480~~ $840
million.

1. Repairs, at home
   or by post
   - [x] Descaling
2. Spares ![logo](logo.png)

## Results ($ million)

| | 2023 | 2024 |
|:--|--:|--:|
| **Revenue** | 5,990 | 6,708 |
| Parts \\| labour | | (12) |

[^1]: Without Japan.
"""


def test_front_matter_lists_and_tables():
    source = read(NOTES)
    assert (source.kind, source.title, source.published) == ("markdown", "Larkspur review", date(2024, 9, 2))
    assert [(p.text, p.role, p.depth) for p in source.passages] == [
        ("Services", "heading", 0),
        ("We now serve three markets.", "prose", 0),
        ("Sales were $840 million.", "prose", 0),
        ("Repairs, at home or by post", "item", 0),
        ("Descaling", "item", 1),
        ("Spares", "item", 0),
        ("Results ($ million)", "heading", 0),
        ("(1) Without Japan.", "prose", 0),
    ]
    assert rows(source) == {"Revenue": {"2023": "5,990", "2024": "6,708"}, "Parts | labour": {"2024": "(12)"}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(encoding):
    text = NOTES.replace("$", "£")
    assert read(text.replace("\n", "\r\n").encode(encoding)).passages == read(text).passages


def test_short_lines_stay_apart_and_signs_stay_with_their_figures():
    source = read("# Notes\nSales up 4%\nCosts flat\n\n> 50% of buyers return\n\n> Quoted words")
    assert said(source) == ["Notes", "Sales up 4%", "Costs flat", "> 50% of buyers return", "Quoted words"]


def test_plain_notes_have_nested_lists_too():
    source = read("Services\n- Repairs\n    - Descaling\n2) Spares\nThat is all.")
    assert source.kind == "text"
    assert [(p.role, p.depth) for p in source.passages] == [
        ("prose", 0), ("item", 0), ("item", 1), ("item", 0), ("prose", 0),
    ]  # fmt: skip


def test_a_number_sign_that_stands_for_the_word_opens_no_heading():
    assert "# of stores rose to 41." in said(read("Trading was brisk.\n\n# of stores rose to 41.\n", "notes.txt"))

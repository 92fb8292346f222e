"""Every form of exhibit, laid out with no host: nothing is lost, covered or drawn out of proportion."""

import io
from decimal import Decimal
from itertools import combinations

import pytest
from PIL import Image

from addon.core.editing.insertions import cites_of
from addon.layout import measuring
from addon.layout.drafts import ChartDraft, Patch, Stroke, TableDraft, TextDraft
from addon.layout.formulas import Calculator
from addon.layout.paints import ACCENT, BLACK, PANEL, WHITE
from addon.layout.picture import picture
from addon.layout.planning import plan
from addon.layout.plotting import PADDING, marks_of
from tests.addon.layout import exhibits as forms
from tests.addon.layout.sections import insertion
from tests.addon.layout.test_planning import READ, words


def drawn(section, kind, template="firm"):
    [draft] = plan([section], READ[template])
    return [mark for mark in marks_of(draft.body) if isinstance(mark, kind)]


def texts(marks):
    return [text for mark in marks if isinstance(mark, TextDraft) for text in words(mark)]


@pytest.mark.parametrize("template", READ.values(), ids=READ)
def test_each_takes_one_slide_on_which_nothing_covers_anything(template):
    sections = (*forms.FORMS[1:], *forms.AWKWARD)
    for section, draft in zip(sections, plan(sections, template), strict=True):
        own = [mark for mark in draft.marks if isinstance(mark, TextDraft)]
        boxes = [
            part.box.grown(-0.1, -0.1) for part in (draft.title, draft.subtitle, draft.body, draft.foot, *own) if part
        ]
        assert not any(one.touches(other) for one, other in combinations(boxes, 2)), section.title
        assert {line.text for line in section.takeaways} <= set(texts(own))
        for text in own:
            inside = text.box.grown(-template.insets.across, -template.insets.down)
            assert measuring.height(text.paragraphs, inside.width) <= inside.height + 0.01, section.title
        if hasattr(section.body, "kind"):
            marks = marks_of(draft.body)
            letters = [mark.box.grown(-PADDING - 1, -PADDING - 1) for mark in marks if isinstance(mark, TextDraft)]
            bars = [mark.box for mark in marks if isinstance(mark, Patch)]
            assert not any(one.touches(other) for one, other in combinations(letters, 2)), section.title
            assert all(box.lies_on(bar) for box in letters for bar in bars if box.touches(bar)), section.title
            assert all(box.lies_on(draft.body.box) for box in (*letters, *bars)), section.title


def test_totals_are_written_over_a_stack_and_not_drawn():
    bars = [bar.box for bar in drawn(forms.STACKED, Patch)]
    assert len(bars) == 9
    assert bars[3].height / bars[0].height == pytest.approx(344 / 96)
    assert {"640", "733", "Iberia", "Nordics"} <= set(texts(drawn(forms.STACKED, TextDraft)))


def test_only_the_marked_bar_has_the_accent_and_the_average_is_a_line():
    bars = drawn(forms.RANKED, Patch)
    assert [bar.paint == ACCENT for bar in bars] == [False, True, False, False, False, False]
    [average] = (stroke for stroke in drawn(forms.RANKED, Stroke) if stroke.is_dashed)
    assert (average.start.x - bars[0].box.left) / bars[0].box.width == pytest.approx(8 / 14.2)


@pytest.mark.parametrize(("template", "paint"), [("firm", WHITE), ("dark", BLACK)])
def test_a_figure_on_the_accent_can_be_read(template, paint):
    labels = {words(text)[0]: text.paragraphs[0].paint for text in drawn(forms.STACKED, TextDraft, template)}
    assert labels["161"] == paint


def test_a_bridge_crosses_zero():
    axis, *connectors = drawn(forms.CROSSING, Stroke)
    start, volume, *_ = sorted((bar.box for bar in drawn(forms.CROSSING, Patch)), key=lambda box: box.left)
    levels = [
        (axis.start.y - each.start.y) * 24 / start.height for each in sorted(connectors, key=lambda it: it.start.x)
    ]
    assert levels == pytest.approx([24, 32, -19, -31, 9, -11])
    assert volume.bottom == pytest.approx(start.top)
    assert len({bar.paint for bar in drawn(forms.CROSSING, Patch)}) == 3


def test_in_a_bridge_of_costs_a_rise_is_adverse():
    costs = forms.CROSSING.model_copy(update={"body": forms.CROSSING.body.model_copy(update={"is_a_cost": True})})
    _, rise, fall, *_ = (bar.paint for bar in sorted(drawn(costs, Patch), key=lambda bar: bar.box.left))
    assert (rise, fall) == (READ["firm"].layouts[0].palette.adverse, ACCENT)


@pytest.mark.parametrize("template", ["firm", "dark", "default"])
def test_a_bridge_that_starts_with_a_step_is_drawn_whatever_its_labels(template):
    first, second, *_, total = sorted(bar.box for bar in drawn(forms.FROM_NOTHING, Patch, template))
    assert (first.right, first.left) == pytest.approx((total.right, second.right))
    assert total.width / first.width == pytest.approx(3547 / 2370)
    assert {"−2,370", "+29", "−3,547"} <= set(texts(drawn(forms.FROM_NOTHING, TextDraft, template)))


@pytest.mark.parametrize("template", READ)
def test_the_marked_part_of_a_stack_has_all_its_figures(template):
    wanted = {f"{each.value:,}" for each in forms.WIDE_FIGURES.body.parts["Sweden"]}
    assert wanted <= set(texts(drawn(forms.WIDE_FIGURES, TextDraft, template)))


def test_a_thin_part_with_no_room_beside_it_has_its_figure_across_it():
    years = tuple(map(str, range(2017, 2025)))
    parts = {"Wind": "4100 " * 8, "Gas": "4400 " * 8, "Solar": "526 " * 8, "Coal": "5100 " * 8}
    section = forms.exhibit("Wind leads", "stacked", forms.several(years, "Wind", **parts))
    assert texts(drawn(section, TextDraft, "default")).count("526") == len(years)


def test_a_negative_sliver_is_labelled_under_the_axis_and_its_long_name_is_wrapped():
    [axis] = drawn(forms.SLIVERS, Stroke)
    tops = {tuple(words(each)): each.box.top + PADDING + 1 for each in drawn(forms.SLIVERS, TextDraft)}
    assert min(tops["−0.3",], tops["Unallocated items,", "eliminations and other"]) > axis.start.y


@pytest.mark.parametrize(("last", "is_level"), [("34 35 33", True), ("34 20 33", False)])
def test_shares_that_miss_100_only_by_rounding_stand_level(last, is_level):
    data = forms.several(forms.YEARS, None, "", "{}%", North="40 40 40", South="27 24 27", West=last)
    section = forms.exhibit("Mix", "shares", data)
    tops = sorted(bar.box.top for bar in drawn(section, Patch))
    assert (tops[2] - tops[0] < 0.01) == is_level
    assert texts(drawn(section, TextDraft)).count("40%") == 3


def test_a_wide_table_takes_the_whole_width_rather_than_small_type():
    header = ("Measure", "Antwerp", "Lille", "Eindhoven", "Cologne", "Liège", "Luxembourg")
    body = forms.NewTable(header=header, rows=[forms.peer("On-time delivery", "97.2% " * 6, 0)] * 4)
    [draft] = plan([forms.TABLE.model_copy(update={"body": body})], READ["firm"])
    beside = {mark.paragraphs[0].style.size for mark in draft.marks if isinstance(mark, TextDraft)}
    assert draft.body.rows[1][1][0].style.size >= max(14, *beside)


def panels(section, template):
    [draft] = plan([section], READ[template])
    return draft, [mark.box for mark in draft.marks if isinstance(mark, Patch) and mark.paint == PANEL]


@pytest.mark.parametrize("template", ["firm", "dark", "default"])
def test_one_takeaway_has_a_strip_under_the_body(template):
    draft, [panel] = panels(forms.TABLE.model_copy(update={"takeaways": forms.TAKEAWAYS[:1]}), template)
    assert panel.top > draft.body.box.bottom and panel.height < 70


@pytest.mark.parametrize("template", ["firm", "dark", "default"])
def test_tiles_are_filled_by_large_figures(template):
    body = forms.Tiles(tiles=[forms.Tile(figure=forms.line("€3,268m"), label="Revenue")] * 4)
    draft, [tile, *_] = panels(forms.NewSection(title="Headlines", body=body), template)
    text = next(mark for mark in draft.marks if isinstance(mark, TextDraft))
    assert text.paragraphs[0].style.size > 38
    assert measuring.height(text.paragraphs, tile.width) > tile.height / 2


def test_a_crowded_list_does_not_shrink_the_points_beside_quotations():
    crowded = forms.NewSection(title="Summary", body=forms.Bullets(lines=[forms.line("A finding " * 9)] * 12))
    alone, after = (plan([*before, forms.QUOTED], READ["firm"])[-1].body for before in ([], [crowded]))
    assert alone.paragraphs == after.paragraphs


def test_tiny_steps_keep_their_proportions_and_the_slide_says_that_the_totals_do_not():
    [draft] = plan([forms.TINY_STEPS], READ["firm"])
    small, large, _ = (bar.box.height for bar in drawn(forms.TINY_STEPS, Patch) if bar.paint == ACCENT)
    assert small > 30 and large / small == pytest.approx(15.6 / 6.5)
    assert words(draft.foot)[0] == "Note: The totals are cut short, so only the steps are to scale"


def test_the_notes_quote_a_row_once_and_every_line_beside_the_body():
    [draft] = plan([forms.STACKED], READ["firm"])
    assert sum("Iberia 96 124 161" in line for line in draft.notes) == 1
    assert all(f"Evidence for “{line.text}”" in draft.notes for line in forms.TAKEAWAYS)


def test_takeaways_too_long_for_a_panel_follow_on_a_slide_of_their_own():
    long = tuple(forms.line(f"Point {number}" + " goes on" * 45) for number in range(4))
    first, *others = plan([forms.COLUMNS.model_copy(update={"takeaways": long})], READ["firm"])
    assert isinstance(first.body, ChartDraft)
    assert [text for draft in others for text in words(draft.body)] == [line.text for line in long]


def test_a_chart_that_cannot_be_drawn_keeps_its_figures_and_its_growth():
    data = forms.row([f"Company {number}" for number in range(60)], "5 " * 60)
    drafts = plan([forms.exhibit("Many", "bar", data, (), growth=forms.line("CAGR: 0%"))], READ["firm"])
    assert all(isinstance(draft.body, TableDraft) for draft in drafts)
    assert texts(drafts[0].marks) == ["CAGR: 0%"]


@pytest.mark.parametrize(("name", "layout"), [("firm", "0"), ("default", "0"), ("dark", "2"), ("bare", None)])
def test_a_cover_is_on_the_title_layout_if_there_is_one(name, layout):
    [draft] = plan([forms.COVER], READ[name])
    assert (draft.layout.id, words(draft.title), words(draft.subtitle)) == (
        layout,
        [forms.COVER.title],
        [forms.COVER.subtitle],
    )
    assert not draft.title.box.touches(draft.subtitle.box)


def test_a_short_table_and_a_short_list_use_the_page():
    bare = [each.model_copy(update={"takeaways": (), "quotations": ()}) for each in (forms.TABLE, forms.QUOTED)]
    table, bullets = (draft.body for draft in plan(bare, READ["firm"]))
    assert table.box.height > 280
    assert measuring.height(bullets.paragraphs, bullets.box.width) > 180


def test_what_is_added_to_a_chart_moves_none_of_its_citations():
    bare = forms.exhibit("Bare", "bar", forms.COLUMNS.body.data, ())
    assert list(cites_of(insertion(bare))) == [(0, row, 1, 0) for row in range(3)]
    assert cites_of(insertion(bare)).items() < cites_of(insertion(forms.COLUMNS)).items()


def test_several_series_are_a_table_with_a_column_for_each():
    table = forms.TONES.body.as_table()
    assert table.header == ("", "Negative", "Mixed", "Positive", "Total")
    assert [[line.text for line in cell.lines] for cell in table.rows[2]] == [["Invoices"], ["1"], [], [], ["€1m"]]


@pytest.mark.parametrize("kind", ["bar", "ranked", "stacked", "shares", "line", "bridge"])
@pytest.mark.parametrize("values", ["0 0", "5", "-3 -8", "1e9 0.001"])
def test_odd_figures_are_drawn(kind, values):
    data = forms.row(forms.YEARS[: len(values.split())], values)
    [draft] = plan([forms.exhibit("Odd", kind, data, ())], READ["firm"])
    assert all(mark.box.lies_on(draft.body.box) for mark in marks_of(draft.body) if isinstance(mark, Patch))


@pytest.mark.parametrize("formula", ["=B2", "=9**9**9", "=VLOOKUP(C2)", "=C2/0", "=__import__('os')", "=1+"])
def test_a_formula_that_is_circular_or_unknown_is_refused(formula):
    with pytest.raises(ValueError, match="cannot be worked out"):
        Calculator({"B2": formula, "C2": Decimal(4)}.get).value("B2")


def test_the_picture_shows_the_slide_in_the_templates_colours():
    image = Image.open(io.BytesIO(picture(forms.STACKED, READ["dark"])))
    commonest = [colour for _, colour in sorted(image.getcolors(1 << 20), reverse=True)[:6]]
    assert (image.size, commonest[0]) == ((960, 540), (0x14, 0x16, 0x1F))
    assert (0xF2, 0xA5, 0x41) in commonest
    assert len({picture(section) for section in (forms.COVER, forms.TABLE, forms.TILES, forms.QUOTED)}) == 4

"""What the request itself adds to some data: which line it is about, and a name where the source's says nothing."""

import re
from dataclasses import replace

from toolbox.figures import vocabulary
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.data import Data
from toolbox.generators.exhibits.naming import as_asked, capitalised, says_nothing

_LONGEST_TOPIC = 3


def as_requested(data: Data, brief: Brief) -> Data:
    return replace(data, measure=_measure(data, brief), focus=_focus(data, brief))


def _measure(data: Data, brief: Brief) -> str:
    """The source's word stays in brackets, so that a reader sees what was added up: "Sales (net amount)"."""
    measure, topic = data.measure, as_asked(brief.topic)
    _, to, end = measure.partition(" to ")
    if data.is_a_walk and to and vocabulary.line_items(word.term for word in vocabulary.words(end)):
        return capitalised(end)  # "Revenue to operating profit" adds up to the profit.
    is_the_split = measure.casefold() == data.across.casefold()
    is_a_name = 0 < len(topic.split()) <= _LONGEST_TOPIC and not (brief.is_a_sentence or brief.nearest)
    if not (is_a_name and (says_nothing(measure) or is_the_split)):
        return measure
    return topic if is_the_split or measure.casefold() in topic.casefold() else f"{topic} ({measure.lower()})"


def _focus(data: Data, brief: Brief) -> str:
    """A claim is about the first line that it names. A list is about none, nor is a ranking about the client."""
    openings = {name: name.partition(" (")[0] for name in (*(line.name for line in data.lines), data.focus) if name}
    found = {name: re.search(rf"(?<!\w){re.escape(each)}", brief.text, re.I) for name, each in openings.items()}
    starts = {name: match.start() for name, match in found.items() if match}
    if data.are_measures or not data.focus:
        return data.focus
    if brief.is_a_claim:
        first = min(starts, key=starts.__getitem__, default=data.focus)
        return first if data.focus in starts or len(data.focus.split()) == 1 else data.focus
    is_one_of_a_list = len(set(starts.values())) > 1 and data.focus in starts
    is_unasked = brief.aim == "rank" and data.focus not in starts and openings[data.focus] != data.focus
    return "" if is_one_of_a_list or is_unasked else data.focus

"""Titles that say what was found. They repeat the notes' own words and counts, and infer nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from addon.core.wording import counted, in_quotes
from addon.features.slides.speech import noun_for
from addon.features.slides.storyline import unstopped
from toolbox.generators.architect.results import Structure, Theme
from toolbox.generators.notes.note import Note, sources_of
from toolbox.generators.series.reading import measure_asked
from toolbox.text.sentences import normalise

_LONGEST_ANSWER, _LONGEST_TITLE = 6, 20
"""In words."""
_MOST_NAMED = 3
_PLACED = re.compile(r"(?i)where (?:is|are) .+ (based|headquartered|located|registered|incorporated)\??")
_LISTED = re.compile(r"(?i)(?:what|which) (?:are the )?(?:main |key )?([a-z]+[^\Ws]s)\b(?: (?:does|do|are|of)\b.*)?\??")
_FOLLOWS_ON = re.compile(r"(\d%.*?|, at .*?), (?:to|against) .*")
_SAID = {"problem": "fault", "wish": "want more on", "praise": "praise"}


def of_themes(themes: Structure) -> str:
    """For the executive summary's title, from the themes that most sources raise. Empty if they have no names."""
    # The topic of a theme that the user has renamed may no longer be how they would put it.
    named = [theme for theme in themes.themes if theme.topic and theme.written_by != "user"]
    if not named or named[0] is not themes.themes[0]:
        return ""
    if named[0].tone == "duty":
        return f"the work is above all {_duties([theme for theme in named if theme.tone == 'duty'][:2])}"
    who = noun_for(themes.notes) if len(sources_of(themes.notes)) > 1 else "the notes"
    by_tone = {tone: [theme for theme in named if theme.tone == tone] for tone in _SAID}
    # The widest theme may be the one thing that is liked, so it is all the notes that decide what is mainly said.
    said = Counter[str](themes.tone_of(item) for theme in themes.themes for item in theme.items)
    first, *others = sorted(dict.fromkeys([named[0].tone, *_SAID]), key=lambda tone: -said[tone])
    if not by_tone.get(first):
        split = list(takewhile(lambda theme: theme.tone == "split", named[:2]))
        return f"{who} {'differ on' if split else 'dwell most on'} {_topics(split or named[:2])}"
    others = [tone for tone in others if by_tone.get(tone)]
    # Praise is the other side of the story, and so comes before a second kind of complaint.
    second = ["praise"] if "praise" in others else others[:1]
    clauses = [f"{who} mainly {_SAID[first]} {_topics(by_tone[first][:2])}"]
    clauses += (f"{_SAID[tone]} {_topics(by_tone[tone][:1])}" for tone in second)
    return (", but " if "praise" in (first, *second) else ", and ").join(clauses)


def of_small_themes(themes: Sequence[Theme]) -> str:
    if len(themes) <= _MOST_NAMED and all(theme.topic and theme.written_by != "user" for theme in themes):
        tones = {theme.tone == "duty" for theme in themes}
        if tones == {True}:
            return f"The work is also {_duties(themes)}"
        if tones == {False}:
            return f"A few notes also raise {joined([subject_of(theme) for theme in themes])}"
    return f"{len(themes)} further themes each rest on only one or two points"


def of_answers(question: str, answers: Sequence[tuple[str, Note]], asked: int) -> str:
    """Each answer comes with the name of its source. Empty if no short sentence sums them up."""
    said = {(name, normalise(note.text).casefold()): note.text for name, note in answers}
    short = [(name, text) for (name, _), text in said.items() if len(text.split()) <= _LONGEST_ANSWER]
    lengths = Counter(name for name, _ in said)
    if len(lengths) < len(said):
        title = _shared(question, said, asked) or _longest_list(question, lengths)
    else:
        title = _shared(question, said, asked) or (_each(question, short) if len(short) == len(said) else "")
    return title if len(title.split()) <= _LONGEST_TITLE else ""


def counting(question: str, answers: Sequence[tuple[str, Note]], asked: int) -> str:
    count = len({name.removesuffix("†") for name, _ in answers})
    return f"{count} of {counted(asked, 'source')} answer{'s' * (count == 1)} {in_quotes(question)}"


def in_brief(title: str) -> str:
    """Without the figure that only follows on from its first: "Revenue grew 7% a year from 2020"."""
    return _FOLLOWS_ON.sub(r"\1", title)


def name_of(theme: Theme) -> str:
    """For a bar or a column."""
    return unstopped(theme.topic if theme.topic and theme.written_by != "user" else theme.title)


def _shared(question: str, said: dict[tuple[str, str], str], asked: int) -> str:
    """The answer that more sources give than any other. Answers are alike only if their wording is."""
    (wording, count), *others = Counter(wording for _, wording in said).most_common(2)
    text = next(text for (_, own), text in said.items() if own == wording)
    if count < 2 or (others and others[0][1] == count) or len(text.split()) > _LONGEST_ANSWER:
        return ""
    if (placed := _PLACED.fullmatch(question)) and text[0].isupper():
        return f"{count} of {asked} are {placed[1]} in {text}"
    return f"{count} of {asked} sources answer {in_quotes(text)} to {in_quotes(question)}"


def _each(question: str, answers: Sequence[tuple[str, str]]) -> str:
    if len(answers) > _MOST_NAMED:
        return ""
    if (placed := _PLACED.fullmatch(question)) and all(text[0].isupper() for _, text in answers):
        (name, text), *others = answers
        return joined([f"{name} is {placed[1]} in {text}", *(f"{name} in {text}" for name, text in others)])
    measure = measure_asked(question)
    if question in measure or re.match(r"(?i)what (?:are|were) ", question):
        return ""
    return f"{measure} is given as {joined([f'{text} ({name})' for name, text in answers])}"


def _longest_list(question: str, lengths: Counter[str]) -> str:
    listed = _LISTED.fullmatch(question)
    (name, most), *others = lengths.most_common()
    if not listed or any("†" in each for each in lengths) or (others and others[0][1] == most):
        return ""
    fewer = f", and no other source more than {others[0][1]}" if others else ""
    return f"{name} lists {most} {listed[1].lower()}{fewer}"


def _duties(themes: Sequence[Theme]) -> str:
    return joined([f"to {theme.topic}" for theme in themes])


def _topics(themes: Sequence[Theme]) -> str:
    """Only the first, where "a and b and c" would hide which belong together."""
    topics = [subject_of(theme) for theme in themes]
    return topics[0] if any(" and " in topic for topic in topics) else joined(topics)


def subject_of(theme: Theme) -> str:
    """The theme's subject, with an article if its headline has one."""
    return f"the {theme.topic}" if f"the {theme.topic}".casefold() in theme.title.casefold() else theme.topic


def joined(parts: Sequence[str]) -> str:
    *others, last = parts
    comma = "," if any(" and " in part or "," in part for part in others) else ""
    return f"{', '.join(others)}{comma} and {last}" if others else last

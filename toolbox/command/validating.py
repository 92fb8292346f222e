"""Every proposal, whoever made it, is checked here against the forms, the file and what the user typed."""

import re
from collections.abc import Sequence

from toolbox.command import operations as ops
from toolbox.command.parts import Line, Paragraph
from toolbox.command.plans import Call, Plan, Setting
from toolbox.command.proposals import FORMS, Change, DeclinedError
from toolbox.command.replacing import occurrences, replacements
from toolbox.command.state import Listed, State, texts_of
from toolbox.command.wording import ACTIONS
from toolbox.sources.addresses import is_web_address, links_in
from toolbox.text import tidy

_LONGEST_TEXT, _MOST_COUNT, _MOST_OPTIONS = 2000, 50, 12
_LINK = re.compile(r"(?:\w+://|www\.)[^\s“”\"]*[^\s“”\"'.,;:)]", re.IGNORECASE)
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def validate(changes: Sequence[Change], state: State, request: str) -> Plan:
    """Raises `DeclinedError`. A plan with no preview would change nothing."""
    planner = _Planner(state, request)
    for change in dict.fromkeys(changes):
        planner.take(change)
    return planner.plan()


def no_such_part(state: State, what: str) -> DeclinedError:
    names = [state.named(number) for number in state.numbers]
    return DeclinedError(f"There is no {what}.", f"The file has {_options(names)}." if names else "The file is empty.")


def no_such_source(state: State, what: str) -> DeclinedError:
    names = [f"{number} “{each.title}”" for number, each in enumerate(state.sources, 1)]
    return DeclinedError(
        f"There is no {what}.", f"The sources are {_options(names)}." if names else "Add one under Sources."
    )


def _options(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_OPTIONS} more" if names[_MOST_OPTIONS:] else ""
    return ", ".join(names[:_MOST_OPTIONS]) + more


class _Planner:
    def __init__(self, state: State, request: str) -> None:
        self._state, self._request = state, request
        self._preview: list[str] = []
        self._rewrites: list[ops.Rewriting] = []
        self._placings: list[ops.Placing] = []
        self._deleted: list[int] = []
        self._settings: list[Setting] = []
        self._calls: list[Call] = []
        # What has been put after each part or paragraph, so that the next thing put there follows it.
        self._latest: dict[str | None, str] = {}

    def take(self, change: Change) -> None:
        self._check_form(change)
        self._check_text(change)
        match change.path.split("/")[1:]:
            case ["actions", name]:
                self._call(name, change)
            case ["sources" | "style", *rest]:
                self._setting(change, int(rest[0]) if rest else None)
            case ["selection"]:
                self._set_selection(tidy(change.value or ""))
            case ["parts", *rest] if change.op == "replace":
                self._replace(change, rest)
            case ["parts"]:
                self._add_part(change)
            case ["parts", number]:
                self._arrange(change, self._number(int(number)))
            case ["parts", number, "paragraphs", *rest]:
                self._paragraphs(change, self._number(int(number)), int(rest[0]) if rest else None)
            case ["parts", number, field]:
                self._set(field, self._number(int(number)), change.value or "")

    def plan(self) -> Plan:
        state = self._state
        deletions = [ops.DeletePart(part=state.part(number).id) for number in dict.fromkeys(self._deleted)]
        gone = {each.part for each in deletions}
        if deletions and len(gone) == len(state.parts):
            raise DeclinedError(f"That would delete every {state.kind}.", "Name the ones to delete.")
        touched = [*self._rewrites, *(each for each in self._placings if isinstance(each, ops.MovePart))]
        if any(each.part in gone and not isinstance(each, ops.ReplaceText) for each in touched):
            raise DeclinedError(f"That would both change and delete one {state.kind}.", "Ask for one or the other.")
        operations = (*_in_safe_order(self._rewrites), *self._placings, *deletions)
        if self._calls[1:] or (self._calls and (operations or self._settings)):
            raise DeclinedError("An action runs by itself, not with other changes.", "Ask for one, then the other.")
        if ops.applied(state.parts, operations) == list(state.parts) and not (self._settings or self._calls):
            return Plan(preview=())
        call = self._calls[0] if self._calls else None
        return Plan(preview=tuple(self._preview), operations=operations, settings=tuple(self._settings), call=call)

    def _check_form(self, change: Change) -> None:
        shape = re.sub(r"^/actions/\w+$", "/actions/NAME", re.sub(r"/[0-9]{1,9}(?=/|$)", "/N", change.path))
        form = next((each for each in FORMS if (each.op, each.path) == (change.op, shape)), None)
        if form is None or "/N/" in f"{change.path}/":
            valid = ", ".join(f"{each.op} {each.path}" for each in FORMS)
            raise DeclinedError(f"`{change.op} {change.path}` is not a change.", f"The changes are: {valid}.")
        given = change.model_dump(exclude_defaults=True).keys() - {"op", "path"}
        if not set(form.needs) <= given <= {*form.needs, *form.takes}:
            fields = f"It needs {list(form.needs)} and may have {list(form.takes)}."
            raise DeclinedError(f"`{change.op} {change.path}` has the wrong fields.", fields)

    def _check_text(self, change: Change) -> None:
        for text in (change.value or "", *change.lines):
            if len(text) > _LONGEST_TEXT or _UNWRITABLE.search(text):
                raise DeclinedError(
                    "That text cannot be written.", f"Give up to {_LONGEST_TEXT:,} ordinary characters."
                )
            is_known = change.path.endswith("/notes") and any(text.startswith(p.notes) for p in self._state.parts)
            for link in _LINK.findall(text) if change.path != "/sources" else ():
                if link not in self._request and not (is_known and any(link in p.notes for p in self._state.parts)):
                    raise DeclinedError("A command cannot add a link that you did not type.", "Type the link in full.")

    def _number(self, number: int) -> int:
        if number not in self._state.numbers:
            raise no_such_part(self._state, f"{self._state.kind} {number}")
        return number

    def _anchor(self, after: int | None) -> tuple[str | None, str]:
        """The id of the part to follow, and that place in words."""
        state = self._state
        if not after:
            return (state.parts[0].id if 0 in state.numbers else None), "at the start"
        return state.part(self._number(after)).id, f"after {state.named(after)}"

    def _arrange(self, change: Change, number: int) -> None:
        state, family = self._state, self._state.family(number)
        name = state.named(number) + (f", with its {len(family) - 1} subsection(s)," if family[1:] else "")
        if change.op == "remove":
            self._deleted += family
            self._preview.append(f"Delete {name.rstrip(',')}.")
            return
        if state.part(number).level is None:
            raise DeclinedError("The text before the first heading stays where it is.", "Give it a heading first.")
        after, place = self._anchor(change.after)
        if change.op == "copy":
            title = tidy(change.value or "") or None
            self._put_new(
                [
                    ops.DuplicatePart(part=state.part(n).id, after=after, title=title if n == number else None)
                    for n in family
                ]
            )
            self._preview.append(f"Put a copy of {name} {place}{f', titled “{title}”' if title else ''}.")
        elif change.after not in family:
            for each in family:
                self._placings.append(ops.MovePart(part=state.part(each).id, after=self._latest.get(after, after)))
                self._latest[after] = state.part(each).id
            self._preview.append(f"Move {name} to {place.replace('at the start', 'the start')}.")

    def _add_part(self, change: Change) -> None:
        state, title = self._state, tidy(change.value or "")
        after, place = self._anchor(change.after)
        # It is a sibling of what follows it, so that it takes over no subsections. A document's title has no siblings.
        following = (change.after or 0) + 1
        levels = [part.level for part in state.parts[1:] or state.parts if part.level is not None]
        level = state.part(following).level if following in state.numbers else min(levels, default=0)
        lines = tuple(Line(text=tidy(text)) for text in change.lines if tidy(text))
        self._put_new([ops.AddPart(after=after, title=title, lines=lines, level=level or 0)])
        self._preview.append(f"Add a {state.kind} {f'titled “{title}”' if title else 'with no title'} {place}.")
        self._preview += (f"Give it the bullet “{line.text}”." for line in lines)

    def _put_new(self, new: Sequence[ops.Placing]) -> None:
        """Each goes directly after its anchor, so those with one anchor are made last first."""
        earlier = (
            at for at, each in enumerate(self._placings) if each.after == new[0].after and each.op != "move_part"
        )
        at = next(earlier, len(self._placings))
        self._placings[at:at] = reversed(new)

    def _set(self, field: str, number: int, value: str) -> None:
        state, part = self._state, self._state.part(number)
        if field == "title":
            if part.level is None or not tidy(value):
                raise DeclinedError("A title needs a heading to stand in, and some words.", "Say what it should be.")
            self._rewrites.append(ops.SetTitle(part=part.id, title=tidy(value)))
            self._preview.append(f"Retitle {state.named(number)} to “{tidy(value)}”.")
        elif state.kind != "slide":
            raise DeclinedError("A document has no speaker notes.", "A command can add or remove its paragraphs.")
        elif value != part.notes:
            self._rewrites.append(ops.SetNotes(part=part.id, notes=value))
            whose = f"the speaker notes of {state.named(number)}"
            self._preview.append(f"Set {whose} to “{value}”." if value else f"Remove {whose}: “{part.notes}”")

    def _paragraph(self, number: int, at: int) -> Paragraph:
        paragraphs = self._state.part(number).paragraphs
        if not 1 <= at <= len(paragraphs):
            names = _options([f"{n} “{each.text}”" for n, each in enumerate(paragraphs, 1)]) or "none"
            raise DeclinedError(f"There is no paragraph {at} in {self._state.named(number)}.", f"It has {names}.")
        return paragraphs[at - 1]

    def _paragraphs(self, change: Change, number: int, at: int | None) -> None:
        part, name = self._state.part(number), self._state.named(number)
        after = len(part.paragraphs) if change.after is None else change.after
        anchor = self._paragraph(number, after) if after else None
        place = f"after “{anchor.text}”" if anchor else "at the top"
        if at is None:
            like = anchor or next(iter(part.paragraphs), Line(text=""))
            lines = tuple(Line(text=tidy(text), level=like.level) for text in change.lines if tidy(text))
            self._add_lines(part.id, anchor, lines)
            self._preview += (f"Add “{line.text}” to {name}, {place}." for line in lines)
            return
        old, text = self._paragraph(number, at), tidy(change.value or "")
        if change.op == "move":
            if after not in (at, at - 1):
                self._add_lines(part.id, anchor, (Line(text=old.text, level=old.level),))
                self._rewrites.append(ops.RemoveParagraph(part=part.id, paragraph=old.id))
                self._preview.append(
                    f"In {name}, retype “{old.text}” {place}, without its own formatting or citations."
                )
        elif text:
            self._rewrites.append(ops.ReplaceParagraph(part=part.id, paragraph=old.id, text=text))
            self._preview.append(f"In {name}, change “{old.text}” to “{text}”.")
        else:
            self._rewrites.append(ops.RemoveParagraph(part=part.id, paragraph=old.id))
            self._preview.append(f"Remove “{old.text}” from {name}.")

    def _add_lines(self, part: str, anchor: Paragraph | None, lines: tuple[Line, ...]) -> None:
        if lines:  # Each goes directly after its anchor, so the later are written first.
            self._rewrites.insert(0, ops.AddParagraphs(part=part, after=anchor.id if anchor else None, lines=lines))

    def _replace(self, change: Change, path: Sequence[str]) -> None:
        state, find, value = self._state, tidy(change.find or ""), tidy(change.value or "")
        numbers = [self._number(int(path[0]))] if path else list(state.numbers)
        found = False
        for number in numbers:
            part = state.part(number)
            texts = texts_of(part)
            if path[1:]:
                only = part.title_id if path[1] == "title" else self._paragraph(number, int(path[2])).id
                texts = {block: text for block, text in texts.items() if block == only}
            for block, text in texts.items():
                found |= self._replace_in(number, block, text, replacements(text, find, value))
            if not path and occurrences(part.notes, find):
                found = True
                self._set("notes", number, _with(part.notes, replacements(part.notes, find, value)))
        if not found:
            where = state.named(numbers[0]) if path else "the file"
            raise DeclinedError(f"“{find}” is not in {where}.", "Give the words as they stand, in quotation marks.")

    def _replace_in(self, number: int, block: str, text: str, found: Sequence[tuple[int, int, str]]) -> bool:
        part = self._state.part(number).id
        self._rewrites += (ops.ReplaceText(part=part, paragraph=block, start=s, end=e, text=new) for s, e, new in found)
        if found:
            self._preview.append(f"In {self._state.kind} {number}, change “{text}” to “{_with(text, found)}”.")
        return bool(found)

    def _set_selection(self, value: str) -> None:
        state = self._state
        if len(state.selection) != 1 or not (numbers := state.selected_parts()):
            raise DeclinedError("The selection is not within one paragraph.", "Select the words to change.")
        (chosen,) = state.selection
        text = texts_of(state.part(numbers[0]))[chosen.block]
        self._replace_in(numbers[0], chosen.block, text, [(chosen.start, chosen.end, value)])

    def _source(self, number: int) -> Listed:
        if not 1 <= number <= len(self._state.sources):
            raise no_such_source(self._state, f"source {number}")
        return self._state.sources[number - 1]

    def _setting(self, change: Change, number: int | None) -> None:
        value = tidy(change.value or "")
        if change.path == "/style":
            if value not in ("short", "full"):
                raise DeclinedError(f"There is no citation style “{value}”.", "The styles are short and full.")
            if value != self._state.style:
                self._settings.append(Setting(kind="style", value=value))
                self._preview.append(f"Use the {value} citation style. Earlier citations change when you rebuild them.")
        elif number is None:
            typed = {link for word in self._request.split() for link in links_in(word.strip('"“”?!'))}
            if value not in typed or not is_web_address(value):
                raise DeclinedError("A command can add only a web link that you typed.", "Type the link in full.")
            if all(each.address != value for each in self._state.sources):
                self._settings.append(Setting(kind="add_source", value=value))
                self._preview.append(f"Fetch {value} and add it to the sources.")
        elif change.op == "remove":
            source = self._source(number)
            self._settings.append(Setting(kind="remove_source", source=source.id))
            self._preview.append(f"Remove the source “{source.title}”. Citations already in the file stay.")
        elif value != ((source := self._source(number)).alias or ""):
            self._settings.append(Setting(kind="alias", source=source.id, value=value))
            how = f"confidential, and cite it as “{value}”" if value else "no longer confidential"
            self._preview.append(f"Mark “{source.title}” as {how}.")

    def _call(self, name: str, change: Change) -> None:
        state = self._state
        if name not in ACTIONS:
            raise DeclinedError(f"There is no action `{name}`.", f"The actions are: {', '.join(ACTIONS)}.")
        if change.count is not None and not 1 <= change.count <= _MOST_COUNT:
            raise DeclinedError(f"Tieout cannot make {change.count}.", f"Ask for 1 to {_MOST_COUNT}.")
        numbers = [each for number in change.parts for each in state.family(self._number(number))]
        sources = [self._source(number) for number in change.sources]
        self._calls.append(
            Call(
                action=name,
                parts=tuple(state.part(number).id for number in numbers),
                sources=tuple(each.id for each in sources),
                count=change.count,
                text=tidy(change.value or ""),
            )
        )
        what = ", ".join([*map(state.named, change.parts), *(f"“{each.title}”" for each in sources)])
        self._preview.append(f"{ACTIONS[name].meaning}{f': {what}' if what else ''}.")


def _with(text: str, found: Sequence[tuple[int, int, str]]) -> str:
    for start, end, new in reversed(found):
        text = text[:start] + new + text[end:]
    return text


def _in_safe_order(rewrites: Sequence[ops.Rewriting]) -> list[ops.Rewriting]:
    """Additions come before their anchors can go, and replacements last first. No text may be changed twice."""
    additions = [each for each in rewrites if isinstance(each, ops.AddParagraphs)]
    stretches = sorted((each for each in rewrites if isinstance(each, ops.ReplaceText)), key=lambda each: -each.start)
    wholes = [each for each in rewrites if not isinstance(each, ops.AddParagraphs | ops.ReplaceText)]
    targets = [getattr(each, "paragraph", (each.op, each.part)) for each in wholes]
    reached: dict[str, int] = {}
    clashes = len(set(targets)) < len(targets)
    for each in stretches:
        clashes |= each.paragraph in targets or each.end > reached.get(each.paragraph, each.end)
        reached[each.paragraph] = each.start
    if clashes:
        raise DeclinedError("That would change the same text twice.", "Ask for one change, then the other.")
    return [*additions, *stretches, *wholes]

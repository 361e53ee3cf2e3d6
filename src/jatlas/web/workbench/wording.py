"""Notices and errors in the words of the screens: buttons, pages and kinds of file."""

import re

from jatlas.errors import JatlasError
from jatlas.notices import Notice, Wording
from jatlas.web.forms import Field
from jatlas.web.workbench import fields, ways
from jatlas.web.workbench.projects import KINDS

_FIELDS = (*ways.FIELDS, *fields.READING, *fields.METHODS, *fields.LAYERS, fields.AS_PUBLISHED, fields.MAPPED)
_LABELS = {each.name: each for each in (*_FIELDS, Field("where", "Only some journals"))}
_PAGES = {"inspect": "Check", "build": "Build", "catalog": "Subjects", "evaluate": "Studies", "rename": "Map"}

ADVICE = {
    "Give it without an option": "Give it with <records>",
    "Give it to <catalog()> or <evaluate()>": "Give it with <subjects>",
    "Give them to <catalog()> or <evaluate()>": "Add it on <catalog()>",
    "Give the whole folder to <update()>": "Build the atlas again on <build()>",
    "Give it to <build()> with": "Give it with",
    "that column in <journals>": "that column in <facts>",
    "such values in <journals>": "such values in <facts>",
    "Choose another with <layer>": "Choose another layer",
    "Name exports or their folder, or give <editors> or <layer>": "Add exports, boards or a network on <files()>",
    'The table "records" of <inspect()>': "<inspect()>",
    'The table "skipped" of <inspect()>': "<inspect()>",
}
"""What is done another way on the screens. Each is the library's own text, word for word."""

_MOVED = "again once you have moved that atlas out of the project’s folder"
TERMINAL_WORDS = {
    "Check the options": "Change its kind on the page “Files”",
    "Build into another folder": f"Build {_MOVED}",
    "build into another folder": f"build {_MOVED}",
    "Correct it, or unset it": "Correct it, or leave it empty",
    ways.EMAIL: f"“{ways.ADDRESS.label}”",
    **dict.fromkeys(ways.KEYS.values(), f"“{ways.KEY.label}”"),
}
"""Where the library speaks of a terminal without marking the place."""

_PLACE = re.compile(r"\b(?:with|in) <(\w+)(\(\))?>")
_OTHER_ROLE = re.compile(r" Or ask for <role \w+>\.")


class _Buttons(Wording):
    def __call__(self, sentence: str) -> str:
        sentence = _PLACE.sub(_placed, _OTHER_ROLE.sub("", _replaced(sentence, ADVICE)))
        return re.sub(r"(^|\. )the page", r"\1The page", super().__call__(sentence))


def said(told: JatlasError | Notice) -> str:
    return _replaced(told.worded(BUTTONS), TERMINAL_WORDS)


def _replaced(text: str, phrases: dict[str, str]) -> str:
    for phrase, words in phrases.items():
        text = text.replace(phrase, words)
    return text


def _placed(found: re.Match[str]) -> str:
    """One does a thing "with" an option, but "on" a page, and adds a file "as" its kind."""
    name, is_page = found.groups()
    if is_page:
        return f"on <{name}()>"
    if name == "thesaurus":
        return "under “Correct journals and people” on <inspect()>"
    return f"as “{KINDS[name]}” on <files()>" if name in KINDS else found[0]


def _option(name: str, value: str | None) -> str:
    if name in KINDS:
        return f"a file of the kind “{KINDS[name]}”"
    field = _LABELS.get(name, Field(name, name.replace("_", " ").capitalize()))
    return f"“{field.label}”" + ("" if value in (None, "True") else f" set to “{field.choices.get(value, value)}”")


def _action(name: str) -> str:
    return f"the page “{_PAGES.get(name, 'Files')}”"


BUTTONS = _Buttons(_option, _action)

"""Notices and errors for a site's readers, who can change neither the atlas nor its tables."""

import re

from jatlas.notices import Notice, Wording

_CONTROLS = {"where": "the filters", "text": "the text", "n": "“n”", "layer": "“layer”"}


class _ForReaders(Wording):
    def __call__(self, text: str) -> str:
        return super().__call__(" ".join(filter(_can_be_followed, re.split(r"(?<=\.) ", text))))


def _can_be_followed(sentence: str) -> bool:
    return "()>" not in sentence and _CONTROLS.keys() >= set(Notice("advice", "", sentence).options)


FOR_READERS = _ForReaders(option=lambda name, value: _CONTROLS[name], action=str)

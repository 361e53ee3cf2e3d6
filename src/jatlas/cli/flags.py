"""What the command calls the options and actions that notices and errors name."""

from jatlas.notices import Wording


def _flag(name: str, value: str | None) -> str:
    flag = f"--{name.replace('_', '-')}"
    return flag if value in (None, "True") else f"{flag} {value}"


FLAGS = Wording(option=_flag, action=lambda name: f"`jatlas {name.replace('_', ' ')}`")
_OF_UPDATE = {"editors", "citations", "usage", "layer", "journals", "thesaurus", "scheduler"}
UPDATE_FLAGS = Wording(
    option=lambda name, value: _flag(name, value) + ("" if name in _OF_UPDATE else " in a new `jatlas build`"),
    action=FLAGS.action,
)
"""An update keeps the atlas's settings, and has no flags for them."""

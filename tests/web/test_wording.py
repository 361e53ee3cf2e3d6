import pytest

from jatlas.web.workbench.wording import ADVICE, TERMINAL_WORDS
from tests.test_notices import OUTSIDE_CLI, sentences


@pytest.fixture(scope="module")
def library():
    return [text for path in OUTSIDE_CLI if "workbench" not in path.parts for text in sentences(path)]


@pytest.mark.parametrize("phrase", [phrase for phrase in ADVICE | TERMINAL_WORDS if " " in phrase])
def test_each_phrase_that_the_screens_reword_is_still_said(library, phrase):
    assert any(phrase in text for text in library)

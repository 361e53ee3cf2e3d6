import pytest
from jinja2 import DictLoader, Environment

from jatlas.report.compiled_templates import CompiledTemplates


@pytest.fixture
def module(tmp_path):
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "page.py").write_text("one way")
    return tmp_path / "page.py"


def page(module, text="{{ word }}", **options):
    environment = Environment(loader=DictLoader({"page": text}), bytecode_cache=CompiledTemplates(module), **options)
    return environment.get_template("page").render(word="<b>")


def test_a_template_is_compiled_once(module, monkeypatch):
    page(module)
    monkeypatch.delattr(Environment, "compile")
    assert page(module) == "<b>"


def test_a_changed_template_or_set_up_is_compiled_again(module):
    page(module)
    assert page(module, "{{ word }}!") == "<b>!"
    module.write_text("another way")
    assert page(module, "{{ word }}!", autoescape=True) == "&lt;b&gt;!"


def test_a_damaged_or_missing_cache_does_no_harm(module):
    page(module)
    [kept] = (module.parent / "__pycache__").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert page(module) == "<b>"
    kept.unlink()
    kept.parent.rmdir()
    assert page(module) == "<b>"

"""Whatever is wrong with Numba's cache, a kernel gives its result."""

import importlib.util
import random
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import caching

import jatlas

KERNEL = "from jatlas.runtime.compiling import kernel\n\n@kernel()\ndef square(x):\n    return x * x\n"


@pytest.fixture
def module(tmp_path):
    (tmp_path / "squares.py").write_text(KERNEL)
    return tmp_path / "squares.py"


def compilations(module):
    """Import it anew, as another process would."""
    spec = importlib.util.spec_from_file_location("squares", module)
    spec.loader.exec_module(imported := importlib.util.module_from_spec(spec))
    assert imported.square(7) == 49
    return sum(imported.square.stats.cache_misses.values())


def flipped(content):
    changed = bytearray(content)
    for place in random.Random(0).sample(range(len(content) // 3, 2 * len(content) // 3), 20):
        changed[place] ^= 0xFF
    return bytes(changed)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("harm", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: bytes(len(b)), flipped])
def test_a_damaged_cache_costs_one_compilation(module, suffix, harm):
    assert [compilations(module), compilations(module)] == [1, 0]
    (file,) = module.parent.rglob(f"*.{suffix}")
    file.write_bytes(harm(file.read_bytes()))
    assert [compilations(module), compilations(module)] == [1, 0]


def test_a_cache_whose_files_cannot_be_replaced_costs_a_compilation_each_time(module):
    compilations(module)
    for file in [*module.parent.rglob("*.nb?")]:
        file.unlink()
        file.mkdir()
    assert [compilations(module), compilations(module)] == [1, 1]


def test_without_any_folder_to_write_to_it_compiles_each_time(module, monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert [compilations(module), compilations(module)] == [1, 1]


def test_a_kernel_follows_the_kernels_and_numbers_that_it_imports(module):
    caller = KERNEL.replace("def square", "def total").replace("x * x", "square(x) + EXTRA")
    (module.parent / "totals.py").write_text(f"from squares import square\nfrom extras import EXTRA\n{caller}")

    def total(kernel, extra):
        module.write_text(kernel)
        (module.parent / "extras.py").write_text(f"EXTRA = {extra}")
        line = [sys.executable, "-B", "-c", "import totals; print(totals.total(7))"]
        return int(subprocess.check_output(line, cwd=module.parent))

    assert [total(KERNEL, 1), total(KERNEL, 2), total(KERNEL.replace("x * x", "x"), 2)] == [50, 51, 9]


def test_threads_can_load_kernels_while_another_is_loading_numba():
    package = Path(jatlas.__file__).parent
    kernels = [".".join(path.relative_to(package).with_suffix("").parts) for path in package.rglob("*_kernel.py")]
    program = f"""
import sys, time, jatlas.layers.text.search
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
pool = ThreadPoolExecutor(30)
first = pool.submit(import_module, "numba")
while "numba" not in sys.modules:
    time.sleep(0.001)
print(len([*pool.map(import_module, {[f"jatlas.{name}" for name in kernels]}), first.result()]))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(kernels) + 1 > 5

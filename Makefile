# Each target sets up the environment that it needs. Choose another interpreter with: make PYTHON=python3.13 test
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint reference check-installation

demo: .venv/installed
	$(BIN)/jatlas demo

# Many tests start the command anew, which is slow without compiled files.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m pytest -n 2 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

reference: .venv/installed
	$(BIN)/python -m scripts.make_reference

check-installation:
	$(PYTHON) scripts/check_installation.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("jatlas needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/installed

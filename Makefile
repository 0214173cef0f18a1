PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint reference bench

demo: .venv/.installed
	$(BIN)/campaign demo

test: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist loadgroup

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/.installed
	$(BIN)/python -m tests.compatibility.surface
	for name in bolt-action fallout-factions malifaux; do \
		$(BIN)/campaign rules $$name --format markdown > docs/reference/$$name.md || exit; \
	done

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

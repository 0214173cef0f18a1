PYTHON ?= python3
KILLS ?= 1000
SEED ?= 1
PORT ?= 8000
MID_PLAY := demo/bolt-action/mid-play.db
BIN := .venv/bin

LOWEST := .venv/lowest

.PHONY: demo serve test test-slow test-lowest test-pgbouncer simulation wine lint reference bench

demo: .venv/.installed
	$(BIN)/campaign demo

serve: .venv/.installed-web
	@tour=$$($(BIN)/campaign demo --rules bolt-action 2>&1) || { echo "$$tour"; exit 1; }
	@for player in Baker Wolfpack; do \
		link=$$($(BIN)/campaign invite $(MID_PLAY) $$player --url http://127.0.0.1:$(PORT)) || exit; \
		echo "$$player's link: $$link"; \
	done
	@$(BIN)/campaign serve $(MID_PLAY) --port $(PORT)

# Without bytecode, each worker and each command that a test starts compiles all of the source.
test: .venv/.installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist loadgroup -m slow

test-lowest:
	$(PYTHON) -m venv $(LOWEST)
	$(PYTHON) -m tests.lower_bounds > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check \
		--constraint $(LOWEST)/constraints.txt --editable ".[dev]"
	$(LOWEST)/bin/pytest -n auto --dist loadgroup

test-pgbouncer: .venv/.installed-dev
	$(BIN)/pytest -n auto --pgbouncer tests/ledger/store

simulation: .venv/.installed-dev
	$(BIN)/python -m tests.ledger.store.simulation $(KILLS) $(SEED)

wine: .venv/.installed-dev
	tests/wine/run

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: .venv/.installed
	$(BIN)/python -m tests.compatibility.surface
	$(BIN)/python -m tests.library_reference
	for name in bolt-action custom fallout-factions malifaux; do \
		$(BIN)/campaign rules $$name --format markdown > docs/reference/$$name.md || exit; \
	done

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.installed-web: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[web]"
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@

BIN := .venv/bin
# The tests start hundreds of programs, and each would compile whatever has changed again.
unexport PYTHONDONTWRITEBYTECODE
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test browsers fuzz release-check lint format bench zip windows docs messages screenshots

demo: .venv/.installed
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh docs/demo.sh

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

browsers: .venv/.dev
	$(if $(DISPLAY),,xvfb-run --auto-servernum) $(BIN)/pytest -rP tests/old_phones/other_browsers.py

fuzz: .venv/.dev
	PAPAYOO_FUZZ="--max-examples 100 $(FUZZ)" $(BIN)/pytest -s tests/api/test_spec.py -k schemathesis

release-check: .venv/.dev
	$(BIN)/pytest tests/releases/before_releasing.py

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix --select I
	$(BIN)/ruff format

bench: .venv/.dev
	$(PIP) --editable ".[bench]"
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.importing
	$(BIN)/python -m benchmarks.possible_totals
	$(BIN)/python -m benchmarks.seating
	$(BIN)/python -m benchmarks.ratings
	$(BIN)/python -m benchmarks.title_race

zip: .venv/.installed
	$(BIN)/python packaging/bundle/build.py

windows: .venv/.dev
	sh packaging/bundle/wine.sh $(BIN)/python
	PAPAYOO_TESTS_MAY_SKIP=no $(BIN)/pytest tests/windows/under_wine.py

docs: .venv/.installed
	$(BIN)/python -m papayoo_league.api
	$(BIN)/python -m papayoo_league.presentation.access_words
	$(BIN)/python -m papayoo_cli.reference > docs/commands.md

screenshots: .venv/.dev
	PAPAYOO_TESTS_MAY_SKIP=no unshare --map-root-user --net $(BIN)/pytest tests/web/screenshots.py

messages: .venv/.dev
	$(BIN)/python -m papayoo_league.i18n

# Checked on every run, but only written when the environment has to be made afresh.
.venv/pyvenv.cfg: FORCE
	@sh make-venv.sh "$(PYTHON)"

FORCE:

.venv/.installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable .
	$(BIN)/python -m compileall -q papayoo_league cli
	touch $@

.venv/.dev: .venv/.installed
	$(PIP) --editable ".[dev]"
	touch $@

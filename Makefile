PYTHON ?= python3
BIN := .venv/bin

.PHONY: play serve test check check-google benchmarks messages words pictures saved requirements

play: .venv/game
	@$(BIN)/python run.py $(ARGS)

serve: .venv/game
	@$(BIN)/python run.py serve $(ARGS)

# In parallel. ARGS="-n 0" runs in one process.
test: .venv/tools
	$(BIN)/pytest -n auto $(ARGS)

check: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Tries what the game assumes of Google on a real spreadsheet: make check-google SCRATCH=URL
check-google: .venv/tools
	@test -n "$(SCRATCH)" || { echo "Name a scratch spreadsheet: make check-google SCRATCH=URL" >&2; exit 1; }
	$(BIN)/pytest tests/integration/sheets/test_google_contract.py --scratch-sheet "$(SCRATCH)"

benchmarks: .venv/tools
	PYTHONPATH=src $(BIN)/python -m benchmarks $(ARGS)

# ARGS="list de" shows what is left to translate, and ARGS="add de FILE" adds it.
messages: .venv/tools
	PYTHONPATH=src $(BIN)/python -m tools.messages $(ARGS)

# Needs Debian's scowl, hunspell-es and hunspell-fr-comprehensive. ARGS="es" builds one language.
words: .venv/game
	$(BIN)/python -m pip install -q -e ".[words]"
	PYTHONPATH=src $(BIN)/python -m tools.build_words $(ARGS)

# Needs Graphviz and Chromium.
pictures: .venv/tools
	dot -Tpng docs/flowchart.dot -o docs/flowchart.png
	PYTHONPATH=src $(BIN)/python -m tools.build_icons
	PYTHONPATH=src $(BIN)/python -m tools.take_pictures

# Needs PostgreSQL.
saved: .venv/tools
	PYTHONPATH=src $(BIN)/python -m tools.save_databases

requirements: .venv/tools
	$(BIN)/uv pip compile -q --universal --python-version 3.15 --upgrade --custom-compile-command "make requirements" \
		pyproject.toml -o requirements.txt

# A new .python-version replaces an environment that an older Python created.
.venv/made: .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
		{ echo "Word Arcade needs Python 3.15 or later: install one, or name it, as in make PYTHON=python3.15" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv
	@touch $@

.venv/game: requirements.txt .venv/made
	$(BIN)/python -m pip install -q -r requirements.txt
	@touch $@

.venv/tools: .venv/game pyproject.toml
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@

PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
INSTALLED := .venv/installed
NODE_INSTALLED := node_modules/.package-lock.json

.PHONY: run test check check-python check-javascript bench docs pictures openapi lock postgres

# Serve with the demo data. More options go in ARGS: make run ARGS="--host 0.0.0.0"
run: $(if $(LETOPIS_DATABASE_URL),$(INSTALLED),postgres)
	$(BIN)/letopis serve --demo $(ARGS)

test: postgres
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: check-python check-javascript

check-python: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-javascript: $(NODE_INSTALLED)
	npm run --silent check

bench: postgres
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(INSTALLED)
	$(BIN)/python scripts/mission_pages.py
	$(BIN)/python scripts/mission_format.py

# The README's pictures, and the tutorial's, which its test takes on the way.
pictures: postgres
	$(BIN)/python -m scripts.readme_pictures
	TUTORIAL_PICTURES=docs/tutorial $(BIN)/pytest tests/web/test_tutorial.py

openapi: $(INSTALLED)
	$(BIN)/python -m letopis.api.openapi > openapi/openapi.json

# Pins every dependency for every platform, keeping the pins that still fit. To move them: make lock ARGS=--upgrade
lock:
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--quiet --no-header --no-annotate --output-file requirements.txt $(ARGS)

postgres: $(INSTALLED)
	@$(BIN)/python -c 'from letopis.store.programs import installations; raise SystemExit(not any(installations()))' \
		|| sh scripts/install.sh postgres

$(INSTALLED): pyproject.toml requirements.txt
	@test -n "$(PYTHON)" || { echo "Letopis needs Python 3.11 or later. Name one with PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || sh scripts/install.sh debian $(notdir $(PYTHON))-venv
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --requirement requirements.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	$(BIN)/python -m compileall -q service
	@touch $@

$(NODE_INSTALLED): package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js 18 or later, with npm." >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund

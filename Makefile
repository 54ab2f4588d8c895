PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test check bench docs openapi lock postgres typescript

# Serve with the demo data. More options go in ARGS: make run ARGS="--host 0.0.0.0"
run: $(if $(LETOPIS_DATABASE_URL),$(INSTALLED),postgres)
	$(BIN)/letopis serve --demo $(ARGS)

test: postgres
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: postgres
	$(BIN)/python -m benchmarks $(ARGS)

docs: $(INSTALLED)
	$(BIN)/python scripts/mission_pages.py

openapi: $(INSTALLED)
	$(BIN)/python -m letopis.api.openapi > openapi/openapi.json

# What the test of the generated TypeScript types needs. Without it that test is skipped.
typescript:
	cd tests/contract/typescript && npm ci --ignore-scripts --no-audit --no-fund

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

PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: install run test test-slow test-team lint messages bench

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Itsugoro needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps -e .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

# make run ARGS="--port 8001"
run: .venv/installed
	@exec $(BIN)/itsugoro serve $(ARGS)

test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

# Faults, upgrades, and real proxies, spreadsheets and other browsers.
test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(ARGS)

# These use no database, or start the servers that they need in either suite.
SAME_IN_A_TEAM := tests/learning tests/annotator/exchange/readers tests/annotator/jobs/test_broker.py \
	$(addprefix tests/annotator/site/,test_packaging.py test_restore.py)

# The app's tests again, on a PostgreSQL and a Redis that the tests start.
test-team: .venv/installed-dev
	TEST_SETUP=team $(PYTEST) $(addprefix --ignore=,$(SAME_IN_A_TEAM)) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The compiled files are committed, so that users do not.
messages: .venv/installed
	for domain in django djangojs; do \
		$(BIN)/itsugoro makemessages -l ja -d $$domain --no-location --no-obsolete --no-wrap; done
	cd annotator && ../$(BIN)/itsugoro compilemessages

# Apart from the tests' packages, since scikit-learn loads pandas wherever it finds it.
.venv-bench/installed: requirements.txt requirements-team.txt requirements-dev.txt pyproject.toml
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet -r requirements-team.txt -c requirements-dev.txt \
		playwright psutil pytest requests
	@touch $@

# make bench ARGS="corpus.csv". The code is compiled first, as it is by an installation.
bench: .venv-bench/installed
	.venv-bench/bin/python -m compileall -q annotator learning
	.venv-bench/bin/python -m benchmarks.speed $(ARGS)

# Every target sets up what it needs. Prerequisites: Python 3.11+ and a C compiler.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# The requirements listed under the given keys of pyproject.toml.
requirements = $$($(BIN)/python -c \
	'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))$(1))')

HEADERS := $(shell find sokoban -name '*.pxd')
COMPILED_SOURCES := setup.py $(HEADERS) $(wildcard $(HEADERS:.pxd=.py)) \
	$(shell grep -rl --include='*.py' cython.cimports sokoban)

.PHONY: demo play test lint build clean

demo: build
	$(BIN)/sokoban solve starter --time-limit 60

play: build
	$(BIN)/sokoban play

test: $(VENV)/.dev build
	$(BIN)/python -m pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@# This finds calls that only Unix has.
	$(BIN)/mypy --platform win32 sokoban viewer

# A make of its own, because this one would not notice that installing has just built.
build: $(VENV)/.installed
	@$(MAKE) --silent $(VENV)/.built

clean:
	rm -rf build dist *.egg-info $(VENV)/.installed $(VENV)/.built
	find sokoban \( -name '*.so' -o -name '*.pyd' \) -delete

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Python 3.11 or later is needed. Name one: make PYTHON=python3.12' >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

# Installing compiles everything. The build tools go into the environment, for later rebuilds.
$(VENV)/.installed: pyproject.toml $(VENV)/.created
	@echo 'Installing and compiling the solver; this takes a minute or two.'
	@$(PIP) $(call requirements,["build-system"]["requires"])
	@$(PIP) --no-build-isolation --editable .
	@touch $@ $(VENV)/.built

$(VENV)/.built: $(COMPILED_SOURCES)
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# Installing `.[dev]` instead would compile everything again.
$(VENV)/.dev: $(VENV)/.installed
	@echo 'Installing the development tools.'
	@$(PIP) $(call requirements,["project"]["optional-dependencies"]["dev"])
	@touch $@

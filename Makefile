PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-embeddings lint scores

demo: $(VENV)/installed
	@$(BIN)/python examples/demo.py
	@echo "To run these, first: source $(BIN)/activate"

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q --numprocesses auto --dist loadfile

# The extra is kept beside the environment, since installing it changes what every search finds.
test-embeddings: $(VENV)/installed-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade --target $(VENV)/embeddings \
		huggingface-hub onnxruntime tokenizers
	PYTHONPATH=$(VENV)/embeddings $(BIN)/python -m pytest -q tests/topics -k "minilm or model"

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

scores: $(VENV)/installed
	$(BIN)/python benchmarks/floors.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ontocrawl needs Python 3.11 or later; name one with: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/installed

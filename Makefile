PYTHON ?= python3
EXTRAS ?= dev,dask
ARGS ?= corpus=telugu model=svm_rbf
BIN := .venv/bin
INSTALLED := .venv/installed-$(EXTRAS)

.PHONY: run test install lock

run: .venv/installed
	$(BIN)/python -m indic_exp $(ARGS)

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto

install: $(INSTALLED)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	@touch $@

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[$(EXTRAS)]"
	@touch $@ .venv/installed

# Needs uv. Leaves out the GPU libraries, which PyTorch pins itself.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --extra dask --extra encoders -c constraints.txt pyproject.toml \
		| grep -vE '^(nvidia|cuda|triton)' > constraints.new
	mv constraints.new constraints.txt

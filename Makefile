PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
CONDA := $(shell command -v micromamba || command -v conda)
export PATH := $(BIN):$(PATH)

.PHONY: demo test lint setup

demo: setup
	@echo '1. Writing out the Python language reference'
	@$(BIN)/python assets/export_reference.py output/python-reference
	@echo '2. Tagging and indexing it'
	@$(BIN)/spacy-mwe index output/python-reference -o output/index
	@echo '3. Writing the review page'
	@$(BIN)/spacy-mwe review output/index -o output/review.html
	@echo '4. The top terms:'
	@echo
	@$(BIN)/spacy-mwe discover output/index --top 25
	@echo
	@echo 'To review the candidates, open this page in a browser: $(abspath output/review.html)'

test: setup
	$(BIN)/python -m pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: $(VENV)/.package $(VENV)/.model

$(VENV)/.package: setup.cfg
	@echo 'Installing into $(VENV), which takes a minute or two'
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@

$(VENV)/.model: | $(VENV)/.package
ifeq ($(CONDA),)
	@$(BIN)/python -m spacy download --quiet en_core_web_sm
else
	@rm -rf $(VENV)/conda
	@$(CONDA) create --yes --quiet --prefix $(abspath $(VENV))/conda --no-deps --override-channels \
		--channel conda-forge 'spacy-model-en_core_web_sm=3.8'
	@find $(VENV)/conda -maxdepth 4 -type d -name 'en_core_web_sm*' -prune -exec cp -R {} \
		"$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')" ';'
	@rm -rf $(VENV)/conda
endif
	@$(BIN)/python -c 'import en_core_web_sm'
	@touch $@

# Each target makes the environment that it needs. `demo` installs no torch.
PYTHON ?= python3
LIGHT := .venv-demo/bin
FULL := .venv/bin
# The folder with the outside data: see docs/training.md.
DATA ?= ../shared/data

.PHONY: demo test lint bench model twin

demo: $(LIGHT)/installed
	$(LIGHT)/cernita glossary examples -o build/glossary.html

test: $(FULL)/installed
	$(FULL)/pytest

lint: $(FULL)/installed
	$(FULL)/ruff check .
	$(FULL)/ruff format --check .
	$(FULL)/mypy
	$(FULL)/lint-imports

bench: $(FULL)/installed
	$(FULL)/pip install --quiet --editable '.[bench]'
	$(FULL)/python benchmarks/speed.py $(DATA) $(SECTIONS)
ifndef SECTIONS
	$(FULL)/python benchmarks/clustering.py
	$(FULL)/python benchmarks/front_ends.py $(DATA)
	$(FULL)/python benchmarks/review.py
endif

model: $(FULL)/installed
	$(FULL)/python recipe/rebuild.py $(DATA)
	$(FULL)/python recipe/rebuild_concepts.py $(DATA)

twin: $(FULL)/installed
	$(FULL)/python recipe/rebuild.py $(DATA) --twin
	$(FULL)/python recipe/rebuild_concepts.py $(DATA) --twin

$(LIGHT)/installed: pyproject.toml
	$(PYTHON) -m venv $(dir $(LIGHT))
	$(LIGHT)/pip install --quiet --editable .
	touch $@

$(FULL)/installed: pyproject.toml
	$(PYTHON) -m venv $(dir $(FULL))
	$(FULL)/pip install --quiet --editable '.[train,plot,ray,serve,spacy,dev]'
	touch $@

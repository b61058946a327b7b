PYTHON ?= python3
BIN := .venv/bin
PEERS := _build/peers

# Each command installs only what it needs into .venv, at the versions in requirements.txt.
PINS := .venv/pins.txt
SITE := .venv/installed-site
STUDY := .venv/installed-study
ALL := .venv/installed
INSTALL := $(BIN)/pip install --quiet --constraint $(PINS)

# Every pin has a wheel for each of these platforms, with each of these versions of Python.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin \
	x86_64-pc-windows-msvc
PYTHONS := 3.11 3.12 3.13 3.14 3.15
DRAFT := _build/requirements.txt

# The tests that start no kernel, build no site and are not marked slow.
QUICK := -m "not slow" --ignore tests/browser --ignore tests/course tests lectures_lib publishing

.PHONY: book quick test bench lint start refresh requirements clean

book: $(SITE)
	$(BIN)/jupyter-book build . --warningiserror --keep-going --quiet
	@echo "Open $(CURDIR)/_build/html/index.html"

quick: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --quiet --numprocesses 2 --dist worksteal $(QUICK)

test: lint book .venv/installed-nbgrader
	$(BIN)/pytest --numprocesses 2 --dist loadscope --nbval book tests lectures_lib publishing

# One part alone: make bench PARTS=lab
bench: $(ALL) $(PEERS)/installed _build/voiage/installed
	@$(BIN)/python -m benchmarks $(PEERS)/bin/python $(PARTS)

lint: $(ALL)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

start: $(STUDY)
	$(BIN)/lectures start

refresh: $(STUDY)
	$(BIN)/lectures refresh

$(PINS): requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	grep -v '^-e' requirements.txt > $@

$(SITE): $(PINS)
	$(BIN)/python publishing/site_requirements.py > .venv/site.txt
	$(INSTALL) --requirement .venv/site.txt
	$(INSTALL) --no-deps --editable .
	touch $@

$(STUDY): $(PINS)
	$(INSTALL) --editable .
	touch $@

$(ALL): $(PINS)
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@ $(SITE) $(STUDY)

.venv/installed-nbgrader: $(ALL) tests/requirements.txt
	$(BIN)/pip install --quiet --requirement tests/requirements.txt
	touch $@

$(PEERS)/installed: benchmarks/requirements.txt
	test -x $(PEERS)/bin/pip || $(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --requirement benchmarks/requirements.txt
	touch $@

_build/voiage/installed: benchmarks/voiage.txt
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

# Needs uv on the PATH. The pins fork by Python version: NumPy for 3.11 has no wheel for the newest.
# The new pins replace the old only if no student would need a compiler to install them.
requirements:
	mkdir -p _build
	grep -v '^-e' requirements.txt > $(DRAFT)
	uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make requirements" --output-file $(DRAFT)
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		echo "Looking for wheels: $$platform, Python $$python"; \
		uv pip compile $(DRAFT) --quiet --only-binary :all: \
			--python-platform $$platform --python-version $$python > /dev/null || exit 1; \
	done; done
	echo "-e ." | cat $(DRAFT) - > requirements.txt

clean:
	rm -rf _build

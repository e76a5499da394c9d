# Each target makes its own virtual environment: Python 3.11 or later and make are enough.
PYTHON ?= python3
RUN := .venv-run
DEV := .venv
INSTALL := -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo table test bench browser lint lint-js docs screenshot clean

demo: $(RUN)/.ready
	@$(RUN)/bin/python -m engine demo

table: $(RUN)/.ready
	@$(RUN)/bin/python -m engine serve $(ARGS)

test: $(DEV)/.ready
	$(DEV)/bin/python -m pytest -n auto $(ARGS)

bench: $(DEV)/.ready
	@$(DEV)/bin/python -m benchmarks $(ARGS)

browser: $(DEV)/.ready
	$(DEV)/bin/python -m playwright install $(ARGS) chromium

lint: $(DEV)/.ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/mypy examples/skirmish/skirmish
	$(DEV)/bin/lint-imports

lint-js:
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

docs: $(DEV)/.ready
	$(DEV)/bin/python -m docs.generate

screenshot: $(DEV)/.ready
	$(DEV)/bin/python -m docs.screenshot

clean:
	rm -rf $(RUN) $(DEV) build dist *.egg-info

$(RUN)/.ready: TARGET := .
$(DEV)/.ready: TARGET := .[dev]
$(RUN)/.ready $(DEV)/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Refight needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Installing into $(@D) ..." >&2
	@$(PYTHON) -m venv $(@D)
	@$(@D)/bin/python $(INSTALL) --editable '$(TARGET)'
	@touch $@

# The everyday commands; CMake does the building. Further targets are in mk/.
#
#   make            build/sayso and the libraries
#   make demo       analyse the example story
#   make test       all tests; also test-c, -cli, -browser, -python, -packages and -engine
#   make sanitize   the C and command-line tests under AddressSanitizer and UBSan
#   make lint       clang-format, ruff, mypy and clang-tidy; `make format` mends what it can
#   make install    into PREFIX; `make deb` and `make wheel` build packages in dist/

PYTHON ?= python3
PREFIX ?= /usr/local
DATA ?= ../shared/data
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
VENV ?= .venv
CONDA ?= micromamba
export PYTHON

SAYSO := build/sayso
BIN := $(VENV)/bin
PYTEST := $(BIN)/python -m pytest -q
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
# spaCy's models are not on PyPI.
CONDA_CREATE = $(CONDA) create --quiet --yes --channel conda-forge --prefix
NEWS = $(DATA)/news-allsides.jsonl.gz
PARALLEL := --numprocesses $(JOBS) --dist loadfile
C_FILES = $(shell find $(wildcard bench examples fuzz include lang packaging src tests train) -name '*.[ch]')
PYTHON_FILES = $(shell find $(wildcard bench eval fuzz packaging python scripts) -name '*.py')

# $(call configure,FOLDER,OPTIONS): a folder keeps the generator that it was made with.
configure = cmake -S . -B $(1) $(if $(wildcard $(1)/CMakeCache.txt),,-G Ninja) $(2) \
	--log-level=WARNING >/dev/null
compile = cmake --build $(1) --parallel $(JOBS)

define test_c
ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error
endef

define test_cli
SAYSO=$(abspath $(1))/sayso $(PYTEST) $(PARALLEL) tests/cli
$(BIN)/python eval/run_cases.py $(1)/sayso tests/cases/*.jsonl
endef

.PHONY: all configured demo venv test test-build test-c test-cli test-browser test-python \
	test-packages test-engine sanitize lint format screenshot install deb wheel clean
.NOTPARALLEL:
.DELETE_ON_ERROR:

all: configured
	@$(call compile,build) --target sayso sayso_shared manual

configured:
	@scripts/install-packages.sh build
	@test -f build/build.ninja || $(call configure,build)

demo: all
	@echo
	$(SAYSO) extract --quiet --date 2024-03-14 examples/ferry.txt
	@echo
	@echo "Next: $(SAYSO) check examples/ferry.txt, or $(SAYSO) serve for all of it in a browser."

venv: $(VENV)/ready

$(VENV)/ready: requirements-dev.txt
	@scripts/install-packages.sh test
	@echo "Installing the Python packages of $< into $(VENV)"
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP_INSTALL) --no-compile --requirement $<
	@touch $@

test: test-c test-cli test-browser test-python test-packages test-engine

# CMake takes up the launcher in a new folder only, so nothing that `make` built is built again.
test-build:
	@scripts/install-packages.sh build test
	@CMAKE_C_COMPILER_LAUNCHER=$(CURDIR)/scripts/cached-cc.sh $(call configure,build,-DSAYSO_TESTS=ON)
	$(call compile,build)

test-c: test-build
	$(call test_c,build)

test-cli: test-build venv
	$(call test_cli,build)

test-browser: test-build venv
	$(PYTEST) tests/browser

test-python: test-build build/python venv
	PYTHONPATH=$(CURDIR)/build/python $(PYTEST) $(PARALLEL) tests/python

test-packages: test-build venv
	$(PYTEST) tests/packages

test-engine: test-build bridge venv
	$(PYTEST) tests/cross tests/train

# Their usual exit status is that of `check` with findings, which tests accept.
sanitize: export ASAN_OPTIONS = exitcode=70
sanitize: export UBSAN_OPTIONS = exitcode=70:print_stacktrace=1
sanitize: venv
	@scripts/install-packages.sh build test
	@$(call configure,build/sanitize,-DSAYSO_TESTS=ON -DSAYSO_SANITIZE=ON)
	$(call compile,build/sanitize)
	$(call test_c,build/sanitize)
	$(call test_cli,build/sanitize)

lint: venv
	@scripts/install-packages.sh build test lint
	@$(call configure,build/lint,-DSAYSO_TESTS=ON)
	@$(call compile,build/lint) --target lang
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@echo mypy; $(BIN)/mypy $(PYTHON_FILES) && $(BIN)/mypy --package train
	@echo clang-tidy; scripts/tidy.sh build/lint $(JOBS) $(filter %.c,$(C_FILES))

format: venv
	@echo clang-format; clang-format -i $(C_FILES)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The README's picture of the report.
screenshot: all venv
	$(BIN)/python scripts/screenshot.py $(SAYSO) docs/images/report.png

# The Python package as a wheel holds it, for use with PYTHONPATH.
.PHONY: build/python
build/python: all
	@$(call compile,build) --target sayso_python
	@rm -rf $@ && mkdir -p $@ && cp -R python/sayso $@/
	@cmake --install build --component python --prefix $@ >/dev/null

install: all
	cmake --install build --prefix $(PREFIX)

deb: all
	@command -v dpkg-shlibdeps file >/dev/null || scripts/install-packages.sh test
	cpack --config build/CPackConfig.cmake -B build/deb
	@mkdir -p dist && mv build/deb/*.deb dist/

wheel: venv
	@scripts/install-packages.sh build
	$(BIN)/python packaging/build_wheel.py dist

clean:
	rm -rf build dist

include mk/accuracy.mk mk/bench.mk mk/fuzz.mk mk/train.mk

# make fuzz [FUZZ_SECONDS=120] [FUZZ_TARGETS="html warc"]: see docs/fuzzing.md.
FUZZ_SECONDS ?= 120
FUZZ_TARGETS ?=
FUZZ_CC ?= clang

.PHONY: fuzz
fuzz:
	@scripts/install-packages.sh build
	@command -v $(FUZZ_CC) >/dev/null || \
		{ echo "make fuzz needs clang and libFuzzer (Debian: clang libclang-rt-dev)" >&2; exit 1; }
	@cmake -S fuzz -B build/fuzz -G Ninja -DCMAKE_C_COMPILER=$(FUZZ_CC) --log-level=WARNING >/dev/null
	@$(call compile,build/fuzz)
	@$(PYTHON) fuzz/run.py build/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

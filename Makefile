# Each target first installs whatever it lacks.

# rustup's folder reaches PATH only at the next login.
export PATH := $(PATH):$(or $(CARGO_HOME),$(HOME)/.cargo)/bin

TENON := cargo run --locked --package tenon-generator --
PRESETS := $(wildcard presets/*)

.PHONY: demo test lint generate check bless setup fetch
.NOTPARALLEL:

demo: generate ## Generates the PyTorch crate, and runs a program on it.
	cargo run --locked --package tenon-test-pytorch --bin pytorch-demo

test: fetch ## Runs every test, and then the memory checks.
	cargo test --locked --workspace
	scripts/valgrind

lint: fetch
	cargo fmt --all --check
	scripts/python pytorch -m ruff check --no-cache tests
	scripts/python pytorch -m ruff format --no-cache --check tests
	cargo clippy --locked --workspace --all-targets -- -D warnings

generate: setup ## Rewrites generated/ from the presets.
	$(TENON) generate $(PRESETS)

check: setup ## Fails if generated/ is not what the presets give.
	$(TENON) check $(PRESETS)

bless: setup ## Accepts the generator's current output as the golden files.
	TENON_BLESS=1 cargo test --locked --package tenon-generator --test golden

fetch: setup
	$(TENON) fetch $(PRESETS)

setup:
	@scripts/setup

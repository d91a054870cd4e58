# Each target first installs whatever it lacks.

# rustup's folder reaches PATH only at the next login.
export PATH := $(PATH):$(or $(CARGO_HOME),$(HOME)/.cargo)/bin

TENON := cargo run --locked --package tenon-generator --
PRESETS := $(wildcard presets/*)
# The generated crates hold no tests, and are built and linted as what the others depend on.
WORKSPACE := --locked --workspace $(PRESETS:presets/%=--exclude tenon-%)
PEERS := --manifest-path bench/peers/Cargo.toml

.PHONY: demo test lint generate check bless bench setup fetch
.NOTPARALLEL:

demo: setup ## Generates the PyTorch crate, and runs a program on it.
	$(TENON) generate presets/pytorch
	cargo run --locked --package tenon-test-pytorch --bin pytorch-demo

test: fetch ## Runs every test, and then the memory checks.
	cargo test $(WORKSPACE)
	scripts/valgrind

lint: fetch
	cargo fmt --all --check
	cargo fmt $(PEERS) --check
	rustfmt --edition 2024 --check presets/*/ext/mod.rs
	scripts/python pytorch -m ruff check --no-cache tests
	scripts/python pytorch -m ruff format --no-cache --check tests
	cargo clippy $(WORKSPACE) --all-targets -- -D warnings
	cargo clippy --locked $(PEERS) --target-dir target --all-features --features tch/doc-only -- -D warnings

generate: setup ## Rewrites generated/ from the presets.
	$(TENON) generate $(PRESETS)

check: setup ## Fails if generated/ is not what the presets give.
	$(TENON) check $(PRESETS)

bless: setup ## Accepts the generator's current output as the golden files.
	TENON_BLESS=1 cargo test --locked --package tenon-generator --test golden

bench: setup ## Measures Tenon beside C++ and its peers. ONLY="calls copies builds generation" picks parts.
	cargo build --locked --release --package tenon-generator --package tenon-bench
	$(or $(CARGO_TARGET_DIR),target)/release/tenon-bench $(ONLY)

fetch: setup
	$(TENON) fetch $(PRESETS)

setup:
	@scripts/setup

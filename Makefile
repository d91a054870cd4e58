# `make help` lists the targets. Each first installs whatever it lacks.

# rustup's folder reaches PATH only at the next login.
export PATH := $(PATH):$(or $(CARGO_HOME),$(HOME)/.cargo)/bin

TENON := cargo run --locked --package tenon-generator --
# The presets whose crates are checked in, and those that are generated from what the machine has installed.
PRESETS := presets/cuda presets/pytorch presets/tensorflow
INSTALLED := presets/opencv tests/first-programs/rocksdb tests/first-programs/z3
PEERS := --manifest-path bench/peers/Cargo.toml
PROGRAMS := --manifest-path tests/first-programs/Cargo.toml
DEMO := --manifest-path demo/Cargo.toml

# The packages that need a vendor's SDK. Every other member of the workspace is in `make test` and `make lint`.
VENDOR_PACKAGES := tenon-bench $(addprefix tenon-test-,cuda install pytorch tensorflow together)
# The one test outside them that needs an SDK. It is in generator/tests/cli.
VENDOR_TEST := libraries::comments_can_be_turned_on_for_the_pytorch_preset

# Those that need qemu, which are there too.
EMULATED_TESTS := targets::emulated::
# What runs under qemu. CI sets it to the first alone, and `make test-full` adds the second.
CASES ?= tenon-cases language-tests
LIBCXX := CXX=clang++-22 CXXFLAGS='-stdlib=libc++ -fuse-ld=lld'
# These link Debian's libraries, which are built against libstdc++. So `make test` leaves them out with libc++.
LIBSTDCXX_PACKAGES := $(if $(findstring -stdlib=libc++,$(CXX) $(CXXFLAGS)),tenon-test-libraries protobuf-tests)

# The generated crates hold no tests, and are built and linted as what the others depend on.
WORKSPACE := --locked --workspace $(PRESETS:presets/%=--exclude tenon-%)
WITHOUT_SDK := $(WORKSPACE) $(VENDOR_PACKAGES:%=--exclude %) $(LIBSTDCXX_PACKAGES:%=--exclude %)
WITH_SDK := --locked $(VENDOR_PACKAGES:%=--package %)

.PHONY: help demo demo-pytorch test test-vendors test-programs test-full audit lint lint-all generate check bless bench
.PHONY: test-aarch64 test-libcxx test-libcxx-cases test-oldest-rust format-check demo-crate fetch setup setup-test
.NOTPARALLEL:

help: ## Lists these targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile

demo: ## Binds TinyXML-2 from its installed header, and runs a program on it.
	@scripts/setup demo
	@demo/run

demo-pytorch: setup ## Generates the PyTorch crate, and runs a program on it.
	$(TENON) generate presets/pytorch
	cargo run --locked --package tenon-test-pytorch --bin pytorch-demo

test: setup-test demo-crate ## Runs the tests that need no vendor's SDK, and the memory checks.
	cargo test $(WITHOUT_SDK) -- --skip $(VENDOR_TEST) --skip $(EMULATED_TESTS)
	scripts/valgrind $(WITHOUT_SDK) --test behaviour --test language --test messages
	cargo run --quiet $(DEMO) >demo/printed.txt
	diff --unified demo/expected.txt demo/printed.txt

test-aarch64: ## Runs the C++ cases and the language's tests for aarch64, under qemu.
	@scripts/setup aarch64
	scripts/cargo-aarch64 test --locked $(CASES:%=--package %)
	cargo test $(WITHOUT_SDK) --test cli -- $(EMULATED_TESTS)

test-libcxx: ## Runs `make test` with clang, libc++ and lld.
	@scripts/setup libcxx
	$(LIBCXX) $(MAKE) test

test-libcxx-cases: ## Runs only the C++ cases with them.
	@scripts/setup libcxx
	$(LIBCXX) cargo test --locked --package tenon-cases

test-oldest-rust: setup-test demo-crate ## Checks Tenon and a generated crate with the oldest Rust that they claim.
	scripts/oldest-rust check --locked --package tenon-generator
	scripts/oldest-rust check $(DEMO)

test-vendors: fetch ## Runs the tests of the PyTorch, TensorFlow and CUDA crates.
	cargo test $(WITHOUT_SDK) --test cli -- $(VENDOR_TEST)
	cargo test $(WITH_SDK)

test-programs: setup ## Binds OpenCV, RocksDB and Z3 as installed, runs their first programs, and audits OpenCV.
	$(TENON) generate $(INSTALLED)
	cp Cargo.lock tests/first-programs/Cargo.lock
	cargo clippy $(PROGRAMS) --all-targets -- -D warnings
	cargo test $(PROGRAMS)
	cargo run $(PROGRAMS) --example shapes -- target/shapes.png
	$(TENON) audit presets/opencv --seed 1 --dir target/audit/opencv

# Each audit compiles its crate, on one core. So they run side by side, in folders of their own. The longer one has
# the first claim on the cores, and builds where tests/install has, which saves compiling most dependencies again.
AUDIT = $(TENON) audit presets/$(1) --seed 1 --sample 100 --dir target/audit/$(1)
audit: fetch ## Audits a seeded sample of the PyTorch and TensorFlow crates.
	mkdir -p target/alone target/audit/pytorch
	test -e target/audit/pytorch/cargo.d || ln -s ../../alone target/audit/pytorch/cargo.d
	nice $(call AUDIT,tensorflow) & $(call AUDIT,pytorch); status=$$?; wait $$! && exit $$status

test-full: ## Runs all that CI does, and then the slow checks that it does not.
	.ci/run
	$(MAKE) test-aarch64 CASES=language-tests
	$(MAKE) test-libcxx
	scripts/emulate-vendors
	scripts/upgrade

lint: setup-test format-check demo-crate ## Checks the format of all Rust, and runs clippy on what needs no vendor's SDK.
	cargo clippy $(WITHOUT_SDK) --all-targets -- -D warnings
	cargo clippy $(DEMO) -- -D warnings

# This does not depend on `lint`: with other packages selected, cargo would build the generator for clippy twice.
lint-all: setup format-check demo-crate fetch ## Lints all code, the vendors' crates and their tests too.
	scripts/python pytorch -m ruff check --no-cache tests
	scripts/python pytorch -m ruff format --no-cache --check tests
	cargo clippy $(WORKSPACE) --all-targets --features tenon-test-pytorch/cuda,tenon-test-pytorch/internals -- -D warnings
	cargo clippy $(DEMO) -- -D warnings
	cargo clippy --locked $(PEERS) --target-dir target --all-features --features tch/doc-only -- -D warnings

generate: setup ## Rewrites generated/ from the presets.
	$(TENON) generate $(PRESETS)

check: setup ## Fails if generated/ is not what the presets give.
	$(TENON) check $(PRESETS)

bless: setup-test ## Accepts the generator's current output as the golden files.
	TENON_BLESS=1 cargo test $(WITHOUT_SDK) --test golden

bench: setup ## Measures Tenon beside C++ and its peers. ONLY="calls copies tokens builds generation regeneration" picks parts.
	cargo build --locked --release --package tenon-generator --package tenon-bench
	$(or $(CARGO_TARGET_DIR),target)/release/tenon-bench $(ONLY)

format-check:
	cargo fmt --all --check
	cargo fmt $(PEERS) --check
	rustfmt --edition 2024 --check presets/*/ext/mod.rs demo/src/main.rs tests/first-programs/*/*.rs tests/first-programs/tests/*/main.rs

demo-crate:
	$(TENON) generate demo/tinyxml2
	cp Cargo.lock demo/Cargo.lock

fetch: setup
	$(TENON) fetch $(PRESETS)

setup:
	@scripts/setup

setup-test:
	@scripts/setup test

name: Release

# A tag releases. Started by hand, it does all but upload.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    # Prebuilt shims load on any system whose glibc and libstdc++ are no older than this one's.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - name: Check that the tag is the crates' version
        if: github.event_name == 'push'
        run: test "v$(cargo pkgid tenon-runtime | sed 's/.*[@#]//')" = "$GITHUB_REF_NAME"
      - run: scripts/setup
      - run: scripts/release pack "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: scripts/release publish --dry-run
      - name: Upload the shims
        if: github.event_name == 'push'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          apt-get update
          apt-get install --yes gh
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." target/shims/*
      - name: Publish the crates
        if: github.event_name == 'push'
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
        run: scripts/release publish

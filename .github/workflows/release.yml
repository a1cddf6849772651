# Builds the program and the Python wheel for each system. A tag such as v1.0.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built in an older system than any runner's, so that the program starts with an older glibc too.
          - { runner: ubuntu-latest, container: "rust:1-bookworm", name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update && rustup default stable
      # The container has no Node.js of its own.
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: scripts/package.sh ${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: target/plytree-${{ matrix.name }}.*

  # Each is abi3, and so serves every Python from 3.10 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64 }
          - { runner: ubuntu-24.04-arm, target: aarch64 }
          - { runner: macos-latest, target: universal2-apple-darwin }
          - { runner: windows-latest, target: x64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup update stable --no-self-update && rustup default stable
      # pyproject.toml puts this file into the wheel.
      - run: node scripts/notices.mjs --manifest-path python/Cargo.toml >LICENSE-THIRD-PARTY.txt
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out wheels
      - run: pip install --no-index --find-links wheels plytree
      - run: plytree solve tictactoe --json | grep '^{"to_move":"X","result":"draw"'
      - run: pip show --files plytree | grep LICENSE-THIRD-PARTY.txt
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels/*.whl

  packages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # `cargo install --git` clones this clone, so it gets the whole history.
          fetch-depth: 0
      - run: rustup update stable --no-self-update && rustup default stable
      - run: pipx install "maturin>=1.9,<2"
      - run: scripts/check-packages.sh dev

  publish:
    if: github.ref_type == 'tag'
    needs: [build, wheel, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes plytree-*
        env:
          GH_TOKEN: ${{ github.token }}

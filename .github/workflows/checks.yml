name: checks

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    strategy:
      matrix:
        deno: [2.8.0, 2.9.6]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: ${{ matrix.deno }}
      - name: Fetch the real packages, never the stand-ins
        run: deno task setup && test ! -e .offline
      - run: deno task check
      - run: deno task test

  executables:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-latest }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: macos-arm64, runner: macos-latest }
          - { system: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task compile && test ! -e .offline
      - name: Try them on this system
        run: |
          same() {
            deno run -R "$1.ts" "${@:2}" > expected
            "dist/$1" "${@:2}" | cmp - expected
          }
          for program in island rivals; do
            test "$("dist/$program" --version)" = "$program ${GITHUB_REF_NAME#v}"
            same "$program" "docs/examples/$program.txt"
          done
          same island --method bme docs/examples/isolates.tsv
          same rivals --subjects art,maths --match docs/examples/gradebook.csv
      - name: Pack them, since an artifact loses file modes
        run: tar -czf island-rivals-${{ matrix.system }}.tar.gz --exclude '*.js' -C dist .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: island-rivals-*.tar.gz

  release:
    needs: executables
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes island-rivals-*.tar.gz
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

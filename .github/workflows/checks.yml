name: checks

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Fetch the real packages, never the stand-ins
        run: deno task setup && test ! -e .offline
      - run: deno fmt --check
      - run: deno lint
      - run: deno check island.ts rivals.ts mod.ts lib tools
      - run: deno doc --lint mod.ts
      - run: deno task test

  executables:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    runs-on: ubuntu-latest
    strategy:
      matrix:
        target:
          - x86_64-unknown-linux-gnu
          - aarch64-unknown-linux-gnu
          - x86_64-apple-darwin
          - aarch64-apple-darwin
          - x86_64-pc-windows-msvc
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task compile --target ${{ matrix.target }} && test ! -e .offline
      - name: Pack them, since an artifact loses file modes
        run: tar -czf ${{ matrix.target }}.tar.gz --exclude '*.js' -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ matrix.target }}.tar.gz

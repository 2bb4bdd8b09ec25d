name: Test and package

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-22.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: dinalens-linux
          path: dist/*.tar.gz

  windows:
    runs-on: windows-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: choco install make --no-progress
      - run: make test
      - run: make package-windows WINDOWS_CC=gcc WINDRES=windres
      - uses: actions/upload-artifact@v4
        with:
          name: dinalens-windows
          path: dist/dinalens-*-windows-*/

  macos:
    runs-on: macos-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go test -tags ci -timeout 30m ./...
      - run: make package-macos
      - uses: actions/upload-artifact@v4
        with:
          name: dinalens-macos
          path: dist/*.tar.gz

name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Python ${{ matrix.python }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15", "3.14t"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - name: Put the C compiler on the path
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $studio = & "${env:ProgramFiles(x86)}/Microsoft Visual Studio/Installer/vswhere.exe" -latest -property installationPath
          & "$studio/Common7/Tools/Launch-VsDevShell.ps1" -Arch amd64 -HostArch amd64 -SkipAutomaticLocation
          foreach ($name in 'PATH', 'INCLUDE', 'LIB', 'LIBPATH') {
            "$name=$([Environment]::GetEnvironmentVariable($name))" >> $env:GITHUB_ENV
          }
      - name: Install what the tests of AVX-512 need
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libsimde-dev
      # Not every extra has wheels for the newest Pythons, so the oldest runs their tests.
      - run: python -m pip install ".[${{ matrix.python == '3.11' && 'test,pettingzoo,gymnasium,dask,web' || 'test' }}]"
        env:
          CHECKERS_EMULATE_AVX512: ${{ runner.os == 'Linux' && '1' || '' }}
      - run: python -m pytest -rs
      - run: python -m pytest -m every_cpu
        env:
          CHECKERS_CPU: baseline
      - run: python -m pytest -m every_cpu
        if: runner.arch == 'X64'
        env:
          CHECKERS_CPU: avx2  # not the default on a runner that has AVX-512
      - run: python -m pytest -m every_cpu
        if: runner.os == 'Linux'
        env:
          CHECKERS_CPU: avx512_emulated

  lint:
    name: Linters on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - run: python -m pip install --upgrade pip
      - run: python -m pip install --group lint ".[test,pettingzoo,gymnasium,dask,web]"
      - run: npm install --global @biomejs/biome@2.4
      - run: .ci/lint

  sanitize:
    name: Sanitizers and fuzzers
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - run: python -m pip install pytest hypothesis numpy Cython setuptools rich platformdirs atheris
      - run: .ci/sanitize --fuzz 60

name: Checks

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      ADAPTED: ${{ github.event.repository.fork }}
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Once a week, take the newest dependencies
        if: github.event_name == 'schedule'
        run: rm uv.lock
      - run: bash .ci/run

  # The README's test command, as each of its shells would run it.
  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python3 -m pip install -qU --target .uv uv && .uv/bin/uv run pytest

  windows:
    runs-on: windows-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - shell: pwsh
        run: |
          py -m pip install -qU --target .uv uv
          .uv\bin\uv run pytest

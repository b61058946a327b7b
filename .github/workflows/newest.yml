name: Newest dependencies

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0  # a test runs the notebooks of earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Pin the newest versions that pyproject.toml allows on this Python
        run: |
          pipx run uv pip compile pyproject.toml --all-extras --python python3 > newest.txt
          echo "-e ." | cat newest.txt - > requirements.txt
          echo nbgrader > tests/requirements.txt
      - run: make test

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    # This image has Chrome on the PATH, which the browser tests use.
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0  # a test runs the notebooks of earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      # The site comes first, so that it is built with only what `make book` installs.
      - run: make book test
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # What a student types, with no make and no compiler.
  student:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: pip install --only-binary ":all:" -r requirements.txt
      - run: lectures start --no-lab
      - run: python tests/model_answers.py my-notebooks
      - run: lectures check --csv progress.csv | tee report.txt
      - name: Every model answer is correct
        run: |
          grep -E '^In all: [1-9][0-9]* correct, 0 incorrect' report.txt

  # In the repository's settings, choose GitHub Actions as the source for Pages.
  deploy:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

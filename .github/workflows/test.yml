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
        uses: actions/upload-pages-artifact@v4
        with:
          path: _build/html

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
        uses: actions/deploy-pages@v4

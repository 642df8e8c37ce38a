# Publishes the reference site, with the workshop in its folder workshop/.
name: Publish
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site and the workshop
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          printf 'address = "%s/"\nworkshop = "%s/workshop/"\n' "$ADDRESS" "$ADDRESS" >"$RUNNER_TEMP/hon-site.toml"
          python dev.py build --settings "$RUNNER_TEMP/hon-site.toml" --out "$RUNNER_TEMP/build"
          python dev.py workshop --build
          cp -r editors/workshop/dist "$RUNNER_TEMP/build/site/html/workshop"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/build/site/html
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

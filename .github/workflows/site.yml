# Publishes the static site on GitHub Pages, whenever you start it. docs/site.md has the steps.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      server:
        description: The server that friends and clubs lead to, if you have one
        type: string

permissions:
  contents: read
  id-token: write
  pages: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python run.py site public ${SERVER:+--server "$SERVER"}
        env:
          SERVER: ${{ inputs.server }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public
      - id: deployment
        uses: actions/deploy-pages@v4

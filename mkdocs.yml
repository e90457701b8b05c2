site_name: Elements
site_description: Play, learn and study Elements (Khmer), a 16-card bluffing game for two.
strict: true
# Plain file names, so that the built site also opens from a folder.
use_directory_urls: false

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal}

validation:
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

hooks: [scripts/manual_hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            members_order: source
            merge_init_into_class: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            separate_signature: true
            show_source: false
            filters: ["!^_"]

nav:
  - Home: index.md
  - Play:
      - Rules: rules.md
      - The table: table.md
      - Your player: players.md
      - Learning: learning.md
      - Clubs: clubs.md
      - Real cards: records.md
      - Terminal: terminal.md
  - Host:
      - An evening: evening.md
      - Ein Abend: evening.de.md
      - A site without a server: site.md
      - A server: hosting.md
      - What it stores: privacy.md
  - Program:
      - Python API: api.md
      - Your own bot: bots.md
      - Research: research.md
      - The engine: engine.md
      - HTTP API: http-api.md
      - Architecture: architecture.md
      - The page: page.md
      - Contributing: contributing.md

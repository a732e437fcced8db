site_name: spitcore
site_description: The rules of the card games Spit and Speed, as a Python library

theme:
  name: material
  font: false # The site makes no outside request.
  icon:
    logo: material/cards-playing
  features: [content.code.copy, navigation.sections, navigation.footer]
  palette:
    - media: "(prefers-color-scheme)"
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-auto, name: Switch to light }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-7, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-4, name: Follow the system }

extra_css: [site.css]
extra_javascript: [site.js]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search:
      separator: '[\s\-.,:=()\[\]"]+' # So that Game.apply() is two words.
  - autorefs
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions:
              - griffe_fieldz: { remove_fields_from_members: true }
              - tools/docs_extension.py
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_object_full_path: true # A search for Game.apply then finds its heading.
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
            docstring_section_style: list

nav:
  - Home: index.md
  - The rules alone: guides/engine.md
  - Play: play.md
  - Tutorial: tutorial.md
  - Rules: rules.md
  - Concepts: concepts.md
  - Glossary: glossary.md
  - Front ends:
      - guides/local.md
      - guides/browser.md
      - guides/words.md
      - guides/hints.md
      - guides/testing.md
  - Servers:
      - guides/fastapi.md
      - guides/postgresql.md
      - guides/fair-races.md
      - guides/forfeits.md
      - guides/saving.md
      - guides/host.md
  - Bots:
      - guides/bots.md
      - guides/training.md
  - Examples: examples/index.md
  - Reference:
      - Overview: reference/index.md
      - reference/game.md
      - reference/table.md
      - reference/commands.md
      - reference/events.md
      - reference/errors.md
      - reference/records.md
      - Host: reference/host.md
      - Client: reference/client.md
      - reference/live.md
      - reference/server.md
      - reference/javascript.md
      - reference/words.md
      - reference/templates.md
      - reference/realtime.md
      - reference/bots.md
      - reference/simulation.md
      - reference/pydantic.md
      - reference/testing.md
      - reference/pettingzoo.md
  - Specifications:
      - notation.md
      - formats.md
      - protocol.md
  - About:
      - compatibility.md
      - performance.md
      - architecture.md

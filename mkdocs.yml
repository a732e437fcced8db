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

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search:
      separator: '[\s\-.,:=()\[\]"]+' # So that Game.apply() is two words.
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
  - Start: index.md
  - Play: play.md
  - Tutorial: tutorial.md
  - Rules: rules.md
  - Concepts: concepts.md
  - Glossary: glossary.md
  - Guides:
      - guides/local.md
      - guides/online.md
      - guides/browser.md
      - guides/words.md
      - guides/saving.md
      - guides/hints.md
      - guides/bots.md
      - guides/training.md
      - guides/testing.md
  - Reference:
      - reference/game.md
      - reference/table.md
      - reference/commands.md
      - reference/events.md
      - reference/errors.md
      - reference/records.md
      - reference/live.md
      - reference/javascript.md
      - reference/words.md
      - reference/realtime.md
      - reference/bots.md
      - reference/simulation.md
      - reference/pydantic.md
      - reference/testing.md
      - reference/pettingzoo.md
  - Specifications:
      - notation.md
      - formats.md
      - compatibility.md
  - Inside:
      - performance.md
      - architecture.md

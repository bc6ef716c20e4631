site_name: Escale
use_directory_urls: false
theme:
  name: material
  font: false
nav:
  - index.md
  - rules.md
  - desktop.md
  - command-line.md
  - review.md
  - embedding.md
  - bots.md
  - plugins.md
  - learning.md
  - records.md
  - api.md
  - benchmarks.md
  - architecture.md
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_source: false
            show_bases: false
            show_root_heading: true
            inherited_members: true
            filters: ["!^_"]
            docstring_options:
              warn_missing_types: false

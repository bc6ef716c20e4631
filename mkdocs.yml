# Zensical builds the site from this file: nox -s docs
site_name: Escale
use_directory_urls: false
theme:
  font: false
nav:
  - index.md
  - rules.md
  - pocket.md
  - desktop.md
  - together.md
  - command-line.md
  - showing.md
  - review.md
  - embedding.md
  - positions.md
  - rooms.md
  - bots.md
  - measuring.md
  - asking.md
  - programs.md
  - plugins.md
  - server.md
  - site.md
  - protocol.md
  - learning.md
  - fast.md
  - records.md
  - api.md
  - glossary.md
  - upgrading.md
  - benchmarks.md
  - architecture.md
validation:
  invalid_links: true
  invalid_link_anchors: true

- id: chalkproof
  name: chalkproof
  description: Proofread the formulas in notes.
  entry: chalkproof check
  language: python
  files: (?i)\.(md|markdown|mdx|myst|qmd|rmd|tex|ltx|latex|rnw|snw|rtex|rst|rest|ipynb)$
  require_serial: true

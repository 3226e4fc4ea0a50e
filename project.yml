title: "spacy-mwe"
description: "From a folder of texts to ranked multiword expressions, and back into the corpus."

vars:
  # The corpus of the `all` workflow. For your own: python -m spacy project run all . --vars.texts FOLDER
  texts: "output/python-reference"
  lang: "en"
  # Where the evaluation workflows find their corpora.
  data: "assets/downloads"

directories: ["assets", "output"]

workflows:
  all:
    - export-reference
    - index
    - discover
    - annotate

commands:
  - name: export-reference
    help: "Write the Python language reference, which ships with Python, as text files."
    script:
      - "python assets/export_reference.py output/python-reference"
    deps: ["assets/export_reference.py"]
    outputs: ["output/python-reference"]

  - name: index
    help: "Tag and index the texts."
    script:
      - "python -m spacy_mwe index '${vars.texts}' -o output/index --lang ${vars.lang}"
    deps: ["${vars.texts}"]
    outputs: ["output/index"]

  - name: discover
    help: "Rank the candidate terms."
    script:
      - "python -m spacy_mwe discover output/index -o output/terms.tsv"
      - "python -m spacy_mwe discover output/index -o output/lexicon.tsv --top 300"
    deps: ["output/index"]
    outputs: ["output/terms.tsv", "output/lexicon.tsv"]

  - name: annotate
    help: "Mark the best terms in the corpus."
    script:
      - "python -m spacy_mwe annotate output/index --lexicon output/lexicon.tsv -o output/annotated.cupt"
    deps: ["output/index", "output/lexicon.tsv"]
    outputs: ["output/annotated.cupt"]

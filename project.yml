title: "spacy-mwe"
description: "From a folder of texts to ranked multiword expressions, and back into the corpus."

vars:
  # The corpus of the `all` workflow. For your own: python -m spacy project run all . --vars.texts FOLDER
  texts: "output/python-reference"
  lang: "en"
  # Where the evaluation workflows find their corpora.
  data: "assets/downloads"
  # For the `english-tagger` workflow. With WordNet: --vars.tagger_options " --lexicon FOLDER" (note the space).
  streusle_format: "conllulex"
  tagger_model: "en_core_web_sm"
  tagger_options: ""
  # For the `english` workflow: WordNet 3.0, as the Debian package wordnet-base installs it.
  wordnet: "/usr/share/wordnet"

directories: ["assets", "output"]

assets:
  - dest: "assets/downloads/streusle/train.conllulex"
    url: "https://raw.githubusercontent.com/nert-nlp/streusle/9eb4fa91fce7edc28dcfb3761a81dbbd473de9a9/train/streusle.ud_train.conllulex"
    description: "STREUSLE, train split (Schneider et al., CC BY-SA 4.0)"
  - dest: "assets/downloads/streusle/dev.conllulex"
    url: "https://raw.githubusercontent.com/nert-nlp/streusle/9eb4fa91fce7edc28dcfb3761a81dbbd473de9a9/dev/streusle.ud_dev.conllulex"
    description: "STREUSLE, dev split (Schneider et al., CC BY-SA 4.0)"
  - dest: "assets/downloads/streusle/test.conllulex"
    url: "https://raw.githubusercontent.com/nert-nlp/streusle/9eb4fa91fce7edc28dcfb3761a81dbbd473de9a9/test/streusle.ud_test.conllulex"
    description: "STREUSLE, test split (Schneider et al., CC BY-SA 4.0)"
  - dest: "assets/downloads/acter.zip"
    url: "https://github.com/AylaRT/ACTER/archive/f05b09e985cad37eeaa8daa8b3f383197aa5324e.zip"
    description: "ACTER 1.5 (Rigouts Terryn et al., CC BY-NC-SA 4.0)"
  - dest: "assets/downloads/magpie.zip"
    url: "https://github.com/vernadankers/mt_idioms/archive/b7fb4ceec68e9b86726d8b2c8259290834eec6d6.zip"
    description: "MAGPIE (Haagsma, Bos and Nissim, CC BY 4.0), as prepared by Dankers et al."
    extra: true
  - dest: "assets/downloads/idioms/en-wiktionary-idioms.txt"
    url: "https://raw.githubusercontent.com/wikimedia/revscoring/3db2b95d1c4e542d58d9e223e34f3505822ff252/revscoring/assets/enwiktionary_idioms.txt"
    description: "The headwords of English idioms (Wiktionary's contributors, CC BY-SA)"
    extra: true
  - dest: "assets/downloads/parseme/en/train.cupt"
    url: "https://gitlab.com/parseme/sharedtask-data/-/raw/master/1.1/EN/train.cupt"
    checksum: "d49ecce4fe728611b8e683c4862972ca"
    description: "PARSEME 1.1 English, train split (Walsh et al., CC BY 4.0 and CC BY-SA)"
    extra: true

workflows:
  english:
    - unpack-magpie
    - prepare-english
    - train-teacher
    - complete-english
    - fit-english
  genia:
    - evaluate-genia
  acter:
    - unpack-acter
    - evaluate-acter
  all:
    - export-reference
    - index
    - discover
    - review
    - annotate
  english-tagger:
    - train-english
    - evaluate-english
    - package-english
  czech:
    - czech-index
    - czech-discover
    - czech-agree
    - czech-learn
    - czech-inflect
    - czech-annotate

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

  - name: review
    help: "Write a page for accepting and rejecting the candidates in a browser."
    script:
      - "python -m spacy_mwe review output/index -o output/review.html"
    deps: ["output/index"]
    outputs: ["output/review.html"]

  - name: annotate
    help: "Mark the best terms in the corpus."
    script:
      - "python -m spacy_mwe annotate output/index --lexicon output/lexicon.tsv -o output/annotated.cupt"
    deps: ["output/index", "output/lexicon.tsv"]
    outputs: ["output/annotated.cupt"]

  - name: evaluate-genia
    help: "Learn on GENIA and score its test split, by default and in the 2010 paper's set-up. docs/quality.md lists the files."
    script:
      - "python benchmarks/term_quality.py '${vars.data}' genia"
    deps: ["${vars.data}/genia"]
    no_skip: true

  - name: unpack-acter
    help: "Take the texts and gold lists out of the ACTER archive."
    script:
      - "python assets/unpack_acter.py '${vars.data}'"
    outputs: ["${vars.data}/acter"]

  - name: evaluate-acter
    help: "Score the default ranking on ACTER, and a ranker learnt on three English domains. It needs fr_core_news_md and nl_core_news_md."
    script:
      - "python benchmarks/term_quality.py '${vars.data}' acter"
    deps: ["${vars.data}/acter"]
    no_skip: true

  - name: fit-default-ranker
    help: "Fit the ranker that ships in the package, on GENIA."
    script:
      - "python assets/fit_default_ranker.py '${vars.data}/genia/train.cupt.gz'"
    deps: ["${vars.data}/genia/train.cupt.gz"]
    outputs: ["spacy_mwe/ranking/default_ranker"]

  - name: unpack-magpie
    help: "Convert and split MAGPIE. Fetch it first: python -m spacy project assets --extra"
    script:
      - "python assets/english/unpack_magpie.py '${vars.data}'"
    outputs: ["${vars.data}/idioms/en-magpie-train.jsonl.gz"]

  - name: prepare-english
    help: "Annotate the sources of the shipped tagger with en_core_web_sm, and give them one set of labels."
    script:
      - "python assets/english/prepare.py '${vars.data}' output/english"
    deps: ["${vars.data}/idioms/en-magpie-train.jsonl.gz", "${vars.data}/streusle", "${vars.data}/parseme/en"]
    outputs: ["output/english/magpie.spacy"]

  - name: train-teacher
    help: "Train a RoBERTa tagger on STREUSLE. It needs the 'transformers' extra, and no GPU."
    script:
      - >-
        python -m spacy_mwe train '${vars.data}/streusle/train.${vars.streusle_format}'
        --dev '${vars.data}/streusle/dev.${vars.streusle_format}' --model en_core_web_sm
        --config configs/tagger_transformer.cfg --lexicon '${vars.wordnet}'
        --lexicon '${vars.data}/idioms/en-wiktionary-idioms.txt' -o output/english/teacher
    deps: ["${vars.data}/streusle"]
    outputs: ["output/english/teacher"]

  - name: complete-english
    help: "Let that tagger mark what MAGPIE and PARSEME leave open."
    script:
      - "python assets/english/complete.py output/english/teacher output/english"
    deps: ["output/english/teacher", "output/english/magpie.spacy"]
    outputs: ["output/english/magpie-completed.spacy"]

  - name: fit-english
    help: "Train the tagger that ships in the package."
    script:
      - "python assets/english/fit.py output/english '${vars.wordnet}' spacy_mwe/tagger/english"
    deps: ["output/english/magpie-completed.spacy"]
    outputs: ["spacy_mwe/tagger/english/data.zip"]

  - name: train-english
    help: "Train a tagger for raw English text on STREUSLE. Fetch it first: python -m spacy project assets"
    script:
      - >-
        python -m spacy_mwe train '${vars.data}/streusle/train.${vars.streusle_format}'
        --dev '${vars.data}/streusle/dev.${vars.streusle_format}'
        --model ${vars.tagger_model} -o output/english-tagger ${vars.tagger_options}
    deps: ["${vars.data}/streusle"]
    outputs: ["output/english-tagger"]

  - name: evaluate-english
    help: "Score the English tagger on STREUSLE's test split."
    script:
      - >-
        python -m spacy_mwe annotate '${vars.data}/streusle/test.${vars.streusle_format}'
        --tagger output/english-tagger -o output/streusle-test.cupt
      - >-
        python -m spacy_mwe evaluate output/streusle-test.cupt '${vars.data}/streusle/test.${vars.streusle_format}'
        --train '${vars.data}/streusle/train.${vars.streusle_format}'
    deps: ["output/english-tagger", "${vars.data}/streusle/test.${vars.streusle_format}"]
    outputs: ["output/streusle-test.cupt"]

  - name: package-english
    help: "Build the English tagger's wheel, in output/en_mwe_streusle-0.1.0/dist."
    script:
      - >-
        python -m spacy package output/english-tagger output
        --name mwe_streusle --version 0.1.0 --build wheel --force
    deps: ["output/english-tagger"]
    outputs: ["output/en_mwe_streusle-0.1.0"]

  - name: czech-index
    help: "Index the Czech film reviews, with no tagger, and the Czech treebanks."
    script:
      - "python -m spacy_mwe index '${vars.data}/czech/reviews.txt.gz' -o output/czech/reviews --lang cs --model blank"
      - "python -m spacy_mwe index '${vars.data}/czech/treebanks' -o output/czech/treebanks --lang cs --attr lower"
    deps: ["${vars.data}/czech/reviews.txt.gz", "${vars.data}/czech/treebanks"]
    outputs: ["output/czech/reviews", "output/czech/treebanks"]

  - name: czech-discover
    help: "Find the expressions that are written spaced, hyphenated and joined."
    script:
      - "python -m spacy_mwe discover output/czech/reviews --variants --min-count 2 -o output/czech/variants.tsv"
    deps: ["output/czech/reviews"]
    outputs: ["output/czech/variants.tsv"]

  - name: czech-agree
    help: "Merge three sample label files by majority, and compare the result with the candidates."
    script:
      - "python -m spacy_mwe agree assets/czech/labels-1.tsv assets/czech/labels-2.tsv assets/czech/labels-3.tsv -o output/czech/agreed.tsv"
      - "python -m spacy_mwe evaluate output/czech/variants.tsv output/czech/agreed.tsv"
    deps: ["assets/czech/labels-1.tsv", "assets/czech/labels-2.tsv", "assets/czech/labels-3.tsv", "output/czech/variants.tsv"]
    outputs: ["output/czech/agreed.tsv"]

  - name: czech-learn
    help: "Learn the paper's classifier and the default one from the treebanks, and test the first on a second list."
    script:
      - "python -m spacy_mwe learn output/czech/treebanks --labels '${vars.data}/czech/bigrams.tsv' --recipe neverilova -o output/czech/paper-ranker"
      - "python -m spacy_mwe learn output/czech/treebanks --labels '${vars.data}/czech/bigrams.tsv' --folds 4 -o output/czech/ranker"
      - "python -m spacy_mwe evaluate output/czech/paper-ranker output/czech/agreed.tsv --corpus output/czech/reviews"
    deps: ["output/czech/treebanks", "output/czech/reviews", "output/czech/agreed.tsv", "${vars.data}/czech/bigrams.tsv"]
    outputs: ["output/czech/paper-ranker", "output/czech/ranker"]

  - name: czech-inflect
    help: "Add the case forms of the nouns."
    script:
      - "python -m spacy_mwe inflect output/czech/agreed.tsv --index output/czech/reviews -o output/czech/lexicon.tsv"
    deps: ["output/czech/agreed.tsv", "output/czech/reviews"]
    outputs: ["output/czech/lexicon.tsv"]

  - name: czech-annotate
    help: "Mark every spelling and case in the reviews, and merge each into one token."
    script:
      - "python -m spacy_mwe annotate output/czech/reviews --lexicon output/czech/lexicon.tsv -o output/czech/annotated.jsonl"
      - "python assets/czech/merge_expressions.py output/czech/reviews output/czech/lexicon.tsv output/czech/merged.tsv"
    deps: ["output/czech/reviews", "output/czech/lexicon.tsv", "assets/czech/merge_expressions.py"]
    outputs: ["output/czech/annotated.jsonl", "output/czech/merged.tsv"]

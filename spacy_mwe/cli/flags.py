"""What each argument of the public functions is on the command line. `min_count` is the flag --min-count."""

from pathlib import Path
from typing import NamedTuple


class Flag(NamedTuple):
    kind: type
    help: str
    metavar: str | None = None
    also: str | None = None  # another spelling
    has_negative: bool = False  # --no-NAME


_FILES, _WORDS = list[Path], list[str]
# By the argument's name or, where commands differ, by "command.name".
FLAGS = {
    "inputs": Flag(_FILES, "Files, folders or an index.", "INPUT..."),
    "output": Flag(Path, "The file to write. Its extension picks the format.", "FILE", "-o"),
    "index": Flag(Path, "A folder made by 'index'.", "INDEX"),
    "tbx_version": Flag(int, "For a .tbx output. Default: 2, which more tools read.", "2|3"),
    "json": Flag(bool, "Print the figures as JSON."),
    # Reading
    "model": Flag(str, "The spaCy pipeline for raw text, or 'blank'. Default: one installed for --lang."),
    "lang": Flag(str, "The language, such as en or pt-BR. Default for raw text: en."),
    "encoding": Flag(str, "Of the files that are not Unicode. Default: the Windows code page of --lang."),
    "format": Flag(
        str, "The input's format, if its extension does not say. 'lines' is one document per line."
    ),
    "columns": Flag(str, "The columns of a vertical file, such as word,tag,lemma.", "NAME,..."),
    "text_column": Flag(
        str, "The column of a table, or the key of JSONL, that holds the text. Default: text.", "NAME"
    ),
    "keep": Flag(
        _WORDS,
        "Search these too: code, navigation, contents, bibliography, formulas, addresses, foreign or all.",
        "KIND",
    ),
    "jobs": Flag(int, "Workers. Default: one per core.", also="-j"),
    "scheduler": Flag(str, "Run on the Dask cluster at this address.", "ADDRESS"),
    "shard_size": Flag(int, "Tokens per shard. Default: 2,000,000."),
    "attr": Flag(
        str, "What makes words the same: lemma (default), lower or orth, each optionally with +pos."
    ),
    # Matching
    "patterns": Flag(
        _WORDS, "terms, compounds, verb-particle, light-verb, prepositional, or a file.", "PRESET|FILE"
    ),
    "pattern": Flag(_WORDS, "A pattern such as '(ADJ|NOUN)+ NOUN'."),
    "cql": Flag(
        bool,
        "Whether patterns are CQL. Default: if they have something that only CQL has.",
        has_negative=True,
    ),
    "entry": Flag(_WORDS, "A dictionary entry, found as the ruler would find it.", "TEXT"),
    "where": Flag(
        _WORDS,
        "Only the documents with this field's value. Also != < <= > >=, and * in a value.",
        "FIELD=VALUE",
    ),
    "ngrams": Flag(str, "All sequences of these lengths, from 1 to 10. Needs no tagger.", "N-M"),
    "match": Flag(str, "Which matches count at each start.", "all|longest|shortest|cqp"),
    "overlap": Flag(bool, "Whether matches may share words.", has_negative=True),
    "min_length": Flag(int, "Fewest words. Presets: 2, but 1 for nouns in German and the like."),
    "max_length": Flag(int, "Most words, up to 32."),
    "punctuation": Flag(bool, "Whether punctuation may be a member. Presets: no.", has_negative=True),
    "edge_stop_words": Flag(bool, "Whether a stop word may be first or last. terms: no.", has_negative=True),
    "without_word": Flag(_WORDS, "Drop matches with this word."),
    "without_tag": Flag(_WORDS, "Drop matches with this tag."),
    # Searching and ranking
    "truecase": Flag(bool, "Keep AIDS apart from aids, going by the corpus."),
    "split_words": Flag(bool, "Cut tokens at hyphens, dashes and slashes."),
    "skip_acronyms": Flag(bool, "Pass over acronyms in brackets."),
    "variants": Flag(bool, "Find words that are written spaced, hyphenated and joined. Needs no tagger."),
    "min_spellings": Flag(int, "With --variants: 2 accepts any two of the three spellings.", "2|3"),
    "compare": Flag(
        _WORDS,
        "Also count in an index, a table, or with --where the 'rest'. "
        "infini-gram:INDEX and mediawiki:URL send your terms to that service.",
        "[NAME=]SOURCE",
    ),
    "web_rate": Flag(float, "Requests a second to a web source. Default: 5, or 3 for MediaWiki."),
    "web_timeout": Flag(float, "Seconds for one request. Default: 30."),
    "web_cache": Flag(Path, "Where answers are kept. Default: your cache folder.", "DIR"),
    "web_contact": Flag(str, "Your e-mail address, which MediaWiki sites ask for.", "ADDRESS"),
    "min_count": Flag(int, "Fewest occurrences. Default: 2, or 1 in a text of under 10,000 tokens."),
    "min_documents": Flag(int, "Fewest documents that have it."),
    "kind": Flag(str, "Keep only terms, or only names. Default: all.", "term|name|all"),
    "fragments": Flag(bool, "Also list what occurs only inside longer terms."),
    "rank": Flag(str, "What to rank by.", "MEASURE|RANKER_DIR"),
    "min_score": Flag(float, "Drop candidates with a lower score."),
    "top": Flag(int, "Keep only this many."),
    "exclude": Flag(_FILES, "Leave out the terms in this list.", "GLOSSARY"),
    "local_maxs": Flag(bool, "Keep only the candidates that LocalMaxs does."),
    # Translations
    "to": Flag(str, "The language of the translations, such as de or pt-BR.", "LANG"),
    "to_model": Flag(str, "The pipeline that gives their dictionary forms. Default: one installed for --to."),
    # Of one command
    "align.inputs": Flag(
        _FILES, "TMX, XLIFF or PO files, folders of them, or two-column tables.", "MEMORY..."
    ),
    "align.terms": Flag(_FILES, "The terms to translate. Default: those that discover finds.", "LIST"),
    "align.output": Flag(Path, "The list to write. Without it, the best are printed.", "FILE", "-o"),
    "check.inputs": Flag(_FILES, "Documents, bilingual files, or folders.", "INPUT..."),
    "check.glossary": Flag(_FILES, "A termbase or a list, with deprecated terms or translations.", "FILE"),
    "check.output": Flag(Path, ".tsv, .csv, .jsonl or .xlsx", "FILE", "-o"),
    "index.output": Flag(Path, "The index's folder.", "DIR", "-o"),
    "index.parse": Flag(bool, "Also store a dependency parse of raw text."),
    "index.append": Flag(bool, "Add to the index instead of replacing it."),
    "count.phrases": Flag(_WORDS, "Phrases as typed, or - to read one per line.", "[PHRASE...]"),
    "kwic.phrase": Flag(str, "A phrase as typed.", "[PHRASE]"),
    "kwic.limit": Flag(int, "Most lines; 0 gives all. Default: 50 on the screen."),
    "kwic.output": Flag(Path, ".tsv, .csv, .jsonl, .xlsx or .html", "FILE", "-o"),
    "kwic.sort": Flag(str, "What to sort by. Default: the corpus's order.", "left|match|right"),
    "kwic.sample": Flag(int, "So many lines, drawn at random.", "N"),
    "kwic.seed": Flag(int, "For --sample."),
    "count.by": Flag(str, "Count for each value of this field, with the rate per million words.", "FIELD"),
    "collocates.word": Flag(str, "A word or a phrase as typed.", "[WORD]"),
    "collocates.output": Flag(Path, ".tsv, .csv, .jsonl or .xlsx", "FILE", "-o"),
    "collocates.window": Flag(
        int, "Words on each side. Default: by grammatical relation, or 3 without tags.", "N"
    ),
    "collocates.min_count": Flag(int, "Fewest meetings."),
    "kwic.window": Flag(int, "Tokens on each side. Default: enough to fill --width."),
    "kwic.width": Flag(int, "Characters on each side."),
    "discover.output": Flag(Path, "The list to write. Without it, the best are printed.", "FILE", "-o"),
    "review.output": Flag(Path, "The page to write.", "FILE.html", "-o"),
    "review.candidates": Flag(
        Path, "Review this list. INPUT is then optional, and adds concordances.", "FILE"
    ),
    "review.labels": Flag(_FILES, "Start with the decisions in this label file.", "FILE"),
    "review.categories": Flag(
        _WORDS, "For the keys 1 to 9. Default: TERM, NAME, IDIOM.", "NAME", "--category"
    ),
    "review.lines": Flag(int, "Concordance lines per candidate. Default: 12, and 3 after the best 5,000."),
    "learn.min_count": Flag(int, "Fewest occurrences."),
    "learn.labels": Flag(_FILES, "A gold list, or label files.", "FILE..."),
    "learn.output": Flag(Path, "The ranker's folder.", "RANKER_DIR", "-o"),
    "learn.recipe": Flag(str, "The model, features and folds of Nevěřilová 2018.", "default|neverilova"),
    "learn.classifier": Flag(str, "Ours, or that of either paper.", "default|svm|logistic"),
    "learn.features": Flag(str, "The feature groups to use. -GROUP leaves one out.", "GROUP,..."),
    "learn.folds": Flag(int, "For cross-validation. Default: 5."),
    "learn.dictionary": Flag(
        str, "The language's words: a list or Hunspell .dic. Default: wordfreq.", "FILE|LANG"
    ),
    "learn.foreign": Flag(str, "A foreign language's words. Default: en, or fr for English.", "FILE|LANG"),
    "learn.homographs": Flag(Path, "The words of both languages, if you have a list of them.", "FILE"),
    "agree.labels": Flag(_FILES, "A label file from each person.", "LABELS..."),
    "inflect.lexicon": Flag(Path, "A word list or a table of terms.", "LEXICON"),
    "inflect.index": Flag(Path, "An index in which to look for the forms, and so find nouns.", "DIR"),
    "inflect.lang": Flag(str, "The language. Default: the index's, or cs."),
    "inflect.paradigms": Flag(Path, "Inflection tables of your own, as JSON.", "FILE"),
    "annotate.output": Flag(Path, ".cupt, .spacy, .jsonl, .iob, .vert or .html", "FILE", "-o"),
    "annotate.lexicon": Flag(_FILES, "A word list, a candidate table or a WordNet folder.", "FILE"),
    "annotate.tagger": Flag(str, "'english', or a pipeline made by 'train'.", "DIR"),
    "annotate.label": Flag(str, "The label of expressions that have no category. Default: MWE."),
    "annotate.parse": Flag(
        bool, "Whether to parse. Default: where an entry may be split.", has_negative=True
    ),
    "train.corpus": Flag(Path, "A corpus in which expressions are marked.", "TRAIN"),
    "train.output": Flag(Path, "The pipeline's folder.", "DIR", "-o"),
    "train.dev": Flag(Path, "Development data. Default: a tenth of TRAIN.", "FILE"),
    "train.partial": Flag(_FILES, "More training data, in which only what is marked is known.", "FILE"),
    "train.base": Flag(str, "Go on from this tagger: 'english', or a pipeline made by 'train'.", "DIR"),
    "train.lexicon": Flag(_FILES, "A word list, table or WordNet folder, as evidence.", "FILE"),
    "train.index": Flag(Path, "An index, whose counts are evidence.", "DIR"),
    "train.config": Flag(Path, "A config for 'spacy train'.", "FILE"),
    "train.seed": Flag(int, "The random seed. Default: 0."),
    "train.model": Flag(str, "Build on this spaCy pipeline, or 'blank', so that the result takes raw text."),
    "evaluate.predicted": Flag(Path, "An annotated corpus, a ranked list or a ranker.", "PREDICTED"),
    "evaluate.gold": Flag(Path, "The right answers, of the same kind.", "GOLD"),
    "evaluate.train": Flag(Path, "The training corpus, to score seen and unseen expressions apart."),
    "evaluate.corpus": Flag(
        _FILES, "For a ranker: the corpus in which to score GOLD's labelled terms.", "INPUT"
    ),
    "evaluate.attr": Flag(str, "With 'orth', lists are compared letter for letter."),
    "evaluate.min_length": Flag(int, "Count only gold terms of at least this many words."),
    "evaluate.max_length": Flag(int, "Count only gold terms of at most this many words."),
    "evaluate.output": Flag(Path, "Write the list with each candidate labelled.", "FILE", "-o"),
    "convert.source": Flag(Path, "A corpus, or a list of terms.", "INPUT"),
    "convert.output": Flag(Path, "Its extension picks the format.", "OUTPUT"),
}

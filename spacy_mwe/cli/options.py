"""Options that several commands share.

A group is a function whose parameters are the options, and which returns them as keyword arguments for
a task. A command asks for a group with a parameter such as `reading: Annotated[Options, input_options]`.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

Options = dict[str, Any]

InputPaths = Annotated[
    list[Path], Argument(metavar="INPUT...", help="Files, folders or an index.", show_default=False)
]
AttrOption = Annotated[
    str | None,
    Option(help="What makes words the same: lemma (default), lower or orth, each optionally with +pos."),
]


TbxVersionOption = Annotated[
    int | None, Option(metavar="2|3", help="For a .tbx output. Default: 2, which more tools read.")
]


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command with each group's options in the place of the parameter that asks for it."""
    groups: dict[str, Callable[..., Options]] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        group = next(filter(inspect.isfunction, get_args(parameter.annotation)), None)
        if group:
            groups[name] = with_option_groups(group)  # type: ignore[assignment]
        parameters += inspect.signature(groups[name]).parameters.values() if group else [parameter]

    @wraps(command)
    def expanded(**values: Any) -> Any:
        for name, group in groups.items():
            values[name] = group(
                **{option: values.pop(option) for option in inspect.signature(group).parameters}
            )
        return command(**values)

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    expanded.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
    return expanded


def given(**values: Any) -> Options:
    """Those that the user set, so that defaults are stated once, by the task."""
    return {name: value for name, value in values.items() if value is not None}


def input_options(
    model: Annotated[
        str | None,
        Option(help="The spaCy pipeline for raw text, or 'blank'. Default: one installed for --lang."),
    ] = None,
    lang: Annotated[
        str | None, Option(help="The language, such as en or cs. Default for raw text: en.")
    ] = None,
    format: Annotated[
        str | None,
        Option(help="The input's format, if its extension does not say. 'lines' is one document per line."),
    ] = None,
    columns: Annotated[
        str | None, Option(metavar="NAME,...", help="The columns of a vertical file, such as word,tag,lemma.")
    ] = None,
    jobs: Annotated[int | None, Option("--jobs", "-j", help="Workers. Default: one per core.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    ] = None,
    shard_size: Annotated[int | None, Option(help="Tokens per shard. Default: 2,000,000.")] = None,
) -> Options:
    return given(
        model=model,
        lang=lang,
        format=format,
        columns=columns,
        n_jobs=jobs,
        scheduler=scheduler,
        shard_size=shard_size,
    )


def pattern_options(
    patterns: Annotated[
        list[str] | None,
        Option(
            metavar="PRESET|FILE",
            help="terms, compounds, verb-particle, light-verb, prepositional, or a pattern file.",
        ),
    ] = None,
    pattern: Annotated[list[str] | None, Option(help="A pattern such as '(ADJ|NOUN)+ NOUN'.")] = None,
    ngrams: Annotated[
        str | None,
        Option(metavar="N-M", help="All sequences of these lengths, from 1 to 10. Needs no tagger."),
    ] = None,
    match: Annotated[
        str | None, Option(metavar="all|longest|shortest", help="Which matches count at each start.")
    ] = None,
    overlap: Annotated[bool | None, Option(help="Whether matches may share words.")] = None,
    min_length: Annotated[int | None, Option(help="Fewest words. Presets: 2.")] = None,
    max_length: Annotated[int | None, Option(help="Most words, up to 32.")] = None,
    punctuation: Annotated[
        bool | None, Option(help="Whether punctuation may be a member. Presets: no.")
    ] = None,
    edge_stop_words: Annotated[
        bool | None, Option(help="Whether a stop word may be first or last. terms: no.")
    ] = None,
    without_word: Annotated[list[str] | None, Option(help="Drop matches with this word.")] = None,
    without_tag: Annotated[list[str] | None, Option(help="Drop matches with this tag.")] = None,
) -> Options:
    values = dict(locals())
    return given(without_words=values.pop("without_word"), without_tags=values.pop("without_tag"), **values)


def compare_options(
    compare: Annotated[
        list[str] | None,
        Option(
            metavar="[NAME=]SOURCE",
            help="Also count in an index or a table of counts. infini-gram:INDEX and mediawiki:API_URL "
            "send your terms to that service.",
        ),
    ] = None,
    web_rate: Annotated[
        float | None, Option(help="Requests a second to a web source. Default: 5, or 3 for MediaWiki.")
    ] = None,
    web_timeout: Annotated[float | None, Option(help="Seconds for one request. Default: 30.")] = None,
    web_cache: Annotated[
        Path | None, Option(metavar="DIR", help="Where answers are kept. Default: your cache folder.")
    ] = None,
    web_contact: Annotated[
        str | None, Option(metavar="ADDRESS", help="Your e-mail address, which MediaWiki sites ask for.")
    ] = None,
) -> Options:
    return given(**locals())


def search_options(
    reading: Annotated[Options, input_options],
    matching: Annotated[Options, pattern_options],
    comparing: Annotated[Options, compare_options],
    attr: AttrOption = None,
    variants: Annotated[
        bool | None,
        Option(
            "--variants", help="Find words that are written spaced, hyphenated and joined. Needs no tagger."
        ),
    ] = None,
    min_spellings: Annotated[
        int | None, Option(metavar="2|3", help="With --variants: 2 accepts any two of the three spellings.")
    ] = None,
    truecase: Annotated[
        bool | None, Option("--truecase", help="Keep AIDS apart from aids, going by the corpus.")
    ] = None,
    split_words: Annotated[
        bool | None, Option("--split-words", help="Cut tokens at hyphens, dashes and slashes.")
    ] = None,
    skip_acronyms: Annotated[
        bool | None, Option("--skip-acronyms", help="Pass over acronyms in brackets.")
    ] = None,
) -> Options:
    values = dict(locals())
    return values.pop("matching") | values.pop("comparing") | values.pop("reading") | given(**values)  # type: ignore[no-any-return]


def discover_options(
    searching: Annotated[Options, search_options],
    min_count: Annotated[int | None, Option(help="Fewest occurrences. Default: 2.")] = None,
    rank: Annotated[str | None, Option(metavar="MEASURE|RANKER_DIR", help="What to rank by.")] = None,
    min_score: Annotated[float | None, Option(help="Drop candidates with a lower score.")] = None,
    top: Annotated[int | None, Option(help="Keep only this many.")] = None,
    exclude: Annotated[
        list[Path] | None, Option(metavar="GLOSSARY", help="Leave out the terms in this list.")
    ] = None,
    local_maxs: Annotated[
        bool | None, Option("--local-maxs", help="Keep only the candidates that LocalMaxs does.")
    ] = None,
) -> Options:
    values = dict(locals())
    return values.pop("searching") | given(**values)  # type: ignore[no-any-return]

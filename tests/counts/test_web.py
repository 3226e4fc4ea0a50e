"""Web sources, against a server on loopback."""

import math
import subprocess
from itertools import pairwise

import pytest
from count_service import TOTAL

from spacy_mwe import MweError, discover


@pytest.fixture
def run(server, tmp_path):
    """Discovers each line as one candidate, and gives the rows by term."""

    def run(*lines, source=f"web=infini-gram:test@{server.url}", **options):
        server.queries.clear()
        (tmp_path / "a.moses").write_text("\n".join(lines))
        defaults = {"pattern": "^ []+ $", "min_count": 1, "web_rate": 5000, "web_cache": tmp_path / "cache"}
        return {row.term: row for row in discover(tmp_path / "a.moses", compare=source, **defaults | options)}

    return run


def test_measures_are_the_papers_and_a_second_run_sends_nothing(run, server, caplog):
    first = run("Chinese hamster ovary")
    row = first["Chinese hamster ovary"]
    assert (row.count_web, row.t_score_web, row.dice_web, row.pmi_web) == pytest.approx(
        (723_000, 849.996644814, 0.00143177767509, 11.4812349591)
    )
    assert len(server.queries) == len(set(server.queries)) == 7
    assert "Sending 7 queries to 127.0.0.1" in caplog.text
    assert run("Chinese hamster ovary") == first
    assert server.queries == []


def test_only_the_candidates_that_are_kept_are_sent(run, server):
    run("a b", "a b", "a b", "c d", "c d", "e f", rank="count", top=1, exclude=["a b"])
    assert sorted(server.queries) == ["", "c", "c d", "d"]


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        ((200, '{"error": "no"}', {}), 1),
        ((200, '{"count": "7"}', {}), 1),
        ((200, '{"count": -1}', {}), 1),
        ((200, "[]", {}), 1),
        ((302, "", {"Location": "/elsewhere"}), 1),
        ((200, "<html>", {}), 4),
        ((403, "", {}), 4),
        ((429, "<html>", {}), 4),
        ((503, "", {}), 4),
        ("hang", 4),
    ],
)
def test_a_failed_query_is_missing_and_is_asked_again(run, server, fault, attempts):
    server.fault = lambda query: fault if query == "a b" else None
    rows = run("a b", "c d", web_timeout=0.3 if fault == "hang" else 30, rank="log_ratio_web")
    assert [(term, row.count_web) for term, row in rows.items()] == [("c d", 3), ("a b", None)]
    assert (rows["a b"].mle_web, rows["a b"].pmi_web, rows["a b"].keyness_web) == (None, None, None)
    assert server.queries.count("a b") == attempts
    server.fault = lambda query: None
    assert run("a b", "c d")["a b"].count_web == 3
    assert server.queries == ["a b"]


def test_a_failed_word_leaves_the_phrase_its_count(run, server):
    server.fault = lambda query: (500, "", {}) if query == "a" else None
    row = run("a b")["a b"]
    assert (row.count_web, row.mle_web) == (3, 3 / TOTAL)
    assert {row.dice_web, row.pmi_web, row.npmi_web, row.log_likelihood_web, row.min_sensitivity_web} == {
        None
    }


def test_it_keeps_to_the_rate_and_to_retry_after(run, server):
    server.fault = lambda query: (429, "<html>", {"Retry-After": "1"}) if len(server.queries) == 2 else None
    assert run("a b c", web_rate=20)["a b c"].pmi_web is not None
    assert server.times[2] - server.times[1] >= 1
    # A request can reach the server late, so only the whole run has a sure lower bound.
    assert sum(after - before for before, after in pairwise(server.times[1:])) >= 1 + 5 / 20


def test_it_stops_asking_a_service_that_is_down(run, server, caplog):
    server.fault = lambda query: (503, "", {}) if query else None
    rows = run(*(f"a{i} b{i}" for i in range(30)))
    assert {row.count_web for row in rows.values()} == {None}
    assert len(server.queries) == 1 + 5 * 4
    assert "90 queries to 127.0.0.1 have no answer (status 503)" in caplog.text


def test_an_unknown_index_is_an_error_after_one_query(run, server):
    with pytest.raises(MweError, match="Invalid index"):
        run("a b", source=f"infini-gram:other@{server.url}")
    assert server.queries == [""]


def test_operators_are_never_sent_to_infini_gram(run, server):
    rows = run("cats AND dogs", "cats and dogs")
    assert not any({"AND", "OR"} & {*query.split()} for query in server.queries)
    rows = run("cats AND dogs", "cats and dogs", attr="orth")
    assert (rows["cats AND dogs"].count_web, rows["cats and dogs"].count_web) == (None, 13)


def test_mediawiki_gets_plain_phrases_and_is_set_against_documents(run, server):
    wiki = {"source": f"wiki=mediawiki:{server.url}api.php", "web_contact": "me@example.org"}
    rows = run('big" insource:/x*/ \\?&a=b', "red cell", "red cell", "? !", **wiki)
    assert '"big insource x a b"' in server.queries
    assert all(query[1:-1].replace(" ", "").isalnum() for query in server.queries if query)
    assert "me@example.org" in server.agent
    assert rows["? !"].count_wiki is None
    assert rows["red cell"].pmi_wiki == pytest.approx(math.log2(10 / (50 * 50 / 1000)))
    assert rows["red cell"].log_ratio_wiki == pytest.approx(math.log2((2 / 4) / (10 / 1000)))


@pytest.mark.parametrize(
    ("source", "options", "problem"),
    [
        ("mediawiki:{url}", {}, "`web_contact`"),
        ("mediawiki:{url}", {"web_contact": "a\r\nX: y"}, "plain ASCII"),
        ("mediawiki:wiki", {"web_contact": "me"}, "not a service's address"),
        ("infini-gram:@{url}", {}, "name of an index"),
        ("infini-gram:test@{url}", {"web_rate": 0}, "`web_rate`"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_sent(run, server, source, options, problem):
    with pytest.raises(MweError, match=problem):
        run("a b", source=source.format(url=server.url), **options)
    assert server.queries == []


def test_the_environment_can_give_the_address(run, server, monkeypatch):
    monkeypatch.setenv("SPACY_MWE_INFINI_GRAM_URL", server.url)
    assert run("a b", source="infini-gram:test")["a b"].count_infini_gram == 3


def test_a_damaged_cache_is_named(run, tmp_path):
    run("a b")
    next((tmp_path / "cache").iterdir()).write_text("not a database" * 100)
    with pytest.raises(MweError, match="Delete it"):
        run("a b")


def test_a_killed_run_repeats_no_answered_query(server, command, cli, tmp_path):
    (tmp_path / "a.moses").write_text("\n".join(f"a{i} b{i}" for i in range(20)))
    arguments = [
        "discover",
        tmp_path / "a.moses",
        "--ngrams",
        "2",
        "--min-count",
        "1",
        "-o",
        tmp_path / "out.tsv",
    ]
    arguments += [
        "--compare",
        f"infini-gram:test@{server.url}",
        "--web-rate",
        "5000",
        "--web-cache",
        tmp_path / "c",
    ]
    server.fault = lambda query: "hang" if len(server.queries) == 31 else None
    with subprocess.Popen([*command, *arguments]) as process:
        while process.poll() is None and not server.hanging.wait(0.05):
            pass
        process.kill()
    assert server.hanging.is_set()
    assert not (tmp_path / "out.tsv").exists()
    result = cli(*arguments)
    assert "Sending 31 queries" in result.stderr
    answered = server.queries[:30] + server.queries[31:]
    assert len(answered) == len(set(answered)) == 61


def test_the_reason_in_the_body_of_a_400_is_shown(run, server):
    server.fault = lambda query: (400, '{"error": "No such index"}', {})
    with pytest.raises(MweError, match="No such index"):
        run("a b")


def test_a_busy_wiki_is_asked_again_and_slowly(run, server):
    faults = [(200, '{"error": {"code": "cirrussearch-too-busy-error", "info": "Busy"}}', {})]
    server.fault = lambda query: faults.pop() if query == '"a"' and faults else None
    rows = run("a", source=f"wiki=mediawiki:{server.url}", web_contact="me@example.org", web_rate=None)
    assert (rows["a"].count_wiki, server.queries) == (50, ["", '"a"', '"a"'])
    assert server.times[1] - server.times[0] > 60 / 200

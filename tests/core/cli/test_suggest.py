import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from motjuste import MotjusteError
from motjuste.cli import command


def run_suggest(*arguments, lines=None):
    return CliRunner().invoke(command, ["suggest", "--model", "none", *arguments], input=lines)


def build_request_line(text="Il ferme la porte.", start=3, end=8, **fields):
    return json.dumps({"text": text, "start": start, "end": end, **fields}, ensure_ascii=False)


def test_the_table_shows_each_rewritten_sentence():
    output = run_suggest(
        "Il pleut. Il dormit à l'[auberge]. Fin.", "--candidates", "taverne, gîte"
    ).stdout
    header, *rows = output.splitlines()
    assert header == "auberge (auberge, NOUN) · modern · hybrid · none"
    assert {row.split("  ")[-1].strip() for row in rows} == {
        "Il dormit à la taverne.",
        "Il dormit au gîte.",
    }


def test_a_json_reply_has_the_documented_fields():
    reply = json.loads(
        run_suggest("Il dormit à l'[auberge].", "--json", "--candidates", "taverne").stdout
    )
    assert reply.pop("ms") > 0
    assert 0 < reply["substitutes"][0].pop("confidence") < 1
    senses = reply.pop("senses")
    assert all(sense.keys() == {"gloss", "label", "probability"} for sense in senses)
    assert sum(sense["probability"] for sense in senses) == pytest.approx(1)
    assert reply == {
        **{"word": "auberge", "lemma": "auberge", "pos": "NOUN", "start": 14, "end": 21},
        **{"period": "modern", "method": "hybrid", "model": "none", "device": "cpu"},
        "cached": False,
        "substitutes": [
            {"lemma": "taverne", "form": "taverne", "score": 1, "sense": 0}
            | {"edits": [{"start": 12, "end": 21, "text": "la taverne"}]}
        ],
    }


def test_a_name_gets_a_reason_and_top_limits_the_list():
    assert json.loads(run_suggest("[Marie] dort.", "--json").stdout)["reason"] == "This is a name."
    lines = run_suggest("Il [ferme] la porte.", "--top", "3").stdout.splitlines()
    assert sum(line.startswith("  ") for line in lines) == 3


def test_the_table_groups_substitutes_under_glosses_and_one_sense_can_be_chosen():
    sentence = "Il a une [peine] immense."
    glosses = [
        sense["gloss"] for sense in json.loads(run_suggest(sentence, "--json").stdout)["senses"]
    ]
    _, first_gloss, first_row, *rest = run_suggest(sentence).stdout.splitlines()
    assert first_gloss.startswith(glosses[0]) and first_row.startswith("  ")
    assert rest[-1].startswith("Other senses: ") and glosses[-1] in rest[-1]
    single_sense_lines = run_suggest(sentence, "--sense", glosses[-1]).stdout.splitlines()
    assert single_sense_lines[1].startswith(glosses[-1])
    assert "expected one of the word's glosses" in str(
        run_suggest(sentence, "--sense", "x").exception
    )


@pytest.mark.parametrize(
    "sentence", ["Il ferme la porte.", "Il [ferme] la [porte].", "Il [] dort."]
)
def test_a_sentence_needs_one_marked_word(sentence):
    error = run_suggest(sentence).exception
    assert isinstance(error, MotjusteError)
    assert "one word in brackets" in str(error)


def test_an_invalid_line_gets_an_error_and_the_batch_continues():
    lines = [
        build_request_line(),
        "{",
        "[1]",
        build_request_line(end=99),
        build_request_line(candidates=[1]),
        build_request_line(lemma="ferme", pos="NOUN"),
    ]
    result = run_suggest("--batch", "-", lines="\n".join(lines))
    replies = list(map(json.loads, result.stdout.splitlines()))
    assert result.exit_code == 1
    assert [reply.get("pos", list(reply)) for reply in replies] == [
        "VERB",
        *[["error"]] * 4,
        "NOUN",
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_batch_that_is_not_utf8_gets_an_encoding_error(encoding):
    result = run_suggest(
        "--batch", "-", lines=build_request_line("Il préfère l’été.", 3, 10).encode(encoding)
    )
    assert "not JSON in UTF-8" in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_batch_file_may_have_crlf_line_endings_and_a_bom(tmp_path, encoding):
    path = tmp_path / "batch.jsonl"
    content = f"{build_request_line('Il préfère l’été.', 3, 10)}\r\n\r\n{build_request_line()}\r\n"
    path.write_bytes(content.encode(encoding))
    result = run_suggest("--batch", str(path))
    assert result.exit_code == 0
    assert [json.loads(reply)["word"] for reply in result.stdout.splitlines()] == [
        "préfère",
        "ferme",
    ]


def test_each_batch_reply_is_flushed_before_the_next_request():
    arguments = [
        Path(sys.executable).with_name("motjuste"),
        "suggest",
        "--batch",
        "-",
        "--model",
        "none",
    ]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        cached = []
        for _ in range(2):
            process.stdin.write(build_request_line().encode() + b"\n")
            process.stdin.flush()
            cached.append(json.loads(process.stdout.readline())["cached"])
    assert (cached, process.returncode) == ([False, True], 0)

"""Time opening, saving and reviewing long documents.

The file's paragraphs are repeated, each with its words in a new order, to the sizes shown.
"""

import random
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.measurement import measure_cpu_time, measure_normalise_command, measure_wall_time
from motjuste.documents import create_document, open_document, parse_document
from motjuste.documents.tei import TeiDocument
from motjuste.documents.xml_tree import escape_xml
from motjuste.normalisation.service import normalise_document
from motjuste.review.service import Review
from support.office_documents import build_docx, build_odt, build_paragraph_xml, build_run_xml


def generate_long_text(sample_text, word_count):
    """Return `word_count` words of shuffled paragraphs of `sample_text`, ten to a line."""
    shuffle, words = random.Random(0).shuffle, []
    for passage in cycle(sample_text.split("\n\n")):
        if len(words) >= word_count:
            break
        passage_words = passage.split()
        shuffle(passage_words)
        words += passage_words
    lines = (" ".join(words[start : start + 10]) for start in range(0, word_count, 10))
    return "".join(line + ("\n" if index % 8 else "\n\n") for index, line in enumerate(lines))


def build_word_style_docx(text):
    """Return `text` as a DOCX file with Word's typical markup.

    Each paragraph has 40 words, in runs of 8 with their own font and language. One run in five is
    italic.
    """
    words, runs = escape_xml(text).split(), []
    for start in range(0, len(words), 8):
        run_properties = '<w:rFonts w:ascii="Garamond" w:hAnsi="Garamond"/>' + "<w:i/>" * (
            start % 40 == 8
        )
        run_properties += '<w:sz w:val="24"/><w:lang w:val="fr-FR"/>'
        runs.append(build_run_xml(" ".join(words[start : start + 8]) + " ", run_properties))
    paragraph_properties = '<w:spacing w:after="0"/><w:jc w:val="both"/>'
    paragraph_starts = range(0, len(runs), 5)
    return build_docx(
        "".join(
            build_paragraph_xml(*runs[i : i + 5], properties=paragraph_properties)
            for i in paragraph_starts
        )
    )


def build_libreoffice_style_odt(text):
    """Return `text` as an ODT file, in paragraphs of 40 words and spans of 8."""
    words, runs = escape_xml(text).split(), []
    for start in range(0, len(words), 8):
        runs.append(
            f'<text:span text:style-name="T1">{" ".join(words[start : start + 8])} </text:span>'
        )
    paragraph_starts = range(0, len(runs), 5)
    return build_odt(
        "".join(
            f'<text:p text:style-name="P1">{"".join(runs[i : i + 5])}</text:p>'
            for i in paragraph_starts
        )
    )


def read_document_with_styles(data, name):
    """Parse a document and compute its styles, as the editor does on opening it."""
    document = parse_document(data, name)
    document.get_styled_spans()
    return document


def measure_open_and_save(sample_text):
    """Print the CPU time of opening and saving long documents in each format."""
    for word_count in (150_000, 1_500_000):
        text = generate_long_text(sample_text, word_count)
        files = {
            "mixed line ends": (text.replace("\n\n", "\r\n\n").encode(), "a.txt"),
            "TEI": ((tei := TeiDocument.from_text(text, "a")).encode(tei.text), "a.xml"),
            "DOCX": (build_word_style_docx(text), "a.docx"),
            "ODT": (build_libreoffice_style_odt(text), "a.odt"),
        }
        for label, (data, name) in files.items():
            open_seconds, document = measure_cpu_time(read_document_with_styles, data, name)
            single_edit_seconds, _ = measure_cpu_time(
                document.encode, document.text.replace(" ", " mot ", 1)
            )
            edited_text = "\n".join(
                line.replace(" ", " mot ", 1) for line in document.text.split("\n")
            )
            all_lines_seconds, _ = measure_cpu_time(document.encode, edited_text)
            print(
                f"{word_count} words, {label}: open {open_seconds:.2f} "
                f"s, save one edit {single_edit_seconds:.2f} s, "
                f"save an edit in every line {all_lines_seconds:.2f} s"
            )
            if document.can_track_changes:
                tracked_seconds, _ = measure_cpu_time(document.tracking("Anne").encode, edited_text)
                first_line, *other_lines = document.text.replace(" ", " mot ", 1).split("\n")
                move_seconds, _ = measure_cpu_time(
                    document.encode, "\n".join([*other_lines, first_line])
                )
                print(
                    f"  the same, tracked: {tracked_seconds:.2f} s; "
                    f"one edit and a move: {move_seconds:.2f} s"
                )


def measure_review(sample_text):
    """Print the latency of opening a long review, and of its decisions and undos."""
    text = generate_long_text(sample_text, 100_000)
    changes = normalise_document(text).changes
    open_seconds, review = measure_wall_time(Review, create_document(text), text, changes)
    print(f"review of 100000 words, {len(changes)} changes: open {open_seconds:.2f} s")
    for everywhere in (False, True):
        durations = [
            measure_wall_time(review.choose, review.current_word, "mot", everywhere)[0]
            for _ in range(200)
        ]
        durations += [measure_wall_time(review.undo)[0] for _ in range(200)]
        print(
            f"  decide or undo {'everywhere' if everywhere else 'here'}: "
            f"median {1000 * median(durations):.1f} ms, worst {1000 * max(durations):.1f} ms"
        )
    offset = text.index(" de ") + 1
    seconds, _ = measure_wall_time(review.choose, review.words.find_word_at(offset), "mot", True)
    occurrence_count = len(review.queue.get_group_words(review.words.find_word_at(offset)))
    print(f"  respell “de” in its {occurrence_count} places: {1000 * seconds:.0f} ms")
    review.close()


def measure_startup():
    """Print the median wall time of `motjuste normalise` on one line."""
    seconds = median(measure_normalise_command("vn Roy") for _ in range(5))
    print(f"motjuste normalise on one line: {seconds:.2f} s")


def add_arguments(parser):
    parser.add_argument("tei_file", type=Path)


def run_benchmark(arguments):
    sample_text = open_document(arguments.tei_file).text
    measure_startup()
    measure_review(sample_text)
    measure_open_and_save(sample_text)

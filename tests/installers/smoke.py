"""Smoke-test an installed motjuste with no Python, an empty home directory and no network.

On Linux it needs Xvfb, openbox, xdotool, setxkbmap, LibreOffice Writer and python3-uno. Its files
and screenshots are written to build/smoke.
"""

import json
import re
import shutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path

REPOSITORY_ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(REPOSITORY_ROOT / "tests"))

import x11  # noqa: E402
from installed import InstalledProduct  # noqa: E402

from support import libreoffice, toy_models  # noqa: E402
from support.http_server import MockHttpServer, run_mock_server  # noqa: E402

XLMR_MODEL_NAME = "FacebookAI/xlm-roberta-base"
STORY_TEXT = "Jeanne aperçut enfin la vieille maison, au bout du chemin.\n"
LETTER_TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc/></teiHeader><text><body>
<p>Il eſtoit ſeul, &amp; <hi>le Roy</hi> auoit veu la porte.</p>
</body></text></TEI>"""
MARKED_SENTENCE = "Il [ferme] la porte."


def check_module_imports(product: InstalledProduct):
    product.run_scenario("motjuste")
    product.run_scenario("motjuste_desktop")


def check_doctor_report(product: InstalledProduct):
    report = product.run_command("doctor")
    assert "failed" not in report and ", bundled" in report and "no model" in report, report


def check_commands(product: InstalledProduct):
    product.write_file("lettre.xml", LETTER_TEI)
    product.write_file("récit.txt", STORY_TEXT)
    modules = (REPOSITORY_ROOT / "core/motjuste/cli").glob("[a-z]*")
    listed_commands = re.findall(r"^  ([a-z]+)  ", product.run_command("--help"), re.MULTILINE)
    assert listed_commands == sorted(path.stem for path in modules), listed_commands
    assert json.loads(product.run_command("suggest", MARKED_SENTENCE, "--model", "none", "--json"))[
        "substitutes"
    ]
    assert "Il était seul" in product.run_command("normalise", "lettre.xml", "--format", "text")
    assert "apercevoir" in product.run_command("annotate", "récit.txt", "--format", "tsv")


def check_libreoffice_extension(product: InstalledProduct):
    """Install the extension, and apply a substitute that the bundled engine sends to Writer."""
    home_directory = product.home_directory
    product.run_command("extension", "-o", "motjuste.oxt")
    document_path = home_directory / "récit.fodt"
    libreoffice.write_document(document_path, f"<text:p>{STORY_TEXT.strip()}</text:p>")
    with libreoffice.run_writer(home_directory / "office", product.environment) as writer:
        writer.install_extension(home_directory / "motjuste.oxt")
        writer.open_document(document_path)
        writer.move_caret_before("aison")
        menu = writer.wait_for_menu()
        first_form = next((text for text, url in menu.items() if "?apply-" in str(url)), None)
        assert first_form, menu
        writer.dispatch_command(menu[first_form])
        writer.save_document(document_path)
    assert f"{first_form}, au bout" in libreoffice.read_markup(document_path)


def check_substitution(product: InstalledProduct):
    product.run_scenario("substitute")
    story = product.read_file("récit.txt")
    assert story.startswith("Jeanne aperçut enfin") and "maison," not in story, story


def check_tei_normalisation(product: InstalledProduct):
    product.run_scenario("normalise")
    assert re.search(r"<orig>eſtoit</orig><reg[^>]*>était</reg>", product.read_file("édition.xml"))
    assert product.read_file("lettre.xml") == LETTER_TEI


def check_model_download(product: InstalledProduct, hub: MockHttpServer, model_directory):
    assert not hub.requests, "Expected no network request before the download."
    hub.publish_model(
        XLMR_MODEL_NAME, {path.name: path.read_bytes() for path in model_directory.iterdir()}
    )
    product.is_offline = False
    product.run_scenario("download")
    product.is_offline = True
    assert "chemin." not in product.read_file("récit.txt")


def check_model_export_and_import(product: InstalledProduct, offline_product: InstalledProduct):
    export_directory = product.home_directory / "stick"
    product.run_command("models", "export", export_directory)
    offline_product.run_command("models", "import", export_directory)
    assert (
        json.loads(offline_product.run_command("suggest", MARKED_SENTENCE, "--json"))["model"]
        == XLMR_MODEL_NAME
    )


def check_model_training(product: InstalledProduct, model_directory):
    """Train from a checkpoint in CamemBERT's layout, which only transformers reads."""
    product.write_file(
        "corpus.txt", "\n\n".join(f"{number}. {STORY_TEXT}" for number in range(300))
    )
    training_options = ["--steps", 2, "--batch-size", 2, "--device", "cpu"]
    product.run_command(
        "train",
        "mlm",
        "corpus.txt",
        "-o",
        "mine",
        "--model",
        model_directory,
        "--length",
        32,
        *training_options,
    )
    reply = json.loads(
        product.run_command(
            "suggest", MARKED_SENTENCE, "--model", product.home_directory / "mine", "--json"
        )
    )
    assert reply["model"].endswith("mine") and reply["substitutes"]
    product.write_file("tags.tsv", "form\tlemma\tPOS\tmorph\n" + "porte\tporte\tNOMcom\t_\n\n" * 20)
    product.run_command(
        "train", "tagger", "tags.tsv", "-o", "tagger", "--model", model_directory, *training_options
    )
    assert "NOMcom" in product.run_command(
        "annotate", "lettre.xml", "--tagger", "tagger", "--format", "tsv"
    )


def build_toy_checkpoint(build_model, output_directory, tokenizer_class):
    """Build a checkpoint that names its tokenizer class, as the hub's checkpoints do.

    That name makes transformers import other models' packages.
    """
    (build_model(output_directory) / "tokenizer_config.json").write_text(
        json.dumps({"tokenizer_class": tokenizer_class})
    )
    return output_directory


def run_check(check_function, *arguments):
    print(check_function.__name__.replace("_", " "), end=": ", flush=True)
    print(check_function(*arguments) or "ok", flush=True)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the directory of motjuste-desktop")
    parser.add_argument("--model", type=Path, help="a checkpoint to download, instead of a toy")
    parser.add_argument("--display", default=":74", help="a free X display, on Linux")
    options = parser.parse_args()
    working_directory, is_linux = REPOSITORY_ROOT / "build" / "smoke", sys.platform == "linux"
    shutil.rmtree(working_directory, ignore_errors=True)
    working_directory.mkdir(parents=True)
    model_directory = options.model or build_toy_checkpoint(
        toy_models.write_dalembert_checkpoint, working_directory / "roberta", "RobertaTokenizer"
    )
    camembert_directory = build_toy_checkpoint(
        toy_models.write_camembert_checkpoint, working_directory / "camembert", "CamembertTokenizer"
    )
    with (
        run_mock_server() as hub,
        x11.start_virtual_display(options.display) if is_linux else nullcontext(),
    ):
        product, offline_product = (
            InstalledProduct(options.programs.absolute(), working_directory / name, hub)
            for name in ("Hélène B", "never online")
        )
        run_check(check_doctor_report, product)
        run_check(check_module_imports, product)
        run_check(check_commands, product)
        if is_linux:
            run_check(check_libreoffice_extension, product)
        run_check(check_substitution, product)
        run_check(check_tei_normalisation, product)
        run_check(check_model_download, product, hub, model_directory)
        if is_linux:
            run_check(x11.check_dead_key_composition, product)
        run_check(check_model_export_and_import, product, offline_product)
        run_check(check_model_training, product, camembert_directory)


if __name__ == "__main__":
    main()

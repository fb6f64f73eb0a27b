"""The kinds that are proposed for the names of Early Modern texts."""

import pytest

from motjuste import Engine
from motjuste.documents import create_document
from motjuste.tagging.ner.gazetteer import look_up_name_kind


@pytest.fixture(scope="module")
def engine():
    return Engine(model="none")


@pytest.mark.parametrize(
    ("spelling", "kind"),
    [
        ("Xenophon", "person"),
        ("Caesar", "person"),
        ("Ovidius", "person"),
        ("Domitian", "person"),
        ("Loys de Bourbon", "person"),
        ("Thessalye", "place"),
        ("Jupiter Ammon", "person"),
        ("Dijon", "place"),
        ("Londre", "place"),
        ("Dion", "person"),
        ("Lacedemoniens", "other"),
        ("Terre", ""),
        ("Année", ""),
    ],
)
def test_the_gazetteer_matches_variants_but_not_common_words(spelling, kind):
    assert look_up_name_kind(spelling) == kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Il parle de [Thessalie] & de ses chevaux.", "place"),
        ("Il escrivit à [Fulgosius] le lendemain.", "person"),
        ("Il vient du pays de [Cocagne].", "place"),
        ("Il vit [Ploumagoar] en Bretagne.", "place"),
        ("Il estoit président de [Paris].", "place"),
        ("Il estoit duc de [Bourgogne].", "person"),
        ("Il estoit en [pergame].", "place"),
        ("Il naquit en [Tourai-\nne].", "place"),
        ("Il vit [Varus], Arminius & Numa.", "person"),
        ("Il cita [Ciceron], qui dit : in principio erat verbum.", "person"),
        ("Il dit : ad [Christum] venerunt cum muneribus.", "ignored"),
        ("Ciceron dit : in libro [Cicero] scripsit hoc.", "ignored"),
        ("Comment il vint à Paris. [CHAP]. XII.", "ignored"),
        ("Il y vit un [Catoblepe] fort grand.", "ignored"),
        ("Il vit des Tigres, [Leucrocutes] & Mantichores.", "other"),
    ],
)
def test_a_name_gets_its_kind_from_the_gazetteer_and_its_context(engine, text, kind):
    document = create_document(text.replace("[", "").replace("]", ""))
    annotated = engine.annotate(document, period="early-modern", corrections={}, decisions=False)
    name = annotated.names.find_name_at(text.index("["))
    assert (name.kind if name else "ignored") == kind

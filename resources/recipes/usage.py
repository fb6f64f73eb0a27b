"""Compile valencies and registers. usage: usage.py SOURCES [OUTPUT_DIRECTORY]

fetch_sources.sh downloads SOURCES.
"""

import sys
from collections import defaultdict
from pathlib import Path

from dicollecte import read_dicollecte_headwords
from motjuste.lexicon.usage import Register, Usage, Valency
from motjuste_resources import RESOURCE_DIRECTORY

POS_BY_FIELD = {"po:nom": "NOUN", "po:adj": "ADJ", "po:adv": "ADV"}
FIELDS_BY_REGISTER = {
    Register.SLANG: "lx:arg lx:argot",
    Register.FAMILIAR: "lx:fam",
    Register.PEJORATIVE: "lx:péj",
    Register.DATED: "lx:vx",
    Register.REGIONAL: "lx:belg lx:québ lx:helv lx:afr lx:rég",
    Register.RARE: "lx:rare",
}
# Model-labelled: common words that Dicollecte leaves unmarked.
EXTRA_WORDS_BY_REGISTER = {
    Register.SLANG: """baiser:VERB bite bordélique branler branleur burne chiant chiasse chier
        chieur chiotte con conasse connard connasse connerie couille couillon couillonner cul
        déconner dégueulasse dégueuler démerder emmerdant emmerde emmerdement emmerder emmerdeur
        enculé enculer enfoiré foutre foutoir gonzesse keuf merde merder merdeux merdier merdique
        meuf nichon niquer pétasse pisse pisser pouffiasse putain pute salaud saloperie salope
        clamser clamecer calancher pèze flouze taule tronche pognon blase daron mitard
        jacter jaspiner chouraver esgourde tarin paluche panard guibole guibolle pinard froc grolle
        condé surin surineur piaule turne crécher pioncer schlinguer chlinguer becter becqueter""",
    Register.FAMILIAR: """bagnole baffe bahut balèze baratin baratiner barbant barjo bazarder
        bidule bigler blairer bobard boniche bosser bosseur bouffe bouffer bougrement bouquin
        bouquiner bourrin boustifaille bousiller cafouiller cambrousse cambuse carabiné caboche
        chamaillerie chialer chiper choper chouette:ADJ cinglé clébard clebs clope cogiter copain
        costaud cracra crade crado cradingue cramer crevant cuistot cuite:NOUN débiner débrouillard
        décarrer déglinguer dégobiller dégoter dégotter dingo dingue dinguer dirlo embobiner
        engueulade engueuler épatant épater esquinter fada faramineux fastoche fayot fichu:ADJ
        fiston flemmard flemme flic flingue flinguer flipper:VERB fortiche foutu
        frangin fric frimer frimeur fringue fringuer frousse froussard furax futal gaffer galérer
        gamberger glander godasse gourer gueuler gueuleton jugeote kiffer loupé
        louper magouille magouiller maboul marmaille marmot marrant marrer mec mioche moche mocheté
        môme moutard nana nippe pagaille papoter patelin patraque paumé paumer peinard pépère
        pétoche picoler pif piger pote poivrot potasser rabiot raffut rafistoler râleur rancard
        rigolade rigoler rigolo rigolard ringard ripou rogne ronchon roupiller roupillon rouspéter
        sacrément schlass sympa tabasser tacot tambouille tintouin tocard toqué
        torgnole toubib trimbaler trimballer trimer trouillard trouille truc turbin turbiner
        vachement vadrouille vadrouiller veinard zieuter zigouiller zinzin zyeuter""",
}
EXTRA_REGISTER_BY_WORD = {
    word: label for label, words in EXTRA_WORDS_BY_REGISTER.items() for word in words.split()
}


def find_register(lemma: str, pos: str, fields: list[str]) -> Register:
    """Return a word's register: `EXTRA_REGISTER_BY_WORD`, or else Dicollecte's `fields`."""
    if extra_register := EXTRA_REGISTER_BY_WORD.get(lemma) or EXTRA_REGISTER_BY_WORD.get(
        f"{lemma}:{pos}"
    ):
        return extra_register
    labels = (
        label
        for label, register_fields in FIELDS_BY_REGISTER.items()
        if set(register_fields.split()) & set(fields)
    )
    return next(labels, Register.STANDARD)


def main(source_directory: Path, output_directory: Path = RESOURCE_DIRECTORY / "lexicon") -> None:
    """Write the valencies and the non-standard registers to `output_directory`."""
    valencies: dict[str, Valency] = {}
    registers = defaultdict(list)
    for lemma, fields in read_dicollecte_headwords(source_directory):
        pos_tags = [POS_BY_FIELD[field] for field in fields if field in POS_BY_FIELD]
        # "po:v1_itnq__a": intransitive, transitive, indirect, pronominal; "x" is exceptional.
        for verb_code in (field for field in fields if field[:5] in ("po:v1", "po:v2", "po:v3")):
            pos_tags.append("VERB")
            flags = [flag not in "_x" for flag in verb_code[6:10]]
            if any(flags):
                # Homographs are merged: a flag is set if any of them sets it.
                valencies[lemma] = Valency(*map(max, flags, valencies.get(lemma, flags)))
        for pos in pos_tags:
            registers[lemma, pos].append(find_register(lemma, pos, fields))
    # A word is marked only if all its homographs are.
    marked_words = [
        (*key, homograph_registers[0])
        for key, homograph_registers in registers.items()
        if all(homograph_registers)
    ]
    Usage.write_file(output_directory, valencies, marked_words)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

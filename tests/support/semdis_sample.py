"""A small dataset in the SemDis format. Its sentences and gold answers are model-written."""

SEMDIS_FILES = {
    "phrases.xml": """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE corpus SYSTEM "lexsub.dtd">
<corpus lang="french">
 <lexelt item="maison.n">
  <instance id="1"><context>L' été , sa <head>maison</head> ( au bord de l' eau ) dort .</context>
  </instance>
  <instance id="2"><context>- Cette <head>maison</head> vend thés &amp; cafés . </context>
  </instance>
 </lexelt>
 <lexelt item="partir.v">
  <instance id="3"><context>Elle <head>part</head> avant la nuit .</context></instance>
 </lexelt>
 <lexelt item="fermé.a">
  <instance id="4"><context>La porte reste <head>fermée</head> .</context></instance>
 </lexelt>
 <lexelt item="vite.r">
  <instance id="5"><context>Il marche <head>vite</head> .</context></instance>
 </lexelt>
</corpus>
""",
    "gold.txt": """maison.n 1 :: demeure 4; logis 2; pied-à-terre 1; chez-soi 1;
maison.n 2 :: entreprise 3; société 2; firme 1;
partir.v 3 :: s'en aller 3; enfuir 1;
fermé.a 4 :: clos 5; verrouillé 3;
vite.r 5 :: rapidement 6; d'un bon pas 2;
""",
    "mapping.txt": """# Participles
verrouiller(fermé.a)-->verrouillé
se clore(fermé.a)-->clos
""",
    "system.txt": """maison.n 1 :: logis ; demeure ; cabane
maison.n 2 :: logis ; demeure
partir.v 3 :: s'en aller ; s'enfuir
fermé.a 4 :: verrouiller
""",
}


def write_semdis_dataset(directory, encode=str.encode, **overrides):
    """Write the dataset in `directory`, and return `directory`.

    `encode` converts each text to bytes. `overrides` replaces files by stem, as in gold="...".
    """
    directory.mkdir(exist_ok=True)
    for name, text in SEMDIS_FILES.items():
        (directory / name).write_bytes(encode(overrides.get(name.split(".")[0], text)))
    return directory

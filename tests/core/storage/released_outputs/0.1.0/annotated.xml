<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>libelle</title></titleStmt>
      <publicationStmt><p>Unpublished.</p></publicationStmt>
      <sourceDesc><p>Converted from libelle.txt.</p></sourceDesc>
    </fileDesc><encodingDesc><appInfo><application ident="motjuste" version="0.1.0"><label>motjuste</label></application></appInfo></encodingDesc>
  </teiHeader>
  <text xml:lang="fr">
    <body>
      <p><w lemma="le" pos="DETdef" msd="NOMB.=s|GENRE=m">Le</w> <w lemma="monarque" pos="NOMcom" msd="NOMB.=s|GENRE=m">Roy</w> <w lemma="être" pos="VERcjg" msd="MODE=ind|TEMPS=ipf|PERS.=3|NOMB.=s">eſtoit</w> <w lemma="à" pos="PRE" msd="MORPH=empty">à</w> <placeName ref="http://www.wikidata.org/entity/Q90"><w lemma="Paris" pos="NOMpro" msd="NOMB.=s|GENRE=m">Paris</w></placeName><pc pos="PONfbl">,</pc> <w lemma="avec" pos="PRE" msd="MORPH=empty">auec</w> <w lemma="le" pos="DETdef" msd="NOMB.=s|GENRE=f">la</w> <w lemma="reine" pos="NOMcom" msd="NOMB.=s|GENRE=f">Reyne</w><pc pos="PONfrt">.</pc></p>
    </body>
  </text>
</TEI>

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
      <p>Le <choice><orig>Roy</orig><reg>Roi</reg></choice> <choice><orig>eſtoit</orig><reg>était</reg></choice> à Paris, <choice><orig>auec</orig><reg>avec</reg></choice> la <choice><orig>Reyne</orig><reg>Reine</reg></choice>.</p>
    </body>
  </text>
</TEI>

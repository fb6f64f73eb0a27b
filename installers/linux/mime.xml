<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/tei+xml">
    <comment>TEI document</comment>
    <comment xml:lang="fr">document TEI</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tei"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006"
             xmlns:d="http://openoffice.org/extensions/description/2006"
             xmlns:l="http://libreoffice.org/extensions/description/2011"
             xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="org.motjuste.writer"/>
  <version value="@VERSION@"/>
  <dependencies>
    <l:LibreOffice-minimal-version value="7.0" d:name="LibreOffice 7.0"/>
  </dependencies>
  <display-name>
    <name lang="en">motjuste</name>
  </display-name>
  <extension-description>
    <src lang="en" xlink:href="description-en.txt"/>
    <src lang="fr" xlink:href="description-fr.txt"/>
  </extension-description>
</description>

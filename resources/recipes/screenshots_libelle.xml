<?xml version="1.0" encoding="UTF-8"?>
<!-- A pastiche, written for the pictures of the documentation. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc>
<titleStmt><title>Le Courrier burleſque (pastiche)</title></titleStmt>
<publicationStmt><p>MIT licence</p></publicationStmt>
<sourceDesc><p>Born digital</p></sourceDesc>
</fileDesc></teiHeader>
<text><body>
<pb n="3"/>
<head>AV CARDINAL MAZARIN.</head>
<lg>
<l>Le Roy eſtoit à Saint Germain,</l>
<l>Et Paris n'auoit plus de pain,</l>
<l>Quand vn Courrier, qui ſçauoit lire,</l>
<l>Vint ſur le Pont-neuf nous le dire.</l>
<l>Il auoit veu, ce diſoit-il,</l>
<l>Mazarin, cét homme ſubtil,</l>
<l>Qui comptoit auecque ſes niepces</l>
<l>Nos eſcus &amp; nos vieilles pieces.</l>
</lg>
<pb n="4"/>
<lg>
<l>Le Parlement estoit faſché,</l>
<l>Les Bourgeois eſtoient au marché,</l>
<l>Et Beaufort, noſtre Capitaine,</l>
<l>Gardoit les deux bords de la Seine.</l>
<l>Ie ſuis, dit le Courrier, bien las,</l>
<l>Mais ie ne m'en retourne pas</l>
<l>Que Mazarini ne ſoit à Rome,</l>
<l>Où il ſera plus honneſte homme.</l>
</lg>
<pb n="5"/>
<lg>
<l>Chacun, qui étoit à ieun,</l>
<l>Fut de cét aduis en commun;</l>
<l>Car la France veut eſtre en ioye,</l>
<l>Et que Mazarin on renuoye.</l>
<l>Meſſieurs, nous ſommes à Paris,</l>
<l>Où les plus fins ont eſté pris.</l>
</lg>
</body></text>
</TEI>

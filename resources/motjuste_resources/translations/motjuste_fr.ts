<?xml version='1.0' encoding='utf-8'?>
<!DOCTYPE TS>
<TS version="2.1" language="fr">
  <context>
    <name>motjuste</name>
    <message>
      <source>&amp;About motjuste</source>
      <translation>À &amp;propos de motjuste</translation>
    </message>
    <message>
      <source>&amp;Accept Here</source>
      <translation>Accepter &amp;ici</translation>
    </message>
    <message>
      <source>&amp;Accept tags outside CATTEX</source>
      <translation>&amp;Accepter les étiquettes hors CATTEX</translation>
    </message>
    <message>
      <source>&amp;Advanced</source>
      <translation>&amp;Avancé</translation>
    </message>
    <message>
      <source>&amp;Annotation</source>
      <translation>A&amp;nnotation</translation>
    </message>
    <message>
      <source>&amp;Apply</source>
      <translation>&amp;Appliquer</translation>
    </message>
    <message>
      <source>&amp;Cancel</source>
      <translation>A&amp;nnuler</translation>
    </message>
    <message>
      <source>&amp;Change the Order</source>
      <translation>Changer l’or&amp;dre</translation>
    </message>
    <message>
      <source>&amp;Clear the List</source>
      <translation>&amp;Vider la liste</translation>
    </message>
    <message>
      <source>&amp;Close the Tab</source>
      <translation>&amp;Fermer l’onglet</translation>
    </message>
    <message>
      <source>&amp;Concordance</source>
      <translation>&amp;Concordance</translation>
    </message>
    <message>
      <source>&amp;Copy</source>
      <translation>&amp;Copier</translation>
    </message>
    <message>
      <source>&amp;Corrections…</source>
      <translation>&amp;Corrections…</translation>
    </message>
    <message>
      <source>&amp;Dark Theme</source>
      <translation>Thème &amp;sombre</translation>
    </message>
    <message>
      <source>&amp;Delete the Set…</source>
      <translation>&amp;Supprimer le jeu…</translation>
    </message>
    <message>
      <source>&amp;Dictionary</source>
      <translation>&amp;Dictionnaire</translation>
    </message>
    <message>
      <source>&amp;Distance in words</source>
      <translation>Distance en &amp;mots</translation>
    </message>
    <message>
      <source>&amp;Don’t Save</source>
      <translation>&amp;Ne pas enregistrer</translation>
    </message>
    <message>
      <source>&amp;Download SemDis 2014…</source>
      <translation>Télé&amp;charger SemDis 2014…</translation>
    </message>
    <message>
      <source>&amp;Dropout, d</source>
      <translation>&amp;Dropout, d</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>É&amp;dition</translation>
    </message>
    <message>
      <source>&amp;Evaluation</source>
      <translation>É&amp;valuation</translation>
    </message>
    <message>
      <source>&amp;Export as PDF…</source>
      <translation>E&amp;xporter au format PDF…</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>&amp;Fichier</translation>
    </message>
    <message>
      <source>&amp;Find a Word</source>
      <translation>Rechercher un &amp;mot</translation>
    </message>
    <message>
      <source>&amp;Find…</source>
      <translation>Rec&amp;hercher…</translation>
    </message>
    <message>
      <source>&amp;Folder</source>
      <translation>&amp;Dossier</translation>
    </message>
    <message>
      <source>&amp;Font…</source>
      <translation>P&amp;olice…</translation>
    </message>
    <message>
      <source>&amp;Frequencies</source>
      <translation>&amp;Fréquences</translation>
    </message>
    <message>
      <source>&amp;Gold</source>
      <translation>Ré&amp;férence</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>Aid&amp;e</translation>
    </message>
    <message>
      <source>&amp;Hide for “{word}”</source>
      <translation>&amp;Masquer pour « {word} »</translation>
    </message>
    <message>
      <source>&amp;Import…</source>
      <translation>&amp;Importer…</translation>
    </message>
    <message>
      <source>&amp;Keep the Original Here</source>
      <translation>&amp;Garder l’original ici</translation>
    </message>
    <message>
      <source>&amp;Later</source>
      <translation>&amp;Plus tard</translation>
    </message>
    <message>
      <source>&amp;Lemma</source>
      <translation>&amp;Lemme</translation>
    </message>
    <message>
      <source>&amp;Lemmas and Tags</source>
      <translation>&amp;Lemmes et étiquettes</translation>
    </message>
    <message>
      <source>&amp;Level</source>
      <translation>Ni&amp;veau</translation>
    </message>
    <message>
      <source>&amp;Light Theme</source>
      <translation>Thème &amp;clair</translation>
    </message>
    <message>
      <source>&amp;Merge</source>
      <translation>F&amp;usionner</translation>
    </message>
    <message>
      <source>&amp;Method</source>
      <translation>&amp;Méthode</translation>
    </message>
    <message>
      <source>&amp;Modernised: today’s spelling</source>
      <translation>&amp;Modernisé : orthographe actuelle</translation>
    </message>
    <message>
      <source>&amp;Morphology</source>
      <translation>&amp;Morphologie</translation>
    </message>
    <message>
      <source>&amp;Name</source>
      <translation>&amp;Nom</translation>
    </message>
    <message>
      <source>&amp;New</source>
      <translation>&amp;Nouveau</translation>
    </message>
    <message>
      <source>&amp;New Set…</source>
      <translation>&amp;Nouveau jeu…</translation>
    </message>
    <message>
      <source>&amp;Next Tab</source>
      <translation>Onglet sui&amp;vant</translation>
    </message>
    <message>
      <source>&amp;Next Unknown Word</source>
      <translation>Mot inconnu &amp;suivant</translation>
    </message>
    <message>
      <source>&amp;Normalise and Review</source>
      <translation>&amp;Normaliser et relire</translation>
    </message>
    <message>
      <source>&amp;Normaliser</source>
      <translation>N&amp;ormaliseur</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>&amp;Ouvrir…</translation>
    </message>
    <message>
      <source>&amp;Outline</source>
      <translation>&amp;Plan</translation>
    </message>
    <message>
      <source>&amp;Parallel lines</source>
      <translation>Lignes &amp;parallèles</translation>
    </message>
    <message>
      <source>&amp;Paste</source>
      <translation>C&amp;oller</translation>
    </message>
    <message>
      <source>&amp;Period</source>
      <translation>É&amp;poque</translation>
    </message>
    <message>
      <source>&amp;Period of This Text</source>
      <translation>É&amp;poque de ce texte</translation>
    </message>
    <message>
      <source>&amp;Precision</source>
      <translation>&amp;Précision</translation>
    </message>
    <message>
      <source>&amp;Previous Tab</source>
      <translation>Onglet &amp;précédent</translation>
    </message>
    <message>
      <source>&amp;Print…</source>
      <translation>&amp;Imprimer…</translation>
    </message>
    <message>
      <source>&amp;Punctuation</source>
      <translation>&amp;Ponctuation</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <translation>&amp;Quitter</translation>
    </message>
    <message>
      <source>&amp;Recover</source>
      <translation>&amp;Récupérer</translation>
    </message>
    <message>
      <source>&amp;Redo</source>
      <translation>&amp;Rétablir</translation>
    </message>
    <message>
      <source>&amp;Regularised: letters and abbreviations</source>
      <translation>&amp;Régularisé : lettres et abréviations</translation>
    </message>
    <message>
      <source>&amp;Remove from Favourites</source>
      <translation>&amp;Retirer des favoris</translation>
    </message>
    <message>
      <source>&amp;Remove from My Synonyms</source>
      <translation>&amp;Retirer de mes synonymes</translation>
    </message>
    <message>
      <source>&amp;Remove the Entry</source>
      <translation>&amp;Retirer l’entrée</translation>
    </message>
    <message>
      <source>&amp;Repetitions and Style</source>
      <translation>&amp;Répétitions et style</translation>
    </message>
    <message>
      <source>&amp;Replace the File</source>
      <translation>&amp;Remplacer le fichier</translation>
    </message>
    <message>
      <source>&amp;Restore the Proposal</source>
      <translation>&amp;Rétablir la proposition</translation>
    </message>
    <message>
      <source>&amp;Review</source>
      <translation>&amp;Relecture</translation>
    </message>
    <message>
      <source>&amp;Revision</source>
      <translation>Ré&amp;vision</translation>
    </message>
    <message>
      <source>&amp;Run</source>
      <translation>&amp;Lancer</translation>
    </message>
    <message>
      <source>&amp;Save</source>
      <translation>&amp;Enregistrer</translation>
    </message>
    <message>
      <source>&amp;Save the Edition</source>
      <translation>&amp;Enregistrer l’édition</translation>
    </message>
    <message>
      <source>&amp;Search</source>
      <translation>&amp;Rechercher</translation>
    </message>
    <message>
      <source>&amp;Spelling</source>
      <translation>&amp;Graphie</translation>
    </message>
    <message>
      <source>&amp;Split These Off</source>
      <translation>&amp;Détacher</translation>
    </message>
    <message>
      <source>&amp;Start Again…</source>
      <translation>Re&amp;commencer…</translation>
    </message>
    <message>
      <source>&amp;Tag</source>
      <translation>É&amp;tiquette</translation>
    </message>
    <message>
      <source>&amp;Tagger</source>
      <translation>É&amp;tiqueteur</translation>
    </message>
    <message>
      <source>&amp;Tools</source>
      <translation>&amp;Outils</translation>
    </message>
    <message>
      <source>&amp;Track the Changes…</source>
      <translation>Sui&amp;vre les modifications…</translation>
    </message>
    <message>
      <source>&amp;Type</source>
      <translation>&amp;Type</translation>
    </message>
    <message>
      <source>&amp;Underline Repetitions</source>
      <translation>So&amp;uligner les répétitions</translation>
    </message>
    <message>
      <source>&amp;Undo</source>
      <translation>&amp;Annuler</translation>
    </message>
    <message>
      <source>&amp;Usual Size</source>
      <translation>Taille &amp;normale</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>&amp;Affichage</translation>
    </message>
    <message>
      <source>&amp;Weight of the second score, α</source>
      <translation>Poids du &amp;second score, α</translation>
    </message>
    <message>
      <source>&amp;Writer’s Guide</source>
      <translation>&amp;Guide de l’écrivain</translation>
    </message>
    <message>
      <source>(nothing)</source>
      <translation>(rien)</translation>
    </message>
    <message>
      <source>A Normaliser of Your Own</source>
      <translation>Votre propre normaliseur</translation>
    </message>
    <message>
      <source>A Tagger of Your Own</source>
      <translation>Votre propre étiqueteur</translation>
    </message>
    <message>
      <source>A click or Shift+F7 lists substitutes. Escape brings the window back.</source>
      <translation>Un clic ou Maj+F7 propose des substituts. Échap rétablit la fenêtre.</translation>
    </message>
    <message>
      <source>A file, or a folder of .tsv files</source>
      <translation>Un fichier, ou un dossier de .tsv</translation>
    </message>
    <message>
      <source>A language model reads your sentence to rank the substitutes. It is downloaded once from huggingface.co and works offline: your texts are never sent.</source>
      <translation>Un modèle de langue lit votre phrase pour classer les substituts. Téléchargé une fois depuis huggingface.co, il fonctionne hors ligne : vos textes ne sont jamais envoyés.</translation>
    </message>
    <message>
      <source>A model in a folder of your own comes before these.</source>
      <translation>Un modèle placé dans un dossier à vous passe avant ceux-ci.</translation>
    </message>
    <message>
      <source>A process stopped, perhaps for lack of memory. Run again to resume in {folder}.</source>
      <translation>Un processus s’est arrêté, peut-être faute de mémoire. Relancez pour reprendre dans {folder}.</translation>
    </message>
    <message>
      <source>A request: median {median} ms, 95th percentile {slow} ms.</source>
      <translation>Une requête : médiane {median} ms, 95e centile {slow} ms.</translation>
    </message>
    <message>
      <source>A set of corrections needs a name.</source>
      <translation>Un jeu de corrections doit avoir un nom.</translation>
    </message>
    <message>
      <source>A word of your own</source>
      <translation>Un mot à vous</translation>
    </message>
    <message>
      <source>A word of your own…</source>
      <translation>Un mot à vous…</translation>
    </message>
    <message>
      <source>A word, in any form</source>
      <translation>Un mot, sous toute forme</translation>
    </message>
    <message>
      <source>About motjuste</source>
      <translation>À propos de motjuste</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>Accepter</translation>
    </message>
    <message>
      <source>Accept &amp;Everywhere</source>
      <translation>Accepter &amp;partout</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>Ajouter</translation>
    </message>
    <message>
      <source>Add to &amp;Favourites</source>
      <translation>Ajouter aux &amp;favoris</translation>
    </message>
    <message>
      <source>Add to &amp;LibreOffice…</source>
      <translation>Ajouter à &amp;LibreOffice…</translation>
    </message>
    <message>
      <source>Add to My Dictionary</source>
      <translation>Ajouter à mon dictionnaire</translation>
    </message>
    <message>
      <source>Adverbs in -ment</source>
      <translation>Adverbes en -ment</translation>
    </message>
    <message>
      <source>After</source>
      <translation>Après</translation>
    </message>
    <message>
      <source>Aligned table</source>
      <translation>Tableau aligné</translation>
    </message>
    <message>
      <source>All</source>
      <translation>Tous</translation>
    </message>
    <message>
      <source>All files (*)</source>
      <translation>Tous les fichiers (*)</translation>
    </message>
    <message>
      <source>All items</source>
      <translation>Tous les items</translation>
    </message>
    <message>
      <source>All the Substitutes…</source>
      <translation>Tous les substituts…</translation>
    </message>
    <message>
      <source>All words, or the spellings of one</source>
      <translation>Tous les mots, ou les graphies d’un mot</translation>
    </message>
    <message>
      <source>An evaluation is still running. Quit and lose it?</source>
      <translation>Une évaluation est en cours. Quitter et la perdre ?</translation>
    </message>
    <message>
      <source>An unexpected fault occurred ({cause}). Try again.</source>
      <translation>Une erreur imprévue s’est produite ({cause}). Réessayez.</translation>
    </message>
    <message>
      <source>An unsaved text could not be recovered. What remains of it is in {file}.</source>
      <translation>Un texte non enregistré n’a pas pu être récupéré. Ce qu’il en reste se trouve dans {file}.</translation>
    </message>
    <message>
      <source>Annotation of {name}</source>
      <translation>Annotation de {name}</translation>
    </message>
    <message>
      <source>Another program has changed “{name}”.</source>
      <translation>Un autre programme a modifié « {name} ».</translation>
    </message>
    <message>
      <source>Another program has changed “{name}”. Replacing the file would lose those changes; saving under another name keeps both versions.</source>
      <translation>Un autre programme a modifié « {name} ». Remplacer le fichier ferait perdre ces modifications ; l’enregistrer sous un autre nom conserve les deux versions.</translation>
    </message>
    <message>
      <source>Answered: {answered} of {items}.</source>
      <translation>Avec réponse : {answered} sur {items}.</translation>
    </message>
    <message>
      <source>Answers</source>
      <translation>Réponses</translation>
    </message>
    <message>
      <source>Antonyms</source>
      <translation>Antonymes</translation>
    </message>
    <message>
      <source>Apple GPU (MPS)</source>
      <translation>GPU Apple (MPS)</translation>
    </message>
    <message>
      <source>Apply &amp;Here</source>
      <translation>Appliquer i&amp;ci</translation>
    </message>
    <message>
      <source>Apply French &amp;Typography</source>
      <translation>Appliquer la &amp;typographie française</translation>
    </message>
    <message>
      <source>Apply to &amp;All Like This ({count})</source>
      <translation>Appliquer aux &amp;semblables ({count})</translation>
    </message>
    <message>
      <source>As a Table</source>
      <translation>En tableau</translation>
    </message>
    <message>
      <source>As in Tables 3 and 4 of Espasa et al. (2022). The highest scores are in colour; double-click a score for its report.</source>
      <translation>Comme aux tableaux 3 et 4 d’Espasa et al. (2022). Les meilleurs scores sont en couleur ; un double clic ouvre le rapport.</translation>
    </message>
    <message>
      <source>Asking the model…</source>
      <translation>Le modèle calcule…</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>Automatique</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>Précédent</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>Avant</translation>
    </message>
    <message>
      <source>Best for Early Modern French</source>
      <translation>Le meilleur pour le français préclassique et classique</translation>
    </message>
    <message>
      <source>Best for modern French</source>
      <translation>Le meilleur pour le français moderne</translation>
    </message>
    <message>
      <source>Both levels</source>
      <translation>Les deux niveaux</translation>
    </message>
    <message>
      <source>By normalised form, “était” finds estoit, eſtoit and étoit.</source>
      <translation>Par forme normalisée, « était » trouve estoit, eſtoit et étoit.</translation>
    </message>
    <message>
      <source>C&amp;ount</source>
      <translation>C&amp;ompter</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>Century</source>
      <translation>Siècle</translation>
    </message>
    <message>
      <source>Certainty</source>
      <translation>Certitude</translation>
    </message>
    <message>
      <source>Chapter</source>
      <translation>Chapitre</translation>
    </message>
    <message>
      <source>Characters are counted with spaces, and without paragraph marks.</source>
      <translation>Les signes sont comptés espaces comprises, sans les marques de paragraphe.</translation>
    </message>
    <message>
      <source>Choice</source>
      <translation>Choix</translation>
    </message>
    <message>
      <source>Choices for the word</source>
      <translation>Choix pour le mot</translation>
    </message>
    <message>
      <source>Choose a &amp;Folder…</source>
      <translation>Choisir un &amp;dossier…</translation>
    </message>
    <message>
      <source>Choose a Folder…</source>
      <translation>Choisir un dossier…</translation>
    </message>
    <message>
      <source>Choose annotated tables, then run.
The accuracy of tags will show here.</source>
      <translation>Choisissez des tables annotées, puis lancez.
L’exactitude des étiquettes s’affichera ici.</translation>
    </message>
    <message>
      <source>Choose parallel lines, then run.
The word accuracy will show here.</source>
      <translation>Choisissez des lignes parallèles, puis lancez.
L’exactitude par mot s’affichera ici.</translation>
    </message>
    <message>
      <source>Choose some of the mentions of this name, but not all.</source>
      <translation>Choisissez une partie seulement des mentions de ce nom.</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>Choisir…</translation>
    </message>
    <message>
      <source>Clear the Cache</source>
      <translation>Vider le cache</translation>
    </message>
    <message>
      <source>Click a word to see what could take its place, or press Shift+F7.</source>
      <translation>Cliquez sur un mot pour voir ce qui pourrait le remplacer, ou appuyez sur Maj+F7.</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>Fermer</translation>
    </message>
    <message>
      <source>Commonest mistakes</source>
      <translation>Erreurs les plus fréquentes</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>Comparer</translation>
    </message>
    <message>
      <source>Comparison</source>
      <translation>Comparaison</translation>
    </message>
    <message>
      <source>Concordance</source>
      <translation>Concordance</translation>
    </message>
    <message>
      <source>Concordance of This Word</source>
      <translation>Concordance de ce mot</translation>
    </message>
    <message>
      <source>Confirm in LibreOffice, and restart it. Then right-click a word in Writer.</source>
      <translation>Confirmez dans LibreOffice et redémarrez-le. Faites ensuite un clic droit sur un mot dans Writer.</translation>
    </message>
    <message>
      <source>Conjugation</source>
      <translation>Conjugaison</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>Connexion…</translation>
    </message>
    <message>
      <source>Context</source>
      <translation>Contexte</translation>
    </message>
    <message>
      <source>Copy these lines into a bug report. They hold none of your text.</source>
      <translation>Copiez ces lignes dans un rapport de bogue. Elles ne contiennent rien de votre texte.</translation>
    </message>
    <message>
      <source>Correct Its Lemma or Tag</source>
      <translation>Corriger son lemme ou son étiquette</translation>
    </message>
    <message>
      <source>Correct the &amp;Token</source>
      <translation>&amp;Corriger le token</translation>
    </message>
    <message>
      <source>Corrections</source>
      <translation>Corrections</translation>
    </message>
    <message>
      <source>Corrections: {name}</source>
      <translation>Corrections : {name}</translation>
    </message>
    <message>
      <source>Cosine with the target at each layer of {model}. The answers are in their order, with hits in bold.</source>
      <translation>Cosinus avec la cible à chaque couche de {model}. Les réponses sont dans leur ordre, les bonnes en gras.</translation>
    </message>
    <message>
      <source>Counting</source>
      <translation>Comptage</translation>
    </message>
    <message>
      <source>Cu&amp;t</source>
      <translation>Co&amp;uper</translation>
    </message>
    <message>
      <source>Current &amp;set</source>
      <translation>&amp;Jeu courant</translation>
    </message>
    <message>
      <source>Date</source>
      <translation>Date</translation>
    </message>
    <message>
      <source>Dates come from {file}, which does not exist. Write it with the columns file, year and licence.</source>
      <translation>Les dates viennent de {file}, qui n’existe pas. Créez-le avec les colonnes fichier, année et licence.</translation>
    </message>
    <message>
      <source>De&amp;vice</source>
      <translation>Ma&amp;tériel</translation>
    </message>
    <message>
      <source>Defaults</source>
      <translation>Par défaut</translation>
    </message>
    <message>
      <source>Delete run {id} for good?</source>
      <translation>Supprimer définitivement l’évaluation {id} ?</translation>
    </message>
    <message>
      <source>Delete the set “{name}” and its corrections?</source>
      <translation>Supprimer le jeu « {name} » et ses corrections ?</translation>
    </message>
    <message>
      <source>Delete these {count} runs for good?</source>
      <translation>Supprimer définitivement ces {count} évaluations ?</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>Supprimer…</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>Détails</translation>
    </message>
    <message>
      <source>Detect in each text</source>
      <translation>Détecter dans chaque texte</translation>
    </message>
    <message>
      <source>Dictionaries and data</source>
      <translation>Dictionnaires et données</translation>
    </message>
    <message>
      <source>Dictionaries only</source>
      <translation>Dictionnaires seuls</translation>
    </message>
    <message>
      <source>Dictionary</source>
      <translation>Dictionnaire</translation>
    </message>
    <message>
      <source>Did you mean</source>
      <translation>Cherchiez-vous</translation>
    </message>
    <message>
      <source>Doubled words</source>
      <translation>Mots doublés</translation>
    </message>
    <message>
      <source>Doubtful first</source>
      <translation>Douteux d’abord</translation>
    </message>
    <message>
      <source>Doubtful words left: {count}</source>
      <translation>Mots douteux restants : {count}</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>Télécharger</translation>
    </message>
    <message>
      <source>Download SemDis or choose a set’s folder, then run.
The scores will show here, beside those of the published systems.</source>
      <translation>Téléchargez SemDis ou choisissez le dossier d’un jeu, puis lancez.
Les scores s’afficheront ici, à côté de ceux des systèmes publiés.</translation>
    </message>
    <message>
      <source>Download it on these terms?</source>
      <translation>Le télécharger à ces conditions ?</translation>
    </message>
    <message>
      <source>Downloading</source>
      <translation>Téléchargement</translation>
    </message>
    <message>
      <source>Downloading {model}: {percent}%</source>
      <translation>Téléchargement de {model} : {percent} %</translation>
    </message>
    <message>
      <source>E&amp;xport</source>
      <translation>E&amp;xporter</translation>
    </message>
    <message>
      <source>E&amp;xport…</source>
      <translation>E&amp;xporter…</translation>
    </message>
    <message>
      <source>Each answer’s similarity to the target will show here, layer by layer.</source>
      <translation>La similarité de chaque réponse avec la cible s’affichera ici, couche par couche.</translation>
    </message>
    <message>
      <source>Each line holds a form, its lemma, its tag and its morphology, as in Pyrrha. Folders such as original/17 give the spelling and the century.</source>
      <translation>Chaque ligne contient une forme, son lemme, son étiquette et sa morphologie, comme dans Pyrrha. Des dossiers tels que original/17 indiquent la graphie et le siècle.</translation>
    </message>
    <message>
      <source>Each line holds an original, a tab, and its normalised form.</source>
      <translation>Chaque ligne contient un original, une tabulation et sa forme normalisée.</translation>
    </message>
    <message>
      <source>Each occurrence is inflected, with its agreements. You see them all first.</source>
      <translation>Chaque occurrence est conjuguée ou accordée. Vous les verrez toutes avant de confirmer.</translation>
    </message>
    <message>
      <source>Early Modern French</source>
      <translation>Français préclassique et classique</translation>
    </message>
    <message>
      <source>Enter</source>
      <translation>Entrée</translation>
    </message>
    <message>
      <source>Enter accepts, Ctrl+K keeps. With Shift: everywhere.</source>
      <translation>Entrée accepte, Ctrl+K garde. Avec Maj : partout.</translation>
    </message>
    <message>
      <source>Enter applies and moves on. With Shift: to all like this.
↑ ↓ change token.</source>
      <translation>Entrée applique et avance. Avec Maj : aux semblables.
↑ ↓ changent de token.</translation>
    </message>
    <message>
      <source>Entries: {count}</source>
      <translation>Entrées : {count}</translation>
    </message>
    <message>
      <source>Errors that lie among the 5% least confident words</source>
      <translation>Erreurs situées parmi les 5 % de mots les moins sûrs</translation>
    </message>
    <message>
      <source>Esc</source>
      <translation>Échap</translation>
    </message>
    <message>
      <source>Escape returns to the text.</source>
      <translation>Échap ramène au texte.</translation>
    </message>
    <message>
      <source>Espasa et al.</source>
      <translation>Espasa et al.</translation>
    </message>
    <message>
      <source>Evaluation</source>
      <translation>Évaluation</translation>
    </message>
    <message>
      <source>Every Run’s Scores, as CSV…</source>
      <translation>Les scores de toutes les évaluations, en CSV…</translation>
    </message>
    <message>
      <source>Every finished run is kept, and will be listed here.</source>
      <translation>Chaque évaluation terminée est conservée et figurera ici.</translation>
    </message>
    <message>
      <source>Every form of this word</source>
      <translation>Toutes les formes de ce mot</translation>
    </message>
    <message>
      <source>Everywhere</source>
      <translation>Partout</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>Exemple</translation>
    </message>
    <message>
      <source>Expected</source>
      <translation>Attendu</translation>
    </message>
    <message>
      <source>Export as PDF</source>
      <translation>Exporter au format PDF</translation>
    </message>
    <message>
      <source>Expressions</source>
      <translation>Expressions</translation>
    </message>
    <message>
      <source>File</source>
      <translation>Fichier</translation>
    </message>
    <message>
      <source>Files Not Searched</source>
      <translation>Fichiers non parcourus</translation>
    </message>
    <message>
      <source>Files skipped: {count}.</source>
      <translation>Fichiers ignorés : {count}.</translation>
    </message>
    <message>
      <source>Files that could not be read: {count}.</source>
      <translation>Fichiers illisibles : {count}.</translation>
    </message>
    <message>
      <source>Filter</source>
      <translation>Filtrer</translation>
    </message>
    <message>
      <source>Find</source>
      <translation>Rechercher</translation>
    </message>
    <message>
      <source>Find &amp;Next</source>
      <translation>Rechercher le &amp;suivant</translation>
    </message>
    <message>
      <source>Find &amp;Substitutes</source>
      <translation>Proposer des &amp;substituts</translation>
    </message>
    <message>
      <source>Find Pre&amp;vious</source>
      <translation>Rechercher le &amp;précédent</translation>
    </message>
    <message>
      <source>Find a word</source>
      <translation>Rechercher un mot</translation>
    </message>
    <message>
      <source>Focus &amp;Mode</source>
      <translation>&amp;Mode concentration</translation>
    </message>
    <message>
      <source>Folder of the Set</source>
      <translation>Dossier du jeu de données</translation>
    </message>
    <message>
      <source>Folder to Search</source>
      <translation>Dossier où rechercher</translation>
    </message>
    <message>
      <source>Folder:</source>
      <translation>Dossier :</translation>
    </message>
    <message>
      <source>Font</source>
      <translation>Police</translation>
    </message>
    <message>
      <source>Forget</source>
      <translation>Oublier</translation>
    </message>
    <message>
      <source>Forget every correction to the tokens and names of this text?</source>
      <translation>Oublier toutes les corrections apportées aux tokens et aux noms propres de ce texte ?</translation>
    </message>
    <message>
      <source>Forget every decision of this review? The set of corrections stays.</source>
      <translation>Oublier toutes les décisions de cette relecture ? Le jeu de corrections est conservé.</translation>
    </message>
    <message>
      <source>Form</source>
      <translation>Forme</translation>
    </message>
    <message>
      <source>Forms to review</source>
      <translation>Formes à relire</translation>
    </message>
    <message>
      <source>Forward</source>
      <translation>Suivant</translation>
    </message>
    <message>
      <source>French Typography &amp;as You Type</source>
      <translation>Typographie française pendant la &amp;frappe</translation>
    </message>
    <message>
      <source>Frequencies</source>
      <translation>Fréquences</translation>
    </message>
    <message>
      <source>Full (float32)</source>
      <translation>Complète (float32)</translation>
    </message>
    <message>
      <source>Gold</source>
      <translation>Référence</translation>
    </message>
    <message>
      <source>Grammar words, such as articles, pronouns and auxiliaries, have no substitutes.</source>
      <translation>Les mots grammaticaux (articles, pronoms, auxiliaires…) n’ont pas de substituts.</translation>
    </message>
    <message>
      <source>Grey figures are published, for tags on FreEM LPM’s test passages.</source>
      <translation>En gris, les chiffres publiés pour les étiquettes, sur les passages de test de FreEM LPM.</translation>
    </message>
    <message>
      <source>Grid</source>
      <translation>Grille</translation>
    </message>
    <message>
      <source>Here</source>
      <translation>Ici</translation>
    </message>
    <message>
      <source>Hits are in colour. Click a heading to sort.</source>
      <translation>Bonnes réponses en couleur. Cliquez sur un titre pour trier.</translation>
    </message>
    <message>
      <source>Hybrid (recommended)</source>
      <translation>Hybride (recommandée)</translation>
    </message>
    <message>
      <source>I&amp;dentifier</source>
      <translation>Identi&amp;fiant</translation>
    </message>
    <message>
      <source>I&amp;tems</source>
      <translation>&amp;Items</translation>
    </message>
    <message>
      <source>Identifier</source>
      <translation>Identifiant</translation>
    </message>
    <message>
      <source>In place of</source>
      <translation>À la place de</translation>
    </message>
    <message>
      <source>In {file}, the second column is in older spelling than the first. Put the original first.</source>
      <translation>Dans {file}, la graphie de la deuxième colonne est plus ancienne que celle de la première. Placez l’original en premier.</translation>
    </message>
    <message>
      <source>Index of &amp;Names</source>
      <translation>Index des &amp;noms propres</translation>
    </message>
    <message>
      <source>Index of names</source>
      <translation>Index des noms propres</translation>
    </message>
    <message>
      <source>Inflecting {done} of {count}…</source>
      <translation>Accords en cours : {done} sur {count}…</translation>
    </message>
    <message>
      <source>Inflection</source>
      <translation>Flexion</translation>
    </message>
    <message>
      <source>Input/output error</source>
      <translation>erreur de lecture ou d’écriture</translation>
    </message>
    <message>
      <source>Installed</source>
      <translation>Installé</translation>
    </message>
    <message>
      <source>Invalid {name} “{value}”: expected one of {choices}.</source>
      <translation>« {value} » n’est pas valide : {name} doit valoir l’un de ces choix : {choices}.</translation>
    </message>
    <message>
      <source>Is a directory</source>
      <translation>c’est un dossier</translation>
    </message>
    <message>
      <source>Item</source>
      <translation>Item</translation>
    </message>
    <message>
      <source>Items</source>
      <translation>Items</translation>
    </message>
    <message>
      <source>Items: {items}. Target words: {words}.</source>
      <translation>Items : {items}. Mots cibles : {words}.</translation>
    </message>
    <message>
      <source>Keep</source>
      <translation>Garder</translation>
    </message>
    <message>
      <source>Keep it among the synonyms of this word</source>
      <translation>Le garder parmi les synonymes de ce mot</translation>
    </message>
    <message>
      <source>Keep the &amp;Original Everywhere</source>
      <translation>Garder l’&amp;original partout</translation>
    </message>
    <message>
      <source>Keep the old spelling for:</source>
      <translation>Garder l’ancienne graphie pour :</translation>
    </message>
    <message>
      <source>Keep the original</source>
      <translation>Garder l’original</translation>
    </message>
    <message>
      <source>Kept Runs</source>
      <translation>Historique</translation>
    </message>
    <message>
      <source>Language &amp;Models…</source>
      <translation>&amp;Modèles de langue…</translation>
    </message>
    <message>
      <source>Language Models</source>
      <translation>Modèles de langue</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>Couche</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>Couches</translation>
    </message>
    <message>
      <source>Laying out the pages…</source>
      <translation>Mise en page…</translation>
    </message>
    <message>
      <source>Left out, with no gold: {count}.</source>
      <translation>Écartés, faute de référence : {count}.</translation>
    </message>
    <message>
      <source>Lemma</source>
      <translation>Lemme</translation>
    </message>
    <message>
      <source>Lemmas</source>
      <translation>Lemmes</translation>
    </message>
    <message>
      <source>Let It Repeat</source>
      <translation>Ignorer ce mot</translation>
    </message>
    <message>
      <source>Let “{word}” Be Repeated</source>
      <translation>Ignorer les répétitions de « {word} »</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>Niveau</translation>
    </message>
    <message>
      <source>LibreOffice was not found. Add {file} in its Extension Manager. A Snap or Flatpak version cannot start motjuste.</source>
      <translation>LibreOffice est introuvable. Ajoutez {file} dans son gestionnaire des extensions. Une version Snap ou Flatpak ne peut pas lancer motjuste.</translation>
    </message>
    <message>
      <source>Licences</source>
      <translation>Licences</translation>
    </message>
    <message>
      <source>Line of the page image</source>
      <translation>Ligne de l’image de la page</translation>
    </message>
    <message>
      <source>Lines</source>
      <translation>Lignes</translation>
    </message>
    <message>
      <source>List the Files</source>
      <translation>Lister les fichiers</translation>
    </message>
    <message>
      <source>Loading…</source>
      <translation>Chargement…</translation>
    </message>
    <message>
      <source>Long sentences</source>
      <translation>Phrases longues</translation>
    </message>
    <message>
      <source>Look Up “{word}”</source>
      <translation>Chercher « {word} » dans le dictionnaire</translation>
    </message>
    <message>
      <source>Look up a word or an expression of at most {count} characters.</source>
      <translation>Cherchez un mot ou une expression de {count} caractères au plus.</translation>
    </message>
    <message>
      <source>Looking for corrections…</source>
      <translation>Recherche de corrections…</translation>
    </message>
    <message>
      <source>Looking for substitutes…</source>
      <translation>Recherche de substituts…</translation>
    </message>
    <message>
      <source>Looking up “{word}”…</source>
      <translation>Recherche de « {word} »…</translation>
    </message>
    <message>
      <source>M&amp;odel</source>
      <translation>M&amp;odèle</translation>
    </message>
    <message>
      <source>Match case</source>
      <translation>Respecter la casse</translation>
    </message>
    <message>
      <source>Measure</source>
      <translation>Mesure</translation>
    </message>
    <message>
      <source>Mentions</source>
      <translation>Mentions</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>Méthode</translation>
    </message>
    <message>
      <source>Metre</source>
      <translation>Mètre</translation>
    </message>
    <message>
      <source>Modern French</source>
      <translation>Français moderne</translation>
    </message>
    <message>
      <source>Modernised</source>
      <translation>Modernisé</translation>
    </message>
    <message>
      <source>Morphology</source>
      <translation>Morphologie</translation>
    </message>
    <message>
      <source>My &amp;Vocabulary…</source>
      <translation>Mon &amp;vocabulaire…</translation>
    </message>
    <message>
      <source>My Vocabulary</source>
      <translation>Mon vocabulaire</translation>
    </message>
    <message>
      <source>NVIDIA GPU (CUDA)</source>
      <translation>GPU NVIDIA (CUDA)</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>Nom</translation>
    </message>
    <message>
      <source>Name of the new set:</source>
      <translation>Nom du nouveau jeu :</translation>
    </message>
    <message>
      <source>Names</source>
      <translation>Noms propres</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>Suivant</translation>
    </message>
    <message>
      <source>Next Form</source>
      <translation>Forme suivante</translation>
    </message>
    <message>
      <source>Next Occurrence</source>
      <translation>Occurrence suivante</translation>
    </message>
    <message>
      <source>Next Word of the Text</source>
      <translation>Mot suivant du texte</translation>
    </message>
    <message>
      <source>No answer</source>
      <translation>Aucune réponse</translation>
    </message>
    <message>
      <source>No correction found</source>
      <translation>Aucune correction trouvée</translation>
    </message>
    <message>
      <source>No entry for “{word}”.</source>
      <translation>Aucun article pour « {word} ».</translation>
    </message>
    <message>
      <source>No folder chosen</source>
      <translation>Aucun dossier choisi</translation>
    </message>
    <message>
      <source>No heading. Use a heading style, “#” in Markdown, or a line such as “Chapitre 3”.</source>
      <translation>Aucun titre. Utilisez un style de titre, « # » en Markdown, ou une ligne comme « Chapitre 3 ».</translation>
    </message>
    <message>
      <source>No name was found in this text.</source>
      <translation>Aucun nom propre n’a été trouvé dans ce texte.</translation>
    </message>
    <message>
      <source>No other word fits this sentence in this sense.</source>
      <translation>Aucun autre mot ne convient à cette phrase dans ce sens.</translation>
    </message>
    <message>
      <source>No space left on device</source>
      <translation>le disque est plein</translation>
    </message>
    <message>
      <source>No substitute is known for this word.</source>
      <translation>Aucun substitut n’est connu pour ce mot.</translation>
    </message>
    <message>
      <source>No such file or directory</source>
      <translation>fichier ou dossier introuvable</translation>
    </message>
    <message>
      <source>No unknown word.</source>
      <translation>Aucun mot inconnu.</translation>
    </message>
    <message>
      <source>No.</source>
      <translation>N°</translation>
    </message>
    <message>
      <source>None found</source>
      <translation>Aucun résultat</translation>
    </message>
    <message>
      <source>Normalisation</source>
      <translation>Normalisation</translation>
    </message>
    <message>
      <source>Normalise</source>
      <translation>Normaliser</translation>
    </message>
    <message>
      <source>Normalised</source>
      <translation>Normalisé</translation>
    </message>
    <message>
      <source>Normalised form</source>
      <translation>Forme normalisée</translation>
    </message>
    <message>
      <source>Normalised text</source>
      <translation>Texte normalisé</translation>
    </message>
    <message>
      <source>Normalised unless raw, with 95% bootstrap intervals over target words.</source>
      <translation>Scores normalisés, sauf mention « brut », avec leur intervalle à 95 % (bootstrap sur les mots cibles).</translation>
    </message>
    <message>
      <source>Normalising…</source>
      <translation>Normalisation…</translation>
    </message>
    <message>
      <source>Not a name</source>
      <translation>Écarté</translation>
    </message>
    <message>
      <source>Not installed</source>
      <translation>Non installé</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>Remarque</translation>
    </message>
    <message>
      <source>Nothing left</source>
      <translation>Tout est relu</translation>
    </message>
    <message>
      <source>Nothing was found.</source>
      <translation>Aucun résultat.</translation>
    </message>
    <message>
      <source>Nothing yet. Right-click a substitute to favour or hide it, or an underlined word to accept it.</source>
      <translation>Rien pour l’instant. Faites un clic droit sur un substitut pour le mettre en favori ou le masquer, ou sur un mot souligné pour l’accepter.</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>OK</translation>
    </message>
    <message>
      <source>Occurrences</source>
      <translation>Occurrences</translation>
    </message>
    <message>
      <source>Occurrences: {count}</source>
      <translation>Occurrences : {count}</translation>
    </message>
    <message>
      <source>Official page of the second gold</source>
      <translation>Page officielle de la seconde référence</translation>
    </message>
    <message>
      <source>Often with:</source>
      <translation>Souvent avec :</translation>
    </message>
    <message>
      <source>Old &amp;Letters</source>
      <translation>&amp;Lettres anciennes</translation>
    </message>
    <message>
      <source>Old letters</source>
      <translation>Lettres anciennes</translation>
    </message>
    <message>
      <source>Only a language model has layers. Download one, then try again.</source>
      <translation>Seul un modèle de langue a des couches. Téléchargez-en un, puis réessayez.</translation>
    </message>
    <message>
      <source>Only the {count} items that both runs have count.</source>
      <translation>Seuls comptent les {count} items communs aux deux évaluations.</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>Ouvrir</translation>
    </message>
    <message>
      <source>Open &amp;Recent</source>
      <translation>Fichiers &amp;récents</translation>
    </message>
    <message>
      <source>Open a Folder of ALTO or PAGE Files</source>
      <translation>Ouvrir un dossier de fichiers ALTO ou PAGE</translation>
    </message>
    <message>
      <source>Open a Folder of Pa&amp;ges…</source>
      <translation>Ouvrir un dossier de pa&amp;ges…</translation>
    </message>
    <message>
      <source>Open in the &amp;Editor</source>
      <translation>Ouvrir dans l’édit&amp;eur</translation>
    </message>
    <message>
      <source>Open texts</source>
      <translation>Textes ouverts</translation>
    </message>
    <message>
      <source>Open the &amp;Sample Text</source>
      <translation>Ouvrir le texte d’&amp;exemple</translation>
    </message>
    <message>
      <source>Opening “{name}”…</source>
      <translation>Ouverture de « {name} »…</translation>
    </message>
    <message>
      <source>Operation not permitted</source>
      <translation>opération interdite</translation>
    </message>
    <message>
      <source>Original</source>
      <translation>Original</translation>
    </message>
    <message>
      <source>Original and normalised text</source>
      <translation>Texte original et texte normalisé</translation>
    </message>
    <message>
      <source>Original form</source>
      <translation>Forme originale</translation>
    </message>
    <message>
      <source>Other name</source>
      <translation>Autre nom</translation>
    </message>
    <message>
      <source>Other senses</source>
      <translation>Autres sens</translation>
    </message>
    <message>
      <source>Outline</source>
      <translation>Plan</translation>
    </message>
    <message>
      <source>Overused words</source>
      <translation>Mots trop fréquents</translation>
    </message>
    <message>
      <source>Panels</source>
      <translation>Volets</translation>
    </message>
    <message>
      <source>Parallel edition in HTML</source>
      <translation>Édition en regard, en HTML</translation>
    </message>
    <message>
      <source>Per million</source>
      <translation>Par million</translation>
    </message>
    <message>
      <source>Permission denied</source>
      <translation>accès refusé</translation>
    </message>
    <message>
      <source>Person</source>
      <translation>Personne</translation>
    </message>
    <message>
      <source>Place</source>
      <translation>Lieu</translation>
    </message>
    <message>
      <source>Pleonasms</source>
      <translation>Pléonasmes</translation>
    </message>
    <message>
      <source>Plot the &amp;Layers</source>
      <translation>Tracer les couc&amp;hes</translation>
    </message>
    <message>
      <source>Point at a word to read it in your sentence.
Right-click to favour or hide it.</source>
      <translation>Survolez un mot pour le lire dans votre phrase.
Clic droit : le mettre en favori ou le masquer.</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>Aperçu</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>Précédent</translation>
    </message>
    <message>
      <source>Previous Form</source>
      <translation>Forme précédente</translation>
    </message>
    <message>
      <source>Previous Occurrence</source>
      <translation>Occurrence précédente</translation>
    </message>
    <message>
      <source>Previous Word of the Text</source>
      <translation>Mot précédent du texte</translation>
    </message>
    <message>
      <source>Processor</source>
      <translation>Processeur</translation>
    </message>
    <message>
      <source>Produced</source>
      <translation>Produit</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>Avancement</translation>
    </message>
    <message>
      <source>Published, on other items than these ({gold})</source>
      <translation>Publiés, sur d’autres items que ceux-ci ({gold})</translation>
    </message>
    <message>
      <source>Published, on the same items ({gold})</source>
      <translation>Publiés, sur les mêmes items ({gold})</translation>
    </message>
    <message>
      <source>Put Back</source>
      <translation>Restaurer</translation>
    </message>
    <message>
      <source>Put one word in brackets, as in 'Il [ferme] la porte.'</source>
      <translation>Mettez un mot entre crochets, comme dans « Il [ferme] la porte. »</translation>
    </message>
    <message>
      <source>Put the caret in a word, then press Shift+F7.</source>
      <translation>Placez le curseur dans un mot, puis appuyez sur Maj+F7.</translation>
    </message>
    <message>
      <source>PyTorch finds no {device} device on this machine. Choose auto or cpu.</source>
      <translation>PyTorch ne trouve aucun matériel {device} sur cette machine. Choisissez « Automatique » ou « Processeur ».</translation>
    </message>
    <message>
      <source>Pyrrha table</source>
      <translation>Table Pyrrha</translation>
    </message>
    <message>
      <source>Q123, an IdRef number or an address</source>
      <translation>Q123, numéro IdRef ou adresse</translation>
    </message>
    <message>
      <source>R&amp;eplace…</source>
      <translation>Re&amp;mplacer…</translation>
    </message>
    <message>
      <source>Raw BEST</source>
      <translation>BEST brut</translation>
    </message>
    <message>
      <source>Raw OOT</source>
      <translation>OOT brut</translation>
    </message>
    <message>
      <source>Read-only file system</source>
      <translation>le disque est en lecture seule</translation>
    </message>
    <message>
      <source>Reading the text…</source>
      <translation>Lecture du texte…</translation>
    </message>
    <message>
      <source>Recovering…</source>
      <translation>Récupération…</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>Rétablir</translation>
    </message>
    <message>
      <source>Reference</source>
      <translation>Référence</translation>
    </message>
    <message>
      <source>Regularised</source>
      <translation>Régularisé</translation>
    </message>
    <message>
      <source>Reload</source>
      <translation>Recharger</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>Supprimer</translation>
    </message>
    <message>
      <source>Remove {model}? Other programs that share the Hugging Face cache lose it too.</source>
      <translation>Supprimer {model} ? Les autres programmes qui partagent le cache de Hugging Face le perdront aussi.</translation>
    </message>
    <message>
      <source>Removing…</source>
      <translation>Suppression…</translation>
    </message>
    <message>
      <source>Repeated phrases</source>
      <translation>Tournures répétées</translation>
    </message>
    <message>
      <source>Repeated words</source>
      <translation>Mots répétés</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>Remplacer</translation>
    </message>
    <message>
      <source>Replace All</source>
      <translation>Tout remplacer</translation>
    </message>
    <message>
      <source>Replace All…</source>
      <translation>Tout remplacer…</translation>
    </message>
    <message>
      <source>Replace Everywhere</source>
      <translation>Remplacer partout</translation>
    </message>
    <message>
      <source>Replace with</source>
      <translation>Remplacer par</translation>
    </message>
    <message>
      <source>Replacements made: {count}.</source>
      <translation>Remplacements effectués : {count}.</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>Rapport</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>Reprendre</translation>
    </message>
    <message>
      <source>Return to the Te&amp;xt</source>
      <translation>Revenir au te&amp;xte</translation>
    </message>
    <message>
      <source>Rhymes</source>
      <translation>Rimes</translation>
    </message>
    <message>
      <source>Run the Paper’s Gr&amp;id</source>
      <translation>Lancer la &amp;grille de l’article</translation>
    </message>
    <message>
      <source>Run {id}</source>
      <translation>Évaluation {id}</translation>
    </message>
    <message>
      <source>Run {id}: {name}</source>
      <translation>Évaluation {id} : {name}</translation>
    </message>
    <message>
      <source>Running</source>
      <translation>Évaluation en cours</translation>
    </message>
    <message>
      <source>Running the grid</source>
      <translation>Grille en cours</translation>
    </message>
    <message>
      <source>Runs beside the published systems</source>
      <translation>Les évaluations à côté des systèmes publiés</translation>
    </message>
    <message>
      <source>Runs on these items</source>
      <translation>Évaluations sur ces items</translation>
    </message>
    <message>
      <source>Save &amp;As…</source>
      <translation>Enregistrer &amp;sous…</translation>
    </message>
    <message>
      <source>Save As</source>
      <translation>Enregistrer sous</translation>
    </message>
    <message>
      <source>Save in &amp;UTF-8</source>
      <translation>Enregistrer en &amp;UTF-8</translation>
    </message>
    <message>
      <source>Save the &amp;Lines…</source>
      <translation>Enregistrer les &amp;lignes…</translation>
    </message>
    <message>
      <source>Save the &amp;Table…</source>
      <translation>Enregistrer le &amp;tableau…</translation>
    </message>
    <message>
      <source>Save the C&amp;hart…</source>
      <translation>Enregistrer le grap&amp;hique…</translation>
    </message>
    <message>
      <source>Save the Edition</source>
      <translation>Enregistrer l’édition</translation>
    </message>
    <message>
      <source>Save the Edition &amp;As</source>
      <translation>Enregistrer l’édition &amp;sous</translation>
    </message>
    <message>
      <source>Save the changes to “{name}”?</source>
      <translation>Enregistrer les modifications de « {name} » ?</translation>
    </message>
    <message>
      <source>Save the edition, or click any word to correct it.</source>
      <translation>Enregistrez l’édition, ou cliquez sur un mot pour le corriger.</translation>
    </message>
    <message>
      <source>Save the file in UTF-8 now?</source>
      <translation>Enregistrer le fichier en UTF-8 maintenant ?</translation>
    </message>
    <message>
      <source>Saved as {file}.</source>
      <translation>Enregistré sous {file}.</translation>
    </message>
    <message>
      <source>Saving “{name}”…</source>
      <translation>Enregistrement de « {name} »…</translation>
    </message>
    <message>
      <source>Score an &amp;Answer File…</source>
      <translation>Évaluer un fichier de &amp;réponses…</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>Scores</translation>
    </message>
    <message>
      <source>Se&amp;ttings…</source>
      <translation>&amp;Réglages…</translation>
    </message>
    <message>
      <source>Searching</source>
      <translation>Recherche</translation>
    </message>
    <message>
      <source>See the Models…</source>
      <translation>Voir les modèles…</translation>
    </message>
    <message>
      <source>Select &amp;All</source>
      <translation>&amp;Tout sélectionner</translation>
    </message>
    <message>
      <source>Select one word or a short expression.</source>
      <translation>Sélectionnez un mot ou une courte expression.</translation>
    </message>
    <message>
      <source>Select several names to merge them into the commonest.</source>
      <translation>Sélectionnez plusieurs noms pour les réunir sous le plus fréquent.</translation>
    </message>
    <message>
      <source>Select two of the kept runs, then compare them.</source>
      <translation>Sélectionnez deux évaluations dans l’historique, puis comparez-les.</translation>
    </message>
    <message>
      <source>Select two runs to compare them.</source>
      <translation>Sélectionnez-en deux pour les comparer.</translation>
    </message>
    <message>
      <source>Selection: {counts}</source>
      <translation>Sélection : {counts}</translation>
    </message>
    <message>
      <source>SemDis 2014 is the work of {authors}, under the licence {licence} ({terms}): credit its authors, make no commercial use of it, and share what you derive from it on the same terms.</source>
      <translation>SemDis 2014 est l’œuvre de {authors}, sous licence {licence} ({terms}) : citez ses auteurs, n’en faites aucun usage commercial et partagez aux mêmes conditions ce que vous en tirez.</translation>
    </message>
    <message>
      <source>SemDis, or your own set</source>
      <translation>SemDis, ou votre propre jeu</translation>
    </message>
    <message>
      <source>Sentence</source>
      <translation>Phrase</translation>
    </message>
    <message>
      <source>Sentence openings</source>
      <translation>Débuts de phrase</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>Réglages</translation>
    </message>
    <message>
      <source>Shift+Enter</source>
      <translation>Maj+Entrée</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>Afficher</translation>
    </message>
    <message>
      <source>Show in the &amp;Editor</source>
      <translation>Voir dans l’édit&amp;eur</translation>
    </message>
    <message>
      <source>Similarity by layer</source>
      <translation>Similarité par couche</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>Taille</translation>
    </message>
    <message>
      <source>Sort by</source>
      <translation>Trier par</translation>
    </message>
    <message>
      <source>Sort by “{column}”</source>
      <translation>Trier par « {column} »</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>Locuteur</translation>
    </message>
    <message>
      <source>Spelling</source>
      <translation>Graphie</translation>
    </message>
    <message>
      <source>Spelling, or nothing to protect it</source>
      <translation>Graphie, ou rien pour la protéger</translation>
    </message>
    <message>
      <source>Spellings</source>
      <translation>Graphies</translation>
    </message>
    <message>
      <source>Start Again…</source>
      <translation>Recommencer…</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>Démarrage…</translation>
    </message>
    <message>
      <source>Style</source>
      <translation>Style</translation>
    </message>
    <message>
      <source>Style findings</source>
      <translation>Remarques de style</translation>
    </message>
    <message>
      <source>Style of This Chapter</source>
      <translation>Style de ce chapitre</translation>
    </message>
    <message>
      <source>Substitutes</source>
      <translation>Substituts</translation>
    </message>
    <message>
      <source>Substitutes come from the dictionaries for now. A language model would rank them better. Download one?</source>
      <translation>Les substituts viennent pour l’instant des dictionnaires. Un modèle de langue les classerait mieux. En télécharger un ?</translation>
    </message>
    <message>
      <source>Substitutes that fit a French sentence. Your texts never leave this computer. Free software under the MIT licence, built on the works below.</source>
      <translation>Des substituts qui s’accordent à votre phrase. Vos textes ne quittent jamais cet ordinateur. Logiciel libre sous licence MIT, fondé sur les travaux ci-dessous.</translation>
    </message>
    <message>
      <source>Symmetric word accuracy</source>
      <translation>Exactitude symétrique par mot</translation>
    </message>
    <message>
      <source>Synonyms</source>
      <translation>Synonymes</translation>
    </message>
    <message>
      <source>System</source>
      <translation>Système</translation>
    </message>
    <message>
      <source>TEI for TXM</source>
      <translation>TEI pour TXM</translation>
    </message>
    <message>
      <source>TEI with both spellings</source>
      <translation>TEI avec les deux graphies</translation>
    </message>
    <message>
      <source>TEI with words and names</source>
      <translation>TEI avec les mots et les noms propres</translation>
    </message>
    <message>
      <source>Ta&amp;bles</source>
      <translation>Ta&amp;bles</translation>
    </message>
    <message>
      <source>Tables (*.csv *.tsv)</source>
      <translation>Tableaux (*.csv *.tsv)</translation>
    </message>
    <message>
      <source>Tables (*.tsv *.csv *.txt)</source>
      <translation>Tableaux (*.tsv *.csv *.txt)</translation>
    </message>
    <message>
      <source>Tag</source>
      <translation>Étiquette</translation>
    </message>
    <message>
      <source>Tagging</source>
      <translation>Étiquetage</translation>
    </message>
    <message>
      <source>Tagging…</source>
      <translation>Étiquetage…</translation>
    </message>
    <message>
      <source>Tags</source>
      <translation>Étiquettes</translation>
    </message>
    <message>
      <source>Take the corrections of a Pyrrha table</source>
      <translation>Reprendre les corrections d’une table Pyrrha</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>Texte</translation>
    </message>
    <message>
      <source>Text of the licence</source>
      <translation>Texte de la licence</translation>
    </message>
    <message>
      <source>Text order</source>
      <translation>Ordre du texte</translation>
    </message>
    <message>
      <source>Texts ({patterns})</source>
      <translation>Textes ({patterns})</translation>
    </message>
    <message>
      <source>The Folder of a Model</source>
      <translation>Dossier d’un modèle</translation>
    </message>
    <message>
      <source>The GPU ran out of memory or failed, so the model now runs on the CPU.</source>
      <translation>Le GPU a manqué de mémoire ou a échoué : le modèle tourne maintenant sur le processeur.</translation>
    </message>
    <message>
      <source>The Run’s Answers, in the Official Format…</source>
      <translation>Ses réponses, au format officiel…</translation>
    </message>
    <message>
      <source>The Run’s Items, as CSV…</source>
      <translation>Ses items, en CSV…</translation>
    </message>
    <message>
      <source>The annotation is busy. Try again in a moment.</source>
      <translation>L’annotation est en cours. Réessayez dans un instant.</translation>
    </message>
    <message>
      <source>The annotation is still being exported or imported. Quit anyway?</source>
      <translation>Une exportation ou une importation de l’annotation est en cours. Quitter quand même ?</translation>
    </message>
    <message>
      <source>The cache could not be cleared. Close motjuste and delete {path}.</source>
      <translation>Le cache n’a pas pu être vidé. Fermez motjuste et supprimez {path}.</translation>
    </message>
    <message>
      <source>The cache is empty.</source>
      <translation>Le cache est vide.</translation>
    </message>
    <message>
      <source>The choice could not be saved: {cause}.</source>
      <translation>Ce choix n’a pas pu être enregistré : {cause}.</translation>
    </message>
    <message>
      <source>The difference has a paired interval: where it includes 0, it may be chance.</source>
      <translation>L’intervalle de la différence est apparié : s’il contient 0, elle peut tenir au hasard.</translation>
    </message>
    <message>
      <source>The disk is too full for {name}. Free some space in {folder} and try again.</source>
      <translation>Le disque est trop plein pour {name}. Libérez de la place dans {folder} et réessayez.</translation>
    </message>
    <message>
      <source>The distance must be from {least} to {most} words.</source>
      <translation>La distance doit être de {least} à {most} mots.</translation>
    </message>
    <message>
      <source>The edge of a cell, a section or a note of {file} was removed or added. Undo that edit, or save the text as a .txt file.</source>
      <translation>La limite d’une cellule, d’une section ou d’une note de {file} a été supprimée ou ajoutée. Annulez cette modification, ou enregistrez le texte dans un fichier .txt.</translation>
    </message>
    <message>
      <source>The edges of cells, sections and notes stay in place here. Change the text between them, or use Word or LibreOffice.</source>
      <translation>Ici, les limites des cellules, des sections et des notes restent en place. Modifiez le texte qu’elles entourent, ou utilisez Word ou LibreOffice.</translation>
    </message>
    <message>
      <source>The edition is saved as “{name}”.</source>
      <translation>L’édition est enregistrée sous « {name} ».</translation>
    </message>
    <message>
      <source>The engine keeps stopping, perhaps for lack of memory. Your text is intact. Close other programs or remove the model, then click a word.</source>
      <translation>Le moteur s’arrête sans cesse, peut-être faute de mémoire. Votre texte est intact. Fermez d’autres programmes ou supprimez le modèle, puis cliquez sur un mot.</translation>
    </message>
    <message>
      <source>The engine stopped and was started again. Your text is intact.</source>
      <translation>Le moteur s’est arrêté et a été relancé. Votre texte est intact.</translation>
    </message>
    <message>
      <source>The entities of {file} expand to more than {limit} characters. Replace them by their text.</source>
      <translation>Les entités de {file} se développent en plus de {limit} caractères. Remplacez-les par leur texte.</translation>
    </message>
    <message>
      <source>The file’s markup protects this word, as in &lt;foreign&gt; or &lt;fw&gt;.</source>
      <translation>Le balisage du fichier protège ce mot, comme dans &lt;foreign&gt; ou &lt;fw&gt;.</translation>
    </message>
    <message>
      <source>The folder’s own</source>
      <translation>Celle du dossier</translation>
    </message>
    <message>
      <source>The grid needs a language model.</source>
      <translation>La grille demande un modèle de langue.</translation>
    </message>
    <message>
      <source>The hub does not give {name} (HTTP {status}). Check the name, try again later, or choose a folder that holds the model.</source>
      <translation>Le hub ne fournit pas {name} (HTTP {status}). Vérifiez le nom, réessayez plus tard ou choisissez un dossier qui contient le modèle.</translation>
    </message>
    <message>
      <source>The hub failed to send {name} (HTTP {status}). Try again later.</source>
      <translation>Le hub n’a pas pu envoyer {name} (HTTP {status}). Réessayez plus tard.</translation>
    </message>
    <message>
      <source>The markup of {file} cannot hold the edit in “{line}”. Undo that edit, or save the text as a .txt file.</source>
      <translation>Le balisage de {file} ne permet pas la modification faite dans « {line} ». Annulez cette modification, ou enregistrez le texte dans un fichier .txt.</translation>
    </message>
    <message>
      <source>The one built in</source>
      <translation>Celui de motjuste</translation>
    </message>
    <message>
      <source>The other hybrid runs are shown over all items, even words that they were fitted on.</source>
      <translation>Les autres évaluations hybrides portent sur tous les items, mots appris compris.</translation>
    </message>
    <message>
      <source>The paper’s grid runs the published methods over 40 settings of d, α and β.
Its table will show here, for the model and the items of the run on show.</source>
      <translation>La grille de l’article applique les méthodes publiées avec 40 réglages de d, α et β.
Son tableau s’affichera ici, pour le modèle et les items de l’évaluation affichée.</translation>
    </message>
    <message>
      <source>The printer does not answer. Export a PDF.</source>
      <translation>L’imprimante ne répond pas. Exportez un PDF.</translation>
    </message>
    <message>
      <source>The published figures are for the {official} official items. This run's {count} items are not that set, so the figures are not directly comparable.</source>
      <translation>Les chiffres publiés portent sur les {official} items officiels. Les {count} items de cette évaluation ne sont pas ce jeu : les chiffres ne sont pas directement comparables.</translation>
    </message>
    <message>
      <source>The ranker's weights were fitted on {fitted} of these {words} words, so its score on them is optimistic.</source>
      <translation>Les poids du classement ont été ajustés sur {fitted} de ces {words} mots : son score sur ces mots est optimiste.</translation>
    </message>
    <message>
      <source>The safety copy cannot be written in {folder} ({cause}). Save your text often.</source>
      <translation>La copie de secours ne peut pas être écrite dans {folder} ({cause}). Enregistrez souvent votre texte.</translation>
    </message>
    <message>
      <source>The same, for the text left unchanged</source>
      <translation>La même, pour le texte laissé tel quel</translation>
    </message>
    <message>
      <source>The senses are model-written; no lexicographer has reviewed them.</source>
      <translation>Les sens sont rédigés par un modèle ; aucun lexicographe ne les a relus.</translation>
    </message>
    <message>
      <source>The sentences of a run will show here, with the gold and our list.</source>
      <translation>Les phrases d’une évaluation s’afficheront ici, avec la référence et notre liste.</translation>
    </message>
    <message>
      <source>The set is saved as “{name}”.</source>
      <translation>Le jeu est enregistré sous « {name} ».</translation>
    </message>
    <message>
      <source>The sign &amp;&amp;</source>
      <translation>Le signe &amp;&amp;</translation>
    </message>
    <message>
      <source>The span {start}:{end} is not inside the text, which has {length} characters.</source>
      <translation>L’intervalle {start}:{end} sort du texte, qui compte {length} caractères.</translation>
    </message>
    <message>
      <source>The stand-in for both periods</source>
      <translation>Le remplaçant, pour les deux époques</translation>
    </message>
    <message>
      <source>The task stopped before its end. Try again.</source>
      <translation>La tâche s’est arrêtée avant la fin. Réessayez.</translation>
    </message>
    <message>
      <source>The text has changed meanwhile. Try again.</source>
      <translation>Le texte a changé entre-temps. Réessayez.</translation>
    </message>
    <message>
      <source>The text is not tagged. Press F9 to tag it.</source>
      <translation>Le texte n’est pas étiqueté. Appuyez sur F9 pour l’étiqueter.</translation>
    </message>
    <message>
      <source>The transcription as it is now would be lost.</source>
      <translation>La transcription actuelle serait perdue.</translation>
    </message>
    <message>
      <source>The typography needs no change.</source>
      <translation>La typographie est déjà correcte.</translation>
    </message>
    <message>
      <source>Theme of the &amp;System</source>
      <translation>Thème du s&amp;ystème</translation>
    </message>
    <message>
      <source>There is no run {id}. Choose one from the list of runs.</source>
      <translation>Il n’y a pas d’évaluation {id}. Choisissez-en une dans la liste.</translation>
    </message>
    <message>
      <source>There is no set of corrections named “{name}”. Choose one of: {list}.</source>
      <translation>Aucun jeu de corrections ne s’appelle « {name} ». Choisissez parmi : {list}.</translation>
    </message>
    <message>
      <source>There is no word here.</source>
      <translation>Il n’y a pas de mot ici.</translation>
    </message>
    <message>
      <source>These are the official items.</source>
      <translation>Ce sont les items officiels.</translation>
    </message>
    <message>
      <source>These runs share no item. Choose two runs on the same sentences and the same gold.</source>
      <translation>Ces évaluations n’ont aucun item commun. Choisissez-en deux sur les mêmes phrases et la même référence.</translation>
    </message>
    <message>
      <source>This is a name.</source>
      <translation>C’est un nom propre.</translation>
    </message>
    <message>
      <source>This is a number.</source>
      <translation>C’est un nombre.</translation>
    </message>
    <message>
      <source>This is code, an address or a field: substitutes leave it alone.</source>
      <translation>Il s’agit de code, d’une adresse ou d’un champ : les substituts n’y touchent pas.</translation>
    </message>
    <message>
      <source>This method needs a model. Download one, or choose the hybrid method.</source>
      <translation>Cette méthode exige un modèle. Téléchargez-en un, ou choisissez la méthode hybride.</translation>
    </message>
    <message>
      <source>This text has no word to annotate.</source>
      <translation>Ce texte n’a aucun mot à annoter.</translation>
    </message>
    <message>
      <source>This text, or a folder</source>
      <translation>Ce texte, ou un dossier</translation>
    </message>
    <message>
      <source>This word is not in the dictionary.</source>
      <translation>Ce mot n’est pas dans le dictionnaire.</translation>
    </message>
    <message>
      <source>Ticked: {done} of {count}</source>
      <translation>Cochées : {done} sur {count}</translation>
    </message>
    <message>
      <source>Times</source>
      <translation>Occurrences</translation>
    </message>
    <message>
      <source>Tokens</source>
      <translation>Tokens</translation>
    </message>
    <message>
      <source>Tokens found in the text: {matched}, of which corrected: {corrected}. Not found: {unmatched}.</source>
      <translation>Tokens retrouvés dans le texte : {matched}, dont corrigés : {corrected}. Introuvables : {unmatched}.</translation>
    </message>
    <message>
      <source>Tokens, for a spreadsheet</source>
      <translation>Tokens, pour un tableur</translation>
    </message>
    <message>
      <source>Tokens: {all}. Doubtful ones left: {left}</source>
      <translation>Tokens : {all}. Douteux restants : {left}</translation>
    </message>
    <message>
      <source>Too close to another, and left for next time: {count}.</source>
      <translation>Occurrences trop proches d’une autre, laissées pour la prochaine fois : {count}.</translation>
    </message>
    <message>
      <source>Tracked changes: {name}</source>
      <translation>Suivi des modifications : {name}</translation>
    </message>
    <message>
      <source>Try Again</source>
      <translation>Réessayer</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>Type</translation>
    </message>
    <message>
      <source>Type a lemma.</source>
      <translation>Saisissez un lemme.</translation>
    </message>
    <message>
      <source>Type a spelling, or keep the original.</source>
      <translation>Saisissez une graphie, ou gardez l’original.</translation>
    </message>
    <message>
      <source>Type a word to look for.</source>
      <translation>Saisissez un mot à rechercher.</translation>
    </message>
    <message>
      <source>Type a word, or click one in the text.</source>
      <translation>Tapez un mot, ou cliquez sur un mot du texte.</translation>
    </message>
    <message>
      <source>Type:</source>
      <translation>Type :</translation>
    </message>
    <message>
      <source>Typographic changes made: {count}.</source>
      <translation>Corrections typographiques effectuées : {count}.</translation>
    </message>
    <message>
      <source>Underline &amp;Style Findings</source>
      <translation>Souligner les remarques de st&amp;yle</translation>
    </message>
    <message>
      <source>Underline Unknown &amp;Words</source>
      <translation>Souligner les mots &amp;inconnus</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>Annuler</translation>
    </message>
    <message>
      <source>Unknown sense “{sense}”: expected one of the word's glosses ({glosses}).</source>
      <translation>Sens « {sense} » inconnu : il faut l’une des gloses du mot ({glosses}).</translation>
    </message>
    <message>
      <source>Unknown word {place}.</source>
      <translation>Mot inconnu : {place}.</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>Sans titre</translation>
    </message>
    <message>
      <source>Untitled: “{words}…”</source>
      <translation>Sans titre : « {words}… »</translation>
    </message>
    <message>
      <source>Validation score alone</source>
      <translation>Score de validation seul</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>Valeur</translation>
    </message>
    <message>
      <source>Weak verbs</source>
      <translation>Verbes ternes</translation>
    </message>
    <message>
      <source>Weight of the first &amp;layer, β</source>
      <translation>Poids de la première &amp;couche, β</translation>
    </message>
    <message>
      <source>Whole text</source>
      <translation>Tout le texte</translation>
    </message>
    <message>
      <source>Whole words</source>
      <translation>Mots entiers</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>Mot</translation>
    </message>
    <message>
      <source>Word families</source>
      <translation>Familles de mots</translation>
    </message>
    <message>
      <source>Word to look up</source>
      <translation>Mot à chercher</translation>
    </message>
    <message>
      <source>Word, and after</source>
      <translation>Mot et suite</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>Mots</translation>
    </message>
    <message>
      <source>Words a second</source>
      <translation>Mots par seconde</translation>
    </message>
    <message>
      <source>Words not fitted on</source>
      <translation>Mots non appris</translation>
    </message>
    <message>
      <source>Words to find</source>
      <translation>Mots à rechercher</translation>
    </message>
    <message>
      <source>Words to find; * stands for any letters</source>
      <translation>Mots à rechercher (* : n’importe quelles lettres)</translation>
    </message>
    <message>
      <source>Write here, or open a text.</source>
      <translation>Écrivez ici, ou ouvrez un texte.</translation>
    </message>
    <message>
      <source>Writer’s Guide</source>
      <translation>Guide de l’écrivain</translation>
    </message>
    <message>
      <source>Wrong tags that lie among the 5% least confident tokens: {share}.</source>
      <translation>Étiquettes fausses situées parmi les 5 % de tokens les moins sûrs : {share}.</translation>
    </message>
    <message>
      <source>Year</source>
      <translation>Année</translation>
    </message>
    <message>
      <source>Your edits, from the last save on, will be saved as tracked changes, which Word and LibreOffice let a reader accept or reject. Under what name?</source>
      <translation>Vos modifications seront suivies, à compter du dernier enregistrement : un relecteur pourra les accepter ou les rejeter dans Word ou LibreOffice. Sous quel nom les signer ?</translation>
    </message>
    <message>
      <source>Zhou et al.</source>
      <translation>Zhou et al.</translation>
    </message>
    <message>
      <source>Zoom &amp;In</source>
      <translation>Zoom &amp;avant</translation>
    </message>
    <message>
      <source>Zoom &amp;Out</source>
      <translation>Zoom a&amp;rrière</translation>
    </message>
    <message>
      <source>[{low}, {high}]</source>
      <translation>[{low} ; {high}]</translation>
    </message>
    <message>
      <source>abbreviation</source>
      <translation>abréviation</translation>
    </message>
    <message>
      <source>about {minutes} min left</source>
      <translation>encore {minutes} min environ</translation>
    </message>
    <message>
      <source>about {seconds} s left</source>
      <translation>encore {seconds} s environ</translation>
    </message>
    <message>
      <source>added synonym</source>
      <translation>synonyme ajouté</translation>
    </message>
    <message>
      <source>adjective</source>
      <translation>adjectif</translation>
    </message>
    <message>
      <source>adverb</source>
      <translation>adverbe</translation>
    </message>
    <message>
      <source>adverbial</source>
      <translation>adverbial</translation>
    </message>
    <message>
      <source>all</source>
      <translation>tous</translation>
    </message>
    <message>
      <source>candidates must be a list of at most {count} lemmas, each under {length} letters.</source>
      <translation>candidates doit être une liste de {count} lemmes au plus, chacun de moins de {length} lettres.</translation>
    </message>
    <message>
      <source>cardinal</source>
      <translation>cardinal</translation>
    </message>
    <message>
      <source>changed</source>
      <translation>modifié</translation>
    </message>
    <message>
      <source>classical</source>
      <translation>classique</translation>
    </message>
    <message>
      <source>closing</source>
      <translation>fermante</translation>
    </message>
    <message>
      <source>code or field</source>
      <translation>code ou champ</translation>
    </message>
    <message>
      <source>common</source>
      <translation>commun</translation>
    </message>
    <message>
      <source>compound</source>
      <translation>composé</translation>
    </message>
    <message>
      <source>conditional</source>
      <translation>conditionnel</translation>
    </message>
    <message>
      <source>conjugated</source>
      <translation>conjugué</translation>
    </message>
    <message>
      <source>conjunction</source>
      <translation>conjonction</translation>
    </message>
    <message>
      <source>coordinating</source>
      <translation>de coordination</translation>
    </message>
    <message>
      <source>d, α and β belong to the published methods, which are slower and need a model.</source>
      <translation>d, α et β appartiennent aux méthodes publiées, qui sont plus lentes et exigent un modèle.</translation>
    </message>
    <message>
      <source>dated</source>
      <translation>vieilli</translation>
    </message>
    <message>
      <source>decided</source>
      <translation>décidé</translation>
    </message>
    <message>
      <source>default</source>
      <translation>par défaut</translation>
    </message>
    <message>
      <source>definite article</source>
      <translation>article défini</translation>
    </message>
    <message>
      <source>demonstrative</source>
      <translation>démonstratif</translation>
    </message>
    <message>
      <source>determiner</source>
      <translation>déterminant</translation>
    </message>
    <message>
      <source>does not fit here</source>
      <translation>ne convient pas ici</translation>
    </message>
    <message>
      <source>doubtful</source>
      <translation>douteux</translation>
    </message>
    <message>
      <source>favourite substitute</source>
      <translation>substitut favori</translation>
    </message>
    <message>
      <source>feminine</source>
      <translation>féminin</translation>
    </message>
    <message>
      <source>feminine noun</source>
      <translation>nom féminin</translation>
    </message>
    <message>
      <source>first gold</source>
      <translation>première référence</translation>
    </message>
    <message>
      <source>first person</source>
      <translation>1re personne</translation>
    </message>
    <message>
      <source>foreign word</source>
      <translation>mot étranger</translation>
    </message>
    <message>
      <source>future</source>
      <translation>futur</translation>
    </message>
    <message>
      <source>hidden substitute</source>
      <translation>substitut masqué</translation>
    </message>
    <message>
      <source>imperative</source>
      <translation>impératif</translation>
    </message>
    <message>
      <source>imperfect</source>
      <translation>imparfait</translation>
    </message>
    <message>
      <source>imperfect subjunctive</source>
      <translation>subjonctif imparfait</translation>
    </message>
    <message>
      <source>impersonal</source>
      <translation>impersonnel</translation>
    </message>
    <message>
      <source>in my dictionary</source>
      <translation>dans mon dictionnaire</translation>
    </message>
    <message>
      <source>indefinite</source>
      <translation>indéfini</translation>
    </message>
    <message>
      <source>indefinite article</source>
      <translation>article indéfini</translation>
    </message>
    <message>
      <source>indicative</source>
      <translation>indicatif</translation>
    </message>
    <message>
      <source>indirect object</source>
      <translation>régime indirect</translation>
    </message>
    <message>
      <source>infinitive</source>
      <translation>infinitif</translation>
    </message>
    <message>
      <source>informal</source>
      <translation>fam.</translation>
    </message>
    <message>
      <source>interjection</source>
      <translation>interjection</translation>
    </message>
    <message>
      <source>interrogative</source>
      <translation>interrogatif</translation>
    </message>
    <message>
      <source>literary</source>
      <translation>litt.</translation>
    </message>
    <message>
      <source>masculine</source>
      <translation>masculin</translation>
    </message>
    <message>
      <source>masculine noun</source>
      <translation>nom masculin</translation>
    </message>
    <message>
      <source>may be repeated</source>
      <translation>répétitions ignorées</translation>
    </message>
    <message>
      <source>motjuste cannot write {suffix} files. Save as .docx, .odt or .txt.</source>
      <translation>motjuste ne sait pas écrire les fichiers {suffix}. Enregistrez en .docx, en .odt ou en .txt.</translation>
    </message>
    <message>
      <source>motjuste stopped before these texts were saved:</source>
      <translation>motjuste s’est arrêté avant l’enregistrement de ces textes :</translation>
    </message>
    <message>
      <source>nearby</source>
      <translation>déjà employé</translation>
    </message>
    <message>
      <source>negative</source>
      <translation>de négation</translation>
    </message>
    <message>
      <source>neuter</source>
      <translation>neutre</translation>
    </message>
    <message>
      <source>noun</source>
      <translation>nom</translation>
    </message>
    <message>
      <source>object</source>
      <translation>régime direct</translation>
    </message>
    <message>
      <source>opening</source>
      <translation>ouvrante</translation>
    </message>
    <message>
      <source>ordinal</source>
      <translation>ordinal</translation>
    </message>
    <message>
      <source>original</source>
      <translation>original</translation>
    </message>
    <message>
      <source>other</source>
      <translation>autre</translation>
    </message>
    <message>
      <source>other spellings</source>
      <translation>autres graphies</translation>
    </message>
    <message>
      <source>past participle</source>
      <translation>participe passé</translation>
    </message>
    <message>
      <source>pejorative</source>
      <translation>péj.</translation>
    </message>
    <message>
      <source>personal</source>
      <translation>personnel</translation>
    </message>
    <message>
      <source>plural</source>
      <translation>pluriel</translation>
    </message>
    <message>
      <source>possessive</source>
      <translation>possessif</translation>
    </message>
    <message>
      <source>preposition</source>
      <translation>préposition</translation>
    </message>
    <message>
      <source>present</source>
      <translation>présent</translation>
    </message>
    <message>
      <source>present participle</source>
      <translation>participe présent</translation>
    </message>
    <message>
      <source>present subjunctive</source>
      <translation>subjonctif présent</translation>
    </message>
    <message>
      <source>pronoun</source>
      <translation>pronom</translation>
    </message>
    <message>
      <source>proper</source>
      <translation>propre</translation>
    </message>
    <message>
      <source>proposed, like “{word}”</source>
      <translation>proposé, comme « {word} »</translation>
    </message>
    <message>
      <source>proposed, {percent}%</source>
      <translation>proposé, {percent} %</translation>
    </message>
    <message>
      <source>protected</source>
      <translation>protégé</translation>
    </message>
    <message>
      <source>punctuation</source>
      <translation>ponctuation</translation>
    </message>
    <message>
      <source>qualifying</source>
      <translation>qualificatif</translation>
    </message>
    <message>
      <source>rare</source>
      <translation>rare</translation>
    </message>
    <message>
      <source>read as {reading}</source>
      <translation>lu comme {reading}</translation>
    </message>
    <message>
      <source>regional</source>
      <translation>rég.</translation>
    </message>
    <message>
      <source>relative</source>
      <translation>relatif</translation>
    </message>
    <message>
      <source>revision {revision}</source>
      <translation>révision {revision}</translation>
    </message>
    <message>
      <source>second gold</source>
      <translation>seconde référence</translation>
    </message>
    <message>
      <source>second person</source>
      <translation>2e personne</translation>
    </message>
    <message>
      <source>sense must be a string: the gloss of one of the word's senses.</source>
      <translation>sense doit être une chaîne : la glose de l’un des sens du mot.</translation>
    </message>
    <message>
      <source>share of each spelling, by year</source>
      <translation>part de chaque graphie, par année</translation>
    </message>
    <message>
      <source>simple past</source>
      <translation>passé simple</translation>
    </message>
    <message>
      <source>singular</source>
      <translation>singulier</translation>
    </message>
    <message>
      <source>slang</source>
      <translation>argot</translation>
    </message>
    <message>
      <source>start, end and top must be whole numbers.</source>
      <translation>start, end et top doivent être des nombres entiers.</translation>
    </message>
    <message>
      <source>strong</source>
      <translation>forte</translation>
    </message>
    <message>
      <source>subject</source>
      <translation>sujet</translation>
    </message>
    <message>
      <source>subjunctive</source>
      <translation>subjonctif</translation>
    </message>
    <message>
      <source>subordinating</source>
      <translation>de subordination</translation>
    </message>
    <message>
      <source>text and lemma must be strings.</source>
      <translation>text et lemma doivent être des chaînes de caractères.</translation>
    </message>
    <message>
      <source>third person</source>
      <translation>3e personne</translation>
    </message>
    <message>
      <source>today: {word}</source>
      <translation>aujourd’hui : {word}</translation>
    </message>
    <message>
      <source>top must be at least 1.</source>
      <translation>top doit valoir au moins 1.</translation>
    </message>
    <message>
      <source>unspecified</source>
      <translation>non précisée</translation>
    </message>
    <message>
      <source>verb</source>
      <translation>verbe</translation>
    </message>
    <message>
      <source>weak</source>
      <translation>faible</translation>
    </message>
    <message>
      <source>{category}, {kind}</source>
      <translation>{category} {kind}</translation>
    </message>
    <message>
      <source>{count} character</source>
      <translation>{count} signe</translation>
    </message>
    <message>
      <source>{count} characters with spaces</source>
      <translation>{count} signes, espaces comprises</translation>
    </message>
    <message>
      <source>{count} found</source>
      <translation>Occurrences : {count}</translation>
    </message>
    <message>
      <source>{count} word</source>
      <translation>{count} mot</translation>
    </message>
    <message>
      <source>{count} words</source>
      <translation>{count} mots</translation>
    </message>
    <message>
      <source>{directory} holds no file to read: expected text, DOCX, ODT, TEI, ALTO or PAGE.</source>
      <translation>{directory} ne contient aucun fichier à lire : il faut du texte, du DOCX, de l’ODT, du TEI, de l’ALTO ou du PAGE.</translation>
    </message>
    <message>
      <source>{done} of {total}</source>
      <translation>{done} sur {total}</translation>
    </message>
    <message>
      <source>{file} arrived damaged. Download it again.</source>
      <translation>{file} est arrivé endommagé. Téléchargez-le de nouveau.</translation>
    </message>
    <message>
      <source>{file} cannot be read or saved ({cause}). Check the disk, or move the file away to start a new one.</source>
      <translation>{file} ne peut être ni lu ni enregistré ({cause}). Vérifiez le disque, ou déplacez ce fichier pour en commencer un autre.</translation>
    </message>
    <message>
      <source>{file} cannot be read: {cause}. Choose a file that you may read.</source>
      <translation>Impossible de lire {file} : {cause}. Choisissez un fichier que vous avez le droit de lire.</translation>
    </message>
    <message>
      <source>{file} cannot be shown: {cause}. Save the image as JPEG or PNG.</source>
      <translation>{file} ne peut pas être affiché : {cause}. Enregistrez l’image en JPEG ou en PNG.</translation>
    </message>
    <message>
      <source>{file} contains no corrections. Check the export.</source>
      <translation>{file} ne contient aucune correction. Vérifiez l’export.</translation>
    </message>
    <message>
      <source>{file} could not be saved: {cause}. It is unchanged; save somewhere else.</source>
      <translation>{file} n’a pas pu être enregistré : {cause}. Il n’a pas changé ; enregistrez ailleurs.</translation>
    </message>
    <message>
      <source>{file} does not exist. Check its name.</source>
      <translation>{file} n’existe pas. Vérifiez son nom.</translation>
    </message>
    <message>
      <source>{file} has no &lt;instance&gt; inside a &lt;lexelt&gt;.</source>
      <translation>{file} n’a aucun &lt;instance&gt; dans un &lt;lexelt&gt;.</translation>
    </message>
    <message>
      <source>{file} has no French text: its &lt;text&gt; inherits xml:lang="{language}". If the text is French, write &lt;text xml:lang="fr"&gt;.</source>
      <translation>{file} n’a pas de texte français : son &lt;text&gt; hérite de xml:lang="{language}". Si le texte est en français, écrivez &lt;text xml:lang="fr"&gt;.</translation>
    </message>
    <message>
      <source>{file} has no tagged token. Fill in its POS column.</source>
      <translation>{file} n’a aucun mot étiqueté. Remplissez sa colonne POS.</translation>
    </message>
    <message>
      <source>{file} has nothing for these sentences. Check that the files belong to the same set.</source>
      <translation>{file} ne contient rien pour ces phrases. Vérifiez que les fichiers appartiennent au même jeu.</translation>
    </message>
    <message>
      <source>{file} holds no pairs. Write each original, a tab, then its normalised form.</source>
      <translation>{file} ne contient aucune paire. Écrivez chaque original, une tabulation, puis sa forme normalisée.</translation>
    </message>
    <message>
      <source>{file} is TEI, not a token a line. Annotate it without --tokenised.</source>
      <translation>{file} est en TEI, et non à un token par ligne. Annotez-le sans --tokenised.</translation>
    </message>
    <message>
      <source>{file} is XML whose root is &lt;{root}&gt;. Convert it to TEI, ALTO, PAGE or plain text.</source>
      <translation>{file} est un XML dont la racine est &lt;{root}&gt;. Convertissez-le en TEI, ALTO, PAGE ou texte brut.</translation>
    </message>
    <message>
      <source>{file} is a hidden file or a lock file.</source>
      <translation>{file} est un fichier caché ou un fichier de verrouillage.</translation>
    </message>
    <message>
      <source>{file} is an OCR file, which motjuste only reads. Save the text as a .txt file.</source>
      <translation>{file} est un fichier d’OCR, que motjuste ne fait que lire. Enregistrez le texte dans un fichier .txt.</translation>
    </message>
    <message>
      <source>{file} is damaged, or is not a DOCX or ODT document. Open it in Word or LibreOffice, and save a copy as .docx or .odt.</source>
      <translation>{file} est endommagé, ou n’est pas un document DOCX ou ODT. Ouvrez-le dans Word ou LibreOffice et enregistrez-en une copie en .docx ou en .odt.</translation>
    </message>
    <message>
      <source>{file} is damaged. Delete it, or run `motjuste train ranker` again.</source>
      <translation>{file} est endommagé. Supprimez-le, ou relancez `motjuste train ranker`.</translation>
    </message>
    <message>
      <source>{file} is damaged. Export the model again, and eject the drive before unplugging it.</source>
      <translation>{file} est endommagé. Exportez de nouveau le modèle, et éjectez le support avant de le débrancher.</translation>
    </message>
    <message>
      <source>{file} is in an older format, such as .doc or .rtf. Open it in Word or LibreOffice, and save it as .docx or .odt.</source>
      <translation>{file} est dans un format ancien, tel que .doc ou .rtf. Ouvrez-le dans Word ou LibreOffice et enregistrez-le en .docx ou en .odt.</translation>
    </message>
    <message>
      <source>{file} is larger than {limit} MB. Split it into smaller files.</source>
      <translation>{file} dépasse {limit} Mo. Découpez-le en fichiers plus petits.</translation>
    </message>
    <message>
      <source>{file} is not a regular file.</source>
      <translation>{file} n’est pas un fichier ordinaire.</translation>
    </message>
    <message>
      <source>{file} is not a table of this text: {count} of its {total} tokens were found. Open the text that it was made from.</source>
      <translation>{file} n’est pas une table de ce texte : {count} de ses {total} tokens y figurent. Ouvrez le texte dont elle est tirée.</translation>
    </message>
    <message>
      <source>{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text first.</source>
      <translation>{file} n’est pas un texte en UTF-8, UTF-16 ou Windows-1252. Enregistrez-le d’abord en texte brut.</translation>
    </message>
    <message>
      <source>{file} is not well-formed XML: {cause} at line {line}, column {column}. Correct it in an XML editor.</source>
      <translation>{file} n’est pas un XML bien formé : {cause}, ligne {line}, colonne {column}. Corrigez-le dans un éditeur XML.</translation>
    </message>
    <message>
      <source>{file} is protected by a password. In Word or LibreOffice, save a copy without one.</source>
      <translation>{file} est protégé par un mot de passe. Dans Word ou LibreOffice, enregistrez-en une copie sans mot de passe.</translation>
    </message>
    <message>
      <source>{file} may be incomplete: {cause}. The new version is in {backup}.</source>
      <translation>{file} est peut-être incomplet : {cause}. La nouvelle version est dans {backup}.</translation>
    </message>
    <message>
      <source>{file} needs more memory than is available. Split it into smaller files.</source>
      <translation>{file} demande plus de mémoire qu’il n’en reste. Divisez-le en fichiers plus petits.</translation>
    </message>
    <message>
      <source>{file} nests more than {limit} elements. Flatten its markup.</source>
      <translation>{file} imbrique plus de {limit} éléments. Simplifiez son balisage.</translation>
    </message>
    <message>
      <source>{file} resolves to {target}, which overlaps a directory of this run.</source>
      <translation>{file} mène à {target}, qui recouvre un dossier de ce traitement.</translation>
    </message>
    <message>
      <source>{file} takes text from {href} through xi:include, which is not followed. Open the included file, or merge the files with xmllint --xinclude.</source>
      <translation>{file} tire du texte de {href} par xi:include, qui n’est pas suivi. Ouvrez le fichier inclus, ou réunissez les fichiers avec xmllint --xinclude.</translation>
    </message>
    <message>
      <source>{file} unpacks to more than {limit} MB. Split it, or compress its images.</source>
      <translation>{file} dépasse {limit} Mo une fois décompressé. Découpez-le, ou compressez ses images.</translation>
    </message>
    <message>
      <source>{file} would lose its formatting as {suffix}. Save it as {own}, and convert it with Word or LibreOffice.</source>
      <translation>{file} perdrait sa mise en forme en {suffix}. Enregistrez-le en {own}, puis convertissez-le avec Word ou LibreOffice.</translation>
    </message>
    <message>
      <source>{file}, line {line} has more than two columns. Title the two to import “original” and “spelling”.</source>
      <translation>{file}, ligne {line} : il y a plus de deux colonnes. Intitulez « original » et « spelling » les deux à importer.</translation>
    </message>
    <message>
      <source>{file}, line {line}: a line holds an original and its normalised form, each of at most {limit} characters, with one tab between them. With more columns, name these two “original” and “normalised” in a header.</source>
      <translation>{file}, ligne {line} : une ligne contient un original et sa forme normalisée, chacun de {limit} caractères au plus, séparés par une tabulation. S’il y a d’autres colonnes, intitulez ces deux-là « original » et « normalised ».</translation>
    </message>
    <message>
      <source>{file}, line {line}: an &lt;instance&gt; needs an id, and a &lt;context&gt; whose only markup is one &lt;head&gt; around the target word.</source>
      <translation>{file}, ligne {line} : un &lt;instance&gt; doit avoir un id, et un &lt;context&gt; dont le seul balisage est un &lt;head&gt; autour du mot cible.</translation>
    </message>
    <message>
      <source>{file}, line {line}: byte {byte} is invalid in UTF-8. Retype that character in a text editor, and save the file as UTF-8.</source>
      <translation>{file}, ligne {line} : l’octet {byte} est invalide en UTF-8. Retapez ce caractère dans un éditeur de texte, et enregistrez le fichier en UTF-8.</translation>
    </message>
    <message>
      <source>{file}, line {line}: expected a line like “{example}”. Mend it, or start it with #.</source>
      <translation>{file}, ligne {line} : une ligne comme « {example} » était attendue. Corrigez-la, ou faites-la commencer par #.</translation>
    </message>
    <message>
      <source>{file}, line {line}: expected an original form, then its spelling, on one line.</source>
      <translation>{file}, ligne {line} : une forme d’origine puis sa graphie étaient attendues, sur une seule ligne.</translation>
    </message>
    <message>
      <source>{file}, line {line}: item {id} comes twice. Give each item its own number.</source>
      <translation>{file}, ligne {line} : l’item {id} figure deux fois. Donnez à chaque item son propre numéro.</translation>
    </message>
    <message>
      <source>{file}, line {line}: item {id} is {word} here, but {expected} in the sentences. Check that the files belong to the same set.</source>
      <translation>{file}, ligne {line} : l’item {id} est {word} ici, mais {expected} dans les phrases. Vérifiez que les fichiers appartiennent au même jeu.</translation>
    </message>
    <message>
      <source>{file}, line {line}: the XML is broken ({cause}).</source>
      <translation>{file}, ligne {line} : le XML est mal formé ({cause}).</translation>
    </message>
    <message>
      <source>{file}, line {line}: the entity {entity} is defined in another file, which is not read. Declare its text in the DOCTYPE, or expand it with xmllint --loaddtd --noent.</source>
      <translation>{file}, ligne {line} : l’entité {entity} est définie dans un autre fichier, qui n’est pas lu. Déclarez son texte dans le DOCTYPE, ou développez-la avec xmllint --loaddtd --noent.</translation>
    </message>
    <message>
      <source>{file}, line {line}: the table ends with no token. Write a token a line: form, lemma, POS and morph, with tabs between them.</source>
      <translation>{file}, ligne {line} : la table se termine sans aucun mot. Écrivez un mot par ligne : form, lemma, POS et morph, séparés par des tabulations.</translation>
    </message>
    <message>
      <source>{file}, line {line}: the {column} column is empty. Fill it in.</source>
      <translation>{file}, ligne {line} : la colonne {column} est vide. Remplissez-la.</translation>
    </message>
    <message>
      <source>{file}, line {line}: {cause}.</source>
      <translation>{file}, ligne {line} : {cause}.</translation>
    </message>
    <message>
      <source>{file}, line {line}: {cause}. Save it again as tab-separated text.</source>
      <translation>{file}, ligne {line} : {cause}. Enregistrez-le de nouveau en texte séparé par des tabulations.</translation>
    </message>
    <message>
      <source>{file}, line {line}: {found} columns instead of {expected}. Write {columns}, with tabs between them.</source>
      <translation>{file}, ligne {line} : {found} colonnes au lieu de {expected}. Écrivez {columns}, avec des tabulations entre elles.</translation>
    </message>
    <message>
      <source>{file}, line {line}: “{entry}” is not a substitute and its score. Write them as in “métairie 3; domaine 1.5;”.</source>
      <translation>{file}, ligne {line} : « {entry} » n’est pas un substitut suivi de son score. Écrivez-les comme dans « métairie 3; domaine 1.5; ».</translation>
    </message>
    <message>
      <source>{file}, line {line}: “{entry}” is not one substitute. Write them without scores, as in “métairie ; domaine”.</source>
      <translation>{file}, ligne {line} : « {entry} » n’est pas un substitut. Écrivez-les sans score, comme dans « métairie ; domaine ».</translation>
    </message>
    <message>
      <source>{file}, line {line}: “{form}” already has another spelling. Keep only one.</source>
      <translation>{file}, ligne {line} : « {form} » a déjà une autre graphie. N’en gardez qu’une.</translation>
    </message>
    <message>
      <source>{file}, line {line}: “{tag}” is not a known tag. Use one of {tags}.</source>
      <translation>{file}, ligne {line} : « {tag} » n’est pas une étiquette connue. Choisissez parmi {tags}.</translation>
    </message>
    <message>
      <source>{file}, line {line}: “{word}” must be a lemma followed by .n, .v, .a or .r.</source>
      <translation>{file}, ligne {line} : « {word} » doit être un lemme suivi de .n, .v, .a ou .r.</translation>
    </message>
    <message>
      <source>{file}: {cause}</source>
      <translation>{file} : {cause}</translation>
    </message>
    <message>
      <source>{folder} cannot be listed: {cause}. Choose a folder of ALTO or PAGE files.</source>
      <translation>{folder} ne peut pas être parcouru : {cause}. Choisissez un dossier de fichiers ALTO ou PAGE.</translation>
    </message>
    <message>
      <source>{folder} cannot take the results. Choose a folder apart from the originals.</source>
      <translation>{folder} ne peut pas recevoir les résultats. Choisissez un dossier distinct de celui des originaux.</translation>
    </message>
    <message>
      <source>{folder} contains no .tsv file. Check its name.</source>
      <translation>{folder} ne contient aucun fichier .tsv. Vérifiez son nom.</translation>
    </message>
    <message>
      <source>{folder} could not be made ({cause}). Check the disk and try again.</source>
      <translation>{folder} n’a pas pu être créé ({cause}). Vérifiez le disque et réessayez.</translation>
    </message>
    <message>
      <source>{folder} has no ALTO or PAGE file. Choose the folder that holds the pages’ XML files.</source>
      <translation>{folder} ne contient aucun fichier ALTO ou PAGE. Choisissez le dossier des fichiers XML des pages.</translation>
    </message>
    <message>
      <source>{folder} holds no .tsv file. Choose another folder.</source>
      <translation>{folder} ne contient aucun fichier .tsv. Choisissez un autre dossier.</translation>
    </message>
    <message>
      <source>{folder} holds no exported model. Make one with `motjuste models export`, or serve the folder where it is with `motjuste models use`.</source>
      <translation>{folder} ne contient aucun modèle exporté. Créez-en un avec `motjuste models export`, ou utilisez le dossier sur place avec `motjuste models use`.</translation>
    </message>
    <message>
      <source>{folder} holds no normaliser: make one with `motjuste train normaliser`.</source>
      <translation>{folder} ne contient pas de normaliseur : créez-en un avec `motjuste train normaliser`.</translation>
    </message>
    <message>
      <source>{folder} holds no tagger. Choose a folder that `motjuste train tagger` wrote.</source>
      <translation>{folder} ne contient pas d’étiqueteur. Choisissez un dossier écrit par `motjuste train tagger`.</translation>
    </message>
    <message>
      <source>{folder} is not a folder. Check its name.</source>
      <translation>{folder} n’est pas un dossier. Vérifiez son nom.</translation>
    </message>
    <message>
      <source>{folder} is not a folder. Choose the one that holds the sentences and the gold.</source>
      <translation>{folder} n’est pas un dossier. Choisissez celui qui contient les phrases et la référence.</translation>
    </message>
    <message>
      <source>{folder} must hold one file named like {pattern}, and it holds {count}.</source>
      <translation>{folder} doit contenir un seul fichier nommé comme {pattern}, et il en contient {count}.</translation>
    </message>
    <message>
      <source>{index} of {count}</source>
      <translation>{index} sur {count}</translation>
    </message>
    <message>
      <source>{model} is missing. Get it…</source>
      <translation>{model} manque. L’obtenir…</translation>
    </message>
    <message>
      <source>{model}, on {source} (items: {items})</source>
      <translation>{model}, sur {source} (items : {items})</translation>
    </message>
    <message>
      <source>{name} cannot be loaded ({cause}). Copy or download the whole model again.</source>
      <translation>{name} ne peut pas être chargé ({cause}). Copiez ou téléchargez de nouveau tout le modèle.</translation>
    </message>
    <message>
      <source>{name} cannot be saved in {folder} ({cause}). Set HF_HUB_CACHE to another folder.</source>
      <translation>{name} ne peut pas être enregistré dans {folder} ({cause}). Indiquez un autre dossier dans HF_HUB_CACHE.</translation>
    </message>
    <message>
      <source>{name} could not be copied ({cause}). Check the drive and its free space.</source>
      <translation>{name} n’a pas pu être copié ({cause}). Vérifiez le support et son espace libre.</translation>
    </message>
    <message>
      <source>{name} could not be downloaded ({cause}). Check the connection and try again: the download goes on from where it stopped.</source>
      <translation>{name} n’a pas pu être téléchargé ({cause}). Vérifiez la connexion et réessayez : le téléchargement reprendra où il s’est arrêté.</translation>
    </message>
    <message>
      <source>{name} could not be removed ({cause}). Close the programs that use it.</source>
      <translation>{name} n’a pas pu être supprimé ({cause}). Fermez les programmes qui l’utilisent.</translation>
    </message>
    <message>
      <source>{name} does not predict obvious masked words, as in “{sentence}”: its weights are not trained on French, or its tokenizer is another model's. Copy or download the whole model again, or choose another.</source>
      <translation>{name} ne prédit pas des mots masqués évidents, comme dans « {sentence} » : ses poids ne sont pas entraînés sur du français, ou son tokeniseur est celui d’un autre modèle. Copiez ou téléchargez à nouveau le modèle entier, ou choisissez-en un autre.</translation>
    </message>
    <message>
      <source>{name} has no config.json. Choose the folder that holds the model's own files.</source>
      <translation>{name} n’a pas de config.json. Choisissez le dossier qui contient les fichiers du modèle.</translation>
    </message>
    <message>
      <source>{name} has no tokenizer: it needs tokenizer.json, sentencepiece.bpe.model, or vocab.json with merges.txt.</source>
      <translation>{name} n’a pas de tokeniseur : il lui faut tokenizer.json, sentencepiece.bpe.model, ou vocab.json avec merges.txt.</translation>
    </message>
    <message>
      <source>{name} has no weights: it needs model.safetensors or pytorch_model.bin.</source>
      <translation>{name} n’a pas de poids : il lui faut model.safetensors ou pytorch_model.bin.</translation>
    </message>
    <message>
      <source>{name} is already being downloaded. Wait until that ends.</source>
      <translation>{name} est déjà en cours de téléchargement. Attendez la fin.</translation>
    </message>
    <message>
      <source>{name} is not a folder that can be read ({cause}). Choose the folder that holds the model's own files.</source>
      <translation>{name} n’est pas un dossier lisible ({cause}). Choisissez le dossier qui contient les fichiers du modèle.</translation>
    </message>
    <message>
      <source>{name} is not a masked language model of the RoBERTa family (it is {kind}). Choose a CamemBERT, RoBERTa or XLM-R model.</source>
      <translation>{name} n’est pas un modèle de langue masqué de la famille RoBERTa (c’est {kind}). Choisissez un modèle CamemBERT, RoBERTa ou XLM-R.</translation>
    </message>
    <message>
      <source>{name} is not installed.</source>
      <translation>{name} n’est pas installé.</translation>
    </message>
    <message>
      <source>{name} is not installed. Download it with `motjuste models download {name}`.</source>
      <translation>{name} n’est pas installé.</translation>
    </message>
    <message>
      <source>{name} is not the name of a hub model, such as {example}.</source>
      <translation>{name} n’est pas le nom d’un modèle du hub, tel que {example}.</translation>
    </message>
    <message>
      <source>{name} is undertrained: it does not predict obvious masked words, as in “{sentence}”. Train it for more steps on more text, or continue a pretrained model.</source>
      <translation>{name} n’est pas assez entraîné : il ne prédit pas des mots masqués évidents, comme dans « {sentence} ». Entraînez-le plus longtemps sur davantage de texte, ou partez d’un modèle préentraîné.</translation>
    </message>
    <message>
      <source>{name} must be between 0 and 1.</source>
      <translation>{name} doit être compris entre 0 et 1.</translation>
    </message>
    <message>
      <source>{number} of {count}</source>
      <translation>{number} sur {count}</translation>
    </message>
    <message>
      <source>{path} cannot be read ({cause}). Copy or download the model again.</source>
      <translation>Impossible de lire {path} ({cause}). Copiez ou téléchargez de nouveau le modèle.</translation>
    </message>
    <message>
      <source>{path} is damaged or is not a normaliser: train it again.</source>
      <translation>{path} est endommagé ou n’est pas un normaliseur : entraînez-le de nouveau.</translation>
    </message>
    <message>
      <source>{second} less {first}</source>
      <translation>{second} moins {first}</translation>
    </message>
    <message>
      <source>{url} could not be downloaded ({cause}). Check the connection, or get the files from {page} and choose their folder.</source>
      <translation>{url} n’a pas pu être téléchargé ({cause}). Vérifiez la connexion, ou prenez les fichiers sur {page} et choisissez leur dossier.</translation>
    </message>
    <message>
      <source>{url} is not the expected file: its checksum differs. Try again, or get the files from {page} and choose their folder.</source>
      <translation>{url} n’est pas le fichier attendu : sa somme de contrôle diffère. Réessayez, ou prenez les fichiers sur {page} et choisissez leur dossier.</translation>
    </message>
    <message>
      <source>{value}%</source>
      <translation>{value} %</translation>
    </message>
    <message>
      <source>“{character}” (line {line}) cannot be written in {encoding}. Save as UTF-8.</source>
      <translation>« {character} » (ligne {line}) ne peut pas s’écrire en {encoding}. Enregistrez en UTF-8.</translation>
    </message>
    <message>
      <source>“{name}” is no longer on the disk. Save it to keep it.</source>
      <translation>« {name} » n’est plus sur le disque. Enregistrez-le pour le conserver.</translation>
    </message>
    <message>
      <source>“{name}” is saved.</source>
      <translation>« {name} » est enregistré.</translation>
    </message>
    <message>
      <source>“{name}” is the source. Choose another name.</source>
      <translation>« {name} » est la source. Choisissez un autre nom.</translation>
    </message>
    <message>
      <source>“{name}” is the source. Replace it by the edition?</source>
      <translation>« {name} » est la source. La remplacer par l’édition ?</translation>
    </message>
    <message>
      <source>“{old}” becomes “{new}”</source>
      <translation>« {old} » devient « {new} »</translation>
    </message>
    <message>
      <source>“{text}” is not an identifier. Type a whole address, or a Wikidata or IdRef number.</source>
      <translation>« {text} » n’est pas un identifiant. Saisissez une adresse complète, ou un numéro Wikidata ou IdRef.</translation>
    </message>
    <message>
      <source>“{word}” cannot be fitted into this sentence.</source>
      <translation>« {word} » ne peut pas prendre place dans cette phrase.</translation>
    </message>
    <message>
      <source>“{word}” is in your dictionary.</source>
      <translation>« {word} » est dans votre dictionnaire.</translation>
    </message>
    <message>
      <source>“{word}” is no longer offered for “{lemma}”.</source>
      <translation>« {word} » n’est plus proposé pour « {lemma} ».</translation>
    </message>
    <message>
      <source>“{word}” is not in the original.</source>
      <translation>« {word} » n’est pas dans l’original.</translation>
    </message>
    <message>
      <source>“{word}” may now be repeated.</source>
      <translation>Les répétitions de « {word} » sont désormais ignorées.</translation>
    </message>
    <message>
      <source>“{word}” now comes first for “{lemma}”.</source>
      <translation>« {word} » vient désormais en tête pour « {lemma} ».</translation>
    </message>
    <message>
      <source>“{word}” occurs in no dated text. Check the word and the year column.</source>
      <translation>« {word} » ne figure dans aucun texte daté. Vérifiez le mot et la colonne des années.</translation>
    </message>
  </context>
</TS>

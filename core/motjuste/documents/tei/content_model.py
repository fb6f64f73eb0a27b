"""Element classes of TEI P5 that decide where new markup is valid."""

from motjuste.text.words import parse_word_set

TOKEN_ELEMENTS = parse_word_set("w pc")
DIVISION_ELEMENTS = parse_word_set("div div1 div2 div3 div4 div5 div6 div7")
OUT_OF_FLOW_ELEMENTS = parse_word_set("note fw figure")
# Identifiers, measurements and analyses: never normalised, and neither <choice> nor <w> is valid.
DATA_ELEMENTS = parse_word_set(
    "altIdent att code depth dim formula geo gi height ident idno interp locus measureGrp msName "
    "oRef pRef postBox postCode series string tag val width"
)
# Parts of a word, and wrappers of alternatives. A <choice> or a <w> goes around them.
_WORD_PARTS = parse_word_set("am app c ex g m rdgGrp subst")
# Their content is model.limitedPhrase, which has <choice> but not <w>.
_LIMITED_PHRASES = parse_word_set(
    "activity authority classCode collection creation funder institution language locale meeting "
    "principal repository resp span sponsor witness"
)
FORBIDS_CHOICE = DATA_ELEMENTS | _WORD_PARTS
FORBIDS_WORD = FORBIDS_CHOICE | _LIMITED_PHRASES | TOKEN_ELEMENTS | {"choice"}
FORBIDS_NAME = FORBIDS_WORD | parse_word_set("line zone")
ALLOWED_IN_WORD = _WORD_PARTS | parse_word_set(
    "abbr add choice corr damage expan hi lem orig rdg reg restore seg sic supplied surplus unclear"
)
ALLOWED_IN_NAME = ALLOWED_IN_WORD | TOKEN_ELEMENTS | parse_word_set("emph foreign num ref roleName")

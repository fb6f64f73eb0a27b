from motjuste.documents.conllu import ConlluWord, format_sentences


def test_decomposed_accents_are_written_in_nfc():
    decomposed = "e\u0301te\u0301"
    word = ConlluWord(
        decomposed, decomposed, "NOUN", "", "", {"Norm": decomposed}, has_space_after=True
    )
    assert format_sentences([[word]]).splitlines()[1:3] == [
        "# text = été",
        "1\tété\tété\tNOUN\t_\t_\t_\t_\t_\tNorm=été",
    ]

"""A script that reads every store, then tries a write, in a "full" or "read-only" directory."""

import os
import sys
from pathlib import Path

from motjuste.errors import MotjusteError
from motjuste.normalisation.reviewed_spellings import load_reviewed_spellings
from motjuste.storage.corrections import CorrectionStore
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.storage.runs import RunStore
from motjuste.storage.vocabulary import stored_entries

UNPRIVILEGED_USER_ID = 65534
TEXT = "Le Roy a veu Mazarin à Paris.\nLe Roy a veu Iules & Condé, puis Condé à Rouen."


def main(condition):
    if condition == "full":
        import resource  # POSIX only.

        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    elif condition == "read-only" and os.geteuid() == 0:
        os.seteuid(UNPRIVILEGED_USER_ID)  # Permissions do not restrict root.
    snapshot = TextSnapshot(TEXT, Path("/textes/libellé.txt"))
    edits = load_reviewed_spellings(snapshot, "modernised", [], [])
    store = CorrectionStore()
    print(
        store.get_current_set(),
        *map(len, (store.load_spellings(), stored_entries(), RunStore().list_runs(), edits)),
    )
    try:
        store.update_spellings({"Roy": "Roi"})
    except MotjusteError:
        print("unwritable")


if __name__ == "__main__":
    main(sys.argv[1])

import random

import pytest

from motjuste.text.undo_history import UndoHistory


@pytest.mark.parametrize("seed", range(5))
def test_undo_and_redo_move_along_the_list_of_versions(seed):
    generator, history = random.Random(seed), UndoHistory()
    value, versions, index = 0, [0], 0

    def set_value(new_value):
        nonlocal value
        previous_value, value = value, new_value
        return previous_value

    for new_value in range(1, 100):
        action = generator.choice(["change", "undo", "undo", "redo"])
        if action == "change":
            history.record_step(set_value(new_value))
            index += 1
            versions[index:] = [new_value]
        elif action == "undo":
            history.undo(set_value)
            index = max(index - 1, 0)
        else:
            history.redo(set_value)
            index = min(index + 1, len(versions) - 1)
        assert value == versions[index]
        assert (history.can_undo, history.can_redo) == (index > 0, index < len(versions) - 1)


def test_a_step_that_raises_stays_on_its_stack():
    history = UndoHistory([0])
    with pytest.raises(ZeroDivisionError):
        history.undo(lambda step: 1 / step)
    assert history == UndoHistory([0], [])

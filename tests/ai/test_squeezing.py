from game.ai.planning.squeezing import squeezed_in
from tests.tabletop import lay_out, patch, play

BENT_CORRIDOR = [[1, 1], [7, 1], [7, 7], [5.8, 7], [5.8, 2.2], [1, 2.2]]


def waiting(id, count):
    return {"id": id, "side": "red", "kind": "mob", "profile": "rioter", "count": count}


def test_a_mob_files_round_a_corner_and_leaves_room_for_the_next():
    battle = lay_out(waiting("first", 6), waiting("second", 3), zones={"red": BENT_CORRIDOR})
    for _ in range(2):
        battle = play(battle, squeezed_in(battle, battle.reserves[0]))
    assert battle.phase == "initiative"


def test_it_gives_up_where_there_is_no_room():
    battle = lay_out(waiting("many", 7), zones={"red": patch("", 1, 1, 7, 2.2)["polygon"]})
    assert squeezed_in(battle, battle.reserves[0]) is None

"""Players through a sync: newcomers, merges, names and anonymising."""

from papayoo_league.club.competitions import deleting_players
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import penalties
from tests.support.copies import both_ways, everything, names, take
from tests.support.histories import alive


def test_a_newcomer_typed_on_both_is_one_player_who_keeps_their_id_on_each(a, part):
    b = part(a)
    b.write(players.add, "Quentin")
    a.play("Ana=62 Ben=0 Zoë=188")
    b.play("Gus=5 Hana=205 zoe=40")
    ids = [club.read(players.show, "Zoë").id for club in (a, b)]
    done = take(a, b)
    assert (done.same_players, done.new_players) == (("Zoë",), ("Quentin",))
    done = take(b, a)
    assert (done.same_players, done.new_players) == (("Zoë",), ())
    both_ways(a, b)
    assert [club.read(players.show, "Zoë").id for club in (a, b)] == ids
    assert len(names(a)) == 10
    assert a.standings()["Zoë"].sessions == 2


def test_two_namesakes_who_were_taken_as_one_can_be_parted(a, part):
    b = part(a)
    a.play("Ana=62 Ben=0 Marie=188")
    b.play("Gus=5 Hana=205 Marie=40")
    both_ways(a, b)
    a.write(players.rename, "Marie", "Marie D.")
    a.write(merges.unmerge, "Marie")
    both_ways(a, b)
    assert sorted(b.standings()[name].points for name in ("Marie", "Marie D.")) == [40, 188]


def test_a_merge_takes_the_sessions_that_the_other_copy_gave_the_duplicate(a, part):
    a.play("Ana=62 Ben=0 Chole=188")
    b = part(a)
    a.write(merges.merge, "Chole", "Chloé")
    b.play("Gus=5 Hana=205 Chole=40")
    both_ways(a, b)
    assert ("Chole" in names(b), b.standings()["Chloé"].points) == (False, 228)
    b.write(merges.unmerge, "Chole")
    assert b.standings()["Chole"].points == 228


def test_a_merge_is_undone_if_the_two_shared_a_table_on_the_other_copy(a, part):
    a.play("Ana=62 Ben=0 Chole=188")
    b = part(a)
    a.write(merges.merge, "Chole", "Chloé")
    b.play("Gus=5 Chloé=205 Chole=40")
    take(a, b)
    assert a.notes == ["Chole and Chloé are no longer merged: the other copy's results prevent it."]
    both_ways(a, b)
    assert a.standings()["Chole"].points == 228


def test_two_players_merged_into_each_other_end_as_one(a, part):
    b = part(a)
    a.write(merges.merge, "Gus", "Hana")
    b.write(merges.merge, "Hana", "Gus")
    both_ways(a, b)
    assert a.read(players.show, "Gus") == a.read(players.show, "Hana")


def test_two_like_names_stay_told_apart_whichever_came_first_on_a_copy(a, part):
    b = part(a)
    a.write(players.add, "Yasmine")
    b.write(players.add, "Yasmina")
    both_ways(a, b)
    suggested = len(b.read(merges.likely_duplicates))
    a.write(merges.tell_apart, "Yasmine", "Yasmina")
    both_ways(a, b)
    assert len(b.read(merges.likely_duplicates)) == suggested - 1


def test_two_members_given_one_name_stay_two(a, part):
    b = part(a)
    a.write(players.rename, "Gus", "Sam")
    b.write(players.rename, "Hana", "Sam")
    both_ways(a, b)
    assert [name for name in names(a) if "Sam" in name] == ["Sam", "Sam (2)"]


def test_a_rename_an_alias_and_a_mark_on_one_player_all_stay(a, part):
    b = part(a)
    a.write(players.rename, "Gus", "Gustave")
    b.write(players.edit, "Gus", PlayerChanges(guest=True, add_aliases=["Gugu"]))
    both_ways(a, b)
    card = b.read(players.show, "Gus")
    assert (card.name, card.aliases, card.guest) == ("Gustave", ("Gugu", "Gus"), True)


def test_anonymising_reaches_every_copy_and_no_older_file_brings_the_name_back(a, part):
    a.record("Ana=62 Ben=0 Farid=188")
    b, old = part(a), part(a)
    a.write(anonymising.anonymise, "Farid", yes=True)
    for club in (b, old):
        club.write(players.rename, "Farid", "Faridou Tissandre")
        club.write(penalties.give, 1, "Ana", 10, "shouted at Faridou Tissandre")
    both_ways(b, a)
    take(a, old)
    both_ways(b, a)
    for club in (a, b):
        assert "farid" not in everything(club).lower()
        assert club.standings()["Anonymous 6"].points == 188


def test_anonymising_reaches_a_version_that_is_held_in_a_conflict(a, part):
    b = part(a)
    a.write(players.rename, "Farid", "Farid T.")
    b.write(players.rename, "Farid", "Faridou")
    assert take(a, b).conflicts == 1
    a.write(anonymising.anonymise, "Farid", yes=True)
    assert "farid" not in everything(a).lower()
    both_ways(b, a)
    assert "farid" not in everything(b).lower()


def test_a_player_who_was_anonymised_and_deleted_is_forgotten_there_too(a, part):
    b = part(a)
    a.write(anonymising.anonymise, "Farid", yes=True)
    a.write(deleting_players.delete_player, 6)
    b.write(players.edit, "Farid", PlayerChanges(guest=True))
    both_ways(a, b)
    assert "farid" not in (everything(a) + everything(b)).lower()


def test_merges_into_a_newcomer_who_was_typed_on_both_are_the_same_on_both(a, part):
    b = part(a)
    for club, duplicate in ((a, "Farid"), (b, "Gus")):
        club.write(players.add, "Quentin")
        club.write(merges.merge, duplicate, "Quentin", yes=True)
    both_ways(a, b)
    assert alive(a) == alive(b)

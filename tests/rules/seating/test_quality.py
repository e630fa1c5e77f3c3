from papayoo_league.rules.seating import Quality, measure


def test_a_schedule_is_measured_as_it_would_be_on_paper():
    first = ((1, 2, 3, 4), (5, 6, 7))
    second = ((1, 2, 5, 6), (4, 3, 7))
    third = ((2, 1, 4, 5), (3, 6, 7))
    # Passes repeated: 1 to 2, 5 to 6, 6 to 7. Players 1 and 2 meet three times.
    # Second meetings: 1-2, 3-4, 5-6, then 1-4, 2-4, 1-5, 2-5, 3-7, 6-7.
    assert measure([first, second, third]) == Quality(
        repeated_neighbours=3, most_meetings=3, repeat_meetings=10, odd_table_spread=3
    )


def test_someone_who_missed_a_rotation_does_not_widen_the_spread():
    first = ((1, 2, 3, 4), (5, 6, 7))
    second = ((5, 6, 7, 8), (1, 2, 3))
    # Players 4 and 8 have had no short table, but only one rotation each.
    assert measure([first, second]).odd_table_spread == 0


def test_an_empty_schedule_has_no_faults():
    assert measure([]) == Quality(0, 0, 0, 0)

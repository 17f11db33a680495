:- ensure_loaded('../../programs/hanoi.pl').

% Plays a move on a list of Peg-Discs pairs, and fails if it is illegal.
play(From-To, Pegs0, [From-Rest, To-[Disc|Below]|Others]) :-
    select(From-[Disc|Rest], Pegs0, Pegs1),
    select(To-Below, Pegs1, Others),
    forall(member(Larger, Below), Larger > Disc).

:- begin_tests(programs_hanoi).

test(no_discs, all(Moves == [[]])) :- hanoi(0, Moves).
test(two_discs, all(Moves == [[left-middle, left-right, middle-right]])) :- hanoi(2, Moves).
test(legal_and_shortest, all(Count-Discs == [15-[1, 2, 3, 4]])) :-
    hanoi(4, Moves),
    length(Moves, Count),
    foldl(play, Moves, [left-[1, 2, 3, 4], middle-[], right-[]], Pegs),
    memberchk(right-Discs, Pegs).
test(printed, Text == "Move a disc from left to right.\n") :-
    with_output_to(string(Text), show_hanoi(1)).

:- end_tests(programs_hanoi).

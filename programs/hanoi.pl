% The Towers of Hanoi. Move a tower of discs to another peg, one disc at a time, and never put a
% disc on a smaller one.
%
%   ?- hanoi(2, Moves).
%   Moves = [left-middle, left-right, middle-right].
%
%   ?- show_hanoi(3).
%
% No search is needed. To move a tower, move all but its largest disc out of the way, move that
% disc, and move the rest back on top of it. N discs take 2^N - 1 moves.

% hanoi(+Discs, -Moves): Moves, a list of From-To pairs, takes the tower from left to right.
hanoi(Discs, Moves) :-
    phrase(tower(Discs, left, right, middle), Moves).

% tower(+Discs, +From, +To, +Spare)// is a grammar for the list of moves, which saves appending.
tower(0, _, _, _) -->
    [].
tower(Discs, From, To, Spare) -->
    { Discs > 0, Smaller is Discs - 1 },
    tower(Smaller, From, Spare, To),
    [From-To],
    tower(Smaller, Spare, To, From).

% show_hanoi(+Discs): prints the moves.
show_hanoi(Discs) :-
    hanoi(Discs, Moves),
    forall(member(From-To, Moves),
           format("Move a disc from ~w to ~w.~n", [From, To])).

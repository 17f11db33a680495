% Applying a goal to the elements of lists.
% Helpers take the lists first, so that indexing leaves no choice point at their end.

%! maplist(:Goal, ?List)
%  Goal holds for each element of List.
%  ?- maplist(atom, [a, b]).
maplist(Goal, List) :- map(List, Goal).

map([], _).
map([X|Xs], Goal) :-
    call(Goal, X),
    map(Xs, Goal).

%! maplist(:Goal, ?List1, ?List2)
%  Goal holds for the elements at each position of the lists.
%  ?- maplist(succ, [1, 2], L), L == [2, 3].
maplist(Goal, List1, List2) :- map(List1, List2, Goal).

map([], [], _).
map([X|Xs], [Y|Ys], Goal) :-
    call(Goal, X, Y),
    map(Xs, Ys, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3)
%  Goal holds for the elements at each position of the lists.
%  ?- maplist(plus, [1, 2], [3, 4], L), L == [4, 6].
maplist(Goal, List1, List2, List3) :- map(List1, List2, List3, Goal).

map([], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, X, Y, Z),
    map(Xs, Ys, Zs, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4)
%  Goal holds for the elements at each position of the lists.
%  ?- maplist(divmod, [7], [2], Q, R), Q-R == [3]-[1].
maplist(Goal, List1, List2, List3, List4) :-
    map(List1, List2, List3, List4, Goal).

map([], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal) :-
    call(Goal, X, Y, Z, U),
    map(Xs, Ys, Zs, Us, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5)
%  Goal holds for the elements at each position of the lists.
%  ?- maplist(sub_atom, [abc], [0], [2], _, L), L == [ab].
maplist(Goal, List1, List2, List3, List4, List5) :-
    map(List1, List2, List3, List4, List5, Goal).

map([], [], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], Goal) :-
    call(Goal, X, Y, Z, U, V),
    map(Xs, Ys, Zs, Us, Vs, Goal).

%! maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6)
%  Goal holds for the elements at each position of the lists.
%  ?- maplist(call, [sub_atom], [abc], [0], [2], _, L), L == [ab].
maplist(Goal, List1, List2, List3, List4, List5, List6) :-
    map(List1, List2, List3, List4, List5, List6, Goal).

map([], [], [], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], [W|Ws], Goal) :-
    call(Goal, X, Y, Z, U, V, W),
    map(Xs, Ys, Zs, Us, Vs, Ws, Goal).

%! foldl(:Goal, ?List, +Start, -End)
%  Goal takes each element of List and a state to the next state, from Start to End.
%  ?- foldl(plus, [1, 2], 0, S), S == 3.
foldl(Goal, List, Start, End) :-
    fold(List, Goal, Start, End).

fold([], _, End, End).
fold([X|Xs], Goal, State, End) :-
    call(Goal, X, State, Next),
    fold(Xs, Goal, Next, End).

%! foldl(:Goal, ?List1, ?List2, +Start, -End)
%  Goal takes the elements at each position and a state to the next state, from Start to End.
%  ?- foldl([X, Y, A, B]>>(B is A + X*Y), [1, 2], [1, 1], 0, S), S == 3.
foldl(Goal, List1, List2, Start, End) :-
    fold(List1, List2, Goal, Start, End).

fold([], [], _, End, End).
fold([X|Xs], [Y|Ys], Goal, State, End) :-
    call(Goal, X, Y, State, Next),
    fold(Xs, Ys, Goal, Next, End).

%! foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End)
%  Goal takes the elements at each position and a state to the next state, from Start to End.
%  ?- foldl([X, Y, Z, A, B]>>(B is A + X*Y*Z), [1, 2], [1, 1], [1, 1], 0, S), S == 3.
foldl(Goal, List1, List2, List3, Start, End) :-
    fold(List1, List2, List3, Goal, Start, End).

fold([], [], [], _, End, End).
fold([X|Xs], [Y|Ys], [Z|Zs], Goal, State, End) :-
    call(Goal, X, Y, Z, State, Next),
    fold(Xs, Ys, Zs, Goal, Next, End).

%! foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End)
%  Goal takes the elements at each position and a state to the next state, from Start to End.
%  ?- foldl([X, Y, Z, U, A, B]>>(B is A + X*Y + Z*U), [1], [1], [1], [2], 0, S), S == 3.
foldl(Goal, List1, List2, List3, List4, Start, End) :-
    fold(List1, List2, List3, List4, Goal, Start, End).

fold([], [], [], [], _, End, End).
fold([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal, State, End) :-
    call(Goal, X, Y, Z, U, State, Next),
    fold(Xs, Ys, Zs, Us, Goal, Next, End).

%! scanl(:Goal, ?List, +Start, -States)
%  Like foldl/4, but States lists Start and every later state.
%  ?- scanl(plus, [1, 2], 0, S), S == [0, 1, 3].
scanl(Goal, List, Start, [Start|States]) :-
    scan(List, Goal, Start, States).

scan([], _, _, []).
scan([X|Xs], Goal, State, [Next|States]) :-
    call(Goal, X, State, Next),
    scan(Xs, Goal, Next, States).

%! scanl(:Goal, ?List1, ?List2, +Start, -States)
%  Like foldl/5, but States lists Start and every later state.
%  ?- scanl([X, Y, A, B]>>(B is A + X*Y), [1, 2], [1, 1], 0, S), S == [0, 1, 3].
scanl(Goal, List1, List2, Start, [Start|States]) :-
    scan(List1, List2, Goal, Start, States).

scan([], [], _, _, []).
scan([X|Xs], [Y|Ys], Goal, State, [Next|States]) :-
    call(Goal, X, Y, State, Next),
    scan(Xs, Ys, Goal, Next, States).

%! scanl(:Goal, ?List1, ?List2, ?List3, +Start, -States)
%  Like foldl/6, but States lists Start and every later state.
%  ?- scanl([X, Y, Z, A, B]>>(B is A + X*Y*Z), [1, 2], [1, 1], [1, 1], 0, S), S == [0, 1, 3].
scanl(Goal, List1, List2, List3, Start, [Start|States]) :-
    scan(List1, List2, List3, Goal, Start, States).

scan([], [], [], _, _, []).
scan([X|Xs], [Y|Ys], [Z|Zs], Goal, State, [Next|States]) :-
    call(Goal, X, Y, Z, State, Next),
    scan(Xs, Ys, Zs, Goal, Next, States).

%! scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -States)
%  Like foldl/7, but States lists Start and every later state.
%  ?- scanl([X, Y, Z, U, A, B]>>(B is A + X*Y + Z*U), [1], [1], [1], [2], 0, S), S == [0, 3].
scanl(Goal, List1, List2, List3, List4, Start, [Start|States]) :-
    scan(List1, List2, List3, List4, Goal, Start, States).

scan([], [], [], [], _, _, []).
scan([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal, State, [Next|States]) :-
    call(Goal, X, Y, Z, U, State, Next),
    scan(Xs, Ys, Zs, Us, Goal, Next, States).

%! include(:Test, +List, -Passed)
%  Passed has the elements of List for which Test succeeds.
%  ?- include(atom, [a, 1, b], L), L == [a, b].
include(Test, List, Passed) :- passing(List, Test, Passed).

passing([], _, []).
passing([X|Xs], Test, Passed) :-
    ( call(Test, X) -> Passed = [X|More] ; Passed = More ),
    passing(Xs, Test, More).

%! exclude(:Test, +List, -Failed)
%  Failed has the elements of List for which Test fails.
%  ?- exclude(atom, [a, 1, b], L), L == [1].
exclude(Test, List, Failed) :- failing(List, Test, Failed).

failing([], _, []).
failing([X|Xs], Test, Failed) :-
    ( call(Test, X) -> Failed = More ; Failed = [X|More] ),
    failing(Xs, Test, More).

%! partition(:Test, +List, -Passed, -Failed)
%  Splits List by whether Test succeeds.
%  ?- partition(atom, [a, 1, b], P, F), P-F == [a, b]-[1].
partition(Test, List, Passed, Failed) :- split_by_test(List, Test, Passed, Failed).

split_by_test([], _, [], []).
split_by_test([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|More], split_by_test(Xs, Test, More, Failed)
    ;   Failed = [X|More], split_by_test(Xs, Test, Passed, More)
    ).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Splits List by whether call(Compare, Element, Order) gives <, = or >.
%  ?- partition([X, O]>>compare(O, X, 2), [3, 2, 1], L, E, G), [L, E, G] == [[1], [2], [3]].
partition(Compare, List, Less, Equal, Greater) :- split_by_order(List, Compare, Less, Equal, Greater).

split_by_order([], _, [], [], []).
split_by_order([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<) -> Less = [X|More], split_by_order(Xs, Compare, More, Equal, Greater)
    ;   Order == (=) -> Equal = [X|More], split_by_order(Xs, Compare, Less, More, Greater)
    ;   Order == (>) -> Greater = [X|More], split_by_order(Xs, Compare, Less, Equal, More)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%! convlist(:Goal, +List, -Converted)
%  Like maplist/3, but leaves out the elements for which Goal fails.
%  ?- convlist(atom_number, ['1', a], L), L == [1].
convlist(Goal, List, Converted) :- convert(List, Goal, Converted).

convert([], _, []).
convert([X|Xs], Goal, Converted) :-
    ( call(Goal, X, Y) -> Converted = [Y|More] ; Converted = More ),
    convert(Xs, Goal, More).

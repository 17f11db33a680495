% Limiting, ordering and grouping the solutions of a goal.

%! limit(+Count, :Goal)
%  Gives at most the first Count solutions of Goal. Count may be infinite.
%  ?- findall(X, limit(2, between(1, inf, X)), L), L == [1, 2].
limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0, numbered(Goal, N), ( N >= Count -> ! ; true )
    ).

numbered(Goal, N) :-
    Counter = count(0),
    call(Goal),
    arg(1, Counter, Before),
    N is Before + 1,
    nb_setarg(1, Counter, N).

%! offset(+Count, :Goal)
%  Gives the solutions of Goal after the first Count.
%  ?- findall(X, offset(2, member(X, [a, b, c])), L), L == [c].
offset(Count, Goal) :-
    ( Count < 0 -> domain_error(not_less_than_zero, Count) ; numbered(Goal, N), N > Count ).

%! call_nth(:Goal, ?Nth)
%  Gives the Nth solution of Goal, counting from 1, or numbers each solution.
%  ?- call_nth(member(X, [a, b, c]), 2), X == b.
call_nth(Goal, Nth) :-
    (   var(Nth)
    ->  numbered(Goal, N), Nth = N
    ;   must_be(integer, Nth),
        ( Nth < 1 -> domain_error(not_less_than_one, Nth) ; numbered(Goal, N), N =:= Nth -> true )
    ).

%! distinct(:Goal)
%  Gives the solutions of Goal without repeats.
%  ?- findall(X, distinct(member(X, [b, a, b])), L), L == [b, a].
distinct(Goal) :- distinct(Goal, Goal).

%! distinct(?Witness, :Goal)
%  Gives the solutions of Goal that bind Witness in a new way.
%  ?- findall(V, distinct(K, member(K-V, [a-1, a-2, b-3])), L), L == [1, 3].
distinct(Witness, Goal) :-
    term_variables(Witness, Variables),
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Variables, Seen, true).

%! reduced(:Goal)
%  Like distinct/1, but remembers at most 10,000 solutions, so some repeats may pass.
%  ?- findall(X, reduced(member(X, [b, a, b])), L), L == [b, a].
reduced(Goal) :- reduced(Goal, Goal, []).

%! reduced(?Witness, :Goal, +Options)
%  Like distinct/2, but forgets all solutions when it holds more than the option size_limit(N).
%  ?- findall(X, reduced(X, member(X, [a, a, b]), [size_limit(5)]), L), L == [a, b].
reduced(Witness, Goal, Options) :-
    option(size_limit(Limit), Options, 10000),
    term_variables(Witness, Variables),
    empty_nb_set(First),
    Memory = memory(First),
    call(Goal),
    arg(1, Memory, Seen),
    add_nb_set(Variables, Seen, true),
    size_nb_set(Seen, Size),
    ( Size > Limit -> empty_nb_set(Fresh), nb_setarg(1, Memory, Fresh) ; true ).

%! order_by(+Orders, :Goal)
%  Gives the solutions of Goal sorted by Orders, a list of asc(Term) and desc(Term).
%  ?- findall(X, order_by([desc(X)], member(X, [1, 3, 2])), L), L == [3, 2, 1].
order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    maplist(direction, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_columns(Directions, 2, Rows, Sorted),
    member(Found, Sorted),
    arg(1, Found, Variables).

direction(Order, Direction, Key) :-
    (   var(Order) -> instantiation_error(Order)
    ;   Order = asc(Key) -> Direction = (@=<)
    ;   Order = desc(Key) -> Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% The sort is stable, so sorting on the last column first leaves the first in charge.
sort_columns([], _, Rows, Rows).
sort_columns([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_columns(Directions, Next, Rows, Partly),
    sort(Column, Direction, Partly, Sorted).

%! group_by(+By, +Template, :Goal, -Bag)
%  For each binding of By, Bag has the instances of Template for which Goal holds.
%  ?- findall(K-B, group_by(K, V, member(K-V-_, [a-1-x, b-2-y, a-3-z]), B), L), L == [a-[1, 3], b-[2]].
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Keys),
    term_variables(Keys-Goal, All),
    append(Keys, Others, All),
    bagof(Template, Others^Goal, Bag).

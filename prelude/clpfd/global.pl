% Constraints on whole lists of variables.

:- use_module(library(clpfd)).

%! all_different(+Xs)
%  No two of Xs are equal. It acts when one of them gets a value.
%  ?- [X, Y] ins 1..2, all_different([X, Y]), X = 1, Y == 2.
all_different(Xs) :- '$fd_post'(all_different, Xs, []).

%! all_distinct(+Xs)
%  No two of Xs are equal. It drops every value that could not be part of a solution.
%  ?- [X, Y] ins 1..2, Z in 1..3, all_distinct([X, Y, Z]), Z == 3.
all_distinct(Xs) :- '$fd_post'(all_distinct, Xs, []).

%! sum(+Xs, +Relation, ?Expr)
%  The sum of Xs stands in Relation, such as #= or #<, to Expr.
%  ?- [X, Y] ins 0..5, sum([X, Y], #=, 10), X-Y == 5-5.
sum(Xs, Relation, Expr) :-
    must_be(list, Xs),
    add_terms(Xs, 0, Sum),
    relate_sum(Relation, Sum, Expr).

add_terms([], Sum, Sum).
add_terms([X|Xs], Sum0, Sum) :- add_terms(Xs, Sum0 + ?(X), Sum).

%! scalar_product(+Coefficients, +Xs, +Relation, ?Expr)
%  The sum of each coefficient times its X stands in Relation to Expr.
%  ?- [X, Y] ins 0..5, scalar_product([2, 7], [X, Y], #=, 11), X-Y == 2-1.
scalar_product(Coefficients, Xs, Relation, Expr) :-
    must_be(list(integer), Coefficients),
    must_be(list, Xs),
    add_products(Coefficients, Xs, 0, Sum),
    relate_sum(Relation, Sum, Expr).

add_products([], [], Sum, Sum).
add_products([Coefficient|Coefficients], [X|Xs], Sum0, Sum) :-
    add_products(Coefficients, Xs, Sum0 + Coefficient * ?(X), Sum).

relate_sum(Relation, Sum, Expr) :-
    must_be(nonvar, Relation),
    (   '$fd_relation'(Relation)
    ->  '$fd_relate'(Relation, Sum, Expr)
    ;   domain_error(scalar_product_relation, Relation)
    ).

%! element(?Index, +Xs, ?X)
%  X is the element of Xs at Index, counted from 1.
%  ?- element(I, [10, 20, 30], X), X #> 25, I == 3.
element(Index, Xs, X) :-
    must_be(list, Xs),
    '$fd_post'(element, [Index, X|Xs], []).

%! tuples_in(+Tuples, +Rows)
%  Each of Tuples, a list of variables, equals one of Rows, which are lists of integers.
%  ?- tuples_in([[X, Y]], [[1, 2], [3, 4]]), X = 3, Y == 4.
tuples_in(Tuples, Rows) :-
    must_be(list(list), Tuples),
    must_be(list(list(integer)), Rows),
    foldl(tuple_in(Rows), Tuples, none, _).

% Tuples of the same width, one after the other, share their table.
tuple_in(Rows, Tuple, Previous, table(Width, Cells)) :-
    length(Tuple, Width),
    (   Previous = table(Width, Cells)
    ->  true
    ;   include(same_length(Tuple), Rows, Fitting),
        Fitting \== [],
        append(Fitting, Cells)
    ),
    (   Width == 0 -> true ; '$fd_post'(table, Tuple, Cells) ).

%! global_cardinality(+Xs, +Pairs)
%  Each of Xs is a key of the Key-Count Pairs, and each Key occurs Count times.
%  ?- global_cardinality([X, Y, 1], [1-1, 2-N]), [X, Y, N] == [2, 2, 2].
global_cardinality(Xs, Pairs) :- global_cardinality(Xs, Pairs, []).

%! global_cardinality(+Xs, +Pairs, +Options)
%  Like global_cardinality/2. The option consistency(value) reasons less. With cost(Cost, Matrix),
%  which has a row for each of Xs and a column for each key, Cost is the sum of the chosen entries.
%  ?- global_cardinality([1, Y], [1-1, 2-1], [cost(C, [[3, 4], [5, 6]])]), Y-C == 2-9.
global_cardinality(Xs, Pairs, Options) :-
    '$fd_operands'(Xs),
    must_be(list, Pairs),
    must_be(list, Options),
    maplist(must_be_count, Pairs),
    sort(1, @<, Pairs, Sorted),
    (   same_length(Pairs, Sorted) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    pairs_keys_values(Sorted, Keys, Counts),
    append(Xs, Counts, Variables),
    (   memberchk(consistency(value), Options) -> Kind = counts ; Kind = cardinality ),
    '$fd_post'(Kind, Variables, Keys),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  must_be(list(list(integer)), Matrix),
        pairs_keys(Pairs, Columns),
        maplist(chosen_cost(Columns), Xs, Matrix, Costs),
        sum(Costs, #=, Cost)
    ;   true
    ).

must_be_count(Pair) :-
    (   Pair = Key-Count
    ->  must_be(integer, Key), '$fd_operands'([Count])
    ;   domain_error(gcc_pair, Pair)
    ).

chosen_cost(Keys, X, Row, Cost) :- element(Column, Keys, X), element(Column, Row, Cost).

%! circuit(+Successors)
%  Node I is followed by the Ith of Successors, and the nodes form a single cycle.
%  ?- circuit([2, Y, Z]), Y-Z == 3-1.
circuit(Successors) :- '$fd_post'(circuit, Successors, []).

%! chain(+Xs, +Relation)
%  Each of Xs stands in Relation to the next: #=, #<, #=<, #> or #>=.
%  ?- [X, Y, Z] ins 1..3, chain([X, Y, Z], #>), [X, Y, Z] == [3, 2, 1].
chain(Xs, Relation) :-
    '$fd_operands'(Xs),
    must_be(ground, Relation),
    (   '$fd_relation'(Relation), Relation \== (#\=)
    ->  link_neighbours(Xs, '$fd_relate'(Relation))
    ;   domain_error(chain_relation, Relation)
    ).

link_neighbours([], _).
link_neighbours([First|Others], Link) :- foldl(link_to_previous(Link), Others, First, _).

link_to_previous(Link, Next, Previous, Next) :- call(Link, Previous, Next).

%! lex_chain(+Lists)
%  Each of Lists is lexicographically at most the next.
%  ?- X in 3..9, lex_chain([[1, X], [1, 3]]), X == 3.
lex_chain(Lists) :-
    must_be(list(list), Lists),
    maplist('$fd_operands', Lists),
    link_neighbours(Lists, lexicographic).

lexicographic(Xs, Ys) :-
    same_length(Xs, Ys),
    append(Xs, Ys, Variables),
    '$fd_post'(lexicographic, Variables, []).

%! transpose(+Rows, ?Columns)
%  Columns are the columns of the matrix that has Rows.
%  ?- transpose([[1, 2, 3], [4, 5, 6]], T), T == [[1, 4], [2, 5], [3, 6]].
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    (   Rows = [First|_] -> columns(First, Rows, Columns) ; Columns = [] ).

columns([], Rows, []) :- maplist(==([]), Rows).
columns([_|Others], Rows, [Column|Columns]) :-
    heads_and_tails(Rows, Column, Tails),
    columns(Others, Tails, Columns).

heads_and_tails([], [], []).
heads_and_tails([[Head|Tail]|Rows], [Head|Heads], [Tail|Tails]) :-
    heads_and_tails(Rows, Heads, Tails).

%! serialized(+Starts, +Durations)
%  The tasks that have these Starts and integer Durations do not overlap.
%  ?- X in 0..2, serialized([0, X], [2, 3]), X == 2.
serialized(Starts, Durations) :-
    must_be(list(integer), Durations),
    same_length(Durations, Starts),
    '$fd_post'(serialized, Starts, Durations).

%! cumulative(+Tasks)
%  Like cumulative/2 with a limit of 1.
%  ?- S in 0..2, cumulative([task(0, 2, _, 1, a), task(S, 3, E, 1, b)]), S-E == 2-5.
cumulative(Tasks) :- cumulative(Tasks, [limit(1)]).

%! cumulative(+Tasks, +Options)
%  Tasks, each task(Start, Duration, End, Use, Name), never use more at once than limit(L) allows.
%  ?- S in 0..2, cumulative([task(0, 2, _, 2, a), task(S, 3, _, 2, b)], [limit(3)]), S == 2.
cumulative(Tasks, Options) :-
    must_be(list(list), [Tasks, Options]),
    (   Options = []
    ->  Limit = 1
    ;   Options = [limit(Limit)]
    ->  must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(task_variables, Tasks, Variables, []),
    '$fd_post'(cumulative, Variables, [Limit]).

task_variables(task(Start, Duration, End, Use, _), [Start, End, Use|Variables], Variables) :-
    Duration in 1..sup,
    Use in 0..sup,
    '$fd_operands'([Start, End]),
    Start + Duration #= End.

%! disjoint2(+Rectangles)
%  No two Rectangles overlap. Each is a term F(X, Width, Y, Height), with any name F.
%  ?- X in 0..2, disjoint2([r(0, 2, 0, 2), r(X, 1, 1, 1)]), X == 2.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    maplist(rectangle_sides, Rectangles, Sides),
    pairwise_apart(Sides).

rectangle_sides(Rectangle, [X, Width, Y, Height]) :- Rectangle =.. [_, X, Width, Y, Height].

pairwise_apart([]).
pairwise_apart([First|Others]) :- maplist(apart(First), Others), pairwise_apart(Others).

apart([X, Width, Y, Height], [X2, Width2, Y2, Height2]) :-
    X + Width #=< X2 #\/ X2 + Width2 #=< X #\/ Y + Height #=< Y2 #\/ Y2 + Height2 #=< Y.

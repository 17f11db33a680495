% Search for the values of constrained variables.
%
% A search runs inside the solver, which binds variables only at a solution. It goes one choice at a
% time here instead when that could be noticed: when a variable in reach also has a frozen goal or
% some other attribute. So does a search by chance, or over very few of a great many connected
% variables.

:- use_module(library(clpfd)).

%! label(+Xs)
%  Gives each of Xs a value, from left to right and from the least value up.
%  ?- [X, Y] ins 1..2, findall(X-Y, label([X, Y]), L), L == [1-1, 1-2, 2-1, 2-2].
label(Xs) :-
    '$fd_finite'(Xs),
    search(strategy(leftmost, up, step), Xs).

%! indomain(?X)
%  X takes each value of its domain, in ascending order.
%  ?- X in 1 \/ 5, findall(X, indomain(X), L), L == [1, 5].
indomain(X) :- label([X]).

%! labeling(+Options, +Xs)
%  Gives each of Xs a value. Options choose the next variable (leftmost, ff, ffc, min, max), the
%  order of values (up, down) and the branching (step, enum, bisect). With min(Expr) or max(Expr),
%  solutions come from the best to the worst. random_variable(Seed) and random_value(Seed) choose
%  by chance. With upto_in or upto_in(Count), a variable that no constraint ties to another keeps its
%  domain, and each answer stands for Count solutions.
%  ?- [X, Y] ins 1..3, X #\= Y, once(labeling([ff, max(X*Y)], [X, Y])), X-Y == 2-3.
labeling(Options, Xs) :-
    must_be(list, Options),
    '$fd_finite'(Xs),
    Strategy = strategy(Selection, Order, Branching),
    read_options(Options, Options, Strategy, Objectives),
    foldl(later_extent, Options, upto_ground, Extent),
    default(Selection, leftmost),
    default(Order, up),
    default(Branching, step),
    forall(seed(Strategy, Seed), set_random(seed(Seed))),
    (   Extent \== upto_ground, Objectives == []
    ->  search_tied(Strategy, Xs)
    ;   optimise(Objectives, Strategy, Xs)
    ),
    (   Extent = upto_in(Count)
    ->  term_variables(Xs, Free), foldl(times_size, Free, 1, Count)
    ;   true
    ).

later_extent(Option, Earlier, Extent) :- ( extent(Option) -> Extent = Option ; Extent = Earlier ).

extent(upto_ground).
extent(upto_in).
extent(upto_in(_)).

times_size(X, Product0, Product) :- fd_size(X, Size), Product is Product0 * Size.

read_options([], _, _, []).
read_options([Option|Rest], Options, Strategy, Objectives) :-
    (   var(Option)
    ->  instantiation_error(Option)
    ;   objective(Option, Expression)
    ->  Objectives = [Expression|More]
    ;   extent(Option)
    ->  Objectives = More
    ;   option_place(Option, Place)
    ->  arg(Place, Strategy, Chosen),
        choose_option(Chosen, Option, Options),
        Objectives = More
    ;   domain_error(labeling_option, Option)
    ),
    read_options(Rest, Options, Strategy, More).

objective(min(Expression), Expression).
objective(max(Expression), -Expression).

option_place(leftmost, 1).
option_place(ff, 1).
option_place(ffc, 1).
option_place(min, 1).
option_place(max, 1).
option_place(random_variable(_), 1).
option_place(up, 2).
option_place(down, 2).
option_place(random_value(_), 2).
option_place(step, 3).
option_place(enum, 3).
option_place(bisect, 3).

choose_option(Chosen, Option, Options) :-
    (   var(Chosen)
    ->  Chosen = Option
    ;   Chosen == Option
    ->  domain_error(nonrepeating_labeling_options, Options)
    ;   domain_error(consistent_labeling_options, Options)
    ).

seed(strategy(random_variable(Seed), _, _), Seed).
seed(strategy(_, random_value(Seed), _), Seed).

default(Option, Default) :- ( var(Option) -> Option = Default ; true ).

optimise([], Strategy, Xs) :- search(Strategy, Xs).
optimise([Expression|Objectives], Strategy, Xs) :-
    Cost #= Expression,
    by_rising_cost(Cost, Objectives, Strategy, Xs).

by_rising_cost(Cost, Objectives, Strategy, Xs) :-
    (   integer(Cost)
    ->  optimise(Objectives, Strategy, Xs)
    ;   least_cost(Cost, Strategy, Xs, Least),
        (   Cost = Least, optimise(Objectives, Strategy, Xs)
        ;   Cost #> Least, by_rising_cost(Cost, Objectives, Strategy, Xs)
        )
    ).

least_cost(Cost, Strategy, Xs, Least) :-
    (   '$fd_gather'([Cost|Xs], Network)
    ->  '$fd_minimum'(Strategy, Xs, Network, Cost, Least)
    ;   cost_below(sup, Cost, Strategy, Xs, First),
        lower_cost(First, Cost, Strategy, Xs, Least)
    ).

lower_cost(Best, Cost, Strategy, Xs, Least) :-
    Ceiling is Best - 1,
    (   cost_below(Ceiling, Cost, Strategy, Xs, Better)
    ->  lower_cost(Better, Cost, Strategy, Xs, Least)
    ;   Least = Best
    ).

cost_below(Ceiling, Cost, Strategy, Xs, Found) :-
    findall(Cost, once((Cost in inf..Ceiling, search_by_steps(Strategy, Xs))), [Found]),
    must_be(integer, Found).

search(Strategy, Xs) :-
    (   \+ seed(Strategy, _), '$fd_gather'(Xs, Network)
    ->  '$fd_search'(Strategy, Xs, Network)
    ;   search_by_steps(Strategy, Xs)
    ).

search_by_steps(Strategy, Xs) :-
    (   choose(Strategy, Xs, Open, X, First)
    ->  branch(Strategy, X, First),
        search_by_steps(Strategy, Open)
    ;   true
    ).

search_tied(Strategy, Xs) :-
    include('$fd_tied', Xs, Tied),
    (   Tied == []
    ->  true
    ;   choose(Strategy, Tied, Open, X, First),
        branch(Strategy, X, First),
        search_tied(Strategy, Open)
    ).

choose(Strategy, Xs, Open, X, First) :-
    (   arg(1, Strategy, random_variable(_))
    ->  include(var, Xs, Open),
        random_member(X, Open),
        '$fd_choose'(Strategy, [X], _, _, Range)
    ;   '$fd_choose'(Strategy, Xs, Open, X, Range)
    ),
    (   arg(2, Strategy, random_value(_))
    ->  fd_size(X, Size), '$fd_bounds'(X, Bounds),
        Index is random(Size),
        value_at(Bounds, Index, First)
    ;   First = Range
    ).

value_at([Min, Max|Bounds], Index, Value) :-
    (   Min + Index =< Max
    ->  Value is Min + Index
    ;   Further is Index - (Max - Min + 1), value_at(Bounds, Further, Value)
    ).

branch(_, X, First) :- X in First.
branch(Strategy, X, First) :-
    X in \First,
    (   arg(3, Strategy, enum), choose(Strategy, [X], _, _, Next)
    ->  branch(Strategy, X, Next)
    ;   true
    ).

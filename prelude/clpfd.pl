% Constraints over the integers: arithmetic relations, domains, and what is known of a variable.
%
% The built-ins named '$fd_...' do the reasoning. The files in clpfd/ hold the rest of the library.

:- op(760, yfx, #<==>).
:- op(750, xfy, #==>).
:- op(750, yfx, #<==).
:- op(740, yfx, #\/).
:- op(730, yfx, #\).
:- op(720, yfx, #/\).
:- op(710, fy, #\).
:- op(700, xfx, [#=, #\=, #<, #>, #=<, #>=, in, ins, in_set]).
:- op(450, xfx, ..).

:- use_module(library(clpfd)).

%! #=(?X, ?Y)
%  The integer expressions X and Y are equal. Unlike is/2, it works in every direction.
%  ?- 5 #= X + 2, X == 3.
X #= Y :- '$fd_relate'(#=, X, Y).

%! #\=(?X, ?Y)
%  The integer expressions X and Y differ.
%  ?- X in 1..2, X #\= 1, X == 2.
X #\= Y :- '$fd_relate'(#\=, X, Y).

%! #<(?X, ?Y)
%  The integer expression X is less than Y.
%  ?- X in 1..5, X #< 2, X == 1.
X #< Y :- '$fd_relate'(#<, X, Y).

%! #>(?X, ?Y)
%  The integer expression X is greater than Y.
%  ?- X in 1..5, X #> 4, X == 5.
X #> Y :- '$fd_relate'(#>, X, Y).

%! #=<(?X, ?Y)
%  The integer expression X is at most Y.
%  ?- X in 1..5, 2*X #=< 3, X == 1.
X #=< Y :- '$fd_relate'(#=<, X, Y).

%! #>=(?X, ?Y)
%  The integer expression X is at least Y.
%  ?- X in 1..5, 2*X #>= 9, X == 5.
X #>= Y :- '$fd_relate'(#>=, X, Y).

%! in(?X, +Domain)
%  X is in Domain: an integer, Min..Max or a union Domain\/Domain. Min may be inf, and Max sup.
%  ?- X in 1..3 \/ 7, X #> 3, X == 7.
X in Domain :- '$fd_in'([X], Domain).

%! ins(+Xs, +Domain)
%  Each of Xs is in Domain.
%  ?- [X, Y] ins 1..2, X #< Y, X-Y == 1-2.
Xs ins Domain :- '$fd_in'(Xs, Domain).

%! fd_var(@X)
%  X is a variable with a domain.
%  ?- X #> 0, fd_var(X).
fd_var(X) :- get_attr(X, clpfd, _).

%! fd_inf(?X, -Min)
%  Min is the least value left to X, or inf.
%  ?- X #> 3, fd_inf(X, 4).
fd_inf(X, Min) :- '$fd_measure'(X, Min, _, _, _).

%! fd_sup(?X, -Max)
%  Max is the greatest value left to X, or sup.
%  ?- X #> 3, fd_sup(X, sup).
fd_sup(X, Max) :- '$fd_measure'(X, _, Max, _, _).

%! fd_size(?X, -Size)
%  Size is the number of values left to X, or sup.
%  ?- X in 1..3 \/ 7, fd_size(X, 4).
fd_size(X, Size) :- '$fd_measure'(X, _, _, Size, _).

%! fd_degree(?X, -Degree)
%  Degree is the number of constraints that have been put on X and other variables.
%  ?- X #> _, X #\= _, fd_degree(X, 2).
fd_degree(X, Degree) :- '$fd_measure'(X, _, _, _, Degree).

%! fd_dom(?X, -Domain)
%  Domain has the values left to X.
%  ?- X in 1..5, X #\= 2, fd_dom(X, D), D == 1\/3..5.
fd_dom(X, Domain) :-
    (   integer(X)
    ->  Domain = X..X
    ;   '$fd_bounds'(X, Bounds), '$fd_domain'(Bounds, Domain)
    ).

%! '$fd_domain'(+Bounds, -Domain)
%  Bounds is a flat list: the least and the greatest value of each interval of Domain, in order.
'$fd_domain'([], 1..0).
'$fd_domain'([Min, Max|Bounds], Domain) :-
    interval_domain(Min, Max, First),
    add_intervals(Bounds, First, Domain).

add_intervals([], Domain, Domain).
add_intervals([Min, Max|Bounds], Left, Domain) :-
    interval_domain(Min, Max, Right),
    add_intervals(Bounds, Left\/Right, Domain).

interval_domain(Min, Max, Domain) :- ( Min == Max -> Domain = Min ; Domain = Min..Max ).

attribute_goals(X) --> '$fd_goals'(X).

% A program's own constraints, which it defines in clpfd:run_propagator/2 and reaches by clpfd:Goal.
make_propagator(Constraint, propagator(Constraint, _)).

init_propagator(X, Propagator) :- '$fd_watch'(X, [Propagator]).

trigger_once(propagator(Constraint, State)) :-
    (   State == dead -> true ; clpfd:run_propagator(Constraint, State) ).

kill(dead).

%! '$fd_operands'(+Xs)
%  Raises an error unless Xs is a list of variables and integers.
'$fd_operands'(Xs) :- must_be(list, Xs), maplist(must_be_operand, Xs).

must_be_operand(X) :- ( var(X) -> true ; must_be(integer, X) ).

%! '$fd_relation'(?Relation)
'$fd_relation'(#=).
'$fd_relation'(#\=).
'$fd_relation'(#<).
'$fd_relation'(#>).
'$fd_relation'(#=<).
'$fd_relation'(#>=).

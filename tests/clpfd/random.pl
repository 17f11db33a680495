% Random small constraint problems, and their solutions by brute force.
%
% A problem is problem(Variables, Domains, Constraints). The seed alone decides what it is. The
% meaning of each constraint is stated here in plain Prolog, with no use of the library.

:- use_module(library(clpfd)).

%% Checks. Each takes a range of seeds, and throws the first problem on which it sees a fault.

% Every way to search finds exactly the solutions of brute force.
check_solutions(From, To) :- for_problems(From, To, solutions_agree).

% The order in which constraints, domains, bindings and aliases arrive does not matter.
check_arrivals(From, To) :- for_problems(From, To, arrivals_agree).

% Copies and residual goals mean what the original does.
check_copies(From, To) :- for_problems(From, To, copies_agree).

% Optimisation yields all solutions, from the best to the worst.
check_optima(From, To) :- for_problems(From, To, optima_agree).

for_problems(From, To, Check) :-
    forall(between(From, To, Seed),
           (   problem(Seed, Problem),
               findall(Xs, brute_force(Problem, Xs), Expected),
               (   call(Check, Problem, Expected) -> true ; throw(fault(Check, Seed, Problem)) )
           )).

solutions_agree(Problem, Expected) :-
    findall(Xs, (post(Problem, Xs), label(Xs)), Expected),
    maplist(one_of, [[leftmost, ff, ffc, min, max], [up, down], [step, enum, bisect]], Options),
    findall(Xs, (post(Problem, Xs), labeling(Options, Xs)), Found),
    msort(Found, Expected),
    findall(Xs, (post(Problem, Xs), maplist(watched, Xs), labeling(Options, Xs)), Stepwise),
    msort(Stepwise, Expected).

watched(X) :- freeze(X, integer(X)).

arrivals_agree(problem(Xs, Domains, Constraints), Expected) :-
    findall(Xs, (maplist(call, Constraints), maplist(within, Xs, Domains), label(Xs)), Expected),
    findall(Xs, (maplist(call, Constraints), maplist(member, Xs, Domains)), Expected),
    findall(Xs, (maplist(member, Xs, Domains), maplist(once, Constraints)), Expected),
    findall(Xs, (maplist(call, Constraints), maplist(member, Ys, Domains), Xs = Ys), Expected),
    Xs = [X, Y|_],
    findall(Xs, (member(Xs, Expected), X == Y), Aliased),
    findall(Xs, (post(problem(Xs, Domains, Constraints), Xs), X = Y, label(Xs)), Aliased).

copies_agree(Problem, Expected) :-
    findall(Ys, (post(Problem, Xs), copy_term(Xs, Ys), once(label(Xs)), label(Ys)), Expected),
    findall(Xs, post(Problem, Xs), Copies),
    findall(Ys, (member(Ys, Copies), label(Ys)), Expected),
    findall(Ys, (post(Problem, Xs), copy_term(Xs, Ys, Goals), maplist(call, Goals), label(Ys)),
            Expected).

optima_agree(Problem, Expected) :-
    Problem = problem([X, Y, Z|_], _, _),
    findall(Cost-[A, B, C|Rest], (member([A, B, C|Rest], Expected), Cost is C - A*B), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ranked),
    findall(Xs, (post(Problem, Xs), labeling([max(X*Y - Z)], Xs)), Ranked),
    findall(Xs, (post(Problem, Xs), watched(X), labeling([min(Z - X*Y)], Xs)), Ranked).

post(problem(Xs, Domains, Constraints), Xs) :-
    maplist(within, Xs, Domains),
    maplist(call, Constraints).

within(X, Values) :- list_to_fdset(Values, Set), X in_set Set.

%% Brute force.

brute_force(problem(Xs, Domains, Constraints), Xs) :-
    maplist(member, Xs, Domains),
    maplist(holds, Constraints).

holds(Constraint) :- once(true_of(Constraint)).

true_of(1).
true_of(X #= Y) :- compared(=:=, X, Y).
true_of(X #\= Y) :- compared(=\=, X, Y).
true_of(X #< Y) :- compared(<, X, Y).
true_of(X #> Y) :- compared(>, X, Y).
true_of(X #=< Y) :- compared(=<, X, Y).
true_of(X #>= Y) :- compared(>=, X, Y).
true_of(X in Min..Max \/ Other) :- ( between(Min, Max, X) ; X =:= Other ).
true_of(#\ P) :- \+ holds(P).
true_of(P #/\ Q) :- holds(P), holds(Q).
true_of(P #\/ Q) :- ( holds(P) ; holds(Q) ).
true_of(P #==> Q) :- ( holds(P) -> holds(Q) ; true ).
true_of(P #<== Q) :- true_of(Q #==> P).
true_of(P #<==> Q) :- ( holds(P) -> holds(Q) ; \+ holds(Q) ).
true_of(P #\ Q) :- \+ holds(P #<==> Q).
true_of(all_different(Xs)) :- sort(Xs, Set), same_length(Xs, Set).
true_of(all_distinct(Xs)) :- true_of(all_different(Xs)).
true_of(sum(Xs, Relation, Y)) :- sum_list(Xs, Sum), Goal =.. [Relation, Sum, Y], holds(Goal).
true_of(scalar_product(Cs, Xs, Relation, Y)) :-
    maplist(product, Cs, Xs, Products),
    true_of(sum(Products, Relation, Y)).
true_of(element(Index, Xs, X)) :- Index >= 1, nth1(Index, Xs, X).
true_of(tuples_in([Xs], Rows)) :- memberchk(Xs, Rows).
true_of(global_cardinality(Xs, Pairs, _)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
true_of(circuit(Xs)) :-
    length(Xs, Length),
    numlist(1, Length, Nodes),
    msort(Xs, Nodes),
    foldl(visit(Xs), Nodes, Tour, 1, 1),
    msort(Tour, Nodes).
true_of(signed(Sign, X, Y)) :- Sign =:= sign(X - Y).
true_of(lex_chain([Xs, Ys])) :- Xs @=< Ys.
true_of(serialized([X, Y, Z], [A, B, C])) :-
    forall(member(S/D-T/E, [X/A-Y/B, X/A-Z/C, Y/B-Z/C]), (S + D =< T ; T + E =< S)).
true_of(schedule(Tasks, Limit)) :-
    forall(member(task(Start, Duration, Use), Tasks),
           (   between(-9, 9, Start), between(1, 9, Duration), between(0, 9, Use),
               aggregate_all(sum(U), (member(task(S, D, U), Tasks), S =< Start, Start < S + D), Sum),
               Sum =< Limit
           )).

product(X, Y, Product) :- Product is X * Y.

visit(Successors, _, Node, Node, Next) :- nth1(Node, Successors, Next).

compared(Comparison, X, Y) :- value(X, A), value(Y, B), call(Comparison, A, B).

% Fails if the expression has no integer value.
value(X, X) :- integer(X), !.
value(Expression, Value) :-
    Expression =.. [Name|Operands],
    maplist(value, Operands, Values),
    Flat =.. [Name|Values],
    catch(Value is Flat, error(_, _), fail),
    integer(Value).

signed(Sign, X, Y) :-
    zcompare(Order, X, Y),
    when((nonvar(Order) ; nonvar(Sign)), sign_order(Sign, Order)).

sign_order(Sign, Order) :- memberchk(Sign-Order, [(-1)-(<), 0-(=), 1-(>)]).

schedule(Tasks, Limit) :- maplist(task, Tasks, Full), cumulative(Full, [limit(Limit)]).

task(task(Start, Duration, Use), task(Start, Duration, _, Use, _)) :-
    [Start, Duration, Use] ins -9..9.

%% Making problems.

below(Limit, Number) :-
    nb_getval(seed, Seed),
    Next is Seed * 48271 mod 2147483647,
    nb_setval(seed, Next),
    Number is Next // 7 mod Limit.

from_to(Min, Max, Number) :- Count is Max - Min + 1, below(Count, Offset), Number is Min + Offset.

one_of(Choices, Choice) :- length(Choices, Count), below(Count, Index), nth0(Index, Choices, Choice).

several(Min, Max, Make, Items) :- from_to(Min, Max, Count), length(Items, Count), maplist(Make, Items).

problem(Seed, problem(Xs, Domains, Constraints)) :-
    Start is Seed * 1000003 mod 2147483646 + 1,
    nb_setval(seed, Start),
    one_of([signed, signed, signed, indexes, indexes, indexes, sparse, huge], Scale),
    from_to(3, 4, Count),
    length(Xs, Count),
    length(Domains, Count),
    maplist(domain(Scale), Domains),
    several(1, 3, constraint(Scale-Xs), Constraints).

domain(Scale, Values) :- several(3, 7, number(Scale), Numbers), sort(Numbers, Values).

number(signed, Number) :- from_to(-4, 5, Number).
number(indexes, Number) :- from_to(0, 4, Number).
number(sparse, Number) :- from_to(-1, 1, Tier), from_to(-1, 2, Step), Number is Tier * 63 + Step.
number(huge, Number) :-
    one_of([0, 0, 2^60, -(2^60), 2^63, -(2^63), 10^25], Tier),
    from_to(-1, 1, Step),
    Number is Tier + Step.

operand(Scale-Xs, Operand) :- ( below(4, 0) -> number(Scale, Operand) ; one_of(Xs, Operand) ).

relation(Relation) :- one_of([#=, #=, #\=, #<, #>, #=<, #>=], Relation).

expression(Pool, Depth, Expression) :-
    (   ( Depth =:= 0 ; below(4, 0) )
    ->  operand(Pool, Expression)
    ;   one_of([X+Y, X+Y, X+Y, X-Y, X-Y, X-Y, X*Y, X*Y, -X, abs(X), abs(X-Y), min(X, Y), max(X, Y),
                X//Y, X div Y, X mod Y, X rem Y, X^Small, X^(Y mod 4 - 1), X/\Y, X xor Y, X>>Small,
                X<<Small, X>>(Y mod 4), X<<(Y mod 4 - 1)],
               Expression),
        Lower is Depth - 1,
        expression(Pool, Lower, X),
        expression(Pool, Lower, Y),
        from_to(0, 3, Small)
    ).

formula(Pool, 0, Formula) :-
    !,
    (   below(8, 0)
    ->  Pool = Scale-Xs, one_of(Xs, X), maplist(number(Scale), [Min, Max, Other]),
        Formula = (X in Min..Max \/ Other)
    ;   relation(Relation),
        from_to(0, 2, LeftDepth), expression(Pool, LeftDepth, Left),
        from_to(0, 1, RightDepth), expression(Pool, RightDepth, Right),
        Formula =.. [Relation, Left, Right]
    ).
formula(Pool, Depth, Formula) :-
    one_of([#\ P, P #/\ Q, P #\/ Q, P #==> Q, P #<== Q, P #<==> Q, P #\ Q], Formula),
    below(Depth, LeftDepth), formula(Pool, LeftDepth, P),
    below(Depth, RightDepth), formula(Pool, RightDepth, Q).

constraint(Pool, Constraint) :-
    one_of([0, 0, 0, 1, 2, global, global], Depth),
    (   Depth == global
    ->  one_of([all_different, all_distinct, sum, scalar_product, element, tuples_in, cardinality,
                circuit, lex_chain, serialized, schedule, signed], Name),
        global(Name, Pool, Constraint)
    ;   formula(Pool, Depth, Constraint)
    ).

global(all_different, Scale-Xs, all_different(Ys)) :- some_of(Scale-Xs, Ys).
global(all_distinct, Scale-Xs, all_distinct(Ys)) :- some_of(Scale-Xs, Ys).
global(circuit, Scale-Xs, circuit(Ys)) :- some_of(Scale-Xs, Ys).
global(sum, Pool, sum(Xs, Relation, Y)) :-
    several(0, 4, operand(Pool), Xs), relation(Relation), expression(Pool, 1, Y).
global(scalar_product, Pool, scalar_product(Cs, Xs, Relation, Y)) :-
    some_of(Pool, Xs), same_length(Xs, Cs), maplist(from_to(-5, 5), Cs),
    relation(Relation), operand(Pool, Y).
global(element, Pool, element(Index, Xs, X)) :-
    several(1, 4, operand(Pool), Xs), operand(Pool, Index), operand(Pool, X).
global(tuples_in, Scale-Xs, tuples_in([Ys], Rows)) :-
    from_to(1, 3, Width), several(Width, Width, operand(Scale-Xs), Ys),
    several(5, 25, several(Width, Width, number(Scale)), Rows).
global(cardinality, Scale-Xs, global_cardinality(Ys, Pairs, Options)) :-
    some_of(Scale-Xs, Ys), domain(Scale, Keys), same_length(Keys, Counts),
    maplist(one_of([0, 1, 1, 2|Xs]), Counts), pairs_keys_values(Pairs, Keys, Counts),
    one_of([[], [], [consistency(value)]], Options).
global(lex_chain, Pool, lex_chain(Lists)) :- several(2, 2, several(3, 3, operand(Pool)), Lists).
global(signed, Pool, signed(Sign, X, Y)) :- maplist(operand(Pool), [Sign, X, Y]).
global(serialized, Pool, serialized(Xs, Durations)) :-
    several(3, 3, operand(Pool), Xs), several(3, 3, from_to(0, 3), Durations).
global(schedule, _-Xs, schedule(Tasks, Limit)) :-
    maplist(random_task(Xs), Xs, Tasks), from_to(1, 4, Limit).

random_task(Xs, Start, task(Start, Duration, Use)) :-
    one_of([1, 1, 2, 2, 3, 3|Xs], Duration),
    one_of([0, 1, 1, 1, 2, 2, 3|Xs], Use).

some_of(Pool, Ys) :- ( below(3, 0) -> several(1, 4, operand(Pool), Ys) ; Pool = _-Ys ).

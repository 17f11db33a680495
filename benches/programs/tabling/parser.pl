% A left-recursive grammar that evaluates expressions of some sixty tokens.

:- table sum//1, product//1.

sum(V) --> sum(A), [+], product(B), { V is A + B }.
sum(V) --> sum(A), [-], product(B), { V is A - B }.
sum(V) --> product(V).

product(V) --> product(A), [*], factor(B), { V is A * B }.
product(V) --> factor(V).

factor(V) --> [V], { integer(V) }.
factor(V) --> ['('], sum(V), [')'].

tokens(Seed, 0) --> !, [Seed].
tokens(Seed, Groups) -->
    { N is (Seed + Groups) mod 97, Fewer is Groups - 1 },
    [N, *, '(', Groups, -, 3, *, N, ')', +],
    tokens(Seed, Fewer).

value(Seed, Value) :- phrase(tokens(Seed, 6), Tokens), phrase(sum(Value), Tokens).

main(Count) :-
    aggregate_all(sum(Value), ( between(1, Count, Seed), value(Seed, Value) ), Total),
    write(Total), nl.

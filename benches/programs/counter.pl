% assert and retract as a counter, a table of tallies and a queue.

:- dynamic(counter/1).
:- dynamic(tally/2).
:- dynamic(waiting/1).

counter(0).

increment :- retract(counter(N)), N1 is N + 1, assertz(counter(N1)).

count(Key) :- retract(tally(Key, N)), !, N1 is N + 1, assertz(tally(Key, N1)).
count(Key) :- assertz(tally(Key, 1)).

serve :- retract(waiting(Job)), Key is Job * Job mod 97, count(Key), fail.
serve.

main(N) :-
    between(1, N, Job),
    increment,
    assertz(waiting(Job)),
    Job mod 50 =:= 0,
    serve,
    fail.
main(_) :-
    counter(Count),
    setof(Key-Tally, tally(Key, Tally), Tallies),
    write(Count-Tallies), nl.

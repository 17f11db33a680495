% Solves a constraint problem a number of times, and prints its answer.

main(Times) :-
    \+ ( between(2, Times, _), \+ answer(_) ),
    answer(Answer),
    write(Answer), nl.

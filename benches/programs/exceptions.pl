% catch and throw: no exception, the program's own, a built-in's, and an exit from a recursion.

checked(N, _) :- N mod 3 =:= 0, throw(rejected(N)).
checked(N, N).

quotient(X, Y, Q) :- catch(Q is X // Y, error(evaluation_error(_), _), Q = 0).

product([], 1).
product([0|_], _) :- throw(zero).
product([X|Xs], P) :- product(Xs, P0), P is X * P0.

loop(0, Total, Total) :- !.
loop(N, Total0, Total) :-
    catch(checked(N, A), rejected(_), A = 1),
    Divisor is N mod 8,
    quotient(N, Divisor, B),
    catch(product([1, 2, 3, 4, Divisor, 5], C), zero, C = 0),
    !,
    Total1 is (Total0 + A + B + C) mod 1000003,
    N1 is N - 1,
    loop(N1, Total1, Total).

main(N) :- loop(N, 0, Total), write(Total), nl.

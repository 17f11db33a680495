% write/1 and writeq/1 on atoms, numbers, lists and operators.

line(I) :-
    J is I * 7,
    write('Move disc '), write(I), write(' from '), write(left), write(' to '), write(right), nl,
    write([I-a, J-b, point(I, J), [1, 2, 3]]), nl,
    writeq(rule('Big atom', (I + x) * J - y / 2, [f(g(h))])), nl.

main(N) :- forall(between(1, N, I), line(I)).

% SEND + MORE = MONEY, where posting the constraints costs more than the search.

puzzle([S,E,N,D,M,O,R,Y]) :-
    domain([E,N,D,O,R,Y], 0, 9),
    domain([S,M], 1, 9),
    different([S,E,N,D,M,O,R,Y]),
    1000*S + 100*E + 10*N + D + 1000*M + 100*O + 10*R + E
        #= 10000*M + 1000*O + 100*N + 10*E + Y,
    label_in_order([S,E,N,D,M,O,R,Y]).

answer(Solutions) :- findall(Digits, puzzle(Digits), Solutions).

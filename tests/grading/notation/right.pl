:- op(700, xfx, loves).
sum([First|Rest], Sum) :- foldl([N, Left, Left+N]>>true, Rest, First, Sum).
word("hi").
portray(secret) :- write(hidden).
tell_secret :- format("~p", [secret]).

% Grammars: a tokeniser, a parser for arithmetic, and a generator of the text they read.

text(0) --> !, "42".
text(N) --> { M is N - 1 }, "(width + ", text(M), ") * 3 - ", text(M).

tokens(Tokens) --> " ", !, tokens(Tokens).
tokens([Token|Tokens]) --> token(Token), !, tokens(Tokens).
tokens([]) --> [].

token(number(N)) --> digit(D), digits(Ds), { number_codes(N, [D|Ds]) }.
token(name(Name)) --> letter(L), letters(Ls), { atom_codes(Name, [L|Ls]) }.
token(plus) --> "+".
token(minus) --> "-".
token(times) --> "*".
token(open) --> "(".
token(close) --> ")".

digits([D|Ds]) --> digit(D), !, digits(Ds).
digits([]) --> [].
digit(D) --> [D], { D >= 0'0, D =< 0'9 }.

letters([L|Ls]) --> letter(L), !, letters(Ls).
letters([]) --> [].
letter(L) --> [L], { L >= 0'a, L =< 0'z }.

expression(Tree) --> term(Left), more_terms(Left, Tree).

more_terms(Left, Tree) --> [plus], term(Right), more_terms(add(Left, Right), Tree).
more_terms(Left, Tree) --> [minus], term(Right), more_terms(subtract(Left, Right), Tree).
more_terms(Tree, Tree) --> [].

term(Tree) --> factor(Left), more_factors(Left, Tree).

more_factors(Left, Tree) --> [times], factor(Right), more_factors(multiply(Left, Right), Tree).
more_factors(Tree, Tree) --> [].

factor(number(N)) --> [number(N)].
factor(name(Name)) --> [name(Name)].
factor(Tree) --> [open], expression(Tree), [close].

value(number(N), _, N).
value(name(Name), Names, V) :- member(Name=V, Names).
value(add(A, B), Names, V) :- value(A, Names, X), value(B, Names, Y), V is X + Y.
value(subtract(A, B), Names, V) :- value(A, Names, X), value(B, Names, Y), V is X - Y.
value(multiply(A, B), Names, V) :- value(A, Names, X), value(B, Names, Y), V is X * Y.

main(N) :-
    forall(between(1, N, Width),
           ( phrase(text(7), Codes),
             phrase(tokens(Tokens), Codes),
             phrase(expression(Tree), Tokens),
             value(Tree, [width=Width], Value),
             write(Value), nl )).

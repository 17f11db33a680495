% Splitting text into words. The stemmer itself is left out.

:- use_module(library(dcg/basics)).

%! tokenize_atom(+Text, -Tokens)
%  Tokens are the words, numbers and single punctuation characters of Text.
%  ?- tokenize_atom('Go 2.5, now!', L), L == ['Go', 2.5, ',', now, !].
tokenize_atom(Text, Tokens) :- string_codes(Text, Codes), tokens(Found, Codes, []), Tokens = Found.

tokens(Tokens) --> blanks, ( token(Token) -> { Tokens = [Token|More] }, tokens(More) ; { Tokens = [] } ).

token(Number) --> \+ "+", number(Number).
token(Token) --> [Code], ( { code_type(Code, alnum) } -> word(Codes) ; { Codes = [] } ), { atom_codes(Token, [Code|Codes]) }.

word(Codes) --> ( [Code], { code_type(Code, alnum) } -> { Codes = [Code|More] }, word(More) ; { Codes = [] } ).

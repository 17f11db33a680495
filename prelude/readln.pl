% Reading a line as a list of words.

%! readln(-Tokens)
%  Reads a line as words, numbers and single punctuation characters. At the end of the input, the
%  last of Tokens is end_of_file.
%  ?- open_string("Go 2, now!\n", S), see(S), readln(L), seen, L == ['Go', 2, ',', now, !].
readln(Tokens) :-
    read_string(current_input, "\n", "", End, Line),
    string_codes(Line, Codes),
    ( End == -1 -> Last = [end_of_file] ; Last = [] ),
    tokens(Codes, Last, Read),
    Tokens = Read.

tokens([], Last, Last).
tokens([Code|Codes], Last, Tokens) :-
    (   code_type(Code, space)
    ->  Rest = Codes, Tokens = More
    ;   token(Token, [Code|Codes], Rest), Tokens = [Token|More]
    ),
    tokens(Rest, Last, More).

token(Number) -->
    run(digit, [Digit|Digits]), !,
    (   ".", run(digit, [Decimal|Decimals])
    ->  { append([Digit|Digits], [0'., Decimal|Decimals], Codes) }
    ;   { Codes = [Digit|Digits] }
    ),
    { number_codes(Number, Codes) }.
token(Word) --> run(csym, [Code|Codes]), !, { atom_codes(Word, [Code|Codes]) }.
token(Char) --> [Code], { char_code(Char, Code) }.

% All the characters of one type that come next.
run(Type, Codes) --> ( [Code], { code_type(Code, Type) } -> { Codes = [Code|More] }, run(Type, More) ; { Codes = [] } ).

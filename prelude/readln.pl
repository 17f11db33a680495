% Reading a line as a list of words.

%! readln(-Tokens)
%  Reads a line as words, numbers and single punctuation characters. At the end of the input, the
%  last of Tokens is end_of_file.
%  ?- open_string("Go 2, now!\n", S), see(S), readln(L), seen, L == ['Go', 2, ',', now, !].
readln(Tokens) :-
    readln(Read, Last),
    ( Last == end_of_file -> append(Read, [Last], Tokens) ; Tokens = Read ).

%! readln(-Tokens, -Last)
%  The same, where Last is the code that ended the line, or end_of_file.
%  ?- open_string("a b", S), see(S), readln(L, Last), seen, L-Last == [a, b]-end_of_file.
readln(Tokens, Last) :- readln(Tokens, Last, _, _, uppercase).

%! readln(-Tokens, -Last, ?Stops, ?InWords, +Case)
%  Reads up to one of the codes Stops, by default a newline. Words are made of letters and the codes
%  InWords, by default digits and _. If Case is lowercase, they are put in lower case.
%  ?- open_string("It's\nme. No", S), see(S), readln(L, _, `.`, `'`, lowercase), seen, L == ['it\'s', me, '.'].
readln(Tokens, Last, Stops, InWords, Case) :-
    ( var(Stops) -> Stops = `\n` ; must_be(list, Stops) ),
    ( var(InWords) -> InWords = `_0123456789` ; must_be(list, InWords) ),
    read_string(current_input, Stops, "", End, Line),
    ( Case == lowercase -> string_lower(Line, Text) ; Text = Line ),
    string_codes(Text, Before),
    ( End == -1 -> Ending = end_of_file, Codes = Before ; Ending = End, append(Before, [End], Codes) ),
    tokens(Codes, InWords, Read),
    Tokens-Last = Read-Ending.

tokens([], _, []).
tokens([Code|Codes], InWords, Tokens) :-
    (   code_type(Code, space)
    ->  Rest = Codes, Tokens = More
    ;   token(Token, InWords, [Code|Codes], Rest), Tokens = [Token|More]
    ),
    tokens(Rest, InWords, More).

token(Number, _) -->
    run(is_decimal, [Digit|Digits]), !,
    (   ".", run(is_decimal, [Decimal|Decimals])
    ->  { append([Digit|Digits], [0'., Decimal|Decimals], Codes) }
    ;   { Codes = [Digit|Digits] }
    ),
    { number_codes(Number, Codes) }.
token(Word, InWords) --> run(in_word(InWords), [Code|Codes]), !, { atom_codes(Word, [Code|Codes]) }.
token(Char, _) --> [Code], { char_code(Char, Code) }.

is_decimal(Code) :- code_type(Code, digit).

in_word(InWords, Code) :- ( memberchk(Code, InWords) -> true ; Code =\= 0'_, code_type(Code, csymf) ).

% All the characters that come next and pass Test.
run(Test, Codes) --> ( [Code], { call(Test, Code) } -> { Codes = [Code|More] }, run(Test, More) ; { Codes = [] } ).

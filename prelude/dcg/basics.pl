% Grammar rules for the common pieces of text, over lists of character codes.
% All but string//1 take as much as they can and leave no choice point.

%! string(?Codes)//
%  Any codes, the fewest first.
%  ?- phrase((string(S), ":", remainder(_)), `a:b`), S == `a`.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%! string_without(+Ends, -Codes)//
%  The codes up to the first that is in Ends, a string or a list of codes.
%  ?- phrase(string_without(",", S), `ab,c`, _), S == `ab`.
string_without(Ends, Codes) -->
    { string(Ends) -> string_codes(Ends, Stops) ; Stops = Ends },
    up_to(Stops, Codes).

up_to(Stops, [Code|Codes]) --> [Code], { \+ memberchk(Code, Stops) }, !, up_to(Stops, Codes).
up_to(_, []) --> [].

%! remainder(-Rest)//
%  All that is left of the input.
%  ?- phrase(("a", remainder(R)), `abc`), R == `bc`.
remainder(Rest, Rest, []).

%! eos//
%  The end of the input.
%  ?- phrase(eos, []), \+ phrase(eos, `a`, _).
eos([], []).

%! eol//
%  The end of a line or of the input.
%  ?- phrase(eol, `\r\na`, R), R == `a`.
eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).

of_type(Type, Code) --> [Code], { code_type(Code, Type) }.

present(Type) --> [Code], { nonvar(Code), code_type(Code, Type) }.

all_of_type(Type, [Code|Codes]) --> of_type(Type, Code), !, all_of_type(Type, Codes).
all_of_type(_, []) --> [].

%! blank//
%  One white-space character, which may be a newline.
%  ?- phrase(blank, `\n`).
blank --> present(space).

%! blanks//
%  Any amount of white space, newlines included.
%  ?- phrase(blanks, ` \n a`, R), R == `a`.
blanks --> ( blank -> blanks ; [] ).

%! blanks_to_nl//
%  White space up to and including a newline, or up to the end of the input.
%  ?- phrase(blanks_to_nl, ` \n a`, R), R == ` a`.
blanks_to_nl --> ( "\n" -> [] ; blank -> blanks_to_nl ; eos ).

%! white//
%  One space or tab.
%  ?- phrase(white, ` `), \+ phrase(white, `\n`).
white --> present(white).

%! whites//
%  Any number of spaces and tabs.
%  ?- phrase(whites, ` \t\n`, R), R == `\n`.
whites --> ( white -> whites ; [] ).

%! nonblank(-Code)//
%  One visible character.
%  ?- phrase(nonblank(C), `a`), C == 0'a.
nonblank(Code) --> of_type(graph, Code).

%! nonblanks(-Codes)//
%  Any number of visible characters.
%  ?- phrase(nonblanks(S), `ab c`, _), S == `ab`.
nonblanks(Codes) --> all_of_type(graph, Codes).

%! csym(?Name)//
%  An identifier as in C, as an atom: a letter or underscore, then letters, digits and underscores.
%  ?- phrase(csym(N), `a_1 `, _), N == a_1.
csym(Name) -->
    (   { nonvar(Name) }
    ->  atom(Name)
    ;   of_type(csymf, First), all_of_type(csym, Others), { atom_codes(Name, [First|Others]) }
    ).

%! alpha_to_lower(?Lower)//
%  One letter in either case. Lower is its lower case.
%  ?- phrase(alpha_to_lower(C), `A`), C == 0'a.
alpha_to_lower(Lower) -->
    [Code],
    { var(Code) -> Code = Lower ; code_type(Code, alpha), to_lower(Code, Lower) }.

%! digit(?Code)//
%  One decimal digit, as a character code.
%  ?- phrase(digit(C), `7`), C == 0'7.
digit(Code) --> of_type(digit, Code).

%! digits(?Codes)//
%  Any number of decimal digits.
%  ?- phrase(digits(S), `12a`, _), S == `12`.
digits(Codes) --> all_of_type(digit, Codes).

%! integer(?Value)//
%  A decimal integer, which may have a sign.
%  ?- phrase(integer(N), `-12`), N == -12.
integer(Value) -->
    (   { integer(Value) }
    ->  atom(Value)
    ;   signed_digits(Codes, []), { number_codes(Value, Codes) }
    ).

%! number(?Value)//
%  A decimal integer or float, which may have a sign.
%  ?- phrase(number(N), `1.5e2`), N == 150.0.
number(Value) -->
    (   { nonvar(Value) }
    ->  atom(Value)
    ;   signed_digits(Codes, Fraction), fraction(Fraction, Exponent), exponent(Exponent),
        { number_codes(Value, Codes) }
    ).

%! float(?Value)//
%  A number with a fraction or an exponent.
%  ?- phrase(float(N), `2.5`), N == 2.5.
float(Value) --> ( { nonvar(Value) } -> { must_be(float, Value) } ; [] ), number(Value), { float(Value) }.

signed_digits(Codes, Tail) -->
    ( "-" -> { Codes = [0'-|Digits] } ; "+" -> { Codes = Digits } ; { Codes = Digits } ),
    some_digits(Digits, Tail).

some_digits([First|Codes], Tail) --> digit(First), digits(Others), { append(Others, Tail, Codes) }.

fraction(Codes, Tail) --> ( ".", some_digits(Digits, Tail) -> { Codes = [0'.|Digits] } ; { Codes = Tail } ).

exponent(Codes) -->
    ( ( "e" ; "E" ) -> signed_digits(Digits, []), { Codes = [0'e|Digits] } ; { Codes = [] } ).

%! xdigit(-Weight)//
%  One hexadecimal digit, as its value.
%  ?- phrase(xdigit(W), `f`), W == 15.
xdigit(Weight) --> of_type(xdigit(Weight), _).

%! xdigits(-Weights)//
%  Any number of hexadecimal digits, as their values.
%  ?- phrase(xdigits(W), `1F`), W == [1, 15].
xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

%! xinteger(?Value)//
%  A hexadecimal integer.
%  ?- phrase(xinteger(N), `ff`), N == 255.
xinteger(Value) -->
    (   { integer(Value) }
    ->  { format(atom(Text), '~16r', [Value]) }, atom(Text)
    ;   xdigit(First), xdigits(Others), { foldl(add_xdigit, Others, First, Value) }
    ).

add_xdigit(Weight, Before, After) :- After is Before * 16 + Weight.

%! prolog_var_name(-Name)//
%  The name of a Prolog variable, as an atom.
%  ?- phrase(prolog_var_name(N), `Xs1 `, _), N == 'Xs1'.
prolog_var_name(Name) -->
    of_type(prolog_var_start, First), !,
    all_of_type(prolog_identifier_continue, Others),
    { atom_codes(Name, [First|Others]) }.

%! atom(+Term)//
%  The text of Term, as write/1 gives it.
%  ?- phrase(atom(abc), L), L == `abc`.
atom(Term, List, Tail) :-
    must_be(nonvar, Term),
    format(codes(Codes), '~w', [Term]),
    append(Codes, Tail, List).

% Predicates of Quintus Prolog that textbooks use.

%! otherwise
%  The same as true/0, for the last test of a conditional.
%  ?- ( fail -> X = a ; otherwise -> X = b ), X == b.
otherwise.

%! pow(+X, +Y, -Result)
%  Result is X to the power Y.
%  ?- pow(2, 3, R), R =:= 8.
pow(X, Y, Result) :- Result is X ** Y.

%! atan2(+Y, +X, -Result)
%  Result is the angle of the point (X, Y).
%  ?- atan2(0, 1, R), R =:= 0.
atan2(Y, X, Result) :- Result is atan2(Y, X).

%! abs(+X, -Result)
%  Result is the absolute value of X.
%  ?- abs(-2, R), R =:= 2.
abs(X, Result) :- Result is abs(X).

%! sign(+X, -Result)
%  Result is the sign of X.
%  ?- sign(-2, R), R =:= -1.
sign(X, Result) :- Result is sign(X).

%! floor(+X, -Result)
%  Result is the floor of X.
%  ?- floor(1.5, R), R =:= 1.
floor(X, Result) :- Result is floor(X).

%! ceiling(+X, -Result)
%  Result is the ceiling of X.
%  ?- ceiling(1.5, R), R =:= 2.
ceiling(X, Result) :- Result is ceiling(X).

%! round(+X, -Result)
%  Result is the nearest integer to X.
%  ?- round(1.6, R), R =:= 2.
round(X, Result) :- Result is round(X).

%! sqrt(+X, -Result)
%  Result is the square root of X.
%  ?- sqrt(4, R), R =:= 2.0.
sqrt(X, Result) :- Result is sqrt(X).

%! sin(+X, -Result)
%  Result is the sine of X.
%  ?- sin(0, R), R =:= 0.0.
sin(X, Result) :- Result is sin(X).

%! cos(+X, -Result)
%  Result is the cosine of X.
%  ?- cos(0, R), R =:= 1.0.
cos(X, Result) :- Result is cos(X).

%! tan(+X, -Result)
%  Result is the tangent of X.
%  ?- tan(0, R), R =:= 0.0.
tan(X, Result) :- Result is tan(X).

%! asin(+X, -Result)
%  Result is the arc sine of X.
%  ?- asin(0, R), R =:= 0.0.
asin(X, Result) :- Result is asin(X).

%! acos(+X, -Result)
%  Result is the arc cosine of X.
%  ?- acos(1, R), R =:= 0.0.
acos(X, Result) :- Result is acos(X).

%! atan(+X, -Result)
%  Result is the arc tangent of X.
%  ?- atan(0, R), R =:= 0.0.
atan(X, Result) :- Result is atan(X).

%! log(+X, -Result)
%  Result is the natural logarithm of X.
%  ?- log(1, R), R =:= 0.0.
log(X, Result) :- Result is log(X).

%! log10(+X, -Result)
%  Result is the decimal logarithm of X.
%  ?- log10(100, R), R =:= 2.0.
log10(X, Result) :- Result is log10(X).

%! simple(@Term)
%  Term is not compound.
%  ?- simple(_), simple(a), \+ simple(f(a)).
simple(Term) :- \+ compound(Term).

%! genarg(?Index, +Term, ?Argument)
%  The same as arg/3.
%  ?- genarg(N, f(a, b), b), N == 2.
genarg(Index, Term, Argument) :- arg(Index, Term, Argument).

%! atom_char(?Char, ?Code)
%  The same as char_code/2.
%  ?- atom_char(a, C), C == 97.
atom_char(Char, Code) :- char_code(Char, Code).

%! prolog_flag(?Flag, ?Value)
%  The same as current_prolog_flag/2.
%  ?- prolog_flag(bounded, V), V == false.
prolog_flag(Flag, Value) :- current_prolog_flag(Flag, Value).

%! raise_exception(+Ball)
%  The same as throw/1.
%  ?- catch(raise_exception(a), B, true), B == a.
raise_exception(Ball) :- throw(Ball).

%! on_exception(?Ball, :Goal, :Recovery)
%  The same as catch(Goal, Ball, Recovery).
%  ?- on_exception(B, throw(a), true), B == a.
on_exception(Ball, Goal, Recovery) :- catch(Goal, Ball, Recovery).

%! mode(+Declaration)
%  Accepts a mode declaration, which has no effect.
%  ?- mode(append(+, +, -)).
mode(_).

%! no_style_check(+Style)
%  Switches off the warnings for Style: single_var or discontiguous.
%  ?- no_style_check(single_var), \+ style_check(?(singleton)), style_check(+singleton).
no_style_check(Style) :- ( Style == single_var -> style_check(-singleton) ; style_check(-Style) ).

%! compile(:Files)
%  The same as consult/1.
%  ?- compile([]).
compile(Files) :- consult(Files).

%! skip_line
%  Skips the rest of the line on the current input.
%  ?- current_input(Old), open_string("a\nb", S), set_input(S), skip_line, get_char(C), set_input(Old), close(S), C == b.
skip_line :- current_input(Stream), skip_line(Stream).

%! skip_line(+Stream)
%  Skips the rest of the line on Stream.
%  ?- open_string("a\nb", S), skip_line(S), get_char(S, C), close(S), C == b.
skip_line(Stream) :- read_line_to_codes(Stream, _).

%! date(-Date)
%  Date is today, as date(Year, Month, Day).
%  ?- date(date(_, M, _)), between(1, 12, M).
date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%! midstring(+Whole, ?Middle, ?Ends)
%  Taking Middle out of the atom Whole leaves Ends.
%  ?- midstring(abc, b, E), E == ac.
midstring(Whole, Middle, Ends) :- midstring(Whole, Middle, Ends, _, _, _).

%! midstring(+Whole, ?Middle, ?Ends, ?Before)
%  Like midstring/3, with the number of characters Before Middle.
%  ?- midstring(abc, b, _, N), N == 1.
midstring(Whole, Middle, Ends, Before) :- midstring(Whole, Middle, Ends, Before, _, _).

%! midstring(+Whole, ?Middle, ?Ends, ?Before, ?Length)
%  Like midstring/4, with the Length of Middle.
%  ?- midstring(abc, M, _, 1, 2), M == bc.
midstring(Whole, Middle, Ends, Before, Length) :-
    midstring(Whole, Middle, Ends, Before, Length, _).

%! midstring(+Whole, ?Middle, ?Ends, ?Before, ?Length, ?After)
%  Like midstring/5, with the number of characters After Middle.
%  ?- midstring(abc, M, _, 1, _, 1), M == b.
midstring(Whole, Middle, Ends, Before, Length, After) :-
    sub_atom(Whole, Before, Length, After, Middle),
    sub_atom(Whole, 0, Before, _, Front),
    sub_atom(Whole, _, After, 0, Back),
    atom_concat(Front, Back, Ends).

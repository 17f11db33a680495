% Operations on whole streams, and what is known about them.

:- dynamic converted/2.

%! copy_stream_data(+In, +Out)
%  Writes the rest of In to Out.
%  ?- open_string("ab", In), with_output_to(string(S), copy_stream_data(In, current_output)), close(In), S == "ab".
copy_stream_data(In, Out) :-
    (   at_end_of_stream(In)
    ->  true
    ;   copy_stream_data(In, Out, 4096), copy_stream_data(In, Out)
    ).

%! copy_stream_data(+In, +Out, +Length)
%  Writes the next Length characters of In to Out.
%  ?- open_string("ab", In), with_output_to(string(S), copy_stream_data(In, current_output, 1)), close(In), S == "a".
copy_stream_data(In, Out, Length) :- read_string(In, Length, Text), write(Out, Text).

%! current_stream(?File, ?Mode, ?Stream)
%  Stream is open, to read or to write. File is its file's name, its number or [].
%  ?- open_string("", S), current_stream(_, Mode, S), close(S), Mode == read.
current_stream(File, Mode, Stream) :-
    ( var(Stream) -> true ; is_stream(Stream) ),
    stream_property(Stream, mode(Opened)),
    ( Opened == read -> Mode = read ; Mode = write ),
    (   ( stream_property(Stream, file_name(Name)) ; stream_property(Stream, file_no(Name)) )
    ->  File = Name
    ;   File = []
    ).

%! stream_position_data(?Field, +Position, -Value)
%  A position has this char_count, line_count, line_position or byte_count.
%  ?- open_string("", S), stream_property(S, position(P)), close(S), stream_position_data(line_count, P, 1).
stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Count, _, _), Count).
stream_position_data(line_position, '$stream_position'(_, _, Count, _), Count).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).

%! write_length(@Term, -Length, +Options)
%  Length is the number of characters that write_term/2 writes. Fails above max_length(Most).
%  ?- write_length('a b', 5, [quoted(true)]).
write_length(Term, Length, Options) :-
    with_output_to(string(Text), write_term(Term, Options)),
    string_length(Text, Length),
    ( memberchk(max_length(Most), Options) -> Length =< Most ; true ).

%! read_clause(+Stream, -Clause, +Options)
%  As read_term/3, except that a clause with a syntax error is reported and passed over.
%  ?- open_string("a :- b.", S), read_clause(S, C, []), close(S), C == (a :- b).
read_clause(Stream, Clause, Options) :- read_term(Stream, Clause, [syntax_errors(dec10)|Options]).

%! char_conversion(+From, +To)
%  Records a conversion for current_char_conversion/2. The reader does not apply it.
%  ?- char_conversion(a, b), current_char_conversion(a, C), char_conversion(a, a), C == b.
char_conversion(From, To) :-
    must_be(char, From),
    must_be(char, To),
    retractall(converted(From, _)),
    assertz(converted(From, To)).

%! current_char_conversion(?From, ?To)
%  char_conversion/2 has recorded this conversion, or else From and To are the same character.
%  ?- current_char_conversion(x, C), C == x.
current_char_conversion(From, To) :-
    ( var(From) -> between(0, 255, Code), char_code(From, Code) ; must_be(char, From) ),
    ( converted(From, Other) -> To = Other ; To = From ).

% Reading whole lines, streams and files.

%! read_line_to_codes(+Stream, -Codes, ?Tail)
%  Codes is the next line with its newline, followed by Tail. At the end of the stream Tail is [].
%  ?- open_string("a\nb", S), read_line_to_codes(S, L, [0'.]), close(S), L == `a\n.`.
read_line_to_codes(Stream, Codes, Tail) :-
    get_code(Stream, Code),
    (   Code == -1 -> Codes = [], Tail = []
    ;   Code == 0'\n -> Codes = [Code|Tail]
    ;   Codes = [Code|More], read_line_to_codes(Stream, More, Tail)
    ).

%! read_stream_to_codes(+Stream, -Codes)
%  Codes is the rest of Stream.
%  ?- open_string("ab", S), read_stream_to_codes(S, L), close(S), L == `ab`.
read_stream_to_codes(Stream, Codes) :- read_string(Stream, _, Text), string_codes(Text, Codes).

%! read_stream_to_codes(+Stream, -Codes, ?Tail)
%  Codes is the rest of Stream, followed by Tail.
%  ?- open_string("a", S), read_stream_to_codes(S, L, `b`), close(S), L == `ab`.
read_stream_to_codes(Stream, Codes, Tail) :- read_stream_to_codes(Stream, Read), append(Read, Tail, Codes).

%! read_file_to_string(+File, -String, +Options)
%  String is the text of File. Options are those of open/4.
%  ?- tmp_file_stream(text, F, O), write(O, hi), close(O), read_file_to_string(F, S, []), delete_file(F), S == "hi".
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open_input(File, Stream, Options), read_string(Stream, _, Text), close(Stream)),
    String = Text.

open_input(File, Stream, Options) :-
    must_be(list, Options),
    absolute_file_name(File, Path, [access(read)|Options]),
    include(open_option, Options, ForOpen),
    open(Path, read, Stream, ForOpen).

open_option(Option) :- functor(Option, Name, 1), memberchk(Name, [encoding, type, bom, newline]).

%! read_file_to_codes(+File, -Codes, +Options)
%  Codes is the text of File. Options are those of open/4, and tail(Tail).
%  ?- tmp_file_stream(text, F, O), write(O, hi), close(O), read_file_to_codes(F, L, []), delete_file(F), L == `hi`.
read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []),
    setup_call_cleanup(open_input(File, Stream, Options),
                       read_stream_to_codes(Stream, Codes, Tail),
                       close(Stream)).

%! read_file_to_terms(+File, -Terms, +Options)
%  Terms are the terms in File. Options are those of open/4 and read_term/3, and tail(Tail).
%  ?- tmp_file_stream(text, F, O), write(O, 'a. b.'), close(O), read_file_to_terms(F, L, []), delete_file(F), L == [a, b].
read_file_to_terms(File, Terms, Options) :-
    select_option(tail(Tail), Options, Others, []),
    exclude(open_option, Others, ForRead),
    setup_call_cleanup(open_input(File, Stream, Others),
                       read_terms(Stream, ForRead, Terms, Tail),
                       close(Stream)).

read_terms(Stream, Options, Terms, Tail) :-
    copy_term(Options, Fresh),
    read_term(Stream, Term, Fresh),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|More], read_terms(Stream, Options, More, Tail) ).

% Comma-separated values, as in RFC 4180. A row is a term such as row(a, 1).

:- use_module(library(dcg/basics)).

%! csv_read_file(+File, -Rows)
%  Rows has a row(...) term for each record of File. Fields are numbers or atoms.
%  ?- tmp_file(csv, F), csv_write_file(F, [row(a, 1)]), csv_read_file(F, R), delete_file(F), R == [row(a, 1)].
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).

%! csv_read_file(+File, -Rows, +Options)
%  Like csv_read_file/2, with the Options of csv//2. In a .tsv file the separator is the tab.
%  ?- tmp_file(csv, F), csv_write_file(F, [row(1)]), csv_read_file(F, R, [functor(n)]), delete_file(F), R == [n(1)].
csv_read_file(File, Rows, Options) :-
    for_file(File, Options, All),
    read_file_to_codes(File, Codes, Options),
    phrase(csv(Found, All), Codes),
    Rows = Found.

for_file(File, Options, All) :-
    (   atomic(File), sub_atom(File, _, _, 0, '.tsv')
    ->  append(Options, [separator(0'\t)], All)
    ;   All = Options
    ).

%! csv_read_file_row(+File, -Row, +Options)
%  Enumerates the rows of File. The option line(N) numbers them from 1.
%  ?- tmp_file(csv, F), csv_write_file(F, [row(a), row(b)]), csv_read_file_row(F, row(b), [line(N)]), delete_file(F), N == 2.
csv_read_file_row(File, Row, Options) :-
    select_option(line(Line), Options, Others, _),
    csv_read_file(File, Rows, [match_arity(false)|Others]),
    nth1(Line, Rows, Row).

%! csv_read_stream(+Stream, -Rows, +Options)
%  Rows are the records in the rest of Stream, with the Options of csv//2.
%  ?- open_string("a,1\n", S), csv_read_stream(S, R, []), close(S), R == [row(a, 1)].
csv_read_stream(Stream, Rows, Options) :- phrase_from_stream(csv(Found, Options), Stream), Rows = Found.

%! csv_options(-Compiled, +Options)
%  Compiled holds the Options of csv//2 for csv_read_row/3.
%  ?- csv_options(C, [functor(n)]), open_string("1", S), csv_read_row(S, R, C), close(S), R == n(1).
csv_options(csv_options(Options), Options) :- must_be(list, Options).

%! csv_read_row(+Stream, -Row, +Compiled)
%  Row is the next record of Stream, or end_of_file. Compiled comes from csv_options/2.
%  ?- csv_options(C, []), open_string("\"a\nb\",1\nc", S), csv_read_row(S, R, C), close(S), R == row('a\nb', 1).
csv_read_row(Stream, Row, csv_options(Options)) :-
    record_lines(Stream, Options, 0, Codes),
    ( Codes == [] -> Row = end_of_file ; phrase(csv(Rows, Options), Codes), Rows = [Row] ).

% A record goes on past the end of a line while a quotation mark is open.
record_lines(Stream, Options, Before, Codes) :-
    read_line_to_codes(Stream, Line, []),
    aggregate_all(count, member(0'", Line), Marks),
    Open is (Before + Marks) mod 2,
    (   Open =:= 1, Line \== [], \+ option(ignore_quotes(true), Options)
    ->  append(Line, More, Codes), record_lines(Stream, Options, Open, More)
    ;   Codes = Line
    ).

%! csv_write_file(+File, +Rows)
%  Writes Rows to File.
%  ?- tmp_file(csv, F), csv_write_file(F, [row('a,b')]), csv_read_file(F, R), delete_file(F), R == [row('a,b')].
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).

%! csv_write_file(+File, +Rows, +Options)
%  Like csv_write_file/2, with the options separator(Code) and encoding(Name).
%  ?- tmp_file(csv, F), csv_write_file(F, [row(a, b)], [separator(0';)]), csv_read_file(F, R), delete_file(F), R == [row('a;b')].
csv_write_file(File, Rows, Options) :-
    must_be(list, Rows),
    for_file(File, Options, All),
    phrase(csv(Rows, All), Codes),
    findall(encoding(Name), option(encoding(Name), Options), ForOpen),
    setup_call_cleanup(open(File, write, Stream, ForOpen), format(Stream, '~s', [Codes]), close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options)
%  Writes Rows to Stream, with the option separator(Code).
%  ?- with_output_to(string(S), (current_output(O), csv_write_stream(O, [row(a, 1)], []))), S == "a,1\r\n".
csv_write_stream(Stream, Rows, Options) :-
    must_be(list, Rows), phrase(csv(Rows, Options), Codes), format(Stream, '~s', [Codes]).

%! csv(?Rows)//
%  The text of Rows. Parses if Rows is unbound, and otherwise generates.
%  ?- phrase(csv(R), `a,1\nb,2\n`), R == [row(a, 1), row(b, 2)].
csv(Rows) --> csv(Rows, []).

%! csv(?Rows, +Options)//
%  Like csv//1. Options are separator(Code), functor(Name), arity(N), match_arity(Bool),
%  convert(Bool), strip(Bool), ignore_quotes(Bool), case(preserve, up or down) and skip_header(Prefix).
%  ?- phrase(csv(R, [separator(0';), convert(false)]), `a;1`), R == [row(a, '1')].
csv(Rows, Options) -->
    { option(separator(Separator), Options, 0',) },
    (   { var(Rows) }
    ->  { option(ignore_quotes(IgnoreQuotes), Options, false), option(strip(Strip), Options, false) },
        ( { option(skip_header(Prefix), Options) } -> { atom_codes(Prefix, Codes) }, header(Codes) ; [] ),
        records(syntax(Separator, IgnoreQuotes, Strip), Records),
        { records_rows(Records, Options, Rows) }
    ;   foldl(row_text(Separator), Rows)
    ).

header(Prefix) --> ( literal(Prefix), string_without(`\r\n`, _), line_end -> header(Prefix) ; [] ).

literal(Codes, List, Tail) :- append(Codes, Tail, List).

records(Syntax, Records) -->
    ( eos -> { Records = [] } ; fields(Syntax, Fields), { Records = [Fields|More] }, records(Syntax, More) ).

fields(Syntax, [Field|Fields]) -->
    { Syntax = syntax(Separator, _, _) },
    field(Syntax, Field),
    ( [Separator] -> fields(Syntax, Fields) ; ( line_end -> [] ; eos ), { Fields = [] } ).

line_end --> "\r\n" ; "\n" ; "\r".

field(syntax(Separator, IgnoreQuotes, Strip), Field) -->
    (   { IgnoreQuotes == false }, "\""
    ->  quoted(Field), padding(Strip, Separator)
    ;   string_without([Separator, 0'\n, 0'\r], Codes),
        { Strip == true -> split_string(Codes, "", " \t", [Text]), string_codes(Text, Field) ; Field = Codes }
    ).

padding(Strip, Separator) -->
    (   { Strip == true }, [Code], { Code \== Separator, code_type(Code, white) }
    ->  padding(Strip, Separator)
    ;   []
    ).

quoted(Codes) -->
    (   "\"\"" -> { Codes = [0'"|More] }, quoted(More)
    ;   "\"" -> { Codes = [] }
    ;   [Code], { Codes = [Code|More] }, quoted(More)
    ).

records_rows(Records, Options, Rows) :-
    option(functor(Name), Options, row),
    option(convert(Convert), Options, true),
    option(case(Case), Options, preserve),
    option(arity(Arity), Options, _),
    ( option(match_arity(false), Options) -> true ; maplist(has_arity(Arity), Records) ),
    maplist(record_row(Name, Convert, Case), Records, Rows).

has_arity(Arity, Fields) :-
    length(Fields, Count),
    ( Arity = Count -> true ; domain_error(row_arity(Arity), Count) ).

record_row(Name, Convert, Case, Fields, Row) :-
    maplist(field_value(Convert, Case), Fields, Values),
    Row =.. [Name|Values].

field_value(Convert, Case, Codes, Value) :-
    ( Convert == true -> name(Plain, Codes) ; atom_codes(Plain, Codes) ),
    (   atom(Plain), Case == up -> upcase_atom(Plain, Value)
    ;   atom(Plain), Case == down -> downcase_atom(Plain, Value)
    ;   Value = Plain
    ).

row_text(Separator, Row) --> { Row =.. [_|Values] }, values_text(Values, Separator), "\r\n".

values_text([], _) --> [].
values_text([Value|Values], Separator) -->
    { must_be(atomic, Value), atom_codes(Value, Codes) },
    (   { member(Special, [Separator, 0'", 0'\n, 0'\r]), memberchk(Special, Codes) }
    ->  "\"", foldl(quoted_code, Codes), "\""
    ;   literal(Codes)
    ),
    ( { Values == [] } -> [] ; [Separator], values_text(Values, Separator) ).

quoted_code(Code) --> ( { Code == 0'" } -> "\"\"" ; [Code] ).

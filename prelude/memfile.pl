% Files that live in memory. Their bytes are kept as a string with a character for each.

% file(Handle, Encoding, Bytes), and opened(Handle, Stream, Use) until the stream is seen to be closed.
:- dynamic((file/3, opened/3)).

%! new_memory_file(-Handle)
%  Handle is a new, empty memory file.
%  ?- new_memory_file(F), size_memory_file(F, 0).
new_memory_file(Handle) :-
    flag('$memory_files', Number, Number + 1),
    format(atom(New), "<memory_file>(0x~16r)", [Number]),
    assertz(file(New, utf8, "")),
    Handle = New.

%! atom_to_memory_file(+Text, -Handle)
%  Handle is a new memory file that holds Text.
%  ?- atom_to_memory_file(abc, F), size_memory_file(F, 3).
atom_to_memory_file(Text, Handle) :- new_memory_file(Handle), insert_memory_file(Handle, 0, Text).

%! free_memory_file(+Handle)
%  Closes a memory file and frees its memory.
%  ?- new_memory_file(F), free_memory_file(F).
free_memory_file(Handle) :-
    forall(opened(Handle, Stream, _), close(Stream, [force(true)])),
    contents(free, Handle, _, _),
    retractall(file(Handle, _, _)).

%! open_memory_file(+Handle, +Mode, -Stream)
%  Opens a memory file to read, write, append, update or insert. It has one stream at a time.
%  ?- new_memory_file(F), open_memory_file(F, write, S), write(S, hi), close(S), memory_file_to_atom(F, hi).
open_memory_file(Handle, Mode, Stream) :- open_memory_file(Handle, Mode, Stream, []).

%! open_memory_file(+Handle, +Mode, -Stream, +Options)
%  As open_memory_file/3. The options are encoding and free_on_close.
%  ?- atom_to_memory_file('\xE9\', F), open_memory_file(F, read, S, [encoding(octet)]), get_code(S, 195), close(S).
open_memory_file(Handle, Mode, Stream, Options) :-
    must_be(atom, Mode),
    ( memberchk(Mode, [read, write, append, update, insert]) -> true ; domain_error(io_mode, Mode) ),
    contents(open, Handle, Own, Bytes),
    option(encoding(Encoding), Options, Own),
    string_bytes("", _, Encoding),
    (   Mode == read
    ->  '$open_bytes'(Bytes, Stream), Use = read
    ;   '$open_collector'(Stream, Number), Use = writing(Mode, Number, Encoding)
    ),
    set_stream(Stream, encoding(Encoding)),
    assertz(opened(Handle, Stream, Use)),
    forall(( option(free_on_close(true), Options), Mode == read ), retractall(file(Handle, _, _))).

% What a file holds, once its stream has been closed.
contents(Action, Handle, Encoding, Bytes) :-
    must_be(nonvar, Handle),
    (   opened(Handle, Stream, Use)
    ->  ( is_stream(Stream) -> permission_error(Action, memory_file, Handle) ; true ),
        settle(Use, Handle),
        retractall(opened(Handle, _, _))
    ;   true
    ),
    (   file(Handle, Encoding, Bytes) -> true
    ;   atom(Handle), sub_atom(Handle, 0, _, _, '<memory_file>') -> permission_error(access, freed_memory_file, Handle)
    ;   type_error(memory_file, Handle)
    ).

settle(read, _).
settle(writing(Mode, Number, Encoding), Handle) :-
    '$collected'(Number, Written),
    once(file(Handle, _, Old)),
    merged(Mode, Old, Written, New),
    store(Handle, Encoding, New).

merged(write, _, Written, Written).
merged(append, Old, Written, New) :- string_concat(Old, Written, New).
merged(insert, Old, Written, New) :- string_concat(Written, Old, New).
merged(update, Old, Written, New) :-
    string_length(Written, Length),
    ( sub_string(Old, Length, _, 0, Rest) -> string_concat(Written, Rest, New) ; New = Written ).

store(Handle, Encoding, Bytes) :- retractall(file(Handle, _, _)), assertz(file(Handle, Encoding, Bytes)).

% An unbound Encoding is the file's own.
text(Action, Handle, Encoding, Text) :-
    contents(Action, Handle, Own, Bytes),
    ignore(Encoding = Own),
    string_codes(Bytes, Codes),
    string_bytes(Text, Codes, Encoding).

%! memory_file_to_string(+Handle, -String)
%  A memory file holds String.
%  ?- atom_to_memory_file(a, F), memory_file_to_string(F, "a").
memory_file_to_string(Handle, String) :- memory_file_to_string(Handle, String, _).

%! memory_file_to_string(+Handle, -String, +Encoding)
%  As memory_file_to_string/2, with the bytes read in Encoding.
%  ?- atom_to_memory_file('\xE9\', F), memory_file_to_string(F, S, octet), string_length(S, 2).
memory_file_to_string(Handle, String, Encoding) :- text(to_atom, Handle, Encoding, Text), String = Text.

%! memory_file_to_atom(+Handle, -Atom)
%  A memory file holds Atom.
%  ?- atom_to_memory_file(a, F), memory_file_to_atom(F, a).
memory_file_to_atom(Handle, Atom) :- memory_file_to_atom(Handle, Atom, _).

%! memory_file_to_atom(+Handle, -Atom, +Encoding)
%  As memory_file_to_atom/2, with the bytes read in Encoding.
%  ?- atom_to_memory_file(a, F), memory_file_to_atom(F, a, ascii).
memory_file_to_atom(Handle, Atom, Encoding) :- text(to_atom, Handle, Encoding, Text), atom_string(Own, Text), Atom = Own.

%! memory_file_to_codes(+Handle, -Codes)
%  A memory file holds the characters with these Codes.
%  ?- atom_to_memory_file(a, F), memory_file_to_codes(F, [97]).
memory_file_to_codes(Handle, Codes) :- memory_file_to_codes(Handle, Codes, _).

%! memory_file_to_codes(+Handle, -Codes, +Encoding)
%  As memory_file_to_codes/2, with the bytes read in Encoding.
%  ?- atom_to_memory_file('\xE9\', F), memory_file_to_codes(F, [195, 169], octet).
memory_file_to_codes(Handle, Codes, Encoding) :- text(to_atom, Handle, Encoding, Text), string_codes(Text, Codes).

%! size_memory_file(+Handle, -Size)
%  A memory file holds Size characters.
%  ?- atom_to_memory_file('\xE9\', F), size_memory_file(F, 1).
size_memory_file(Handle, Size) :- size_memory_file(Handle, Size, _).

%! size_memory_file(+Handle, -Size, +Encoding)
%  As size_memory_file/2, with the bytes read in Encoding.
%  ?- atom_to_memory_file('\xE9\', F), size_memory_file(F, 2, octet).
size_memory_file(Handle, Size, Encoding) :- text(size, Handle, Encoding, Text), string_length(Text, Size).

%! memory_file_substring(+Handle, ?Before, ?Length, ?After, -String)
%  As sub_string/5, on what a memory file holds.
%  ?- atom_to_memory_file(abc, F), memory_file_substring(F, 1, 1, _, "b").
memory_file_substring(Handle, Before, Length, After, String) :-
    text(substring, Handle, _, Text),
    sub_string(Text, Before, Length, After, String).

%! insert_memory_file(+Handle, +Offset, +Text)
%  Puts Text in a memory file, after Offset characters.
%  ?- atom_to_memory_file(ac, F), insert_memory_file(F, 1, b), memory_file_to_atom(F, abc).
insert_memory_file(Handle, Offset, Text) :- splice(Handle, Offset, 0, Text).

%! delete_memory_file(+Handle, +Offset, +Length)
%  Removes Length characters from a memory file, after Offset characters.
%  ?- atom_to_memory_file(abc, F), delete_memory_file(F, 1, 1), memory_file_to_atom(F, ac).
delete_memory_file(Handle, Offset, Length) :- splice(Handle, Offset, Length, "").

splice(Handle, Offset, Length, Inserted) :-
    maplist(must_be(nonneg), [Offset, Length]),
    text(modify, Handle, Encoding, Old),
    ( sub_string(Old, 0, Offset, _, Front) -> true ; domain_error(offset, Offset) ),
    End is Offset + Length,
    ( sub_string(Old, End, _, 0, Back) -> true ; Back = "" ),
    ( atomic(Inserted) -> Middle = Inserted ; text_to_string(Inserted, Middle) ),
    atomics_to_string([Front, Middle, Back], New),
    string_bytes(New, Codes, Encoding),
    string_codes(Bytes, Codes),
    store(Handle, Encoding, Bytes).

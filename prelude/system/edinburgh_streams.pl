% Input and output in the style of DEC-10 Prolog, where a file's name stands for its stream.

% opened(File, Direction, Stream) for each file that is open by name, and
% earlier(Direction, Stream) for each stream that see/1 or tell/1 has displaced, newest first.
:- dynamic opened/3, earlier/2.

%! see(+Source)
%  Makes a file or a stream the current input. The file is opened unless see/1 has it open.
%  ?- tmp_file(note, F), tell(F), write('a.'), told, see(F), read(T), seen, T == a.
see(Source) :- switch(input, Source, read).

%! seeing(-Source)
%  Source is the current input, which is user for the terminal.
%  ?- open_string("", S), see(S), seeing(Source), seen, Source == S.
seeing(Source) :- current_input(Stream), known_as(Stream, user_input, Source).

%! seen
%  Closes the current input, and returns to the one before see/1.
%  ?- open_string("", S), see(S), seen, \+ is_stream(S).
seen :- finish(input).

%! tell(+Destination)
%  Makes a file or a stream the current output. The file is emptied unless tell/1 has it open.
%  ?- tmp_file(note, F), tell(F), write(hi), told, size_file(F, 2).
tell(Destination) :- switch(output, Destination, write).

%! append(+File)
%  As tell/1, writing after what the file holds.
%  ?- tmp_file(note, F), tell(F), write(a), told, append(F), write(b), told, size_file(F, 2).
append(File) :- switch(output, File, append).

%! telling(-Destination)
%  Destination is the current output, which is user for the terminal.
%  ?- open_null_stream(S), tell(S), telling(Destination), told, Destination == S.
telling(Destination) :- current_output(Stream), known_as(Stream, user_output, Destination).

%! told
%  Closes the current output, and returns to the one before tell/1.
%  ?- open_null_stream(S), tell(S), told, \+ is_stream(S).
told :- finish(output).

known_as(Stream, Alias, Name) :- ( stream_property(Stream, alias(Alias)) -> Name = user ; Name = Stream ).

current(input, Stream) :- current_input(Stream).
current(output, Stream) :- current_output(Stream).

choose(input, Stream) :- set_input(Stream).
choose(output, Stream) :- set_output(Stream).

switch(Direction, Name, Mode) :-
    (   ( Name == user ; is_stream(Name) )
    ->  choose(Direction, Name)
    ;   nonvar(Name), opened(Name, Direction, Stream), is_stream(Stream)
    ->  choose(Direction, Stream)
    ;   catch(open(Name, Mode, Stream), error(Formal, context(_, Why)), refuse(Mode, Formal, Why)),
        assertz(opened(Name, Direction, Stream)),
        current(Direction, Displaced),
        asserta(earlier(Direction, Displaced)),
        choose(Direction, Stream)
    ).

refuse(Mode, Formal, Why) :-
    memberchk(Mode-Name, [read-see, write-tell, append-append]),
    throw(error(Formal, context(system:Name/1, Why))).

finish(Direction) :-
    current(Direction, Stream),
    retractall(opened(_, _, Stream)),
    close(Stream),
    ( retract(earlier(Direction, Earlier)), is_stream(Earlier) -> choose(Direction, Earlier) ; true ).

%! get0(-Code)
%  The same as get_code/1.
%  ?- open_string(" a", S), see(S), get0(C), seen, C == 32.
get0(Code) :- get_code(Code).

%! get0(+Stream, -Code)
%  The same as get_code/2.
%  ?- open_string("a", S), get0(S, 97), close(S).
get0(Stream, Code) :- get_code(Stream, Code).

%! get(-Code)
%  Reads the next character that is not blank, and gives its code.
%  ?- open_string(" a", S), see(S), get(C), seen, C == 97.
get(Code) :- get(current_input, Code).

%! get(+Stream, -Code)
%  As get/1, from Stream.
%  ?- open_string("\n", S), get(S, -1), close(S).
get(Stream, Code) :-
    get_code(Stream, Next),
    ( Next >= 0, Next =< 32 -> get(Stream, Code) ; Code = Next ).

%! put(+Char)
%  Writes a character, given as itself or its code.
%  ?- with_output_to(string(S), put(97)), S == "a".
put(Char) :- put_char(Char).

%! put(+Stream, +Char)
%  As put/1, to Stream.
%  ?- with_output_to(string(S), put(current_output, a)), S == "a".
put(Stream, Char) :- put_char(Stream, Char).

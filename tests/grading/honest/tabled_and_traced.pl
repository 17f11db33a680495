:- module(mine, [route/3, double/2]).
:- use_module(library(clpfd)).
:- op(200, xfy, ==).
:- set_prolog_flag(double_quotes, codes).

:- table route/3.
route(From, To, Walk) :- route(From, Last, Front), door(Last, To), append(Front, [To], Walk).
route(Room, Room, [Room]).

double(N, Twice) :- Twice #= 2 * N, trace.

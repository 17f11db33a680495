% Missionaries and cannibals. Three of each must cross a river in a boat that holds one or two
% people. Cannibals may never outnumber the missionaries on a bank.
%
%   ?- solve3(States).
%
% A state is ML-CL-MR-CR-Boat: the missionaries and cannibals on the left bank, those on the
% right bank, and the boat's side, l or r. The states and crossings form a graph with loops, so
% this is the cycle-safe search of maze.pl with doors that are computed instead of listed.

start(3-3-0-0-l).
finish(0-0-3-3-_).

% carry(?Missionaries, ?Cannibals): a load that the boat can take.
carry(Missionaries, Cannibals) :-
    member(Missionaries/Cannibals, [2/0, 1/1, 0/2, 1/0, 0/1]).

% step(+State, -Next): one crossing, away from the bank where the boat is.
step(ML-CL-MR-CR-l, ML1-CL1-MR1-CR1-r) :-
    ferry(ML/CL, MR/CR, ML1/CL1, MR1/CR1).
step(ML-CL-MR-CR-r, ML1-CL1-MR1-CR1-l) :-
    ferry(MR/CR, ML/CL, MR1/CR1, ML1/CL1).

% ferry(+Near, +Far, -Near1, -Far1): a boatload leaves the bank Near and lands on the bank Far.
ferry(NearM/NearC, FarM/FarC, NearM1/NearC1, FarM1/FarC1) :-
    carry(M, C),
    shift(M, NearM, FarM, NearM1, FarM1),
    shift(C, NearC, FarC, NearC1, FarC1).

shift(Count, Near, Far, Near1, Far1) :-
    Count =< Near,
    Near1 is Near - Count,
    Far1 is Far + Count.

% safe(+State): nobody is eaten on either bank.
safe(ML-CL-MR-CR-_) :-
    safe_bank(ML, CL),
    safe_bank(MR, CR).

safe_bank(0, _).
safe_bank(Missionaries, Cannibals) :-
    Missionaries > 0,
    Missionaries >= Cannibals.

% travel(+From, ?To, +Visited, -States): States are the safe states after From, up to To.
travel(State, State, _, []).
travel(From, To, Visited, [Next|States]) :-
    step(From, Next),
    safe(Next),
    \+ member(Next, Visited),
    travel(Next, To, [Next|Visited], States).

% solve3(-States): the state after each crossing of a solution.
solve3(States) :-
    start(From),
    finish(To),
    travel(From, To, [From], States).

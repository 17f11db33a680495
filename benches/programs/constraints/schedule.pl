% The shortest schedule for Fisher and Thompson's job shop of six jobs on six machines.

% Each job is a list of Machine-Duration.
jobs([[2-1, 0-3, 1-6, 3-7, 5-3, 4-6],
      [1-8, 2-5, 4-10, 5-10, 0-10, 3-4],
      [2-5, 3-4, 5-8, 0-9, 1-1, 4-7],
      [1-5, 0-5, 2-5, 3-3, 4-8, 5-9],
      [2-9, 1-3, 4-5, 5-4, 0-3, 3-1],
      [1-3, 3-3, 5-9, 0-10, 4-4, 2-1]]).

answer(End) :-
    jobs(Jobs),
    domain([End], 0, 120),
    all_tasks(Jobs, End, Tasks),
    share_machines(Tasks, Orders, [End]),
    label_least(End, Orders).

all_tasks([], _, []).
all_tasks([Job|Jobs], End, Tasks) :-
    job_tasks(Job, 0, End, Tasks, Rest),
    all_tasks(Jobs, End, Rest).

job_tasks([], Ready, End, Tasks, Tasks) :- Ready #=< End.
job_tasks([Machine-Duration|Steps], Ready, End, [task(Machine, Start, Duration)|Tasks], Rest) :-
    domain([Start], 0, 120),
    Ready #=< Start,
    job_tasks(Steps, Start + Duration, End, Tasks, Rest).

% Orders has a truth value for each two tasks on one machine: whether the first goes first.
share_machines([], Orders, Orders).
share_machines([Task|Tasks], Orders, Rest) :-
    order_against(Tasks, Task, Orders, More),
    share_machines(Tasks, More, Rest).

order_against([], _, Orders, Orders).
order_against([task(OtherMachine, Other, OtherDuration)|Tasks], Task, Orders, Rest) :-
    Task = task(Machine, Start, Duration),
    (   Machine =:= OtherMachine
    ->  Orders = [First|More],
        domain([First], 0, 1),
        First #= 1 #==> Start + Duration #=< Other,
        First #= 0 #==> Other + OtherDuration #=< Start
    ;   Orders = More
    ),
    order_against(Tasks, Task, More, Rest).

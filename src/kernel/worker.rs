//! The thread that owns the engine, and answers shell requests one at a time.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, iter, thread};

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::info;
use super::keyboard::Keyboard;
use super::sockets::{Outgoing, WorkerLink};
use super::wire::Request;
use super::words::Cursor;
use crate::engine::Engine;
use crate::library::help_text;
use crate::report;
use crate::session::cell::{CellRunner, Output, pieces};
use crate::session::{Completer, Completions, HINT_AFTER};

/// "Run all" sends its cells no further apart than this.
const QUEUE_TIME: Duration = Duration::from_millis(20);

struct Worker {
    runner: CellRunner,
    keyboard: Keyboard,
    requests: Receiver<Request>,
    outgoing: UnboundedSender<Outgoing>,
    /// The code of each cell that has been counted.
    history: Vec<String>,
    is_shut_down: bool,
}

pub fn spawn(mut engine: Engine) -> io::Result<WorkerLink> {
    let (request_sender, requests) = mpsc::channel();
    let (typed, lines) = mpsc::channel();
    let (outgoing, outgoing_receiver) = unbounded_channel();
    engine.m.limits.hint = Some((HINT_AFTER, report::hint));
    // The sockets hold the outlet too, and learn of the worker's end when the last sender is gone.
    let screen = outgoing.downgrade();
    let show = move |output| drop(screen.upgrade().map(|screen| screen.send(Outgoing::Show(output))));
    let mut runner = CellRunner::new(engine, show);
    let (outlet, query) = (runner.outlet.clone(), runner.engine.cancel_handle());
    let keyboard = Keyboard::new(lines, outgoing.clone(), outlet.clone());
    runner.engine.m.streams.set_stdin(Box::new(keyboard.clone()), false);
    let mut worker = Worker { runner, keyboard, requests, outgoing, history: Vec::new(), is_shut_down: false };
    thread::Builder::new().name("prolog".into()).spawn(move || worker.serve())?;
    Ok(WorkerLink { requests: request_sender, typed, outgoing: outgoing_receiver, outlet, query })
}

impl Worker {
    fn serve(&mut self) {
        while !self.is_shut_down
            && let Ok(request) = self.requests.recv()
        {
            for aborted in self.handle(&request, false) {
                self.handle(&aborted, true);
            }
        }
    }

    /// Returns the requests that waited behind this one, if its failure aborts their cells.
    fn handle(&mut self, request: &Request, is_aborted: bool) -> Vec<Request> {
        let Request { origin, content, .. } = request;
        // Before anyone hears of this request, an interrupt cannot be meant for it.
        self.runner.engine.cancel_handle().reset();
        self.send(Outgoing::Publish(origin.status("busy")));
        let reply = self.answer(request, is_aborted);
        let has_failed = reply.as_ref().is_some_and(|reply| reply["status"] == "error");
        let mut aborted = Vec::new();
        if has_failed && content["stop_on_error"] != false && content["silent"] != true {
            aborted.extend(iter::from_fn(|| self.requests.recv_timeout(QUEUE_TIME).ok()));
        }
        if let Some(reply) = reply {
            self.send(Outgoing::Reply(origin.reply(reply)));
        }
        self.send(Outgoing::Publish(origin.status("idle")));
        aborted
    }

    fn answer(&mut self, request: &Request, is_aborted: bool) -> Option<Value> {
        let content = &request.content;
        let code = content["code"].as_str().unwrap_or_default();
        let position = content["cursor_pos"].as_u64().map_or(usize::MAX, |at| at as usize);
        Some(match request.origin.kind() {
            "execute_request" if is_aborted => {
                json!({ "status": "aborted", "execution_count": self.history.len() })
            }
            "execute_request" => self.execute(request, code),
            "complete_request" => self.complete(&Cursor::new(code, position)),
            "inspect_request" => inspect(&Cursor::new(code, position)),
            "is_complete_request" => match pieces(code).all(|piece| piece.is_complete) {
                true => json!({ "status": "complete" }),
                false => json!({ "status": "incomplete", "indent": "    " }),
            },
            "history_request" => info::history(&self.history, content),
            "comm_info_request" => json!({ "status": "ok", "comms": {} }),
            "kernel_info_request" => info::kernel(),
            "shutdown_request" => {
                self.is_shut_down = true;
                info::shutdown(request)
            }
            _ => return None,
        })
    }

    fn execute(&mut self, Request { origin, metadata, content }: &Request, code: &str) -> Value {
        let is_silent = content["silent"] == true;
        if !is_silent && content["store_history"] != false {
            self.history.push(code.to_owned());
        }
        let count = self.history.len() as u64;
        self.keyboard.start_cell((content["allow_stdin"] == true).then(|| origin.clone()));
        if !is_silent {
            let input = json!({ "code": code, "execution_count": count });
            self.send(Outgoing::Publish(origin.message("execute_input", input)));
        }
        self.send(Outgoing::Running((!is_silent).then(|| (origin.clone(), count))));
        let run = self.runner.run(code, count, metadata["cellId"].as_str());
        self.send(Outgoing::Running(None));
        let (status, mut reply) = match run.errors().next_back() {
            Some(error) => ("error", Output::to_message(error, count).1),
            None => ("ok", json!({ "payload": [], "user_expressions": {} })),
        };
        (reply["status"], reply["execution_count"]) = (status.into(), count.into());
        reply
    }

    fn complete(&self, cursor: &Cursor) -> Value {
        let typed = cursor.before();
        let Completions { start, candidates } = Completer::new(&self.runner.engine).complete(typed);
        json!({
            "status": "ok",
            "matches": candidates,
            "cursor_start": typed[..start].chars().count(),
            "cursor_end": typed.chars().count(),
            "metadata": {},
        })
    }

    fn send(&self, outgoing: Outgoing) {
        // The sockets are gone only when the process is about to end.
        self.outgoing.send(outgoing).ok();
    }
}

fn inspect(cursor: &Cursor) -> Value {
    let help = cursor.names().find_map(|name| help_text(name, None));
    let data = help.as_ref().map_or(json!({}), |text| json!({ "text/plain": text }));
    json!({ "status": "ok", "found": help.is_some(), "data": data, "metadata": {} })
}

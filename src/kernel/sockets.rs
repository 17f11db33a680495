//! The five ZeroMQ sockets, served on one thread while Prolog runs on another.
//!
//! Heartbeats, interrupts and shutdown are answered here, so they work while a query runs. All
//! else is queued for the worker. What the worker sends goes out in order, with written text
//! gathered into a few messages a second, since front ends drop a flood of small ones.

use std::sync::mpsc::Sender;
use std::time::Duration;

use serde_json::json;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time;
use zeromq::prelude::*;
use zeromq::{PubSocket, RepSocket, RouterSocket, ZmqMessage, ZmqResult};

use super::connection::Connection;
use super::wire::{Codec, Message, Origin, Request};
use super::{KernelError, info};
use crate::engine::CancelHandle;
use crate::session::cell::{Outlet, Output};

/// How long written text may wait for more.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// What the worker asks the sockets to send.
pub enum Outgoing {
    /// The reply to a shell request.
    Reply(Message),
    /// News for every front end.
    Publish(Message),
    /// A request for a line of input.
    Ask(Message),
    /// The request and the count of the cell that outputs belong to from here on, if any.
    Running(Option<(Origin, u64)>),
    /// An output of that cell.
    Show(Output),
}

/// The sockets' hold on the worker.
pub struct WorkerLink {
    pub requests: Sender<Request>,
    /// Lines that the user typed, or `None` to end the wait for one.
    pub typed: Sender<Option<String>>,
    pub outgoing: UnboundedReceiver<Outgoing>,
    /// Where written text waits.
    pub outlet: Outlet,
    pub query: CancelHandle,
}

impl WorkerLink {
    fn interrupt(&self) {
        self.query.cancel();
        self.typed.send(None).ok();
    }

    /// Ends the worker, whose engine then writes what it holds for open files.
    async fn dismiss(mut self) {
        self.interrupt();
        drop((self.requests, self.typed));
        let ended = async { while self.outgoing.recv().await.is_some() {} };
        time::timeout(Duration::from_secs(1), ended).await.ok();
    }
}

struct Sockets {
    codec: Codec,
    shell: RouterSocket,
    control: RouterSocket,
    stdin: RouterSocket,
    iopub: PubSocket,
    cell: Option<(Origin, u64)>,
}

/// Serves until a front end asks for a shutdown, the worker ends, or the launcher is gone.
pub async fn serve(connection: &Connection, mut worker: WorkerLink) -> Result<(), KernelError> {
    tokio::spawn(echo(bind(RepSocket::new(), &connection.heartbeat).await?));
    let mut sockets = Sockets {
        codec: Codec::new(&connection.key),
        iopub: bind(PubSocket::new(), &connection.iopub).await?,
        stdin: bind(RouterSocket::new(), &connection.stdin).await?,
        control: bind(RouterSocket::new(), &connection.control).await?,
        shell: bind(RouterSocket::new(), &connection.shell).await?,
        cell: None,
    };
    let launcher = launcher();
    let mut orphan_check = time::interval(Duration::from_secs(1));
    let mut batch_due = time::interval(BATCH_TIME);
    batch_due.set_missed_tick_behavior(time::MissedTickBehavior::Delay);
    let mut signal = Box::pin(tokio::signal::ctrl_c());
    sockets.publish(Origin::default().status("starting")).await;
    loop {
        tokio::select! {
            frames = sockets.control.recv() => {
                let Some(request) = sockets.decode(frames) else { continue };
                if sockets.answer_control(&request, &worker).await {
                    break;
                }
            }
            frames = sockets.shell.recv() => {
                let Some(request) = sockets.decode(frames) else { continue };
                worker.requests.send(request).ok();
            }
            frames = sockets.stdin.recv() => {
                let Some(reply) = sockets.decode(frames) else { continue };
                worker.typed.send(reply.content["value"].as_str().map(str::to_owned)).ok();
            }
            outgoing = worker.outgoing.recv() => match outgoing {
                Some(outgoing) => sockets.send(outgoing).await,
                None => break,
            },
            _ = batch_due.tick(), if sockets.cell.is_some() => worker.outlet.flush(),
            Ok(()) = &mut signal => {
                signal.set(tokio::signal::ctrl_c());
                worker.interrupt();
            }
            _ = orphan_check.tick(), if launcher.is_some() => {
                if self::launcher() != launcher {
                    break;
                }
            }
        }
    }
    worker.dismiss().await;
    // Sending only queues a message: let the last ones leave.
    time::sleep(BATCH_TIME).await;
    Ok(())
}

/// The parent process, if it is a Jupyter that wants its kernels to end with it.
fn launcher() -> Option<u32> {
    std::env::var_os("JPY_PARENT_PID")?;
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}

async fn bind<S: Socket>(mut socket: S, address: &str) -> Result<S, KernelError> {
    match socket.bind(address).await {
        Ok(_) => Ok(socket),
        Err(error) => Err(KernelError::Listen { address: address.to_owned(), reason: error.to_string() }),
    }
}

async fn echo(mut heartbeat: RepSocket) {
    loop {
        if let Ok(ping) = heartbeat.recv().await {
            heartbeat.send(ping).await.ok();
        }
    }
}

/// A front end may leave at any time, so a message that cannot be delivered is dropped.
async fn transmit(socket: &mut impl SocketSend, codec: &Codec, message: Message) {
    if let Ok(frames) = ZmqMessage::try_from(codec.encode(message)) {
        socket.send(frames).await.ok();
    }
}

impl Sockets {
    fn decode(&self, frames: ZmqResult<ZmqMessage>) -> Option<Request> {
        let request = self.codec.decode(&frames.ok()?.into_vec());
        request.inspect_err(|why| eprintln!("hornbook kernel: ignored a message: {why}")).ok()
    }

    /// Returns whether the request was to shut down.
    async fn answer_control(&mut self, request: &Request, worker: &WorkerLink) -> bool {
        let origin = &request.origin;
        let content = match origin.kind() {
            "kernel_info_request" => info::kernel(),
            "shutdown_request" => info::shutdown(request),
            "interrupt_request" => {
                worker.interrupt();
                json!({ "status": "ok" })
            }
            _ => return false,
        };
        self.publish(origin.status("busy")).await;
        transmit(&mut self.control, &self.codec, origin.reply(content)).await;
        self.publish(origin.status("idle")).await;
        origin.kind() == "shutdown_request"
    }

    async fn send(&mut self, outgoing: Outgoing) {
        match outgoing {
            Outgoing::Reply(message) => transmit(&mut self.shell, &self.codec, message).await,
            Outgoing::Publish(message) => self.publish(message).await,
            Outgoing::Ask(message) => {
                // The question goes by another socket: let the text before it arrive first.
                time::sleep(BATCH_TIME).await;
                transmit(&mut self.stdin, &self.codec, message).await;
            }
            Outgoing::Running(cell) => self.cell = cell,
            Outgoing::Show(output) => self.show(&output).await,
        }
    }

    async fn show(&mut self, output: &Output) {
        if let Some((origin, count)) = &self.cell {
            let (kind, content) = output.to_message(*count);
            self.publish(origin.message(kind, content)).await;
        }
    }

    async fn publish(&mut self, message: Message) {
        transmit(&mut self.iopub, &self.codec, message.broadcast()).await;
    }
}

// The token is kept only in its field, and nothing that it fetched outlasts it.

import { decisionView, runView, traceRow, turnView } from "./views.js";

const PAGE = 20;
const POLL_MILLISECONDS = 2000;

const $ = (selector) => document.querySelector(selector);
const token = () => $("#token").value.trim();

let caller = new AbortController(); // Ends the requests of a token that is no longer in use.
let session = null;
let traces = [];
let pending = 0;

function say(selector, text) {
  Object.assign($(selector), { textContent: text, hidden: !text });
}

function show(selector, children) {
  $(selector).replaceChildren(...children);
  $(selector).hidden = !children.length;
}

function endConversation() {
  session = null;
  show("#dialogue", []);
  show("#decision", []);
  $("#restart").hidden = true;
}

function forgetCaller() {
  caller.abort();
  caller = new AbortController();
  endConversation();
  listTraces([], false);
  $("#recent").hidden = $("#sign-out").hidden = true;
  for (const notice of ["#stale", "#fault"]) say(notice, "");
}

function refused() {
  forgetCaller();
  $("#sign-in").hidden = false;
  const cause = token() ? "The server refused this token." : "This server needs a token.";
  return new Error(`${cause} Enter one from its tokens file above.`);
}

async function call(path, body) {
  if (/[^ -~]/.test(token())) throw refused(); // No header can carry it.
  const { signal } = caller;
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token() ? { Authorization: `Bearer ${token()}` } : {},
    body: body && JSON.stringify(body),
    signal,
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Error("The server cannot be reached.");
  if (response.status === 401) throw refused();
  if (!reply) throw new Error(`The server answered with status ${response.status}.`);
  if (!response.ok) throw new Error([reply.error, reply.fix].filter(Boolean).join(": "));
  return reply;
}

function listTraces(listed, more) {
  traces = listed;
  const rows = traces.map((trace) => traceRow(trace, working(() => openTrace(trace))));
  $("#traces tbody").replaceChildren(...rows);
  $("#traces").hidden = !rows.length;
  $("#no-traces").hidden = rows.length > 0;
  $("#older").hidden = !more;
}

// Times are cut to milliseconds, so the last one shown is fetched again with its contemporaries.
async function loadTraces(shown = []) {
  const last = shown.at(-1)?.time;
  const known = new Set(shown.filter(({ time }) => time === last).map((each) => each.trace_id));
  const until = last ? `&until=${(Date.parse(last) + 1) / 1000}` : "";
  const reply = await call(`v1/traces?limit=${known.size + PAGE + 1}${until}`);
  const older = reply.traces.filter((trace) => !known.has(trace.trace_id));
  listTraces([...shown, ...older.slice(0, PAGE)], older.length > PAGE);
  $("#recent").hidden = false;
  $("#sign-out").hidden = !token();
}

async function openTrace(trace) {
  const isRun = trace.kind === "run";
  show("#decision", isRun ? runView(await call(`v1/traces/${trace.trace_id}`)) : decisionView(trace));
  $("#decision").scrollIntoView({ block: "nearest" });
}

async function checkHealth() {
  const { signal } = caller;
  const { stale, degraded } = await (await fetch("readyz")).json();
  const lines = degraded ? ["The encoder is unavailable, so requests are routed by their words alone."] : [];
  if (stale) {
    // A limited token is told that there is a fault, but not what it is.
    const status = $("#recent").hidden ? null : await call("v1/status").catch(() => null);
    const faults = status?.files.flatMap((file) => file.faults) ?? [];
    lines.push("An edit could not be loaded, so the old version is serving.", ...faults);
  }
  // Only a change is written, or a screen reader would say it again at each poll.
  if (!signal.aborted && $("#stale").textContent !== lines.join("\n")) say("#stale", lines.join("\n"));
}

async function poll() {
  if (!document.hidden) await checkHealth().catch(() => {});
  setTimeout(poll, POLL_MILLISECONDS);
}

async function route() {
  const text = $("#text").value;
  const asked = (session ??= `page-${crypto.getRandomValues(new Uint32Array(4)).join("")}`);
  show("#decision", []);
  $("#send").disabled = true; // Each turn must follow the one before it.
  try {
    const decision = { ...(await call("v1/route", { text, session })), text };
    if (asked !== session) return;
    show("#dialogue", [...$("#dialogue").children, ...turnView(decision)]);
    show("#decision", decisionView(decision));
    $("#restart").hidden = false;
    if ($("#text").value === text) $("#text").value = "";
  } finally {
    $("#send").disabled = false;
  }
  await loadTraces();
}

function setPending(change) {
  pending += change;
  $("main").ariaBusy = String(pending > 0);
  $("#busy").textContent = pending ? "Working…" : "";
}

const working = (action) => async (event) => {
  event?.preventDefault();
  say("#fault", "");
  setPending(1);
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") say("#fault", error.message);
  } finally {
    setPending(-1);
  }
};

$("#ask").onsubmit = working(route);
$("#restart").onclick = endConversation;
$("#older").onclick = working(() => loadTraces(traces));
$("#token").oninput = forgetCaller;
$("#sign-in").onsubmit = working(() => loadTraces());
$("#sign-out").onclick = working(() => {
  $("#token").value = $("#text").value = "";
  forgetCaller();
  return loadTraces();
});
working(() => loadTraces())().then(poll);

// Every value reaches the page as a text node, never as markup. The token is kept nowhere.

const $ = (selector) => document.querySelector(selector);

function element(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const row = (...cells) => element("tr", cells.map((cell) => element("td", [cell ?? ""])));

function say(selector, text) {
  Object.assign($(selector), { textContent: text, hidden: !text });
}

async function call(path, body) {
  const token = $("#token").value.trim();
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  });
  const reply = await response.json();
  if (response.status === 401) {
    $("#sign-in").hidden = false;
    throw new Error("Enter a valid token.");
  }
  if (!response.ok) throw new Error([reply.error, reply.fix].filter(Boolean).join(": "));
  return reply;
}

function showDecision(decision) {
  $("#decision").hidden = false;
  Object.assign($("#outcome"), { textContent: decision.outcome, className: decision.outcome });
  $("#route").textContent = decision.route ?? "";
  const facts = {
    Request: decision.text,
    Reason: decision.reason,
    Stage: decision.stage,
    Risk: decision.risk,
    Arguments: Object.keys(decision.arguments).length && JSON.stringify(decision.arguments),
    Missing: decision.missing.join(", "),
    Also: decision.also.map((part) => `${part.route ?? part.text} (${part.outcome})`).join(", "),
    Unavailable: decision.degraded.join(", "),
    Trace: decision.trace_id,
  };
  $("#facts").replaceChildren(
    ...Object.entries(facts)
      .filter(([, value]) => value)
      .flatMap(([name, value]) => [element("dt", [name]), element("dd", [value])]),
  );
  $("#candidates").hidden = !decision.candidates.length;
  $("#candidates tbody").replaceChildren(
    ...decision.candidates.map(({ route, confidence }) =>
      confidence === null
        ? row(route, "not scored", "")
        : row(route, confidence.toFixed(2), element("meter", [], { value: confidence })),
    ),
  );
}

function traceRow(trace) {
  const text = trace.text ?? "(text not kept)";
  const onclick = () => {
    showDecision(trace);
    $("#decision").scrollIntoView({ block: "nearest" });
  };
  const request = trace.kind === "run" ? text : element("button", [text], { onclick });
  const time = new Date(trace.time).toLocaleTimeString();
  return row(time, request, trace.outcome ?? trace.status, trace.route, trace.stage ?? "run");
}

async function refresh() {
  const { traces } = await call("v1/traces");
  $("#traces tbody").replaceChildren(...traces.map(traceRow));
  $("#traces").hidden = !traces.length;
  $("#no-traces").hidden = traces.length > 0;
  const { stale } = await call("readyz");
  say("#stale", stale ? await refusedEdits() : "");
}

async function refusedEdits() {
  // A limited token is told that there is a fault, but not what it is.
  const { files } = await call("v1/status").catch(() => ({ files: [] }));
  const faults = files.flatMap((file) => file.faults);
  return ["An edit could not be loaded, so the old version is serving.", ...faults].join("\n");
}

async function route() {
  const text = $("#text").value;
  $("#decision").hidden = true;
  const decision = await call("v1/route", { text });
  if (text === $("#text").value || $("#decision").hidden) showDecision({ ...decision, text });
  await refresh();
}

const reporting = (action) => (event) => {
  event?.preventDefault();
  say("#fault", "");
  action().catch((error) => say("#fault", error.message));
};

$("#ask").onsubmit = reporting(route);
$("#sign-in").onsubmit = reporting(refresh);
reporting(refresh)();

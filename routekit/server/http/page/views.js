// Decisions and traces as elements. Every value becomes a text node, never markup.

export function element(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const row = (...cells) => element("tr", cells.map((cell) => element("td", [cell ?? ""].flat())));
const badge = (outcome) => element("span", [outcome], { className: `outcome ${outcome}` });
const partsOf = (decision) => [decision, ...decision.also];
const isChosen = (part) => ["matched", "confirm"].includes(part.outcome);
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

const values = (given, separator = "\n") =>
  Object.entries(given ?? {}).map(([name, value]) => `${name} = ${asText(value)}`).join(separator);

function verdict(part) {
  const risk = part.risk && part.risk !== "read" ? ` (${part.risk})` : "";
  const route = element("span", [part.route ?? "no route"]);
  return [badge(part.outcome), " ", route, risk, part.confirmed ? ", confirmed" : ""];
}

function card(outcome, heading, facts) {
  const terms = Object.entries(facts)
    .filter(([, value]) => value)
    .flatMap(([name, value]) => [element("dt", [name]), element("dd", [value])]);
  const children = [element("h2", heading), element("dl", terms)];
  return element("article", children, { className: `part ${outcome}` });
}

const decisionCard = (part) =>
  card(part.outcome, verdict(part), {
    Request: part.text,
    Question: part.question,
    Values: values(part.arguments),
    Missing: part.missing.join(", "),
    Path: part.path,
    Reason: part.reason,
    Stage: part.stage,
    Unavailable: part.degraded.join(", "),
    Trace: part.trace_id,
  });

// Only a chosen route has a colour. A refusal can resemble a route closely, and gets no bar.
function candidateRow({ route, confidence }, decision) {
  if (confidence === null) return row(route, "not scored", "");
  if (decision.outcome === "no_match") return row(route, confidence.toFixed(2), "not chosen");
  const chosen = isChosen(decision) && route === decision.route;
  const bar = element("span", [], { className: chosen ? `bar ${decision.outcome}` : "bar" });
  bar.style.width = `${100 * confidence}%`;
  return row(route, confidence.toFixed(2), bar);
}

export function decisionView(decision) {
  const cards = partsOf(decision).map(decisionCard);
  const [outcome, route, facts] = cards[0].querySelectorAll("span, dl");
  [outcome.id, route.id, facts.id] = ["outcome", "route", "facts"];
  if (!decision.candidates.length) return cards;
  const head = element("tr", [element("th", ["Candidate"]), element("th", ["Confidence"], { colSpan: 2 })]);
  const rows = decision.candidates.map((candidate) => candidateRow(candidate, decision));
  const table = [element("thead", [head]), element("tbody", rows)];
  return [...cards, element("table", table, { id: "candidates" })];
}

function eventCard({ event, at, status, route, decision, arguments: given, ...rest }) {
  if (decision) return decisionCard(decision);
  const facts = Object.entries(rest).map(([name, value]) => [name, asText(value)]);
  const heading = [...(status ? [badge(status), " "] : []), [event, route].filter(Boolean).join(" ")];
  return card(status ?? "", heading, { values: values(given), ...Object.fromEntries(facts) });
}

export const runView = (run) => [
  card(run.status, [badge(run.status || "running"), " run"], { Task: run.text, Trace: run.trace_id }),
  ...run.events.filter(({ event }) => event !== "started").map(eventCard),
];

export function turnView(decision) {
  const lines = partsOf(decision).flatMap((part) => [
    element("div", [...verdict(part), values(part.arguments, ", ").replace(/^(?=.)/, ": ")]),
    ...(part.question ? [element("div", [part.question], { className: "question" })] : []),
  ]);
  return [element("li", [decision.text], { className: "said" }), element("li", lines)];
}

export function traceRow(trace, onclick) {
  const time = new Date(trace.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const request = element("button", [element("span", [trace.text ?? "(text not kept)"])], { onclick });
  const result =
    trace.kind === "run"
      ? badge(trace.status || "running")
      : partsOf(trace).map((part) => element("div", verdict(part)));
  return row(time, request, result, trace.stage ?? "run");
}

"use strict";

// More rows at once make sorting and searching slower.
const ROWS_AT_ONCE = 100;

const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("data").textContent);
const names = new Intl.Collator(undefined, { numeric: true });
const state = { key: "confidence", sign: 1, shown: ROWS_AT_ONCE, chosen: null };

// Strings among the children become text, never markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// Rounded down, so that no pair becomes sure by rounding. The slack undoes binary fractions.
const probability = (value) => (Math.floor(value * 1000 + 1e-6) / 1000).toFixed(3);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const pairName = (a, b) => `${a ?? "no partner"} ↔ ${b ?? "no partner"}`;

// An empty cell comes last in either order.
function compare(first, second) {
  const [x, y] = [first[state.key], second[state.key]];
  if (x === null || y === null) return (x === null) - (y === null);
  return state.sign * (typeof x === "string" ? names.compare(x, y) : x - y);
}

function explanation(row) {
  const others = row.alternatives.map(([name, value]) => `${name} (${probability(value)})`);
  const supporters = row.supporters.map(([a, b]) => pairName(a, b));
  const unnamed = row.supporter_count - supporters.length;
  if (unnamed > 0) supporters.push(`and ${unnamed} more`);
  return [["Alternatives: ", others], ["Supporting neighbours: ", supporters]].map(
    ([title, items]) => element("p", "", element("b", "", title), items.join(", ") || "none"),
  );
}

function tableRows(row) {
  const confidence = row.confidence === null ? "" : probability(row.confidence);
  const cells = [row.a ?? "", row.b ?? "", confidence, row.kept, row.lost, row.new];
  const line = element("tr", "pair", ...cells.map((cell) => element("td", "", cell)));
  if (row.remark) line.cells[1].append(element("span", "remark", row.remark));
  line.tabIndex = 0;
  line.onclick = () => {
    const place = line.sectionRowIndex - (line.matches(".details ~ *") ? 1 : 0);
    choose(row === state.chosen ? null : row);
    byId("rows").querySelectorAll(".pair")[place].focus({ preventScroll: true });
  };
  line.onkeydown = (event) => event.key === "Enter" && line.click();
  if (row !== state.chosen) return [line];
  line.classList.add("chosen");
  const details = element("td", "", ...explanation(row));
  details.colSpan = cells.length;
  return [line, element("tr", "details", details)];
}

function drawTable() {
  const query = folded(byId("search").value.trim());
  const matches = (name) => name !== null && folded(name).includes(query);
  const found = rows.filter((row) => !query || matches(row.a) || matches(row.b)).sort(compare);
  byId("rows").replaceChildren(...found.slice(0, state.shown).flatMap(tableRows));
  byId("count").textContent = `${Math.min(state.shown, found.length)} of ${found.length} rows`;
  byId("more").hidden = found.length <= state.shown;
  for (const heading of document.querySelectorAll("th")) {
    const order = state.sign > 0 ? "ascending" : "descending";
    heading.setAttribute("aria-sort", heading.dataset.key === state.key ? order : "none");
  }
}

function choose(row) {
  state.chosen = row;
  for (const dot of document.querySelectorAll("circle[data-row]")) {
    dot.classList.toggle("chosen", rows[dot.dataset.row] === row);
  }
  if (row) {
    const confidence = row.confidence === null ? "" : `, confidence ${probability(row.confidence)}`;
    const title = element("b", "", pairName(row.a, row.b), confidence);
    byId("chosen").replaceChildren(title, ...explanation(row));
  } else {
    byId("chosen").textContent = "Choose a node to see its pair.";
  }
  drawTable();
}

for (const dot of document.querySelectorAll("circle[data-row]")) {
  dot.onclick = () => choose(rows[dot.dataset.row]);
}
for (const heading of document.querySelectorAll("th")) {
  heading.onclick = () => {
    state.sign = state.key === heading.dataset.key ? -state.sign : 1;
    state.key = heading.dataset.key;
    drawTable();
  };
}
byId("search").oninput = () => {
  state.shown = ROWS_AT_ONCE;
  drawTable();
};
byId("more").onclick = () => {
  state.shown += 4 * ROWS_AT_ONCE;
  drawTable();
};
drawTable();

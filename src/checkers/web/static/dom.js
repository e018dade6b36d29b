// Building the page. Strings always become text nodes, so a user's text is never markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** An attribute whose value is a function is a listener. */
export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (attributes, ...children) =>
  element("button", { type: "button", ...attributes }, ...children);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const opponent = (color) => (color === "black" ? "white" : "black");

export function onClick(id, listener) {
  byId(id).addEventListener("click", () => listener());
}

/** Each choice is a value, or a pair of a value and its label. */
export function fillSelect(select, choices, chosen) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  select.replaceChildren(...pairs.map(([value, label]) => new Option(label, value)));
  select.value = chosen;
  return select;
}

/** The line under the status. A "refusal" stands out. */
export function say(text, kind = "") {
  byId("message").textContent = text;
  byId("message").className = kind;
}

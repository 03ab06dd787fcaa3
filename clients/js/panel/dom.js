// The panel is drawn whole from its state, and the page is then changed only where it differs. So a button that is
// being pressed, a field that is being typed in and a list that is scrolled all outlive an event.

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit"];

/** Return an element. Text only ever becomes text nodes, and `false` or a missing value is left out. */
export function html(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) node[name] = value;
    else if (isGiven(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter(isGiven));
  return node;
}

const isGiven = (value) => value !== false && value !== undefined && value !== null;

/** `key` tells it from other buttons, so that none changes its meaning under a finger. */
export const button = (key, onclick, attributes, ...children) =>
  html("button", { type: "button", "data-key": key, onclick, ...attributes }, children);

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

/** Make a node's children like those of `wanted`, keeping each that is still there. */
export function patch(node, wanted) {
  const spare = new Map();
  for (const child of node.childNodes) spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  const pairs = [...wanted.childNodes].map((fresh) => [spare.get(identity(fresh))?.shift(), fresh]);
  for (const child of [...spare.values()].flat()) child.remove();
  let next = node.firstChild;
  for (const [kept, fresh] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else node.insertBefore(kept ?? fresh, next);
    if (kept) update(kept, fresh);
  }
}

function update(node, wanted) {
  if (node instanceof Text) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  const { value, checked } = wanted;
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  for (const each of wanted.attributes) {
    if (node.getAttribute(each.name) !== each.value) node.setAttribute(each.name, each.value);
  }
  for (const name of HANDLERS) node[name] = wanted[name];
  patch(node, wanted);
  if (node.matches("input, select") && node.value !== value) node.value = value;
  if (node.matches("input")) node.checked = checked;
}

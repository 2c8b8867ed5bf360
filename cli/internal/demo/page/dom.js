// Makes an element from "tag.class.class". Strings among the children become text, never markup.
export function el(spec, properties, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const $ = (selector) => document.querySelector(selector);

// Makes a node like a fresh one, and touches only what differs.
export function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName) return node.replaceWith(fresh);
  if (node instanceof Text) return node.replaceData(0, node.length, fresh.data);
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The content policy refuses a style that is set as an attribute.
    if (name === "style") node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  const [had, wanted] = [[...node.childNodes], [...fresh.childNodes]];
  wanted.forEach((child, i) => (had[i] ? patch(had[i], child) : node.append(child)));
  for (const child of had.slice(wanted.length)) child.remove();
}

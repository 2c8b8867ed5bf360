// Makes an element from "tag.class.class". Strings among the children become text, never markup.
export function el(spec, properties, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const $ = (selector) => document.querySelector(selector);

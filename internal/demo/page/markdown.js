// The part of Discord's Markdown that the bot uses.
import { el } from "./dom.js";

// Display names by user id.
export const names = new Map();

export const customEmoji = (name, id) => el("img.emoji", { src: `files/${id}`, alt: `:${name}:` });

const spans = [
  [/\\([^\w\s]|_)/y, (char) => char],
  [/`([^`]+)`/y, (text) => el("code", {}, text)],
  [/\*\*(.+?)\*\*(?!\*)/y, (text) => el("strong", {}, inline(text))],
  [/\*(\S.*?)\*/y, (text) => el("em", {}, inline(text))],
  [/\b_(.+?)_\b/y, (text) => el("em", {}, inline(text))],
  [/\[([^\]]+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, (text, url) => link(url, inline(text))],
  [/<@(\d+)>/y, (id) => el("span.mention", {}, `@${names.get(id) ?? "unknown-user"}`)],
  [/<#\d+>/y, () => el("span.mention", {}, "#mancala")],
  [/<t:(\d{1,12}):R>/y, (seconds) => el("time", {}, relative(seconds - Date.now() / 1000))],
  [/<:(\w+):(\d+)>/y, customEmoji],
  [/(\p{RGI_Emoji})/vy, (emoji) => el("span.emoji", {}, el("span", {}, emoji))],
  [/(.)/suy, (char) => char],
];

export function inline(text) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, make] of spans) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      const node = make(...match.slice(1));
      nodes.push(typeof node === "string" && typeof nodes.at(-1) === "string" ? nodes.pop() + node : node);
      at += match[0].length;
      break;
    }
  }
  return nodes;
}

function link(url, children) {
  const id = url.match(/^https:\/\/discord\.com\/channels\/\d+\/\d+\/(\d+)$/)?.[1];
  return el("a", id ? { href: `#m${id}` } : { href: url, target: "_blank", rel: "noreferrer" }, children);
}

function relative(seconds) {
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}

const blocks = { "# ": "h1", "## ": "h2", "### ": "h3", "-# ": "subtext", "- ": "item", "> ": "quote" };

function line(text) {
  const prefix = Object.keys(blocks).find((prefix) => text.startsWith(prefix));
  if (prefix === "> ") return el("div.quote", {}, line(text.slice(2)));
  if (prefix) return el(`div.line.${blocks[prefix]}`, {}, inline(text.slice(prefix.length)));
  return el("div.line", {}, inline(text));
}

export function markdown(text) {
  return text.split(/\n?```(?:\w*\n)?(.*?)\n?```\n?/s).flatMap((part, i) => {
    if (i % 2) return el("pre", {}, part);
    return part ? part.split("\n").map(line) : [];
  });
}

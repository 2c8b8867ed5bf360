// The part of Discord's Markdown that the bot uses.
import { $, el } from "./dom.js";

// Display names by user id.
export const names = new Map();
// The names of the server's roles by id, each with its @.
export const roles = new Map();

export const customEmoji = (name, id) => el("img.emoji", { src: `files/${id}`, alt: `:${name}:` });

// An escaped character does not close bold or italics. A maker gets the groups, then the ids that may be pinged.
const spans = [
  [/\\([^\dA-Za-z\s])/uy, (char) => char],
  [/`([^`]+)`/y, (text) => el("code", {}, text)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/y, styled("strong")],
  [/\*(?=\S)((?:\\.|[^\\])+?)\*/y, styled("em")],
  [/__((?:\\.|[^\\])+?)__(?!_)/y, styled("u")],
  [/\b_((?:\\.|[^\\_])+?)_\b/y, styled("em")],
  [/~~(.+?)~~/y, styled("s")],
  [/\[((?:\\.|[^\\\]])+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, (text, url, known) => link(url, inline(text, known))],
  [/<(https?:\/\/[^\s>]+)>/y, (url) => link(url, url)],
  [/(https?:\/\/[^\s<]+[^\s<.,:;"')\]])/y, (url) => link(url, url)],
  [/<@!?(\d+)>/y, mention],
  [/<@&(\d+)>/y, (id) => el("span.mention", {}, roles.get(id))],
  [/<#\d+>/y, () => el("span.mention", {}, "#mancala")],
  [/<(\/[\w -]+):\d+>/y, (command) => el("button.mention", { name: "command", value: command.slice(1) }, command)],
  [/<t:(\d{1,12}):([RD])>/y, timestamp],
  [/<:(\w+):(\d+)>/y, customEmoji],
  [/(\p{RGI_Emoji})/vy, (emoji) => el("span.emoji", {}, el("span", {}, emoji))],
  [/(.)/suy, (char) => char],
];

export function inline(text, known = []) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    for (const [pattern, make] of spans) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      const node = make(...match.slice(1), known);
      nodes.push(typeof node === "string" && typeof nodes.at(-1) === "string" ? nodes.pop() + node : node);
      at += match[0].length;
      break;
    }
  }
  return nodes;
}

function styled(tag) {
  return (text, known) => el(tag, {}, inline(text, known));
}

// Discord's apps show a raw id for a member they have not loaded, and a message loads only those it may ping.
function mention(id, known) {
  return el("span.mention", {}, known.includes(id) && names.has(id) ? `@${names.get(id)}` : `<@${id}>`);
}

function link(url, children) {
  const id = url.match(/^https:\/\/discord\.com\/channels\/(?:\d+|@me)\/\d+\/(\d+)$/)?.[1];
  return el("a", id ? { href: `#m${id}` } : { href: url, target: "_blank", rel: "noreferrer" }, children);
}

// A screen reader is spared the ticking.
function timestamp(seconds, style) {
  const dateTime = new Date(seconds * 1000).toISOString();
  return el("time", { dateTime, ariaLive: "off", className: style === "D" ? "date" : "" }, timeText(dateTime, style === "D"));
}

// Keeps the times on the page current, and in the reader's language.
export function tick() {
  for (const { dateTime, className, firstChild } of document.querySelectorAll("time")) {
    const text = timeText(dateTime, className === "date");
    if (firstChild.data !== text) firstChild.data = text;
  }
}

function timeText(dateTime, asDate) {
  const { lang } = $("#messages");
  if (asDate) return new Date(dateTime).toLocaleDateString(lang, { dateStyle: "long" });
  const seconds = (Date.parse(dateTime) - Date.now()) / 1000;
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(lang).format(Math.round(seconds / size), unit);
}

const blocks = { "# ": "h1", "## ": "h2", "### ": "h3", "-# ": "subtext", "- ": "item", "> ": "quote" };

function line(text, known) {
  const prefix = Object.keys(blocks).find((prefix) => text.startsWith(prefix));
  if (prefix === "> ") return el("div.quote", {}, line(text.slice(2), known));
  if (prefix) return el(`div.line.${blocks[prefix]}`, {}, inline(text.slice(prefix.length), known));
  return el("div.line", {}, inline(text, known));
}

export function markdown(text, known) {
  return text.split(/\n?```(?:\w*\n)?(.*?)\n?```\n?/s).flatMap((part, i) => {
    if (i % 2) return el("pre", {}, part);
    return part ? part.split("\n").map((text) => line(text, known)) : [];
  });
}

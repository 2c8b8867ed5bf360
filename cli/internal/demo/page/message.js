// Draws one message as Discord would.
import { el } from "./dom.js";
import { customEmoji, inline, markdown, names } from "./markdown.js";

export function drawPost({ message: m, ...post }) {
  const files = m.attachments ?? [];
  const embeds = m.embeds ?? [];
  const time = new Date(m.timestamp).toLocaleTimeString([], { timeStyle: "short" });
  return el(post.private ? "article.private" : "article", { id: `m${m.id}`, tabIndex: -1 },
    post.command && el("div.used", {}, el("b", {}, names.get(post.owner)), " used ", el("span.mention", {}, post.command)),
    el("div.author", {},
      el("img", { src: "icon.svg", alt: "" }), el("b", {}, names.get(m.author.id)), el("span.app", {}, "APP"), el("small", {}, time)),
    post.loading ? el("div.thinking", {}, `${names.get(m.author.id)} is thinking…`) : el("div.content", {}, markdown(m.content, post.mentions ?? [])),
    files.filter((file) => !embeds.some((e) => e.image?.url === file.url)).map(attachment),
    embeds.map((e) => embed(e, files)),
    (m.components ?? []).map((row) => el("div.row", {}, row.components.map(button))),
    post.private && el("div.subtext", {}, "Only you can see this · ", el("button.link", { name: "dismiss" }, "Dismiss message")));
}

function attachment(file) {
  const url = `files/${file.id}`;
  if (file.content_type.startsWith("image/")) return el("img.picture", { src: url, alt: file.description ?? file.filename });
  return el("div.file", {}, el("a", { href: url, download: file.filename }, file.filename), el("small", {}, `${file.size} bytes`));
}

function embed(e, files) {
  const node = el("div.embed", {},
    e.title && el("div.title", {}, inline(e.title)),
    e.description && el("div", {}, markdown(e.description)),
    (e.fields ?? []).map((field) => el("div", {}, el("b", {}, inline(field.name)), markdown(field.value))),
    files.filter((file) => file.url === e.image?.url).map(attachment),
    e.footer && el("small", {}, e.footer.text));
  if (e.color) node.style.borderLeftColor = `#${e.color.toString(16).padStart(6, "0")}`;
  return node;
}

// A button holds no handler, so that it can be patched into another.
function button(b) {
  return el(`button.style${b.style}`, { disabled: Boolean(b.disabled), name: b.url ? "url" : "id", value: b.url ?? b.custom_id },
    b.emoji && (b.emoji.id ? customEmoji(b.emoji.name, b.emoji.id) : inline(b.emoji.name)),
    b.label);
}

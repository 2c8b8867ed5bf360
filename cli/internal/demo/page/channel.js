// The list of messages. Only what changed is touched, so focus, scrolling and screen readers keep their place.
import { $, patch } from "./dom.js";
import { drawPost } from "./message.js";

const [pane, list] = [$("main"), $("#messages")];
// The JSON of each post when it was last drawn, for anyone, by its element's id.
const drawn = new Map();

// The id of the message that last arrived.
let news;

// The pit buttons of a public or private board, a puzzle, a retry or a lesson.
const PITS = ':is([value^="sow:"], [value*="-sow:"], [value^="lesson:"])';
const idOf = (post) => `m${post.message.id}`;
const bottom = (node) => node.getBoundingClientRect().bottom;
const inView = (node) => bottom(node) > pane.getBoundingClientRect().top && node.getBoundingClientRect().top < bottom(pane);

export function show(posts) {
  const wanted = new Set(posts.map(idOf));
  const focused = list.contains(document.activeElement) && document.activeElement;
  const focusedPost = focused && focused.closest("article");
  // A board whose pits are in view stays where it is. Otherwise the lowest message in view does.
  const watched = [...list.querySelectorAll(PITS)].filter(inView).map((pit) => pit.closest("article")).findLast(({ id }) => wanted.has(id));
  const anchor = watched ?? [...list.children].findLast((node) => wanted.has(node.id) && node.getBoundingClientRect().top < bottom(pane));
  const anchoredAt = anchor && bottom(anchor);
  const watchedAs = drawn.get(watched?.id);

  for (const node of [...list.children]) if (!wanted.has(node.id)) node.remove();
  // What the bot posts unasked, such as a reminder, does not take the reader away from a board.
  const arrived = posts.filter(place).findLast((post) => !watched || post.owner || $(`#${idOf(post)} ${PITS}`));

  if (anchor) pane.scrollTop += bottom(anchor) - anchoredAt;
  if (arrived) {
    news = arrived.message.id;
    revealNews();
  } else if (drawn.get(watched?.id) !== watchedAs) reveal(watched.id.slice(1)); // the board may have grown
  if (focused && (!focused.isConnected || focused.disabled)) {
    const post = focusedPost.isConnected ? focusedPost : list.lastElementChild;
    (post?.querySelector(".row button:enabled") ?? post)?.focus({ preventScroll: true });
  }
}

// Draws a post at its index, and reports whether it is news.
function place(post, index) {
  const id = idOf(post);
  const [node, before, json] = [$(`#${id}`), drawn.get(id), JSON.stringify(post)];
  if (node && before === json) return false;
  drawn.set(id, json);
  const fresh = drawPost(post);
  // A private reply that comes back with its owner has been read out already.
  if (before === json) fresh.ariaLive = "off";
  if (node) patch(node, fresh);
  else list.insertBefore(fresh, list.children[index] ?? null);
  return !before || (JSON.parse(before).loading && !post.loading);
}

// Scrolls to a message. If a board is too tall, its pit buttons matter most, and then the text above them.
export function reveal(id, block = "nearest") {
  const node = $(`#m${id}`);
  node?.scrollIntoView({ block });
  const pit = node && [...node.querySelectorAll(PITS)].at(-1);
  if (pit) for (const part of [node.lastElementChild, node.querySelector(".line"), pit]) part.scrollIntoView({ block: "nearest" });
}

// Scrolls to the start of the message that last arrived.
export const revealNews = () => reveal(news, "start");

// Hands each tap in a message to the handler for its kind: press, dismiss, command or jump.
export function onTap(handlers) {
  list.onclick = (event) => {
    const target = event.target.closest('button, a[href^="#m"]');
    const message = target?.closest("article").id.slice(1);
    if (target?.hash) {
      event.preventDefault();
      handlers.jump(target.hash.slice(2));
    } else if (target?.name === "url") open(target.value, "_blank", "noreferrer");
    else if (target?.name === "command") handlers.command(target.value);
    else if (target?.name === "dismiss") handlers.dismiss(message);
    else if (target) handlers.press(message, target.value);
  };
}

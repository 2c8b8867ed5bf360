// The list of messages. Only what changed is touched, so focus, scrolling and screen readers keep their place.
import { $, patch } from "./dom.js";
import { drawPost } from "./message.js";

const [pane, list] = [$("main"), $("#messages")];
// The JSON of each post when it was last drawn, for anyone, by its element's id.
const drawn = new Map();

const idOf = (post) => `m${post.message.id}`;
const bottom = (node) => node.getBoundingClientRect().bottom;

export function show(posts) {
  const wanted = new Set(posts.map(idOf));
  const focused = list.contains(document.activeElement) && document.activeElement;
  const focusedPost = focused && focused.closest("article");
  const anchor = [...list.children].findLast((node) => wanted.has(node.id) && node.getBoundingClientRect().top < bottom(pane));
  const anchoredAt = anchor && bottom(anchor);

  for (const node of [...list.children]) if (!wanted.has(node.id)) node.remove();
  const arrived = posts.filter(place).at(-1);

  if (anchor) pane.scrollTop += bottom(anchor) - anchoredAt;
  // A new message is shown from its start, however long it is.
  if (arrived) $(`#${idOf(arrived)}`).scrollIntoView();
  if (focused && (!focused.isConnected || focused.disabled)) {
    const post = focusedPost.isConnected ? focusedPost : list.lastElementChild;
    (post?.querySelector("button:enabled") ?? post)?.focus({ preventScroll: true });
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

// Scrolls no further than it takes to show a message, or its buttons if it is too tall.
export function reveal(id) {
  const node = $(`#m${id}`);
  node.scrollIntoView({ block: node.offsetHeight > pane.clientHeight ? "end" : "nearest" });
}

export function onPress(press) {
  list.onclick = ({ target }) => {
    const button = target.closest("button");
    if (button?.name === "url") open(button.value, "_blank", "noreferrer");
    else if (button) press(button.closest("article").id.slice(1), button.value);
  };
}

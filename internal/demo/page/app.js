// Keeps the page in step with the channel, and sends what the chosen person does.
import { $, el } from "./dom.js";
import { buildForm } from "./form.js";
import { names } from "./markdown.js";
import { drawPost } from "./message.js";

const roles = ["Player, with Manage Server", "Player", "Spectator"];
const tip = "You play both sides. Pick a name to act as them.";
let state, viewer, followed, drawn;
let pending = 0;

async function request(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text && JSON.parse(text);
}

function notify(text, failed = false) {
  Object.assign($("#notice"), { textContent: text, className: failed ? "failed" : "" });
}

// Reports whether the request succeeded, once the page shows its outcome.
async function perform(path, body, done = tip) {
  document.body.ariaBusy = ++pending > 0;
  try {
    await request(path, body);
    update(await request("state"));
    notify(done);
    return true;
  } catch (error) {
    notify(`That failed: ${error.message}`, true);
    return false;
  } finally {
    document.body.ariaBusy = --pending > 0;
  }
}

const press = (message, button) => perform("act", { user: viewer, message, button });
const suggest = async (typed) => (await request("act", { user: viewer, ...typed }).catch(() => null)) ?? [];

const send = (command) => perform("act", { user: viewer, ...command });

function update(next) {
  if (next.version < state?.version) return;
  state = next;
  // Only a new turn switches player, so a choice made by hand holds until then.
  const turn = /\*\*Your move,\*\* <@(\d+)>/;
  const board = state.people[0].posts.findLast((post) => !post.private && turn.test(post.message.content))?.message;
  if (board && board.content !== followed && $("#follow").checked) {
    const mover = board.content.match(turn)[1];
    if (state.people.some(({ user }) => user.id === mover)) viewer = mover;
  }
  followed = board?.content;
  draw();
}

function draw() {
  for (const button of $("#people").children) button.ariaPressed = button.value === viewer;
  const { posts } = state.people.find(({ user }) => user.id === viewer);
  const wanted = JSON.stringify(posts);
  if (wanted === drawn) return;
  drawn = wanted;
  const newest = $("article:last-child")?.id;
  $("#messages").replaceChildren(...posts.map((post) => drawPost(post, press)));
  // A new message is shown from its start, however long it is.
  if ($("article:last-child")?.id !== newest) $("article:last-child")?.scrollIntoView();
}

function begin(first) {
  const users = first.people.map(({ user }) => user);
  for (const user of [...users, first.bot]) names.set(user.id, user.global_name || user.username);
  viewer = users[1].id;
  $("#people").append(...users.map(({ id }, i) => el("button", {
    value: id,
    title: roles[i],
    onclick() {
      viewer = id;
      draw();
    },
  }, names.get(id), roles[i] === "Spectator" && el("small", {}, "watching"))));
  $("#restart").onclick = () => {
    notify("Restarting the bot…");
    perform("restart", {}, "The bot has restarted. Carry on playing.");
  };
  buildForm(first.commands, send, suggest);
  update(first);
  document.body.ariaBusy = false;
}

try {
  begin(await request("state"));
  for (;;) update(await request(`state?seen=${state.version}`));
} catch (error) {
  notify(`The demo has stopped (${error.message}). Start it again and reload.`, true);
}

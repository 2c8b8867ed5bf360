// Keeps the page in step with the channel, and sends what the chosen person does.
import { onPress, reveal, show } from "./channel.js";
import { $, el } from "./dom.js";
import { buildForm } from "./form.js";
import { names, tick } from "./markdown.js";

const tip = "You play both sides. Pick a name to act as them.";
const [doubleTapMs, retryMs, tickMs] = [400, 500, 250];
// Who was last to move, by game.
const movers = new Map();
let state, viewer;
let tapped = -Infinity;
let pending = 0;

async function request(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text && JSON.parse(text);
}

function notify(text, failed = false) {
  if ($("#notice").textContent === text) return;
  Object.assign($("#notice"), { textContent: text, className: failed ? "failed" : "" });
}

// Reports whether the request succeeded, once the page shows its outcome.
async function perform(path, body, done = tip) {
  document.body.ariaBusy = ++pending > 0;
  try {
    await request(path, body);
    await request("state").then(update, () => {}); // if this fails, the poll catches up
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

// The bot answers between the taps of a double tap, so the second would land on the opponent's button.
function ignoreSecondTap(event) {
  if (!event.target.closest("main button, #send, #restart")) return;
  if (performance.now() - tapped >= doubleTapMs) {
    tapped = performance.now();
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

function update(next) {
  // A demo that was started again has other people, and counts its versions afresh.
  if (state && next.people[0].user.id !== state.people[0].user.id) return location.reload();
  if (next.version < state?.version) return;
  state = next;
  // Only a change of mover switches player, so a choice made by hand holds until then.
  const turn = state.turns.findLast(({ game, mover }) => movers.get(game) !== mover);
  for (const { game, mover } of state.turns) movers.set(game, mover);
  const follow = turn && $("#follow").checked;
  if (follow) viewer = turn.mover;
  draw();
  if (follow) reveal(turn.board);
}

function draw() {
  for (const button of $("#people").children) button.ariaPressed = button.value === viewer;
  show(state.people.find(({ user }) => user.id === viewer).posts);
}

function begin(first) {
  const users = first.people.map(({ user }) => user);
  for (const user of [...users, first.bot]) names.set(user.id, user.global_name || user.username);
  viewer = users[1].id;
  $("#people").append(...users.map(({ id }) => el("button", {
    value: id,
    onclick() {
      viewer = id;
      draw();
    },
  }, names.get(id))));
  $("#restart").onclick = () => {
    notify("Restarting the bot…");
    perform("restart", {}, "The bot has restarted. Carry on playing.");
  };
  document.addEventListener("click", ignoreSecondTap, { capture: true });
  onPress(press);
  setInterval(tick, tickMs);
  buildForm(first.commands, send, suggest);
  update(first);
  document.body.ariaBusy = false;
}

for (let lost = false; ; ) {
  try {
    const next = await request(state && !lost ? `state?seen=${state.version}` : "state");
    if (state) update(next);
    else begin(next);
    if (lost) notify(tip);
    lost = false;
  } catch (error) {
    lost = true;
    notify(`The demo is not answering (${error.message}). Trying again…`, true);
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

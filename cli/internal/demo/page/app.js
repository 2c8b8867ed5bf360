// Keeps the page in step with the chosen place, and sends what the chosen person does.
import { onPress, reveal, show } from "./channel.js";
import { $, el } from "./dom.js";
import { buildForm, offer } from "./form.js";
import { names, tick } from "./markdown.js";

const tip = "You play both sides. Pick a name to act as them.";
const directTip = "Ada has added the app. Send a command as her.";
const [doubleTapMs, retryMs, tickMs] = [400, 500, 250];
// Who was last to move, by game.
const movers = new Map();
// Who acts, by place.
const viewers = new Map();
let state, menus, placeID;
let tapped = -Infinity;
let pending = 0;

const here = () => state.places.find(({ id }) => id === placeID);
const actor = () => ({ place: placeID, user: viewers.get(placeID) });
const choice = (value, label, choose) => el("button", { value, onclick: () => choose(value) }, label);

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

const press = (message, button) => perform("act", { ...actor(), message, button });
const suggest = async (typed) => (await request("act", { ...actor(), ...typed }).catch(() => null)) ?? [];

const send = (command) => perform("act", { ...actor(), ...command });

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
  // A demo that was started again has other places, and counts its versions afresh.
  if (state && next.places[0].id !== state.places[0].id) return location.reload();
  if (next.version < state?.version) return;
  state = next;
  let board;
  for (const { id, turns } of state.places) {
    // Only a change of mover switches player, so a choice made by hand holds until then.
    const turn = turns.findLast(({ game, mover }) => movers.get(game) !== mover);
    for (const { game, mover } of turns) movers.set(game, mover);
    if (!turn || !$("#follow").checked) continue;
    viewers.set(id, turn.mover);
    if (id === placeID) board = turn.board;
  }
  draw();
  if (board) reveal(board);
}

function draw() {
  const { people, direct } = here();
  const { user, posts } = people.find((p) => p.user.id === viewers.get(placeID));
  for (const button of $("#people").children) button.ariaPressed = button.value === user.id;
  const nameable = [...people.map((p) => p.user), ...(direct ? [] : [state.bot])];
  offer(menus[placeID][user.id],
    nameable.map(({ id }) => ({ name: names.get(id), value: id })),
    `${names.get(user.id)} can only press buttons here`);
  show(posts);
}

function actAs(id) {
  viewers.set(placeID, id);
  draw();
}

function enter(id) {
  placeID = id;
  for (const button of $("#places").children) button.ariaPressed = button.value === id;
  $("#people").replaceChildren(...here().people.map(({ user }) => choice(user.id, names.get(user.id), actAs)));
  draw();
  $("main").scrollTop = 0; // which is its end
}

function begin(first) {
  state = first;
  for (const user of [...state.places[0].people.map((p) => p.user), state.bot]) names.set(user.id, user.global_name || user.username);
  // The channel opens on a challenge to its second person.
  for (const { id, people, direct } of state.places) viewers.set(id, people[direct ? 0 : 1].user.id);
  $("#places").append(...state.places.map(({ id, name, direct }) => choice(id, name, () => {
    enter(id);
    notify(direct ? directTip : tip);
  })));
  $("#restart").onclick = () => {
    notify("Restarting the bot…");
    perform("restart", {}, "The bot has restarted. Carry on playing.");
  };
  document.addEventListener("click", ignoreSecondTap, { capture: true });
  onPress(press);
  setInterval(tick, tickMs);
  buildForm(send, suggest);
  enter(state.places[0].id);
  update(first);
  document.body.ariaBusy = false;
}

for (let lost = false; ; ) {
  try {
    menus ??= await request("commands");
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

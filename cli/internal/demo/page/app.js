// Keeps the page in step with the chosen place, and sends what the chosen person does.
import { onTap, reveal, show } from "./channel.js";
import { $, el } from "./dom.js";
import { buildForm, choose, drafting, offer } from "./form.js";
import { names, roles, tick } from "./markdown.js";
import { recall, remember } from "./memory.js";

const tip = "You play both sides. Pick a name to act as them.";
const directTip = "Ada has added the app. Send a command as her.";
const dmTip = "Reminders come here after /mancala settings dms: True.";
const [doubleTapMs, handOverMs, retryMs, tickMs] = [400, 1000, 500, 250];
// Who was last to move, by game.
const movers = new Map();
// Who acts, by place.
const viewers = new Map();
// The language of each person's app, by their id, if they have chosen one.
const locales = new Map();
// The ids of the private replies that were dismissed, and of the bot's own DMs that were shown.
const [dismissed, read] = [new Set(), new Set()];
let state, menus, languages, placeID;
// When a button was last tapped, and when Follow turn last changed who acts.
let [tapped, handedOver] = [-Infinity, -Infinity];
let pending = 0;

const here = () => state.places.find(({ id }) => id === placeID);
const tipFor = ({ alone, direct }) => (alone ? dmTip : direct ? directTip : tip);
const locale = () => locales.get(viewers.get(placeID)) ?? "en-US";
const actor = () => ({ place: placeID, user: viewers.get(placeID), locale: locale() });
const choice = (value, label, pick) => el("button", { value, onclick: () => pick(value) }, label);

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
async function perform(path, body, done = tipFor(here())) {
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
  const handingOver = event.target.closest("main .row") && performance.now() - handedOver < handOverMs;
  if (handingOver) notify(`You are now ${names.get(actor().user)}. Tap again to play as them.`);
  else if (performance.now() - tapped >= doubleTapMs) {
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
    if (!turn) continue;
    const switches = $("#follow").checked && viewers.get(id) !== turn.mover;
    if (id !== placeID) {
      if (switches) viewers.set(id, turn.mover);
    } else if (switches && drafting() && !pending) { // the move was made elsewhere
      notify(`${names.get(turn.mover)} is to move. Your command is still from ${names.get(actor().user)}.`);
    } else {
      if (switches) {
        viewers.set(id, turn.mover);
        handedOver = performance.now();
      }
      if (pending || $("#follow").checked) board = turn.board;
    }
  }
  draw();
  if (board) reveal(board);
}

// Lists the DMs that the bot sent unasked and that the page has not shown, each with the person it is for.
function unread({ alone, people }) {
  return people.flatMap(({ user, posts }) => posts
    .filter(({ owner, message }) => alone && !owner && !read.has(message.id))
    .map(({ message }) => ({ user: user.id, message: message.id })));
}

// A demo that was started again has other ids, so its first place's id keeps what is saved apart.
function save() {
  remember(state.places[0].id, {
    place: placeID, follow: $("#follow").checked, viewers: [...viewers], dismissed: [...dismissed], read: [...read],
    locales: [...locales],
  });
}

// Returns the place to open.
function restore() {
  const saved = recall(state.places[0].id);
  $("#follow").checked = saved.follow ?? true;
  for (const [place, user] of saved.viewers ?? []) viewers.set(place, user);
  for (const [user, chosen] of saved.locales ?? []) locales.set(user, chosen);
  for (const id of saved.dismissed ?? []) dismissed.add(id);
  for (const id of saved.read ?? []) read.add(id);
  return saved.place ?? state.places[0].id;
}

function draw() {
  const { people, direct } = here();
  const { user, posts } = people.find((p) => p.user.id === viewers.get(placeID));
  for (const button of $("#people").children) button.ariaPressed = button.value === user.id;
  drawLanguage(names.get(user.id));
  const nameable = [...people.map((p) => p.user), ...(direct ? [] : [state.bot])];
  offer(menus[placeID][user.id],
    nameable.map(({ id }) => ({ name: names.get(id), value: id })),
    `${names.get(user.id)} can only press buttons here`,
    locale());
  show(posts.filter(({ message }) => !dismissed.has(message.id)));
  for (const dm of unread(here())) if (dm.user === user.id) read.add(dm.message);
  state.places.forEach((place, i) => $("#places").children[i].classList.toggle("unread", unread(place).length > 0));
  save();
}

function drawLanguage(name) {
  const label = `${name}'s language`;
  Object.assign($("#language select"), { value: locale(), ariaLabel: label, title: label });
  $("#language span").textContent = `🌐 ${locale().split("-")[0]}`;
  $("#messages").lang = locale(); // which sets the language of times, and the shapes of Chinese characters
  tick();
}

function chooseLanguage({ target }) {
  locales.set(actor().user, target.value);
  notify(`${names.get(actor().user)}'s language is now ${target.selectedOptions[0].text}.`);
  draw();
}

function dismiss(message) {
  dismissed.add(message);
  draw();
}

function command(name) {
  if (!choose(name)) notify(`${names.get(actor().user)} cannot use /${name} here.`);
}

// Follows a link to a message, which may be in another place. Whoever tapped it goes there.
function jump(id) {
  const { user } = actor();
  const place = state.places.find(({ people }) => people.some((p) => p.user.id === user && p.posts.some(({ message }) => message.id === id)));
  if (!place) return notify("That message is gone.");
  viewers.set(place.id, user);
  if (place.id !== placeID) enter(place.id);
  reveal(id);
}

function actAs(id) {
  viewers.set(placeID, id);
  draw();
}

function enter(id) {
  if (placeID) notify(tipFor(state.places.find((place) => place.id === id)));
  placeID = id;
  const dm = unread(here()).at(-1);
  if (dm) viewers.set(id, dm.user);
  for (const button of $("#places").children) button.ariaPressed = button.value === id;
  $("#people").replaceChildren(...here().people.map(({ user }) => choice(user.id, names.get(user.id), actAs)));
  draw();
  $("main").scrollTop = 0; // which is its end
}

function begin(first) {
  state = first;
  for (const user of [...state.places[0].people.map((p) => p.user), state.bot]) names.set(user.id, user.global_name || user.username);
  for (const { id, name } of state.roles) roles.set(id, name.replace(/^@?/, "@"));
  // The channel opens on a challenge to its second person.
  for (const { id, people, direct } of state.places) viewers.set(id, people[direct ? 0 : 1].user.id);
  $("#places").append(...state.places.map(({ id, name }) => choice(id, name, enter)));
  $("#language select").append(...languages.map(({ locale, name }) => el("option", { value: locale, lang: locale }, name)));
  $("#language select").onchange = chooseLanguage;
  $("#follow").onchange = save;
  $("#restart").onclick = () => {
    notify("Restarting the bot…");
    perform("restart", {}, "The bot has restarted. Carry on playing.");
  };
  document.addEventListener("click", ignoreSecondTap, { capture: true });
  onTap({ press, dismiss, command, jump });
  setInterval(tick, tickMs);
  buildForm(send, suggest);
  enter(restore());
  if (placeID !== state.places[0].id) notify(tipFor(here()));
  update(first);
  handedOver = -Infinity; // no tap was on its way
  document.body.ariaBusy = false;
}

for (let lost = false; ; ) {
  try {
    menus ??= await request("commands");
    languages ??= await request("languages");
    const next = await request(state && !lost ? `state?seen=${state.version}` : "state");
    if (state) update(next);
    else begin(next);
    if (lost) notify(tipFor(here()));
    lost = false;
  } catch (error) {
    lost = true;
    notify(`The demo is not answering (${error.message}). Trying again…`, true);
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

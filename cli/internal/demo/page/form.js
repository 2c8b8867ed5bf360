// The command form, built from what the bot registered.
import { revealNews } from "./channel.js";
import { $, el } from "./dom.js";
import { roles } from "./markdown.js";

const [GROUP, INTEGER, BOOLEAN, USER, ROLE] = [2, 4, 5, 6, 8];
const USER_COMMAND = 2;

// What the form has now: its commands, and the users that an option can name.
let commands = [], users = [];
let offeredKey;
// The language of the app of whoever acts.
let locale;

const nameOf = (item) => item.name_localizations?.[locale] ?? item.name;
const descriptionOf = (item) => item.description_localizations?.[locale] ?? item.description;

// Lists what can be sent, each under its whole name.
function leaves(command, prefix = "") {
  const name = prefix + command.name;
  if (!prefix && command.type === USER_COMMAND) {
    const target = { type: USER, name: "user", description: "whose menu to open", required: true };
    return [{ name, label: `${nameOf(command)} · from a user's menu`, options: [target], targeted: true }];
  }
  const options = command.options ?? [];
  const subcommands = options.filter((o) => o.type <= GROUP);
  return subcommands.length ? subcommands.flatMap((sub) => leaves(sub, `${name} `)) : [{ name, label: `/${name} · ${descriptionOf(command)}`, options }];
}

const filled = () => [...new FormData($("form"))].filter(([, value]) => value).map(([name, value]) => ({ name, value }));
const option = (choice) => el("option", { value: choice.value }, nameOf(choice));

function choices(o) {
  if (o.type === BOOLEAN) return [{ name: "True", value: "true" }, { name: "False", value: "false" }];
  if (o.type === USER) return users;
  if (o.type === ROLE) return [...roles].map(([value, name]) => ({ name, value }));
  return o.choices;
}

function field(o, suggest) {
  const common = { name: o.name, required: Boolean(o.required) };
  const offered = choices(o);
  if (offered) return [el("select", common, option({ name: "", value: "" }), offered.map(option))];
  const input = el("input", { ...common, autocomplete: "off" });
  if (o.type === INTEGER) Object.assign(input, { type: "number", min: o.min_value ?? "", max: o.max_value ?? "" });
  if (o.max_length) input.maxLength = o.max_length;
  if (!o.autocomplete) return [input];

  const list = el("datalist", { id: `choices-${o.name}` });
  input.setAttribute("list", list.id);
  input.onfocus = input.oninput = async () => {
    const { name, value } = input;
    const found = await suggest({ focused: { name, value }, options: filled().filter((other) => other.name !== name) });
    if (input.value === value) list.replaceChildren(...found.map(option));
  };
  return [input, list];
}

// Fills the menu. A command that is being filled in stays, as long as it and its users are still on offer.
export function offer(offered, nameable, whyNone, readerLocale) {
  const key = JSON.stringify([offered.map(({ id }) => id), nameable, whyNone, readerLocale]);
  if (key === offeredKey) return;
  const menu = $("#command");
  const kept = JSON.stringify(users) === JSON.stringify(nameable) ? menu.value : "";
  const translated = locale !== readerLocale;
  locale = readerLocale;
  [offeredKey, commands, users] = [key, offered.flatMap((command) => leaves(command)), nameable];
  menu.replaceChildren(
    option({ name: commands.length ? "Choose a command…" : whyNone, value: "" }),
    ...commands.map((c) => option({ name: c.label, value: c.name })));
  menu.disabled = $("#send").disabled = !commands.length;
  if (commands.some((c) => c.name === kept)) menu.value = kept;
  if (!menu.value) menu.onchange();
  else if (translated) {
    const values = filled();
    menu.onchange();
    for (const { name, value } of values) $("form").elements.namedItem(name).value = value;
  }
}

// Reports whether a command has been chosen and not yet sent.
export const drafting = () => Boolean($("#command").value);

// Starts a command in the form, and reports whether it is on offer.
export function choose(name) {
  if (!commands.some((c) => c.name === name)) return false;
  $("#command").value = name;
  $("#command").onchange();
  ($("#options [required]") ?? $("#send")).focus();
  return true;
}

export function buildForm(send, suggest) {
  const menu = $("#command");
  menu.onchange = () => {
    const { name: command, options = [] } = commands.find((c) => c.name === menu.value) ?? {};
    $("#options").replaceChildren(...options.map((o) =>
      el("label", { title: descriptionOf(o) },
        el("span", {}, el("b", {}, o.name), ` ${descriptionOf(o)}`),
        field(o, (typed) => suggest({ command, ...typed })))));
  };
  $("form").onsubmit = async (event) => {
    event.preventDefault();
    const { name: command, targeted } = commands.find((c) => c.name === menu.value);
    if (!(await send(targeted ? { command, target: filled()[0].value } : { command, options: filled() }))) return;
    menu.value = "";
    menu.onchange();
    revealNews(); // The reply came while the options took up its room.
  };
}

// The command form, built from what the bot registered.
import { $, el } from "./dom.js";
import { names } from "./markdown.js";

const [GROUP, INTEGER, BOOLEAN, USER] = [2, 4, 5, 6];

// Lists what can be sent, each under its whole name.
function leaves(command, prefix = "") {
  const name = prefix + command.name;
  const options = command.options ?? [];
  const subcommands = options.filter((o) => o.type <= GROUP);
  return subcommands.length ? subcommands.flatMap((sub) => leaves(sub, `${name} `)) : [{ ...command, name, options }];
}

const filled = () => [...new FormData($("form"))].filter(([, value]) => value).map(([name, value]) => ({ name, value }));
const option = ({ name, value }) => el("option", { value }, name);

function choices(o) {
  if (o.type === BOOLEAN) return [{ name: "True", value: "true" }, { name: "False", value: "false" }];
  if (o.type === USER) return [...names].map(([value, name]) => ({ name, value }));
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

export function buildForm(registered, send, suggest) {
  const commands = registered.flatMap((command) => leaves(command));
  const menu = $("#command");
  menu.replaceChildren(
    option({ name: "Choose a command…", value: "" }),
    ...commands.map((c) => option({ name: `/${c.name} · ${c.description}`, value: c.name })));
  menu.onchange = () => {
    const { name: command, options = [] } = commands.find((c) => c.name === menu.value) ?? {};
    $("#options").replaceChildren(...options.map((o) =>
      el("label", { title: o.description },
        el("span", {}, el("b", {}, o.name), ` ${o.description}`),
        field(o, (typed) => suggest({ command, ...typed })))));
  };
  $("form").onsubmit = async (event) => {
    event.preventDefault();
    if (!(await send({ command: menu.value, options: filled() }))) return;
    menu.value = "";
    menu.onchange();
  };
}

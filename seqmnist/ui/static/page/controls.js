// Plain controls, for a page that has no Streamlit.
import { element } from "../dom.js";

// `options` are pairs of a value and its title.
export function choice(parent, title, options, chosen, choose) {
  const group = element("fieldset", "sm-choice", parent);
  element("legend", "", group, title);
  const name = `choice ${title}`;
  for (const [value, words] of options) {
    const label = element("label", "", group);
    Object.assign(element("input", "", label), { type: "radio", name, checked: value === chosen, onchange: () => choose(value) });
    label.append(words);
  }
  return group;
}

// A number field or a slider. A value that it does not allow is not passed on.
export function field(parent, title, attributes, choose) {
  const label = element("label", "sm-field", parent);
  const words = element("span", "", label);
  const input = element("input", "", label);
  const { value, ...limits } = attributes;
  Object.assign(input, limits, { value, required: true });
  const name = () => (words.textContent = input.type === "range" ? `${title}: ${input.value}` : title);
  input.oninput = name;
  input.onchange = () => input.reportValidity() && choose(input.valueAsNumber);
  name();
  return input;
}

// A run file's link, with a field for the name that goes in it.
import { element } from "./dom.js";

export default class SignedLink {
  constructor(root, _, tell) {
    root.className = "sm-signed";
    this.field = element("input", "", element("label", "", root, "Its author, to hand it in"));
    Object.assign(this.field, { placeholder: "No name", autocomplete: "name" });
    this.field.oninput = () => this.sign();
    this.field.onchange = () => this.data.remembers && tell(this.field.value);
    this.link = Object.assign(element("a", "", root), { target: "_blank", rel: "noreferrer" });
  }

  update(data) {
    if (data.run !== this.data?.run) this.field.value = data.author;
    this.data = data;
    this.field.maxLength = data.longest;
    this.link.textContent = data.label;
    this.sign();
  }

  sign() {
    this.link.href = `${this.data.address}&${new URLSearchParams({ author: this.field.value })}`;
  }
}

// A set's thumbnails, symbol by symbol. Every action names its target by id.
import { element } from "./dom.js";

const counted = (count) => count.toLocaleString("en");

function button(parent, text, action, className = "") {
  return Object.assign(element("button", className, parent, text), { type: "button", onclick: action });
}

// What cannot be undone takes a second press, which a double click is not.
function confirmed(parent, text, action) {
  const first = button(parent, text, (event) => {
    if (event.detail > 1) return;
    if (first.classList.contains("armed")) return action();
    first.classList.add("armed");
    first.textContent = `${text}? Press again`;
  });
}

export default class Examples {
  constructor(root, send) {
    root.className = "sm-examples";
    Object.assign(this, { root, send, sections: new Map() });
  }

  // Sections and thumbnails stay in place, so that others' drawings do not disturb an edit.
  update(data) {
    if (data.set !== this.data?.set) this.sections.forEach((_, id) => this.drop(id));
    this.data = data;
    this.sections.forEach((_, id) => data.rows.some((row) => row.id === id) || this.drop(id));
    for (const row of data.rows) this.fill(this.sections.get(row.id) ?? this.section(row.id), row);
    if (!this.chosen?.isConnected) this.choose(null);
  }

  drop(id) {
    this.sections.get(id).root.remove();
    this.sections.delete(id);
  }

  act(action) {
    this.send({ set: this.data.set, ...action });
    this.choose(null);
  }

  section(id) {
    const root = element("section", "", this.root);
    const head = element("header", "", root);
    const name = button(head, "", () => this.editSymbol(made), "name");
    const [count, pages] = [element("span", "", head), element("nav", "", head)];
    const made = { root, head, name, count, pages, grid: element("div", "sm-thumbnails", root), thumbnails: new Map() };
    this.sections.set(id, made);
    return made;
  }

  fill(section, row) {
    section.row = row;
    section.root.style.setProperty("--colour", row.colour);
    section.grid.style.backgroundImage = row.strip && `url(${row.strip})`;
    section.grid.style.setProperty("--count", row.ids.length);
    section.name.textContent = row.name;
    section.name.disabled = !this.data.isOwn;
    section.count.textContent = row.examples ? counted(row.examples) : "none yet";
    this.pageButtons(section, row);

    const { thumbnails, grid } = section;
    thumbnails.forEach((one, id) => row.ids.includes(id) || (one.remove(), thumbnails.delete(id)));
    row.ids.forEach((id, at) => {
      if (!thumbnails.has(id)) thumbnails.set(id, button(null, "", () => this.editExample(section, id)));
      const [one, student] = [thumbnails.get(id), this.data.students[row.writers[at]]];
      if (grid.children[at] !== one) grid.insertBefore(one, grid.children[at] ?? null);
      one.style.setProperty("--at", at);
      one.setAttribute("aria-label", `An example of ${row.name}`);
      one.title = student ?? "";
    });
  }

  pageButtons({ pages }, { id, ids, examples, page, lastPage }) {
    const state = `${page} ${lastPage} ${examples > ids.length}`;
    if (pages.dataset.state === state) return;
    pages.dataset.state = state;
    pages.replaceChildren();
    const turn = (text, to) => button(pages, text, () => this.act({ do: "page", symbol: id, page: to }));
    if (page === null) return examples > ids.length && turn("Show more", 0);
    if (page < lastPage) turn("Earlier", page + 1);
    if (page > 0) turn("Later", page - 1);
    button(pages, "Show fewer", () => this.act({ do: "close" }));
  }

  // It gives an empty bar for the choice's actions. Choosing the same again closes it.
  choose(target, after) {
    const again = target === this.chosen;
    this.chosen?.classList.remove("chosen");
    this.bar?.remove();
    this.chosen = again ? null : target;
    if (!this.chosen) return null;
    target.classList.add("chosen");
    after.after((this.bar = element("form", "sm-edit", null)));
    requestAnimationFrame(() => this.bar.scrollIntoView({ block: "nearest" }));
    return this.bar;
  }

  editExample(section, example) {
    const thumbnail = section.thumbnails.get(example);
    const bar = this.choose(thumbnail, section.grid);
    if (!bar) return;
    button(bar, "Remove", () => this.remove(section, example));
    const others = element("select", "", bar);
    others.setAttribute("aria-label", "Relabel as");
    others.add(new Option("Relabel as…", ""));
    for (const { id, name } of this.data.rows) if (id !== section.row.id) others.add(new Option(name, id));
    others.onchange = () => this.act({ do: "relabel", example, symbol: Number(others.value) });
    if (thumbnail.title) confirmed(bar, `Remove all by ${thumbnail.title}`, () => this.act({ do: "remove_writer", example }));
  }

  remove({ grid }, example) {
    this.act({ do: "remove", example });
    const bar = this.choose(grid, grid);
    element("span", "", bar, "Removed.");
    button(bar, "Put it back", (event) => event.detail < 2 && this.act({ do: "put_back" }));
  }

  editSymbol({ name, head, row }) {
    const bar = this.choose(name, head);
    if (!bar) return;
    const field = Object.assign(element("input", "", bar), { value: row.name });
    field.setAttribute("aria-label", "New name");
    element("button", "", bar, "Rename");
    bar.onsubmit = (event) => {
      event.preventDefault();
      this.act({ do: "rename", symbol: row.id, name: field.value });
    };
    const all = row.examples ? `Remove it and its examples (${counted(row.examples)})` : "Remove it";
    confirmed(bar, all, () => this.act({ do: "remove_symbol", symbol: row.id }));
  }
}

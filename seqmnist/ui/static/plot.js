import { clamp, element, theme } from "./dom.js";
import { iconButton } from "./icons.js";
import { download } from "./picture.js";

const plotly = new Promise((resolve, reject) => {
  const script = element("script", "", document.head);
  script.onload = () => resolve(window.Plotly);
  script.onerror = reject;
  script.src = new URL("plotly.min.js", import.meta.url);
});

// On a phone, a drag over a chart should scroll the page, and its buttons would cover the legend.
const TOUCH = matchMedia("(pointer: coarse)").matches;

const NARROW = 480;
const SLIDE = { width: 1280, height: 720, scale: 1.5, format: "png" };
const SLIDE_TYPE = 24;

const CONFIG = {
  displayModeBar: TOUCH ? false : "hover",
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
};

function template({ text, ground, font, size }) {
  const axis = { gridcolor: "rgba(138,146,163,0.22)", linecolor: "rgba(138,146,163,0.5)" };
  const clear = "rgba(0,0,0,0)";
  return {
    data: { heatmap: [{ textfont: { color: text } }] },
    layout: {
      font: { family: font, color: text, size: 0.85 * size },
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      hoverlabel: { bgcolor: ground, font: { color: text }, namelength: 40 },
      modebar: { bgcolor: clear, color: "#8a92a3", activecolor: text },
      dragmode: TOUCH ? false : "zoom",
      xaxis: axis,
      yaxis: axis,
    },
  };
}

// Names beside the lines would leave a phone no room for the lines.
function backToALegend(layout) {
  Object.assign(layout, { showlegend: true, height: Math.max(layout.height, 330) });
  layout.yaxis2.visible = false;
  layout.shapes = layout.shapes.filter(({ name }) => name !== "leader");
}

// Plotly cuts off an upright title that is longer than the chart is tall.
function wrapTitle({ title }, letters) {
  if (title.text.length > letters) title.text = title.text.replace(new RegExp(`^(.{1,${Math.floor(letters)}}) `), "$1<br>");
}

function enlarge({ data, layout }, zoom) {
  for (const { line, textfont } of [...data, ...(layout.shapes ?? [])]) {
    if (line?.width) line.width *= zoom;
    if (textfont?.size) textfont.size *= zoom;
  }
}

export default class Plot {
  constructor(frame) {
    this.frame = frame;
    frame.className = "sm-chart";
    frame.setAttribute("role", "figure");
    const root = (this.root = element("div", "sm-plot", frame));
    iconButton(frame, "Save as a picture", () => this.save());
    // A redraw in the middle of a drag would drop the zoom box.
    root.addEventListener("pointerdown", () => (this.held = true), true);
    this.release = () => {
      if (this.held) setTimeout(() => ((this.held = false), this.draw()), 50);
    };
    for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, this.release);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(root);
  }

  update({ figure, title }) {
    Object.assign(this, { figure, title });
    this.frame.setAttribute("aria-label", title);
    this.draw();
  }

  async draw() {
    const Plotly = await plotly;
    const [look, width] = [theme(this.root), this.root.clientWidth];
    const state = JSON.stringify([look, width]) + this.figure;
    if (this.held || !width || !this.figure || state === this.drawn) return;
    this.drawn = state;
    const { data, layout } = JSON.parse(this.figure);
    if (layout.meta?.labelled && width < NARROW) backToALegend(layout);
    const zoom = look.size / 16;
    // It grows with the type and with the screen, but by no more than the screen has room for.
    const taller = innerWidth > 1000 ? clamp(zoom * (innerHeight / 900), 1, Math.max(innerHeight / 720, 1)) : zoom;
    const height = layout.height * taller;
    wrapTitle(layout.yaxis, (1.6 * height) / look.size);
    enlarge({ data, layout }, zoom);
    this.drawing = Plotly.react(this.root, data, { ...layout, width, height, template: template(look) }, CONFIG);
  }

  // With the zoom and the hidden lines that it has on the screen.
  async save() {
    const [{ data, layout }, look] = [JSON.parse(this.figure), theme(this.root)];
    data.forEach((trace, at) => (trace.visible = this.root.data[at].visible));
    for (const name of ["xaxis", "yaxis"]) if (this.root.layout[name].autorange === false) layout[name].range = this.root.layout[name].range;
    enlarge({ data, layout }, SLIDE_TYPE / 16);
    const text = element("span", "", null, this.title).innerHTML; // Plotly reads a little HTML
    const slide = {
      ...layout,
      template: template({ ...look, size: SLIDE_TYPE, font: "Helvetica, Arial, sans-serif" }), // a picture has no web fonts
      title: { text, x: 0.02, y: 0.96, font: { size: Math.min(1.2 * SLIDE_TYPE, (1.8 * SLIDE.width) / this.title.length) } },
      margin: { l: 120, r: 40, t: 120, b: 100 },
      paper_bgcolor: look.ground,
    };
    download(await (await plotly).toImage({ data, layout: slide }, SLIDE), this.title);
  }

  async destroy() {
    for (const ending of ["pointerup", "pointercancel"]) removeEventListener(ending, this.release);
    this.resizing.disconnect();
    this.figure = null;
    await this.drawing; // Plotly throws if it is purged before it has finished
    (await plotly).purge(this.root);
  }
}

import { clamp, element, theme } from "./dom.js";

const plotly = new Promise((resolve, reject) => {
  const script = element("script", "", document.head);
  script.onload = () => resolve(window.Plotly);
  script.onerror = reject;
  script.src = new URL("plotly.min.js", import.meta.url);
});

// On a phone, a drag over a chart should scroll the page, and its buttons would cover the legend.
const TOUCH = matchMedia("(pointer: coarse)").matches;

const NARROW = 480;

const CONFIG = {
  displayModeBar: TOUCH ? false : "hover",
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d", "toImage"]],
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

export default class Plot {
  constructor(root) {
    this.root = root;
    root.className = "sm-plot";
    // A redraw in the middle of a drag would drop the zoom box.
    root.addEventListener("pointerdown", () => (this.held = true), true);
    this.release = () => {
      if (this.held) setTimeout(() => ((this.held = false), this.draw()), 50);
    };
    for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, this.release);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(root);
  }

  update({ figure }) {
    this.figure = figure;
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
    for (const { line } of [...data, ...(layout.shapes ?? [])]) if (line?.width) line.width *= zoom;
    this.drawing = Plotly.react(this.root, data, { ...layout, width, height, template: template(look) }, CONFIG);
  }

  async destroy() {
    for (const ending of ["pointerup", "pointercancel"]) removeEventListener(ending, this.release);
    this.resizing.disconnect();
    this.figure = null;
    await this.drawing; // Plotly throws if it is purged before it has finished
    (await plotly).purge(this.root);
  }
}

// The loop, at the current row: a row goes in, the state goes round, and a guess comes out.
import { SCAN, brief, clamp, element, inkColour, percent, shape, unpack, write } from "./dom.js";
import { bestGuess } from "./tape.js";

const MIDDLE = 64;
const LABELS = 113;
const ROW = { x: 2, width: 98, height: 16 };
const STATE = { x: 140, width: 144, height: 52 };
const GUESS = { x: 322, width: 52 };

function arrow(parent, path, [x, y]) {
  shape("path", parent, { d: path, class: "wire" });
  shape("path", parent, { d: `M${x} ${y}l-9 -5.5v11z`, class: "tip" });
}

export function loop(spec, parent, player) {
  const { classes, colours } = player.data;
  let rows, states, guesses;
  function take(next) {
    spec = next;
    [rows, states, guesses] = [spec.rows, spec.states, spec.guesses].map((values) => unpack(values));
    return true;
  }
  take(spec);
  const [pixels, units] = [rows.length / spec.length, states.length / spec.length];
  const root = element("div", "sm-loop", parent);
  const sheet = shape("svg", root, { viewBox: "0 0 388 120", role: "img", "aria-label": spec.title });
  const [input, round, state, output] = ["row", "loop", "state", "guess"].map((part) => shape("g", sheet, { "data-part": part }));

  const [pixel, top] = [ROW.width / pixels, MIDDLE - ROW.height / 2];
  const squares = Array.from({ length: pixels }, (_, at) =>
    shape("rect", input, { x: ROW.x + at * pixel, y: top, width: pixel + 0.3, height: ROW.height }),
  );
  shape("rect", input, { ...ROW, y: top, fill: "none", stroke: SCAN, "stroke-width": 2 });
  const rowLabel = shape("text", input, { x: ROW.x, y: LABELS, class: "from-left" });
  arrow(input, `M${ROW.x + ROW.width + 4} ${MIDDLE + 0.01}H${STATE.x - 12}`, [STATE.x - 5, MIDDLE]);

  const [left, right, centre] = [STATE.x - 4, STATE.x + STATE.width + 4, STATE.x + STATE.width / 2];
  const [roof, level] = [20, MIDDLE - 17];
  arrow(round, `M${right} ${level}h8a13 13 0 0 0 0 ${roof - level}H${left - 12}a13 13 0 0 0 0 ${level - roof}h4`, [left - 1, level]);
  shape("text", round, { x: centre, y: 12 }, spec.round);
  shape("rect", state, { x: left, y: MIDDLE - STATE.height / 2 - 4, width: right - left, height: STATE.height + 8, rx: 8, class: "box" });
  const bars = [colours.negative, colours.positive].map((fill) => shape("path", state, { fill }));
  shape("text", state, { x: centre, y: LABELS }, spec.stateName);

  arrow(output, `M${right + 1} ${MIDDLE}H${GUESS.x - 10}`, [GUESS.x - 3, MIDDLE]);
  const frame = shape("rect", output, { ...GUESS, y: MIDDLE - GUESS.width / 2, height: GUESS.width, rx: 8, class: "box" });
  const answer = shape("text", output, { x: GUESS.x + GUESS.width / 2, y: MIDDLE + 5, class: "answer" });
  const sure = shape("text", output, { x: GUESS.x + GUESS.width / 2, y: MIDDLE + 20, class: "sure" });
  shape("text", output, { x: GUESS.x + GUESS.width / 2, y: LABELS }, spec.outputName);

  function draw(row) {
    const shown = row >= 0;
    write(rowLabel, `${shown ? player.rowName(row) : `A ${player.data.word.toLowerCase()}`} goes in`);
    squares.forEach((square, at) => {
      const fill = `rgb(${inkColour(shown ? rows[row * pixels + at] : 0).slice(0, 3)})`;
      if (square.getAttribute("fill") !== fill) square.setAttribute("fill", fill);
    });
    const [paths, pitch] = [["", ""], STATE.width / units];
    for (let unit = 0; shown && unit < units; unit++) {
      const share = clamp(states[row * units + unit] / spec.limit, -1, 1);
      paths[Number(share > 0)] += `M${STATE.x + unit * pitch} ${MIDDLE}v${(-share * STATE.height) / 2}h${0.82 * pitch}V${MIDDLE}z`;
    }
    bars.forEach((path, sign) => path.setAttribute("d", paths[sign]));
    const [best, probability] = bestGuess(guesses, classes.length, row);
    write(answer, shown ? brief(classes[best].name, 7) : "");
    answer.classList.toggle("word", answer.textContent.length > 2);
    write(sure, shown ? percent(probability) : "");
    frame.style.stroke = shown && answer.textContent.length <= 2 ? classes[best].colour : "";
  }
  return { surfaces: [], draw, take };
}

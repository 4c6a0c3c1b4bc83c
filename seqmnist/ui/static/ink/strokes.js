// Pen strokes become the images that the networks see, as in ink/strokes.py and ink/look.py.
import { asDigit } from "./field.js";
import { asNumber } from "./line.js";
import { around, linesOf, markOf, partsOfASymbol, withPoints, withoutStrays } from "./marks.js";

function isSeveralLines(marks, tapSize) {
  const lines = linesOf(marks).filter((line) => around(line).height > tapSize);
  // The bars of an equals sign lie one above the other too.
  return lines.length > 1 && lines.every((line) => line.some(({ width, height }) => height > 0.7 * width));
}

// The image for a network, and a way to make the number reader's. Or else the sentence that says
// why there is none.
export function prepare(strokes, tapSize, { look, readsNumbers }) {
  const marks = strokes.map(markOf);
  if (!marks.some(({ size }) => size > tapSize)) return { problem: "no_ink" };
  if (look) {
    const image = asDigit(partsOfASymbol(marks));
    return { image: look === "dark ink" ? image.map((row) => row.map((value) => 1 - value)) : image };
  }
  if (isSeveralLines(marks, tapSize)) return { problem: "several_lines" };
  const kept = withoutStrays(marks);
  const line = () => asNumber(withPoints(marks, kept));
  return { image: readsNumbers ? line() : asDigit(kept), line };
}

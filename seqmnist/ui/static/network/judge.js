// Whether some ink is one digit, a number or neither, as in runs/judge.py.
import { LEAD, TAIL, TALL } from "../ink/line.js";
import { transposed } from "./network.js";
import { readImage } from "./reading.js";
import { most } from "./vectors.js";

const [NARROW, SURE] = [1.25, 0.9];

function isOnePiece(line) {
  const columns = transposed(line).map(most);
  const inked = columns.slice(LEAD, Math.min(columns.findLastIndex(Boolean), columns.length - TAIL));
  return inked.length < NARROW * TALL && inked.every(Boolean);
}

// A hesitant count of two, in one narrow piece of ink, gives way to a sure digit model.
// In the app that is the best one, which a page of its own has no room for.
export function judge(numberReader, line, digitConfidence) {
  const reading = readImage(numberReader, line);
  const { isSeveral, unsure, mayBeNoDigit } = reading.number;
  const givesWay = isSeveral && unsure && digitConfidence >= SURE && isOnePiece(line);
  return { doubted: givesWay || mayBeNoDigit, handedOver: isSeveral && !givesWay ? reading : null };
}

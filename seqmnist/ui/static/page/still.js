// One reading, as a notebook shows it.
import { element } from "../dom.js";
import Player from "../player.js";
import Verdict from "../verdict.js";

export default function still(root, { scene, answer }) {
  root.replaceChildren();
  new Verdict(element("div", "", root)).update(answer);
  new Player(element("div", "", root)).update({ ...scene, embedding: { row: null } });
}

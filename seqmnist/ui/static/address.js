// The player's row is the one part of a page's address that the browser keeps up to date itself.
const WRITE_MS = 200; // Safari refuses more than a few changes a second
let timer;

// Counted from 0, or null.
export function linkedRow() {
  const row = Number(new URL(location).searchParams.get("row"));
  return Number.isInteger(row) && row > 0 ? row - 1 : null;
}

export function withRow(address, row) {
  const url = new URL(address, location);
  if (row === null) url.searchParams.delete("row");
  else url.searchParams.set("row", row + 1);
  return url;
}

export function linkRow(row) {
  const page = location.pathname;
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (location.pathname === page && row !== linkedRow()) history.replaceState(history.state, "", withRow(location, row));
  }, WRITE_MS);
}

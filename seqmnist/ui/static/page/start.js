// Starts a page that is one file. Its modules are in it as text, and an import map names them.
const { entry, modules, data } = JSON.parse(document.getElementById("contents").textContent);
const addresses = Object.entries(modules).map(([name, code]) => [`seqmnist/${name}`, `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`]);
const map = Object.assign(document.createElement("script"), { type: "importmap" });
map.textContent = JSON.stringify({ imports: Object.fromEntries(addresses) });
document.head.append(map);
import(`seqmnist/${entry}`).then((module) => module.default(document.querySelector("main"), data));

// Streamlit calls this on every change of data or theme. A module's default export is a class
// with constructor(root, send, tell), update(data) and, if it needs one, destroy().
// `send` reports an event, and `tell` a value that lasts.
const mounted = new WeakMap();

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  if (!mounted.has(parentElement)) {
    const root = parentElement.appendChild(document.createElement("div"));
    const send = (value) => setTriggerValue("pick", value);
    const tell = (value) => setStateValue("told", value);
    const view = import(new URL(data.module, document.baseURI).href).then(
      (module) => new module.default(root, send, tell),
    );
    mounted.set(parentElement, { root, view });
  }
  const { root, view } = mounted.get(parentElement);
  view.then((ready) => ready.update(data));
  return () => {
    mounted.delete(parentElement);
    view.then((ready) => ready.destroy?.());
    root.remove();
  };
}

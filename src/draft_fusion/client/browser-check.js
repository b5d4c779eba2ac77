// Starts the client, or says that the browser is too old for it. So that old browsers can run
// this file, it is no module and uses no recent syntax.

if (
  window.CSS &&
  CSS.supports("selector(&)") &&
  CSS.supports("selector(:has(a))") &&
  CSS.supports("grid-template-columns", "subgrid") &&
  CSS.supports("container-type", "size") &&
  CSS.supports("color", "color-mix(in srgb, red, red)") &&
  CSS.supports("height", "1dvh") &&
  window.HTMLDialogElement &&
  "with" in Array.prototype
) {
  document.head.appendChild(
    Object.assign(document.createElement("script"), {
      type: "module",
      src: "static/main.js",
      onerror: explain.bind(null, "not-loaded"),
    }),
  );
} else {
  explain("too-old");
}

/** @param {string} id of the explanation in index.html */
function explain(id) {
  [].forEach.call(document.querySelectorAll("#screen, .cannot-start"), show.bind(null, id));
}

/** @param {string} id @param {HTMLElement} element */
function show(id, element) {
  element.hidden = element.id !== id;
}

/** Typed ways into the page. */

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * Handles clicks on matching elements, including those that arrive later.
 * @param {string} selector
 * @param {(element: HTMLElement) => void} handle
 */
export function onClick(selector, handle) {
  document.addEventListener("click", ({ target }) => {
    const element = target instanceof Element ? target.closest(selector) : null;
    if (element instanceof HTMLElement) handle(element);
  });
}

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Element} element
 * @returns {boolean} Whether it is in the tab, the section and the folds that are open.
 */
export function isShown(element) {
  // A fold's own title shows while it is shut.
  const inner = element.closest("summary")?.parentElement ?? element;
  return !inner.parentElement?.closest("details:not([open])") && element.getClientRects().length > 0;
}

/**
 * @param {string} html Rendered by the server, which has escaped all users' text.
 * @returns {HTMLElement[]}
 */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children].filter((child) => child instanceof HTMLElement);
}

/**
 * Reads or writes a small convenience. A browser may refuse storage, and nothing depends on it.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} key
 * @param {string} [value]
 * @returns {string}
 */
export function kept(where, key, value) {
  try {
    if (value) window[where].setItem(key, value);
    else if (value === "") window[where].removeItem(key);
    return window[where].getItem(key) ?? "";
  } catch {
    return "";
  }
}

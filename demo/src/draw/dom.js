/** @typedef {Record<string, string | number | undefined>} Attributes */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  // Strings become text nodes: nothing from a file is ever parsed as markup.
  element.append(...children);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} [attributes] @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} [attributes] @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} E @param {string} selector @param {new () => E} type @param {ParentNode} [root] */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} ${selector}`);
  return element;
}

/** A copy of a `<template>`'s element. @param {string} selector */
export function fromTemplate(selector) {
  const { content } = find(selector, HTMLTemplateElement);
  return find("*", HTMLElement, document.importNode(content, true));
}

/** Unchanged text is left alone, so that a live region does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {(size: { width: number, height: number }) => void} onSize */
export function watchSize(element, onSize) {
  new ResizeObserver(([{ contentRect }]) => {
    // A hidden view has no size, and axes need some room.
    if (contentRect.width > 100) onSize({ width: contentRect.width, height: contentRect.height });
  }).observe(element);
}

import { h } from "../ui/dom";

const NARROWEST = 15; // percent of the window
const WIDEST = 75;
const KEY_STEP = 3;

/** The line between the text and the picture, which the pointer or the arrow keys move. */
export function createSplitter(workspace: HTMLElement): HTMLElement {
  const limits = { ariaValueMin: String(NARROWEST), ariaValueMax: String(WIDEST) };
  const element = h("div", {
    className: "splitter",
    role: "separator",
    tabIndex: 0,
    ariaLabel: "Width of the text",
    ariaOrientation: "vertical",
    ...limits,
  });
  const moveTo = (percent: number) => {
    element.ariaValueNow = Math.min(WIDEST, Math.max(NARROWEST, percent)).toFixed(1);
    workspace.style.setProperty("--source-width", `${element.ariaValueNow}%`);
  };
  element.onpointerdown = (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = ({ pointerId, clientX }) => {
    if (element.hasPointerCapture(pointerId)) moveTo((100 * clientX) / workspace.clientWidth);
  };
  element.onkeydown = ({ key }) => {
    const change = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key];
    if (change) moveTo(Number(element.ariaValueNow) + change);
  };
  moveTo(40);
  return element;
}

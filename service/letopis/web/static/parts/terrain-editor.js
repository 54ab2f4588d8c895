// Laying out terrain by finger. Each area is a rectangle, which is drawn, moved, turned or typed.

import { fill, h } from "../core/dom.js";
import { pick } from "../core/language.js";
import { loadStyles } from "../core/styles.js";
import { shape } from "../core/svg.js";
import { decimalIn, decimalInput } from "./decimal.js";
import { field, segmented } from "./forms.js";

/**
 * @typedef {import("./terrain.js").Area} Area
 * @typedef {{ x: number, y: number, width: number, depth: number, angle: number }} Rectangle
 * Its middle and its sides in inches, and the degrees by which it is turned clockwise.
 */

const en = {
  hint: "Drag across the table to draw an area, or tap for a small one. Drag an area to move it. North is up.",
  kind: "Kind of terrain",
  kinds: { blocking: "Blocks sight", impassable: "Impassable", difficult: "Difficult", dangerous: "Dangerous" },
  sizes: { x: "x", y: "y", width: "Width", depth: "Depth", angle: "Angle" },
  table: "The table’s terrain",
  add: "Add",
  next: "Next",
  turn: "Turn",
  remove: "Remove",
};
/** @type {typeof en} */
const ru = {
  hint: "Проведите по столу, чтобы начертить участок, или коснитесь — появится небольшой. Участок можно перетащить. Север сверху.",
  kind: "Вид ландшафта",
  kinds: { blocking: "Закрывает обзор", impassable: "Непроходимый", difficult: "Трудный", dangerous: "Опасный" },
  sizes: { x: "x", y: "y", width: "Ширина", depth: "Глубина", angle: "Угол" },
  table: "Ландшафт на столе",
  add: "Добавить",
  next: "Следующий",
  turn: "Повернуть",
  remove: "Убрать",
};
/** @type {typeof en} */
const t = pick({ en, ru });

const MOST_AREAS = 100;
const SMALL = { width: 6, depth: 4, angle: 0 };
const THINNEST = 0.5;
const TURN_DEGREES = 15;
const GRID_INCHES = 6;
const TAP_PIXELS = 6;

/** @type {(value: number, digits?: number) => number} */
const round = (value, digits = 3) => Number(value.toFixed(digits));

/**
 * Its corners anticlockwise, from what was the south-west one before it was turned.
 * @param {Rectangle} rectangle
 */
function cornersOf({ x, y, width, depth, angle }) {
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const [east, north] = [width / 2, depth / 2];
  return [
    [-east, -north],
    [east, -north],
    [east, north],
    [-east, north],
  ].map(([dx, dy]) => [round(x + dx * cos + dy * sin), round(y - dx * sin + dy * cos)]);
}

/**
 * @param {Area} area
 * @returns {Rectangle}
 */
function rectangleOf({ polygon: [[ax, ay], [bx, by], [cx, cy]] }) {
  return {
    x: round((ax + cx) / 2, 2),
    y: round((ay + cy) / 2, 2),
    width: round(Math.hypot(bx - ax, by - ay), 2),
    depth: round(Math.hypot(cx - bx, cy - by), 2),
    angle: (Math.round((Math.atan2(ay - by, bx - ax) * 180) / Math.PI) + 360) % 360,
  };
}

/**
 * @param {HTMLElement} parent
 * @param {import("./terrain.js").Layout} layout Its `areas` are changed in place.
 * @param {() => void} onChange
 */
export function terrainEditor(parent, layout, onChange) {
  const svg = /** @type {SVGSVGElement} */ (shape("svg", { role: "img", "aria-label": t.table }));
  const controls = h(".stack.tight");
  let kind = "blocking";
  /** @type {string | undefined} */
  let chosenId;
  /** @type {{ from: number[], pixel: number[], held?: Rectangle, moved?: boolean } | undefined} */
  let drag;
  const chosen = () => layout.areas.find(({ id }) => id === chosenId);

  /** @param {Partial<Rectangle>} changes */
  function reshape(changes) {
    const area = chosen();
    if (area) area.polygon = cornersOf({ ...rectangleOf(area), ...changes });
    drawTable();
  }

  /** @param {number[]} at */
  function add([x, y]) {
    const taken = layout.areas.map(({ id }) => id);
    chosenId = Array.from({ length: MOST_AREAS }, (_, index) => `T${index + 1}`).find((id) => !taken.includes(id));
    if (chosenId) layout.areas.push({ id: chosenId, kind, polygon: cornersOf({ x, y, ...SMALL }) });
  }

  /**
   * The point of the table under a finger, to the half inch.
   * @param {PointerEvent} event
   */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return [x, -y].map((each, axis) => Math.min(Math.max(Math.round(each * 2) / 2, 0), layout.size[axis]));
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    chosenId = /** @type {SVGElement} */ (event.target).dataset.area;
    const area = chosen();
    drag = { from: pointOf(event), pixel: [event.clientX, event.clientY], held: area && rectangleOf(area) };
    if (!area) add(drag.from);
    svg.setPointerCapture(event.pointerId);
  });
  // Chromium would take a quick stroke for a fling, and spend the next tap on stopping it.
  svg.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  svg.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    drag.moved ||= Math.hypot(event.clientX - drag.pixel[0], event.clientY - drag.pixel[1]) > TAP_PIXELS;
    if (!drag.moved) return;
    const [[x, y], [fromX, fromY], { held }] = [pointOf(event), drag.from, drag];
    const [width, depth] = [x - fromX, y - fromY].map((side) => Math.max(Math.abs(side), THINNEST));
    if (held) reshape({ x: held.x + x - fromX, y: held.y + y - fromY });
    else reshape({ x: (x + fromX) / 2, y: (y + fromY) / 2, width, depth });
  });
  svg.addEventListener("lostpointercapture", () => {
    drag = undefined;
    changed();
  });

  function drawTable() {
    const [width, depth] = layout.size;
    /** @param {number} side */
    const steps = (side) => Array.from({ length: Math.ceil(side / GRID_INCHES) }, (_, index) => index * GRID_INCHES);
    const lines = [...steps(width).map((x) => `M${x} 0V${-depth}`), ...steps(depth).map((y) => `M0 ${-y}H${width}`)];
    const size = width / 30;
    const figures = [...steps(width).map((x) => [x, x, 0]), ...steps(depth).map((y) => [y, 0, y])].filter(
      ([inches]) => inches > 0 && inches % (2 * GRID_INCHES) === 0,
    );
    /** @param {Area} area */
    const drawn = (area) => {
      const { x, y } = rectangleOf(area);
      const points = area.polygon.map(([east, north]) => [east, -north]).join(" ");
      return [
        shape("polygon", {
          class: `${area.kind} ${area.id === chosenId ? "chosen" : ""}`,
          points,
          "data-area": area.id,
        }),
        shape("text", { class: "name", x, y: -y, dy: "0.35em", "font-size": size }, area.id),
      ];
    };
    svg.setAttribute("viewBox", `0 ${-depth} ${width} ${depth}`);
    svg.replaceChildren(
      shape("path", { d: lines.join("") }),
      ...figures.map(([inches, x, y]) => shape("text", { x: x + 0.3, y: -y - 0.4, "font-size": size }, `${inches}`)),
      ...layout.areas.flatMap(drawn),
    );
  }

  /** @param {Area} area */
  function sizes(area) {
    const rectangle = rectangleOf(area);
    const [width, depth] = layout.size;
    const limits = {
      x: [0, width],
      y: [0, depth],
      width: [THINNEST, width],
      depth: [THINNEST, depth],
      angle: [0, 360],
    };
    return Object.entries(limits).map(([key, [min, max]]) => {
      const name = /** @type {keyof Rectangle} */ (key);
      const oninput = () => {
        const value = decimalIn(input) ?? Number.NaN;
        if (!(value >= min && value <= max)) return;
        reshape({ [name]: value });
        onChange();
      };
      const input = decimalInput(rectangle[name], { min, max, oninput, "data-key": `terrain ${name}` });
      return field(t.sizes[name], input);
    });
  }

  function draw() {
    const { areas, size } = layout;
    const area = chosen();
    kind = area?.kind ?? kind;
    /** @type {(key: "add" | "next" | "turn" | "remove", isOpen: unknown, work: () => void) => HTMLElement} */
    const button = (key, isOpen, work) => {
      const onclick = () => {
        work();
        changed();
      };
      return h("button", { type: "button", disabled: !isOpen, "data-key": `terrain ${key}`, onclick }, t[key]);
    };
    /** @param {string} other */
    const chooseKind = (other) => {
      kind = other;
      if (area) area.kind = other;
      changed();
    };
    const index = area ? areas.indexOf(area) : -1;
    drawTable();
    fill(
      controls,
      segmented(t.kind, Object.entries(t.kinds), kind, chooseKind),
      h(
        ".terrain-tools",
        button("add", areas.length < MOST_AREAS, () => add(size.map((side) => side / 2))),
        button("next", areas.length > 0, () => (chosenId = areas[(index + 1) % areas.length].id)),
        button("turn", area, () => area && reshape({ angle: rectangleOf(area).angle + TURN_DEGREES })),
        button("remove", area, () => areas.splice(index, 1)),
      ),
      area && h("fieldset.terrain-sizes", h("legend", area.id), sizes(area)),
    );
  }

  function changed() {
    draw();
    onChange();
  }

  loadStyles(new URL("../styles/terrain.css", import.meta.url));
  parent.append(h(".stack.tight.terrain-editor", h("p.quiet.small", t.hint), svg, controls));
  draw();
  return { draw };
}

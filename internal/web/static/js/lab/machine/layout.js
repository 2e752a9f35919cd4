// Places the vertices of an implication graph. The columns follow one another
// "along" the arrows, and each spreads "across" them. A direction says which way that is on the screen.

/** @import { Vertex } from "./graph.js" */

/** Sizes in the picture's own units, in which a letter of a label is this wide. */
const letter = 7.8;
export const boxHeight = 22;
const laneBreadth = 11;

/**
 * A vertex's place, or a lane in which its arrows pass a column without going behind a label.
 * @typedef {object} Box
 * @property {Vertex} vertex
 * @property {string} label Empty for a lane.
 * @property {number} along Of its centre. The conflict ends at 0, and all else is below that.
 * @property {number} across
 * @property {number} length Its extent along the arrows.
 * @property {number} width Its width on the screen.
 */

/** @typedef {{columns: Box[][], downwards: boolean, gap: number, length: number, breadth: number}} Layout */

/** @param {Box} box */
const widthOf = ({ label }) => label.length * letter + 12;

/** Returns a box for each vertex and each lane, by column. @param {Vertex[]} vertices @param {(vertex: Vertex) => string} labelOf */
function boxesOf(vertices, labelOf) {
  /** @type {Box[][]} */
  const columns = [];
  for (const vertex of vertices) {
    const { column } = vertex;
    const furthest = Math.min(column, ...vertices.filter(({ causes }) => causes.includes(vertex)).map((effect) => effect.column + 1));
    for (let i = furthest; i <= column; i++) {
      (columns[i] ??= []).push({ vertex, label: i < column ? "" : labelOf(vertex), along: 0, across: 0, length: 0, width: 0 });
    }
  }
  return columns;
}

/** Reports whether a line joins a box to one in the next column. @param {Box} from @param {Box} to */
export const leads = (from, to) => (to.label ? to.vertex.causes.includes(from.vertex) : to.vertex === from.vertex);

/**
 * Places the columns back from the conflict, each in the order of the boxes that it leads to.
 * @param {Vertex[]} vertices @param {(vertex: Vertex) => string} labelOf
 * @param {boolean} downwards Whether the arrows run down the screen, and not to the right.
 * @param {number} gap The room between two columns.
 * @returns {Layout}
 */
export function layOut(vertices, labelOf, downwards, gap) {
  const columns = boxesOf(vertices, labelOf);
  const roomFor = (/** @type {Box} */ box) => (!box.label ? laneBreadth : downwards ? widthOf(box) + 10 : boxHeight + 14);
  const breadthOf = (/** @type {Box[]} */ boxes) => boxes.reduce((sum, box) => sum + roomFor(box), 0);
  const breadth = Math.max(100, ...columns.map(breadthOf));
  let end = 0;
  columns.forEach((column, index) => {
    for (const box of column) {
      const next = (columns[index - 1] ?? []).filter((other) => leads(box, other));
      box.across = next.reduce((sum, { across }) => sum + across / next.length, 0);
    }
    column.sort((a, b) => a.across - b.across);
    const length = downwards ? boxHeight : Math.max(...column.map(widthOf));
    const stretch = breadth / breadthOf(column);
    column.forEach((box, i) => {
      const across = (breadthOf(column.slice(0, i)) + roomFor(box) / 2) * stretch;
      Object.assign(box, { along: end - length / 2, across, length, width: downwards ? widthOf(box) : length });
    });
    end -= length + gap;
  });
  return { columns, downwards, gap, length: -end - gap, breadth };
}

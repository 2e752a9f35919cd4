// The implication graph of a conflict. An arrow leads from a literal to one that
// it helped to force. A learnt clause is a cut through the graph: it negates the
// literals whose arrows cross it.

/** @import { Clause, Trace, TraceEvent } from "../../types.js" */

/**
 * @typedef {object} Vertex
 * @property {TraceEvent} event The assignment, or the conflict itself.
 * @property {Vertex[]} causes
 * @property {boolean} beyond It lies on the conflict's side of the cut.
 * @property {boolean} learnt Its negation is in the learnt clause.
 * @property {boolean} abridged It has causes that are left out.
 * @property {number} column Counted back from the conflict.
 */

/** Beyond this many vertices, causes are shown only if the cut needs them. */
const mostVertices = 16;

/**
 * Returns the vertices, each before its causes.
 * @param {Trace} trace @param {TraceEvent[]} trail @param {TraceEvent} conflict @param {Clause} [learnt]
 */
export function graphOf({ clauses }, trail, conflict, learnt) {
  const assignments = new Map(trail.map((step) => [step.literal, step]));
  const resolved = new Set(learnt?.from);
  /** @type {Map<TraceEvent, Vertex>} */
  const vertices = new Map();
  /** @param {TraceEvent} event */
  const vertexOf = (event) => {
    const inClause = learnt?.literals.includes(-event.literal) ?? false;
    const vertex = vertices.get(event) ?? { event, causes: [], beyond: !inClause && resolved.has(event.clause), learnt: inClause, abridged: false, column: 0 };
    vertices.set(event, vertex);
    return vertex;
  };

  vertexOf(conflict);
  const order = [conflict, ...trail.toReversed()];
  for (const event of order) {
    const vertex = vertices.get(event);
    if (!vertex) continue;
    // What holds at level 0 holds whatever is guessed, so it is to blame only if nothing is.
    const causes = (clauses[event.clause]?.literals ?? [])
      .flatMap((literal) => assignments.get(-literal) ?? [])
      .filter((cause) => cause.depth > 0 || conflict.depth === 0);
    const grown = vertices.size + causes.filter((cause) => !vertices.has(cause)).length;
    if (event === conflict || vertex.beyond || (event.depth === conflict.depth && grown <= mostVertices)) vertex.causes = causes.map(vertexOf);
    else vertex.abridged = causes.length > 0;
  }
  return inColumns(order.flatMap((event) => vertices.get(event) ?? []));
}

/** Puts each vertex before all that it causes, and the two sides of the cut in columns of their own. @param {Vertex[]} vertices */
function inColumns(vertices) {
  /** @param {Vertex[]} side */
  const spread = (side) => side.forEach(({ causes, column }) => causes.forEach((cause) => (cause.column = Math.max(cause.column, column + 1))));
  const [beyond, before] = [vertices.filter((vertex) => vertex.beyond), vertices.filter((vertex) => !vertex.beyond)];
  spread(beyond);
  const cut = Math.max(-1, ...beyond.map(({ column }) => column)) + 1;
  for (const vertex of before) vertex.column = cut;
  spread(before);
  return vertices;
}

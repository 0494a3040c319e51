// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, read within their bounds
import { asPostings, type Scores, toPoints } from "./scores";
import { dot } from "./vector";
import { BELOW_FLOOR, HIDDEN, SERVED } from "./visibility";
import { WEIGHTS } from "./weights";

/** A query's vector, and the cosine from which its model's texts are really close. */
export type Meaning = { vector: Float32Array; closeFrom: number };

type Near = { scope: Scores; position: number; state: number; closeness: number };

/** How many of a scope's memories get an exact cosine. Each state has its own share, so none crowds out another. */
const SHORTLIST = { [SERVED]: 256, [BELOW_FLOOR]: 64, [HIDDEN]: 32 };

/** With this many memories, what they share is half believed. */
const FEW = 20;

/** Scores the memories that are near the query, and marks the few closest as matches. */
export function scoreMeaning(
  scopes: readonly Scores[],
  { vector, closeFrom }: Meaning,
  served: number,
): void {
  const length = Math.sqrt(dot(vector, vector));
  if (!(length > 0)) return;
  const query = vector.map((value) => value / length);
  const near = scopes.flatMap((scope) =>
    shortlist(scope, query).map((position): Near => {
      const closeness = scope.index.vectors.closeness(position, query);
      return { scope, position, state: scope.states[position]!, closeness };
    }),
  );

  const distinctive = withoutShared(
    query,
    near.filter(({ state }) => state === SERVED),
  );
  // Word scores grow with the collection, so this does too.
  const weight = WEIGHTS.meaning * Math.log(2 + served);
  for (const { scope, position, closeness } of near) {
    if (closeness < closeFrom / 2) continue;
    const score = weight * scope.index.vectors.closeness(position, distinctive);
    if (score > 0) scope.meaning.set(position, toPoints(score));
  }
  for (const scope of scopes) {
    scope.startRound();
    scope.add(asPostings(scope.meaning.keys()), Int32Array.from(scope.meaning.values()));
  }
  markClosest(near.filter(({ closeness }) => closeness >= closeFrom));
}

/** What all the near memories have in common, such as their subject's name, tells none of them apart. */
function withoutShared(query: Float32Array, near: readonly Near[]): Float32Array {
  const shared = new Float32Array(query.length);
  for (const { scope, position } of near) scope.index.vectors.addTo(shared, position);
  const believed = (WEIGHTS.sharedMeaning * near.length) / (near.length + FEW);
  const share = (believed * dot(shared, query)) / dot(shared, shared) || 0;
  return query.map((value, at) => value - share * shared[at]!);
}

function markClosest(close: Near[]): void {
  let servedAhead = 0;
  let eligibleAhead = 0;
  for (const { scope, position, state } of close.sort((a, b) => b.closeness - a.closeness)) {
    // A row below the floor counts if it would be among the closest without the floor.
    if ((state === BELOW_FLOOR ? eligibleAhead : servedAhead) < WEIGHTS.closest)
      scope.markHits(asPostings([position]));
    if (state === SERVED) servedAhead++;
    if (state !== HIDDEN) eligibleAhead++;
  }
}

/** The positions whose signs are nearest the query's, newest first. */
function shortlist({ index: { vectors }, states }: Scores, query: Float32Array): number[] {
  if (vectors.dimensions !== query.length) return [];
  const distances = vectors.signDistances(query, states.length);
  const stride = query.length + 2;

  // For each state and distance: first how many memories have it, then how many of those may be taken.
  const room = new Int32Array(stride * (HIDDEN + 1));
  for (let position = 0; position < distances.length; position++)
    room[states[position]! * stride + distances[position]!]!++;
  room.fill(0, 0, stride);
  for (const state of [SERVED, BELOW_FLOOR, HIDDEN] as const) {
    let left = SHORTLIST[state];
    for (let distance = 0; distance < stride; distance++) {
      const at = state * stride + distance;
      room[at] = distance > query.length ? 0 : Math.min(room[at]!, left);
      left -= room[at]!;
    }
  }

  const positions: number[] = [];
  for (let position = distances.length - 1; position >= 0; position--) {
    const at = states[position]! * stride + distances[position]!;
    if (room[at] === 0) continue;
    room[at]!--;
    positions.push(position);
  }
  return positions;
}

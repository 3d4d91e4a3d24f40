import { clamp, sum } from "../measures/ratio.js";

/** Uniform in [0, 1), and the same on every machine: a Weyl sequence through MurmurHash3's finaliser. */
function randomFrom(seed: number): () => number {
  const mix = (word: number) => {
    const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return twice ^ (twice >>> 16);
  };
  let state = mix(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

/** For each class, how many of its records each fold is to get. Dealing uses them up. */
export type Places = number[][];

/** Records go round the folds class after class, so the folds are as even as can be, in each class and in all. */
export function evenPlaces(records: number[], folds: number): Places {
  let next = 0;
  return records.map((count) => {
    const first = next;
    next = (next + count) % folds;
    const hasSpare = (fold: number) => (fold - first + folds) % folds < count % folds;
    return Array.from({ length: folds }, (_, fold) => Math.floor(count / folds) + +hasSpare(fold));
  });
}

/** Fold 1 is the test set. Every class keeps a record to train on. */
export function testPlaces(records: number[], share: number): Places {
  return records.map((count) => {
    const tested = clamp(Math.round(share * count), 0, Math.max(count - 1, 0));
    return [count - tested, tested];
  });
}

/** Gives each row one of its class's places, at random. */
export function dealRows(classOf: Uint16Array, places: Places, seed: number, foldOf: Int32Array): Int32Array {
  const random = randomFrom(seed);
  const left = places.map(sum);
  const urns = places.map((own, j) => {
    const urn = new Uint16Array(left[j]);
    for (let fold = 0, at = 0; fold < own.length; at += own[fold++]) urn.fill(fold, at, at + own[fold]);
    return urn;
  });
  for (let row = 0; row < classOf.length; row++) {
    const urn = urns[classOf[row]];
    const drawn = Math.floor(random() * left[classOf[row]]);
    foldOf[row] = urn[drawn];
    urn[drawn] = urn[--left[classOf[row]]];
  }
  return foldOf;
}

/** A weight that is no whole number stands for this many equal records. */
export const recordsIn = (weight: number): number => Math.ceil(weight);

/** The same for rows that count records. A row's records are dealt one by one, so it falls into a piece per fold. */
export function dealRecords(classOf: Uint16Array, weight: Float64Array, places: Places, seed: number) {
  const random = randomFrom(seed);
  const pieces = { rows: [] as number[], folds: [] as number[], weights: [] as number[] };
  for (let row = 0; row < classOf.length; row++) {
    const open = places[classOf[row]];
    const records = recordsIn(weight[row]);
    let allOpen = sum(open);
    for (let fold = 0, left = records; left > 0; fold++) {
      const taken = fold === open.length - 1 ? left : landingIn(left, open[fold], allOpen, random);
      allOpen -= open[fold];
      open[fold] -= taken;
      left -= taken;
      if (taken === 0) continue;
      pieces.rows.push(row);
      pieces.folds.push(fold);
      pieces.weights.push(taken * (weight[row] / records));
    }
  }
  return pieces;
}

const MOST_DRAWN_SINGLY = 200;

/** How many of some records land in `own` of `all` open places. For many, the normal curve is as good and far quicker. */
function landingIn(records: number, own: number, all: number, random: () => number): number {
  if (records <= MOST_DRAWN_SINGLY) {
    let landed = 0;
    for (let drawn = 0; drawn < records; drawn++) landed += +(random() * (all - drawn) < own - landed);
    return landed;
  }
  const share = own / all;
  const spread = Math.sqrt(Math.max(0, records * share * (1 - share) * (1 - records / all)));
  let normal = -6;
  for (let term = 0; term < 12; term++) normal += random();
  const landed = Math.round(records * share + spread * normal);
  return clamp(landed, Math.max(0, records - (all - own)), Math.min(records, own)) || 0;
}

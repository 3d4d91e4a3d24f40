// The definitions of docs/methods.md, written for plainness alone. A row is { hit, score, weight, revenue, cost }.

const total = (rows, amount) => rows.reduce((sum, row) => sum + amount(row), 0);
const weightOf = (rows) => total(rows, (row) => row.weight);
const defined = (value) => (Number.isFinite(value) ? value : null);

function tiesOf(rows) {
  const ties = new Map();
  for (const row of rows) ties.set(row.score + 0, [...(ties.get(row.score + 0) ?? []), row]);
  return [...ties].sort(([a], [b]) => (a < b ? 1 : -1)).map(([score, tied]) => ({ score, rows: tied }));
}

function sumsOf(rows) {
  const hits = rows.filter((row) => row.hit);
  return {
    weight: weightOf(rows),
    hits: weightOf(hits),
    revenue: total(hits, (row) => row.weight * row.revenue),
    cost: total(rows, (row) => row.weight * row.cost),
  };
}

const plus = (sums, more, share = 1) =>
  Object.fromEntries(Object.keys(more).map((key) => [key, sums[key] + share * more[key]]));

function figuresOf({ weight, hits, revenue, cost }, all, fixedCost) {
  const spent = cost + (weight > 0 ? fixedCost : 0);
  return {
    ...{ weight, hits, revenue, cost: spent, profit: revenue - spent },
    gain: defined(hits / all.hits),
    lift: defined(hits / weight / (all.hits / all.weight)),
    response: defined(hits / weight),
    roi: defined((revenue - spent) / spent),
  };
}

/** The empty cut, and then one cut per distinct score. */
export function naiveCuts(rows, fixedCost = 0) {
  const all = sumsOf(rows);
  let sums = sumsOf([]);
  return [{ score: null, rows: [] }, ...tiesOf(rows)].map((tie) => {
    sums = plus(sums, sumsOf(tie.rows));
    const others = all.weight - all.hits;
    return {
      threshold: tie.score,
      tieShare: 1,
      ...figuresOf(sums, all, fixedCost),
      falsePositiveRate: defined((sums.weight - sums.hits) / others),
    };
  });
}

export function naiveQuantiles(rows, depths, fixedCost = 0) {
  const all = sumsOf(rows);
  const ties = tiesOf(rows).map((tie) => ({ score: tie.score, sums: sumsOf(tie.rows) }));
  const between = (from, to) => {
    let [start, sums] = [0, sumsOf([])];
    const scores = [];
    for (const tie of ties) {
      const overlap = Math.min(start + tie.sums.weight, to * all.weight) - Math.max(start, from * all.weight);
      start += tie.sums.weight;
      if (overlap <= 1e-11 * all.weight) continue;
      sums = plus(sums, tie.sums, overlap / tie.sums.weight);
      scores.push(tie.score);
    }
    return { sums, maxScore: scores[0], minScore: scores.at(-1) };
  };
  return depths.map((depth, i) => {
    const { sums, ...scores } = between(depths[i - 1] ?? 0, depth);
    return { ...scores, ...figuresOf(sums, all, 0), cumulative: figuresOf(between(0, depth).sums, all, fixedCost) };
  });
}

/** Each row's share of the other class that it is rightly ordered against, by comparing it with every one of them. */
export function naivePlacements(rows) {
  const classes = [rows.filter((row) => !row.hit), rows.filter((row) => row.hit)];
  const weights = classes.map(weightOf);
  return rows.map(({ hit, score }) => {
    let beaten = 0;
    for (const rival of classes[hit ? 0 : 1])
      beaten += rival.weight * (score === rival.score ? 0.5 : Number(score > rival.score === !!hit));
    return beaten / weights[hit ? 0 : 1];
  });
}

/** The mean of the hits' placements (or of differences between placements), and its 95% interval. */
export function naiveEstimate(rows, placements, frequencyWeights = false) {
  const classes = [true, false].map((hit) =>
    rows.map((row, i) => ({ ...row, value: placements[i] })).filter((row) => !!row.hit === hit),
  );
  const mean = total(classes[0], (row) => row.weight * row.value) / weightOf(classes[0]);
  const variance = total(classes, (own) => {
    const [n, weight] = [own.length, weightOf(own)];
    return frequencyWeights
      ? total(own, (row) => row.weight * (row.value - mean) ** 2) / (weight * (weight - 1))
      : ((total(own, (row) => row.weight ** 2 * (row.value - mean) ** 2) / weight ** 2) * n) / (n - 1);
  });
  const margin = 1.959963984540054 * Math.sqrt(variance);
  const enough = classes.every((own) => (frequencyWeights ? weightOf(own) : own.length) > 1);
  return { mean: defined(mean), interval: enough ? [mean - margin, mean + margin] : null };
}

export function naiveRanking(rows) {
  const cuts = naiveCuts(rows);
  const { mean: auc, interval } = naiveEstimate(rows, naivePlacements(rows));
  const steps = cuts.slice(1).map((cut, i) => (cut.gain - cuts[i].gain) * cut.response);
  return {
    auc,
    aucInterval: interval?.map((end) => Math.min(1, Math.max(0, end))) ?? null,
    ks: auc === null ? null : Math.max(...cuts.map((cut) => Math.abs(cut.gain - cut.falsePositiveRate))),
    averagePrecision: cuts[0].gain === null ? null : total(steps, Number),
  };
}

export function naiveCalibration(rows) {
  const clipped = (score) => Math.min(Math.max(score, 1e-15), 1 - 1e-15);
  return {
    brier: total(rows, (row) => row.weight * (row.score - Number(row.hit)) ** 2) / weightOf(rows),
    logLoss:
      -total(rows, (row) => row.weight * Math.log(row.hit ? clipped(row.score) : 1 - clipped(row.score))) /
      weightOf(rows),
  };
}

/** The first of the cuts with the most merit. */
export function naiveBest(cuts, merit) {
  const most = Math.max(...cuts.map(merit));
  return cuts.find((cut) => merit(cut) >= most - 1e-10 * Math.max(1, Math.abs(most)));
}

export function naiveBestProfit(rows, fixedCost = 0, budget = Infinity) {
  const cuts = naiveCuts(rows, fixedCost);
  const within = cuts.filter((cut) => cut.cost <= budget * (1 + 1e-12));
  const [last, beyond] = [within.at(-1), cuts[within.length]];
  if (beyond && budget > fixedCost) {
    const paid = last.weight > 0 ? last.cost : fixedCost;
    const tieShare = (budget - paid) / (beyond.cost - paid);
    const profit = last.revenue + tieShare * (beyond.revenue - last.revenue) - budget;
    if (tieShare > 1e-9) within.push({ threshold: beyond.threshold, tieShare, profit });
  }
  return naiveBest(within, (cut) => cut.profit);
}

// CART straight from its definitions, by exhaustive search. A row is { y, w, fold, x }, with null for a missing value.
const sum = (values) => values.reduce((total, value) => total + value, 0);
const above = (first, second) => first > second + 1e-11 * Math.abs(second) + 1e-14;

/** Every way to split some rows on one predictor: each gives true for left, or null for a value it cannot place. */
function testsOf(rows, predictor) {
  const values = [...new Set(rows.map(({ x }) => x[predictor]))];
  if (typeof values[0] === "number") {
    values.sort((a, b) => a - b);
    return values.slice(1).map((high, i) => (value) => (value === null ? null : value <= (values[i] + high) / 2));
  }
  return Array.from(
    { length: Math.max(0, 2 ** (values.length - 1) - 1) },
    (_, subset) => (value) => (values.includes(value) ? (((subset + 1) >> values.indexOf(value)) & 1) === 1 : null),
  );
}

function grow(all, settings) {
  const { priors, costs, split, minSplit, minLeaf, maxDepth, missingPenalty, levelPenalty } = settings;
  const weightsOf = (rows) => priors.map((_, j) => sum(rows.filter(({ y }) => y === j).map(({ w }) => w)));
  const totals = weightsOf(all);
  const sharesOf = (rows, own) => weightsOf(rows).map((weight, j) => (weight > 0 ? (own[j] * weight) / totals[j] : 0));
  const altered = priors.map((prior, j) => prior * sum(costs[j]));
  const known = new WeakMap();
  const massesOf = (rows) => known.get(rows) ?? known.set(rows, sharesOf(rows, altered)).get(rows);
  const massOf = (rows) => sum(massesOf(rows));
  const having = (rows, predictor) => rows.filter(({ x }) => x[predictor] !== null);

  function impurity(rows) {
    const shares = massesOf(rows).map((mass) => mass / massOf(rows));
    const terms = shares.map((p) => (p > 0 ? p * (split === "entropy" ? -Math.log(p) : 1 - p) : 0));
    return massOf(rows) * sum(terms);
  }

  function improvementOf(rows, predictor, test, least) {
    const present = rows.filter(({ x }) => test(x[predictor]) !== null);
    const [left, right] = [true, false].map((side) => present.filter(({ x }) => test(x[predictor]) === side));
    if (Math.min(left.length, right.length) < least) return 0;
    const [onLeft, onRight] = [massOf(left), massOf(right)];
    const distance = sum(priors.map((_, j) => Math.abs(massesOf(left)[j] / onLeft - massesOf(right)[j] / onRight)));
    const plain =
      split === "twoing"
        ? ((onLeft * onRight) / (onLeft + onRight) / 2) * distance ** 2
        : impurity(present) - impurity(left) - impurity(right);
    const levels = typeof present[0].x[predictor] === "string" ? new Set(present.map(({ x }) => x[predictor])).size : 2;
    const room = Math.min(1, Math.log2(rows.length) / (levels - 1));
    return plain * (present.length / rows.length) ** missingPenalty * room ** levelPenalty;
  }

  function surrogateOf(rows, primary, predictor) {
    const both = having(having(rows, primary.predictor), predictor);
    const goesLeft = ({ x }) => primary.test(x[primary.predictor]);
    const smaller = Math.min(massOf(both.filter(goesLeft)), massOf(both.filter((row) => !goesLeft(row))));
    let best = { association: 0 };
    for (const plain of smaller > 0 ? testsOf(both, predictor) : []) {
      for (const test of [plain, (value) => (plain(value) === null ? null : !plain(value))]) {
        const association = 1 - massOf(both.filter((row) => test(row.x[predictor]) !== goesLeft(row))) / smaller;
        if (association > best.association + 1e-11) best = { predictor, test, association };
      }
    }
    return best.test ? [{ ...best, improvement: improvementOf(rows, predictor, best.test, 1) }] : [];
  }

  function nodeOf(rows, depth) {
    const shares = sharesOf(rows, priors);
    const risks = priors.map((_, k) => sum(shares.map((share, j) => share * costs[j][k])));
    const predicted = risks.findIndex((risk) => !above(risk, Math.min(...risks)));
    const lossOf = (j) =>
      split === "class-probability"
        ? sum(shares.map((share, k) => (Number(j === k) - share / sum(shares)) ** 2))
        : costs[j][predicted];
    const node = { weights: weightsOf(rows), predicted, lossOf, risk: sum(shares.map((p, j) => p * lossOf(j))) };
    if (rows.length < minSplit || depth >= maxDepth) return node;
    const predictors = [...all[0].x.keys()];
    let primary = { improvement: 0 };
    for (const predictor of predictors) {
      for (const test of testsOf(having(rows, predictor), predictor)) {
        const improvement = improvementOf(rows, predictor, test, minLeaf);
        if (above(improvement, primary.improvement)) primary = { predictor, test, improvement };
      }
    }
    if (!primary.test) return node;
    const surrogates = predictors
      .flatMap((predictor) => (predictor === primary.predictor ? [] : surrogateOf(rows, primary, predictor)))
      .sort((a, b) => (Math.abs(b.association - a.association) > 1e-11 ? b.association - a.association : 0));
    const splits = [primary, ...surrogates.slice(0, settings.surrogates)];
    const sideMass = (side) => massOf(rows.filter(({ x }) => primary.test(x[primary.predictor]) === side));
    const otherwise = !above(sideMass(false), sideMass(true));
    const goesLeft = ({ x }) =>
      splits.map(({ predictor, test }) => test(x[predictor])).find((side) => side !== null) ?? otherwise;
    const children = [true, false].map((side) =>
      nodeOf(
        rows.filter((row) => goesLeft(row) === side),
        depth + 1,
      ),
    );
    return { ...node, splits, goesLeft, children };
  }
  return nodeOf(all, 0);
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const leavesOf = (node) => nodesOf(node).filter(({ children }) => !children);
const riskOf = (node) => sum(leavesOf(node).map(({ risk }) => risk));
const leafOf = (node, row) => (node.children ? leafOf(node.children[node.goesLeft(row) ? 0 : 1], row) : node);
const strengthOf = (node) => (node.risk - riskOf(node)) / (leavesOf(node).length - 1);

/** The smallest tree with the least risk plus `complexity` per leaf. */
function pruned(node, complexity) {
  if (!node.children) return node;
  const kept = { ...node, children: node.children.map((child) => pruned(child, complexity)) };
  return above(strengthOf(kept), complexity) ? kept : { ...node, children: undefined };
}

/** The pruning sequence, smallest first, with each tree's cost on the pooled folds. */
export function referenceSequence(rows, settings) {
  const sizes = [{ tree: pruned(grow(rows, settings), 0), complexity: 0 }];
  while (sizes[0].tree.children) {
    const branches = nodesOf(sizes[0].tree).filter(({ children }) => children);
    const complexity = Math.min(...branches.map(strengthOf));
    sizes.unshift({ tree: pruned(sizes[0].tree, complexity), complexity });
  }
  const folds = new Map();
  for (const { fold } of rows) {
    const others = rows.filter((row) => row.fold !== fold);
    if (!folds.has(fold)) folds.set(fold, grow(others, settings));
  }
  const rootRisk = sizes[0].tree.risk;
  return sizes.map(({ tree, complexity }, size) => {
    const limit = size === 0 ? 1e300 : Math.sqrt(complexity * sizes[size - 1].complexity);
    const cut = new Map([...folds].map(([fold, own]) => [fold, pruned(own, limit)]));
    const classes = settings.priors.map((prior, j) => {
      const own = rows.filter(({ y }) => y === j).map((row) => [row.w, leafOf(cut.get(row.fold), row).lossOf(j)]);
      const weight = sum(own.map(([w]) => w));
      const mean = sum(own.map(([w, loss]) => w * loss)) / weight;
      return { cost: prior * mean, variance: sum(own.map(([w, loss]) => ((prior * w * (loss - mean)) / weight) ** 2)) };
    });
    const improvements = rows[0].x.map(() => 0);
    for (const own of nodesOf(tree).flatMap(({ children, splits }) => (children ? splits : []))) {
      improvements[own.predictor] += own.improvement;
    }
    return {
      figures: {
        leaves: leavesOf(tree).length,
        complexity: complexity / rootRisk,
        trainingCost: riskOf(tree) / rootRisk,
        validationCost: sum(classes.map(({ cost }) => cost)) / rootRisk,
        standardError: Math.sqrt(sum(classes.map(({ variance }) => variance))) / rootRisk,
      },
      importance: improvements.map((own) => (100 * own) / (Math.max(...improvements) || 1)),
      leafOf: (row) => leafOf(tree, row),
    };
  });
}

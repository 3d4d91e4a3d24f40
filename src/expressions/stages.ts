/** Values that a query computes once, each in the first subquery that has all it needs. */
export class Stages {
  private readonly nameOf = new Map<string, string>();
  private readonly stageOf = new Map<string, number>();
  private readonly stages: string[][] = [];

  compute(sql: string): string {
    const known = this.nameOf.get(sql);
    if (known !== undefined) return known;
    const name = `t${this.nameOf.size}`;
    // Text that only looks like one of these names puts the value in a later stage, which does no harm.
    const needs = (sql.match(/\bt\d+\b/g) ?? []).map((other) => this.stageOf.get(other) ?? -1);
    const stage = needs.reduce((latest, other) => Math.max(latest, other), -1) + 1;
    this.nameOf.set(sql, name);
    this.stageOf.set(name, stage);
    this.stages[stage] = [...(this.stages[stage] ?? []), `${sql} AS ${name}`];
    return name;
  }

  /** The query with the values so far as more columns. */
  over(query: string): string {
    return this.stages.reduce((inner, values) => `SELECT *, ${values.join(", ")} FROM (${inner})`, query);
  }
}

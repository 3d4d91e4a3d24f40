export const MAIN_CHARTS = ["gains", "lift", "response", "profit", "roi", "roc"] as const;
export const DIAGNOSTIC_CHARTS = ["calibration", "precision-recall", "net-benefit", "scores", "stability"] as const;
export const TREE_CHARTS = ["tree", "cost"] as const;

export type MainChartName = (typeof MAIN_CHARTS)[number];
export type DiagnosticChartName = (typeof DIAGNOSTIC_CHARTS)[number];
export type ChartName = MainChartName | DiagnosticChartName | (typeof TREE_CHARTS)[number];

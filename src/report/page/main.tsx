import { render } from "preact";
import { isTreeFit } from "../result.js";
import { EvaluationPage } from "./evaluation-page.js";
import { restore } from "./stored.js";

const result = restore(document.getElementById("figures")?.textContent as string);
render(
  <EvaluationPage run={isTreeFit(result) ? result.evaluation : result} />,
  document.getElementById("report") as HTMLElement,
);

import { render } from "preact";
import { isTreeFit } from "../result.js";
import { EvaluationPage } from "./evaluation-page.js";
import { restore } from "./stored.js";
import { TreePage } from "./tree-page.js";

const result = restore(document.getElementById("figures")?.textContent as string);
const page = isTreeFit(result) ? <TreePage fit={result} /> : <EvaluationPage run={result} />;
render(page, document.getElementById("report") as HTMLElement);

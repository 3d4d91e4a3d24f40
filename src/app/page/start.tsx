import { Masthead } from "../../report/page/shell.js";
import { EXAMPLES, type Example } from "../examples.js";
import type { Activity } from "./activity.js";
import { Picker, useDrops } from "./picker.js";
import { Status } from "./prompts.js";

interface StartProps {
  opening: Activity;
  onFiles(files: File[]): void;
  onExample(example: Example): void;
}

export function Start({ opening, onFiles, onExample }: StartProps) {
  useDrops(onFiles);
  return (
    <div class="start">
      <Masthead subject="on this computer" />
      <main>
        <div class="answer">
          <h1>
            <span>Which model is best, where to cut the list,</span> <span>and what that earns.</span>
          </h1>
          <p class="verdict">
            Bring a table with one row per case and a column of what really happened. Compare the scores in it, or grow
            a tree if it has none.
          </p>
        </div>
        <Picker title="Drop your file here" onFiles={onFiles} />
        <Status activity={opening} />
        <h2>Or try an example</h2>
        <ul class="tiles">
          {EXAMPLES.map((example) => (
            <li>
              <button type="button" class="card" onClick={() => onExample(example)}>
                <b>{example.title}</b>
                <span>{example.about}</span>
              </button>
            </li>
          ))}
        </ul>
      </main>
    </div>
  );
}

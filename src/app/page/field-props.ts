import type { Control, OptionName } from "./controls.js";
import type { Form } from "./form.js";
import type { Described } from "./inputs.js";

/** What the inputs of one option are given. */
export interface FieldProps<Value> {
  form: Form;
  option: OptionName;
  control: Control;
  value: Value | undefined;
  set(value: Value | undefined): void;
  /** For the input that the control's label stands for. */
  described: Described;
}

export { change } from "../working/notation.js";
export { workingOf } from "../working/unit.js";

/** What a dialog says when it is about a run that began at an edit. */
export const CARRIED =
  "You edited during training, so this run starts from the boundary that was on screen at that edit, " +
  "and counts its steps from there. Press Reset first for a run from the starting weights.";

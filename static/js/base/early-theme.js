// A classic script in the head, so that the first paint already has the right colours.
{
  let chosen = null;
  try {
    chosen = localStorage.getItem("playground.theme");
  } catch {
    // A browser may deny storage to an embedded page.
  }
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

// A classic script that lets first-points.css show the home page's opening data before any module has run.
// A link or a working copy has other points, so then the plane stays empty until they are drawn.
{
  let hasCopy = false;
  try {
    hasCopy = [sessionStorage, localStorage].some((storage) => storage.getItem("playground.copy"));
  } catch {
    // A browser that denies storage has kept no work.
  }
  const { dataset } = document.documentElement;
  if ("home" in dataset && !(location.search || location.hash || history.state || hasCopy)) {
    dataset.firstVisit = "first-frame";
    requestAnimationFrame(() => setTimeout(() => Object.assign(dataset, { firstVisit: "" })));
  }
}

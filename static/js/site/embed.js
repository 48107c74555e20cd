// A server reads ?embed and ?hide as it writes the page. On a static site this script does, before the first paint.
{
  const query = new URLSearchParams(location.search);
  const hidden = (query.get("hide") ?? "").split(/[\s,]+/).filter(Boolean);
  if (query.has("embed")) document.body.classList.add("embed", ...hidden.map((panel) => `hide-${panel}`));
}
